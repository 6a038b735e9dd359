"""The first words of a span, for a list of links."""

from collections.abc import Iterator

from textseam.io.html import HEADINGS, names
from textseam.io.rendering.tree import Element, Leaf
from textseam.io.rendering.writer import escaped
from textseam.text.document import Span

_APART = names("p li th td pre")


def opening_of(text: str, root: Element, span: Span, length: int) -> str:
    pieces = []
    for leaf in _leaves(root, span):
        start, end = max(leaf.start, span.start), min(leaf.end, span.end)
        pieces.append(leaf.html or escaped(text[start : min(end, start + length)]))
        length -= end - start
        if length <= 0:
            return "".join(pieces) + "…"
    return "".join(pieces)


def _leaves(element: Element, span: Span) -> Iterator[Leaf]:
    for child in element.children_in(*span):
        if isinstance(child, Leaf):
            yield child
        elif child.tag not in HEADINGS:
            yield from _leaves(child, span)
            if child.tag in _APART:
                yield Leaf(span.start, span.start, " ")
