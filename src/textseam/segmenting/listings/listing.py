"""A table or a piece of code: rows, and the frame without which they can't be read."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from textseam.text.document import Span, trim

_INDENT = re.compile(r"(?<![^\r\n])[ \t]+\Z")
_DEEPEST_INDENT = 200  # characters


class Listing(NamedTuple):
    """Before its rows stands a header or a fence, and after them perhaps a fence."""

    start: int
    end: int
    rows: list[Span]
    opening: str  # with its indent and its line end
    closing: str  # what ends a part of it, with the line end before


def listing(text: str, start: int, edges: Sequence[int], end: int, closing: str = "") -> Listing:
    """The rows lie between the edges, which are the starts of lines or of tags."""
    rows = [row for pair in pairwise(edges) if (row := trim(text, *pair)).start < row.end]
    whole = trim(text, start, end)
    body = rows[0].start - len(indent_at(text, rows[0].start)) if rows else whole.end
    opening = indent_at(text, whole.start) + text[whole.start : body] if whole.start < body else ""
    return Listing(*whole, rows, opening, closing and f"\n{closing}")


def indent_at(text: str, offset: int) -> str:
    """The white space before an offset, if nothing else precedes it on its line."""
    found = _INDENT.search(text, max(offset - _DEEPEST_INDENT, 0), offset)
    return found[0] if found else ""
