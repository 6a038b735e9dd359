"""`textseam cases themes`."""

from pathlib import Path
from typing import Any

import click

from textseam.cli import options


@click.command()
@click.argument("database", metavar="DB")
@options.output_option()
@options.where_option
@options.date_options
@options.sharing_options
@options.encoder_option()
@options.quiet_option
def themes(database: str, output: Path | None, encoder: str, **settings: Any) -> None:
    """Group the cases into recurring problems, largest first, each with its fixes."""
    from textseam.cases.casebase import CaseBase
    from textseam.cases.themes.views import write_themes
    from textseam.io.output.destination import check_destination

    options.check_not_overwritten([database], output)
    check_destination(output)
    write_themes(CaseBase(database, encoder=encoder).themes(**settings), output)
