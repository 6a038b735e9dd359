"""The shapes that all formats share."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from urllib.parse import unquote

from textseam.io.rendering.tree import Builder
from textseam.io.rendering.writer import escaped
from textseam.text.document import Block, Span, trim

PROSE = {"dir": "auto"}

_LINE = re.compile(r"[^\r\n]+")
_SAFE_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)


def lines_of(text: str, start: int, end: int) -> Iterator[Span]:
    """Those that aren't blank, without the white space at their edges."""
    spans = (trim(text, *line.span()) for line in _LINE.finditer(text, start, end))
    return (span for span in spans if span.start < span.end)


def indent_at(text: str, offset: int) -> int:
    start = offset
    while start and text[start - 1] in " \t":
        start -= 1
    return len(text[start:offset].expandtabs())


def heading_tag(block: Block) -> str:
    """The page's own title is its `h1`."""
    return f"h{min(max(block.level, 1) + 1, 6)}"


def link(address: str, anchors: Container[str]) -> dict[str, str]:
    """A link's attributes. Only the web, mail and the document's own anchors can be reached."""
    if address.startswith("#") and unquote(address[1:]) in anchors:
        return {"href": unquote(address)}
    return {"href": address, "rel": "noreferrer"} if _SAFE_ADDRESS.match(address) else {}


def picture(description: str) -> str:
    """Pictures aren't loaded, so their descriptions stand in."""
    return f'<span class="picture">{escaped(description)}</span>'


def code(tree: Builder, start: int, end: int, kind: str = "") -> None:
    """Lines of code, less the indent that they share."""
    text = tree.text
    lines = [(line, indent_at(text, line.start)) for line in lines_of(text, start, end)]
    shared = min((indent for _, indent in lines), default=0)
    with tree.element("pre", {"class": kind} if kind else {}), tree.element("code"):
        for number, (line, indent) in enumerate(lines):
            breaks = text.count("\n", tree.at, line.start) or 1 if number else 0
            tree.add(line.start, line.start, "\n" * breaks + " " * (indent - shared))
            tree.add(*line)


def table(
    tree: Builder,
    rows: Sequence[Iterable[Span]],
    inline: Callable[[int, int], None],
    has_header: bool = True,
) -> None:
    header = rows[:1] if has_header and len(rows) > 1 else []
    with tree.element("div", {"class": "scrolling"}), tree.element("table", PROSE):
        for group, tag, own in (("thead", "th", header), ("tbody", "td", rows[len(header) :])):
            with tree.element(group):
                for row in own:
                    with tree.element("tr"):
                        _cells(tree, tag, row, inline)


def _cells(
    tree: Builder, tag: str, cells: Iterable[Span], inline: Callable[[int, int], None]
) -> None:
    for cell in cells:
        tree.at = max(tree.at, cell.start)
        with tree.element(tag):
            inline(*trim(tree.text, *cell))


class Lists:
    """Items that nest by their indent, and keep the markers that their author gave them."""

    def __init__(self, tree: Builder) -> None:
        self._tree = tree
        self._open: list[tuple[int, int]] = []  # each list's indent, and the depth outside it

    def __bool__(self) -> bool:
        return bool(self._open)

    def item(self, indent: int, marker: str) -> None:
        self.leave(indent + 1)
        is_bullet = not any(map(str.isalnum, marker))
        if self._open and self._open[-1][0] == indent:
            self._tree.close_to(self._open[-1][1] + 1)
        else:
            self._open.append((indent, self._tree.depth))
            self._tree.open("ul" if is_bullet else "ol", PROSE)
        self._tree.open("li", {"class": "bullet"} if is_bullet else {"data-marker": marker})

    def leave(self, indent: int = 0) -> None:
        """Close the lists whose markers stand at this indent or further in."""
        while self._open and self._open[-1][0] >= indent:
            self._tree.close_to(self._open.pop()[1])
