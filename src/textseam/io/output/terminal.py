"""Results for a person at a terminal. Users' text is never markup, and never an escape code."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TextIO

from textseam._core.values import visible

if TYPE_CHECKING:
    from rich.console import Console
    from rich.segment import Segment

_LABEL_STYLES = ("yellow", "green", "blue", "magenta", "cyan")
_WIDEST = 110  # longer lines are hard to follow
_NARROWEST_TEXT = 20


@dataclass(frozen=True)
class Entry:
    """A title, a quiet note beside it, and labelled passages below."""

    title: str
    note: str
    passages: Sequence[tuple[str, str]]


def one_line(text: str) -> str:
    """Users' text, made safe for a title or a notice."""
    return " ".join(visible(text).split())


def show_entries(entries: Iterable[Entry], labels: Mapping[str, int], stream: TextIO) -> None:
    """Print the entries. `labels` has the number of each label's colour."""
    from rich.console import Console
    from rich.segment import Segments

    console = Console(file=stream)
    for entry in entries:
        segments = [
            segment._replace(text=_encodable(segment.text, console.encoding))
            for segment in _render(entry, labels, console)
        ]
        console.print(Segments(segments), crop=False)


def _render(entry: Entry, labels: Mapping[str, int], console: "Console") -> Iterator["Segment"]:
    from rich.cells import cell_len, set_cell_size
    from rich.segment import Segment
    from rich.text import Text

    yield Segment(one_line(entry.title), console.get_style("bold"))
    yield Segment(f"  {one_line(entry.note)}\n", console.get_style("dim"))
    indent = max((cell_len(one_line(label)) for label in labels), default=0) + 4
    width = max(_NARROWEST_TEXT, min(console.width, _WIDEST) - indent)
    for label, text in entry.passages:
        style = console.get_style(_LABEL_STYLES[labels[label] % len(_LABEL_STYLES)])
        lines = (line.plain.rstrip() for line in Text(visible(text)).wrap(console, width))
        yield Segment(set_cell_size(f"  {one_line(label)}", indent), style)
        yield Segment(f"\n{' ' * indent}".join(lines) + "\n")
    yield Segment("\n")


def _encodable(text: str, encoding: str) -> str:
    return text.encode(encoding, "replace").decode(encoding)
