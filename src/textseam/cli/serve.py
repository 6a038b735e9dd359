"""`textseam serve`."""

import sys

import click

from textseam._core.extras import require
from textseam._core.observer import current_observer
from textseam.cli import options

_LOCAL_HOSTS = "127.0.0.1", "localhost", "::1"
_SHORT_TOKEN = 16  # characters


@click.command()
@click.argument("database", metavar="DB")
@click.option(
    "--host", default=_LOCAL_HOSTS[0], help="Where to listen (127.0.0.1). Others need a token."
)
@click.option("--port", type=click.IntRange(0, 65535), default=7327, help="(7327); 0 for any.")
@click.option(
    "--token", envvar="TEXTSEAM_TOKEN", show_envvar=True, help="Lets its holder read and write."
)
@click.option(
    "--read-token", envvar="TEXTSEAM_READ_TOKEN", show_envvar=True, help="Lets its holder read."
)
@options.date_options
@click.option("--no-browser", is_flag=True, help="Don't open the page.")
@options.encoder_option()
@options.quiet_option
def serve(
    database: str,
    host: str,
    port: int,
    token: str | None,
    read_token: str | None,
    date_column: str | None,
    date_order: str | None,
    no_browser: bool,
    encoder: str,
) -> None:
    """Give a team the case base DB: a search page, its themes, and routes to add and revise."""
    _check_tokens(host, token, read_token)
    require("fastapi", "review")
    require("uvicorn", "review")
    from textseam.review import server
    from textseam.review.guard import Tokens
    from textseam.review.team import Team, make_app

    tokens = Tokens(token, read_token) if token or read_token else None
    with server.listen(port, host) as listener:
        app = make_app(Team(database, encoder, date_column, date_order), tokens)
        click.echo(address := server.address_of(listener))
        sign_in = "sign in with any name, and a token as the password; " if tokens else ""
        current_observer().notice(f"serving {database}; {sign_in}stop with Ctrl+C")
        if sys.stdout.isatty() and not no_browser and host in _LOCAL_HOSTS:
            click.launch(address)
        server.serve(app, listener)


def _check_tokens(host: str, token: str | None, read_token: str | None) -> None:
    given = list(filter(None, [token, read_token]))
    if host not in _LOCAL_HOSTS and not given:
        raise click.UsageError(
            f"--host {host} lets other machines in; give --token or --read-token, "
            "or set TEXTSEAM_TOKEN"
        )
    if len(set(given)) < len(given):
        raise click.UsageError("--read-token must differ from --token, or it could write")
    if any(len(one) < _SHORT_TOKEN for one in given):
        current_observer().warn(f"a token of under {_SHORT_TOKEN} characters can be guessed")
