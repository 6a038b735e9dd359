"""The command line. Commands import the library only when they run, so that help is quick."""

import sys
from contextlib import suppress
from typing import Any

import click

from textseam import __version__
from textseam._core.errors import InputError
from textseam._core.observer import observing
from textseam.cli.agree import agree
from textseam.cli.cases import cases
from textseam.cli.completion import complete_file_names
from textseam.cli.console import ConsoleObserver
from textseam.cli.evaluate import evaluate
from textseam.cli.link import link
from textseam.cli.process import own_process
from textseam.cli.review import review
from textseam.cli.segment import segment
from textseam.cli.serve import serve
from textseam.cli.split import split
from textseam.io.output.terminal import one_line


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().main(*args, **kwargs)
        except OSError as error:  # such as --help on a full disk
            with suppress(OSError):
                sys.stdout.close()  # or Python tries the rest again as it exits
            sys.exit(f"Error: {one_line(str(error))}")

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with own_process(), observing(ConsoleObserver()):
                return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(one_line(str(error))) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="textseam")
def main() -> None:
    """Find the seams in text, and make the pieces findable."""


main.add_command(split)
main.add_command(segment)
main.add_command(link)
main.add_command(cases)
main.add_command(evaluate)
main.add_command(agree)
main.add_command(review)
main.add_command(serve)
complete_file_names(main)  # after the last command
