"""What every reader is given."""

from dataclasses import dataclass
from pathlib import Path

from textseam._core.errors import InputError
from textseam._core.observer import notices_as_warnings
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

    def decode(self, data: bytes) -> str:
        with notices_as_warnings():
            return decode(data, self.name, self.encoding)

    def place(self, line: int) -> dict[str, str | int]:
        return {"file": self.name, "line": line} if self.name else {"line": line}
