"""What could not be read in a LaTeX document, for the text and for one notice of each kind."""

from collections.abc import Collection

from textseam._core.observer import current_observer
from textseam.io.documents.scripts import Unreadable

_NAMES_SHOWN = 8


class Omissions:
    def __init__(self) -> None:
        self.unreadable = Unreadable()
        self._commands: dict[str, None] = {}

    def note(self, command: str) -> None:
        self._commands[command] = None

    def mark(self, command: str) -> str:
        self.note(command)
        return Unreadable().mark(command)  # reported with the other commands

    def report(self, name: str, missing_labels: Collection[str]) -> None:
        self.unreadable.report(name)
        if self._commands:
            current_observer().warn(
                f"{name}: unknown commands are marked, or read as their arguments: "
                f"{_some(self._commands)}; if that loses text, convert the main file to HTML "
                "with: latexmlc MAIN.tex --dest MAIN.html"
            )
        if missing_labels:
            current_observer().warn(
                f"{name}: references show as [key], as their labels are not in it: "
                f"{_some(missing_labels)}; if it is part of a book, name the main file"
            )


def _some(names: Collection[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(name[:40] for name in list(names)[:_NAMES_SHOWN]) + more
