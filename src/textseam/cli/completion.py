"""File names in shell completion. Click offers commands, flags and choices by itself."""

import click
from click.shell_completion import CompletionItem


def complete_file_names(command: click.Command) -> None:
    """Offer files wherever this command or one under it takes any.

    `click.Path` would do that, but it also checks them, and our readers' messages say more.
    """
    for parameter in filter(_takes_files, command.params):
        parameter.shell_complete = _files  # type: ignore[method-assign]
    for inner in getattr(command, "commands", {}).values():
        complete_file_names(inner)


def _takes_files(parameter: click.Parameter) -> bool:
    shown = parameter.human_readable_name if parameter.metavar is None else parameter.metavar
    if isinstance(parameter, click.Argument):
        return shown.rstrip(".") not in ("ID", "TEXT")
    return shown in ("DB", "FILE", "FOLDER")


def _files(ctx: click.Context, incomplete: str) -> list[CompletionItem]:
    return [CompletionItem(incomplete, type="file")]
