"""What a reader sees of a document, as a tree in which everything knows its span of the text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter

_DEEPEST = 60  # elements; deeper ones are flattened
_LONGEST_MARKUP = 2000  # characters that may lie unseen between two pieces of text


@dataclass(slots=True)
class Leaf:
    start: int
    end: int
    html: str | None = None  # what stands for the span, if not its own text


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    start: int
    end: int
    children: list["Element | Leaf"] = field(default_factory=list)

    def children_in(self, start: int, end: int) -> list["Element | Leaf"]:
        if start <= self.start and self.end <= end:
            return self.children
        first = bisect_right(self.children, start, key=attrgetter("end"))
        return self.children[first : bisect_left(self.children, end, key=attrgetter("start"))]


class Builder:
    """Grows a tree from the text's start to its end. Tags are ours, never a document's."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0  # all before it is dealt with
        self.root = Element("", {}, 0, len(text))
        self._open = [self.root]

    @property
    def depth(self) -> int:
        return len(self._open)

    def open(self, tag: str, attributes: dict[str, str] | None = None) -> None:
        element = self._open[-1]
        if self.depth < _DEEPEST:
            element = Element(tag, attributes or {}, self.at, self.at)
            self._open[-1].children.append(element)
        self._open.append(element)

    def close(self) -> None:
        """An element spans what it shows, without the markup around that."""
        element = self._open.pop()
        if element.children:
            element.start, element.end = element.children[0].start, element.children[-1].end
        elif element.tag in ("p", "thead"):
            self._open[-1].children.pop()

    def close_to(self, depth: int) -> None:
        while self.depth > depth:
            self.close()

    @contextmanager
    def element(self, tag: str, attributes: dict[str, str] | None = None) -> Iterator[None]:
        depth = self.depth
        self.open(tag, attributes)
        yield
        self.close_to(depth)

    def add(self, start: int, end: int, html: str | None = None) -> None:
        if start < end or html:
            self._open[-1].children.append(Leaf(start, end, html))
            self.at = end

    def find(self, piece: str, end: int) -> int:
        """Where a parser's next piece of text stands, past any markup; or -1."""
        return self.text.find(piece, self.at, min(end, self.at + len(piece) + _LONGEST_MARKUP))
