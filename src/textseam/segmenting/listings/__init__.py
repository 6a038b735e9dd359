"""Tables and code, which are cut only between rows, and whose parts repeat their frame."""

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from textseam.io.documents.assembly import line_starts
from textseam.segmenting.listings import markdown, rst
from textseam.segmenting.listings.listing import Listing, indent_at, listing
from textseam.text.document import Block, Document, Span

_CELL_BORDER = " | "
_MOST_HEADER_LINES = 3  # a caption may stand above the names of the columns
_LONGEST_OPENING = 10_000  # characters; every part repeats it
_START = attrgetter("start")
# These formats keep their markup, and may nest a listing in a block of any kind.
_FINDERS = {
    "markdown": markdown.listings_in,
    "rst": rst.listings_in,
    "text": markdown.listings_in_plain,
}


class Listings:
    """Those of one document."""

    def __init__(self, document: Document) -> None:
        self._text = document.text
        self._all: list[Listing] = []
        for found in sorted(_listings_in(document), key=_START):
            if found.rows and (not self._all or self._all[-1].end <= found.start):
                self._all.append(found)

    def at(self, offset: int) -> Listing | None:
        """The one that holds a character."""
        index = bisect_right(self._all, offset, key=_START) - 1
        return self._all[index] if index >= 0 and offset < self._all[index].end else None

    def within(self, span: Span) -> list[Listing]:
        """Those that a span touches."""
        first = bisect_right(self._all, span.start, key=attrgetter("end"))
        return self._all[first : bisect_right(self._all, span.end - 1, key=_START)]

    def row_at(self, offset: int) -> Span | None:
        """The row that holds a character, or else the last one before it in its listing."""
        if not (found := self.at(offset)):
            return None
        index = bisect_right(found.rows, offset, key=_START) - 1
        return found.rows[index] if index >= 0 else None

    def is_seam(self, offset: int) -> bool:
        """Whether a piece that starts here parts no row, nor a frame from all its rows."""
        if not (found := self.at(offset)) or offset == found.start:
            return True
        row = self.row_at(offset)
        return row is not None and offset == row.start and row != found.rows[0]

    def opening(self, start: int) -> str:
        """What a piece that starts here lacks: a header or a fence, and its first indent."""
        found = self.at(start)
        if not found or len(found.opening) > _LONGEST_OPENING:
            return ""
        if start < found.rows[0].start:
            return indent_at(self._text, found.start) + self._text[found.start : start]
        return found.opening + indent_at(self._text, start)

    def closing(self, end: int) -> str:
        """What a piece that ends here lacks."""
        found = self.at(end - 1)
        return found.closing if found and end <= found.rows[-1].end else ""


def _listings_in(document: Document) -> Iterator[Listing]:
    text = document.text
    if finder := _FINDERS.get(document.format):
        return finder(text)
    return (_extracted(text, block) for block in document.blocks if block.kind in ("table", "code"))


def _extracted(text: str, block: Block) -> Listing:
    """Readers write one row a line, with the header first."""
    own = text[block.start : block.end]
    edges = [block.start + start for start in (*line_starts(own), len(own))]
    header = 0
    if block.kind == "table":
        lines = own.split("\n", _MOST_HEADER_LINES)[:_MOST_HEADER_LINES]
        header = next((at for at, line in enumerate(lines, 1) if _CELL_BORDER in line), 1)
    return listing(text, block.start, edges[header if header < len(edges) - 1 else 0 :], block.end)
