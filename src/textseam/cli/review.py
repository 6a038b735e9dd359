"""`textseam review`."""

import sys
from typing import TYPE_CHECKING, Any

import click

from textseam._core.extras import require
from textseam._core.observer import current_observer
from textseam.cli import options

if TYPE_CHECKING:
    from textseam.review.project import Project

_SETTINGS = "topics", "cases", "parts", "encoder", "language"


@click.command()
@click.argument("path", metavar="PROJECT")
@click.option("--reports", metavar="FILE", multiple=True, help="Reports whose splits to check.")
@click.option("--documents", metavar="FILE", multiple=True, help="Documents to code and to link.")
@click.option("--topics", metavar="FILE", help="The topic map whose links to judge.")
@click.option("--cases", metavar="DB", help="The case base to search and revise.")
@click.option("--parts", metavar="A,B,...", help="The parts of each report (problem,solution).")
@options.report_options
@options.encoder_option()
@options.language_option
@click.option(
    "--port", type=click.IntRange(0, 65535), default=7326, help="Where to listen (7326); 0 for any."
)
@click.option("--no-browser", is_flag=True, help="Don't open the page.")
@click.option(
    "--export",
    type=click.Choice(["labels", "splits", "codings", "gold", "decisions"]),
    help="Write this to standard output, and serve nothing.",
)
@options.quiet_option
def review(path: str, port: int, no_browser: bool, export: str | None, **sources: Any) -> None:
    """Correct splits, topic breaks, links and cases on a local web page.

    PROJECT is one file that keeps the texts and every correction. Name the sources the first
    time, and again when they have changed.
    """
    from textseam.io.output.destination import standard_output
    from textseam.review.project import Project

    project = Project(path)
    if export:
        from textseam.review import exports

        options.refuse_options([*sources, "port", "no_browser"], "doesn't go with --export")
        with standard_output():
            click.echo(exports.export(project, export), nl=False)
        return
    require("fastapi", "review")
    require("uvicorn", "review")
    from textseam.review import server
    from textseam.review.app import make_app

    with server.listen(port) as listener:
        _update(project, **sources)
        address = server.address_of(listener)
        with standard_output():
            click.echo(address)
        current_observer().notice(f"reviewing {path}; stop with Ctrl+C")
        if sys.stdout.isatty() and not no_browser:
            click.launch(address)
        server.serve(make_app(project), listener)


def _update(
    project: "Project", reports: tuple[str, ...], documents: tuple[str, ...], **reading: Any
) -> None:
    from textseam.io.documents import read_documents
    from textseam.io.reports import read_reports
    from textseam.review.importing import update_project

    settings = {name: reading.pop(name) for name in _SETTINGS}
    source = click.get_current_context().get_parameter_source("encoder")
    if source is click.core.ParameterSource.DEFAULT:
        del settings["encoder"]  # the project's own stays
    if not reports:
        options.refuse_options(reading.keys() - {"encoding"}, "needs --reports")
    update_project(
        project,
        reports=read_reports(reports, **reading),
        documents=list(read_documents(documents, encoding=reading["encoding"])),
        **settings,
    )
