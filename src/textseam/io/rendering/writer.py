"""A span of a tree as HTML. All text is escaped here."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import pairwise
from operator import attrgetter

from textseam._core.values import visible
from textseam.io.rendering.tree import Element, Leaf
from textseam.text.document import Span


def escaped(text: str) -> str:
    return escape(visible(text))


class Writer:
    """Whatever lies in a passage gets `data-span`, and is cut so as to cross no passage's edge.

    `passages` are named by the ids of their anchors. The document's own anchors, and its links to
    them, are kept if they have a `prefix` to tell them from other documents'.
    """

    def __init__(self, text: str, span: Span, passages: Mapping[str, Span], prefix: str) -> None:
        self._text, self._span, self._prefix = text, span, prefix
        self._anchors = deque(sorted((start, id) for id, (start, _) in passages.items()))
        self._starts = sorted(start for start, _ in passages.values())
        self._ends = sorted(end for _, end in passages.values())
        self._edges = sorted({*self._starts, *self._ends})

    def write(self, root: Element) -> Iterator[str]:
        yield from self._nodes(self._shown(root), is_marked=False)
        yield self._anchors_before(len(self._text) + 1)

    def _nodes(self, nodes: Iterable[Element | Leaf], is_marked: bool) -> Iterator[str]:
        for node in nodes:
            yield (
                self._leaf(node, is_marked)
                if isinstance(node, Leaf)
                else self._element(node, is_marked)
            )

    def _shown(self, element: Element) -> Sequence[Element | Leaf]:
        """The children in the span. A row keeps all its cells, so that columns stay in place."""
        return element.children if element.tag == "tr" else element.children_in(*self._span)

    def _element(self, element: Element, is_marked: bool) -> str:
        is_whole = not self._edges_in(element.start, element.end)
        mark = self._mark(element.start, element.end) if is_whole and not is_marked else ""
        inner = "".join(self._nodes(self._shown(element), is_marked or is_whole))
        if element.tag == "table":
            inner = self._header_above(element) + inner
        attributes = "".join(f' {name}="{escaped(value)}"' for name, value in self._own(element))
        return f"<{element.tag}{attributes}{mark}>{inner}</{element.tag}>"

    def _header_above(self, table: Element) -> str:
        """The header of a table that began before the span."""
        head = table.children[0] if table.children else None
        if not (isinstance(head, Element) and head.tag == "thead" and head.end <= self._span.start):
            return ""
        return Writer(self._text, Span(head.start, head.end), {}, "")._element(head, True)

    def _own(self, element: Element) -> Iterator[tuple[str, str]]:
        for name, value in element.attributes.items():
            if name == "start":  # of a list, whose first items may lie before the span
                before = bisect_right(element.children, self._span.start, key=attrgetter("end"))
                yield name, str(int(value) + before)
            elif name != "id" and not (name == "href" and value.startswith("#")):
                yield name, value
            elif self._prefix and value:
                yield name, self._prefix + value if name == "id" else f"#{self._prefix}{value[1:]}"

    def _leaf(self, leaf: Leaf, is_marked: bool) -> str:
        start, end = max(leaf.start, self._span.start), min(leaf.end, self._span.end)
        if leaf.html is not None and (start, end) == (leaf.start, leaf.end):
            return self._piece(start, end, leaf.html, is_marked)
        cuts = pairwise([start, *self._edges_in(start, end), end])
        return "".join(self._piece(a, b, escaped(self._text[a:b]), is_marked) for a, b in cuts)

    def _piece(self, start: int, end: int, html: str, is_marked: bool) -> str:
        mark = "" if is_marked else self._mark(start, end)
        return self._anchors_before(end) + (f"<span{mark}>{html}</span>" if mark else html)

    def _edges_in(self, start: int, end: int) -> list[int]:
        return self._edges[bisect_right(self._edges, start) : bisect_left(self._edges, end)]

    def _mark(self, start: int, end: int) -> str:
        is_in_passage = bisect_left(self._starts, end) > bisect_right(self._ends, start)
        return f' data-span="{start} {end}"' if is_in_passage else ""

    def _anchors_before(self, offset: int) -> str:
        anchors = []
        while self._anchors and self._anchors[0][0] < offset:
            anchors.append(
                f'<span class="anchor" id="{escaped(self._anchors.popleft()[1])}"></span>'
            )
        return "".join(anchors)
