"""What every reader is given."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from textseam._core.errors import InputError
from textseam._core.observer import ignore
from textseam.io.decoding import decode


class TooComplexError(InputError):
    """Markup that nests or expands past a limit. It can still be read as plain text."""


@dataclass(frozen=True, slots=True)
class Source:
    """A file, standard input or a string."""

    name: str  # for messages and places
    id: str = ""
    path: Path | None = None  # only a file can import other files
    encoding: str | None = None
    notify: Callable[[str], None] = ignore

    def decode(self, data: bytes) -> str:
        return decode(data, self.name, self.encoding, self.notify)

    def place(self, line: int) -> dict[str, str | int]:
        return {"file": self.name, "line": line} if self.name else {"line": line}
