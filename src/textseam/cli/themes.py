"""`textseam cases themes`."""

from pathlib import Path
from typing import Any

import click

from textseam._core.observer import current_observer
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
    from textseam.cases.themes.views import ThemeViews, write_themes
    from textseam.io.output.destination import check_destination

    options.check_not_overwritten([database], output)
    check_destination(output)
    found = CaseBase(database, encoder=encoder).themes(**settings)
    write_themes(found, output)
    if output:
        current_observer().notice(f"wrote {output}: {ThemeViews(found).summary()}")
