"""The tables, code and formulas of reStructuredText, however deeply they are indented."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from textseam.io.documents.assembly import LINE_END, line_starts
from textseam.io.documents.rst import COLUMN_BORDER, DIRECTIVE, DIRECTIVE_KINDS, GRID_BORDER
from textseam.segmenting.listings.listing import Listing, listing

_OPTION = re.compile(r":[\w-]+:(?:\s|$)")
_HEADER_ROWS = re.compile(r":header-rows:\s*(\d{1,3})\b")


class _Found(NamedTuple):
    """In lines."""

    edges: list[int]  # of its rows
    end: int
    closing: str = ""


def listings_in(text: str) -> Iterator[Listing]:
    lines = [line.rstrip() for line in LINE_END.split(text)]
    starts = [*line_starts(text), len(text)]
    index = 0
    while index < len(lines):
        line = lines[index].lstrip()
        if found := _at(lines, index):
            edges = [starts[edge] for edge in found.edges]
            yield listing(text, starts[index], edges, starts[found.end], found.closing)
        elif line.endswith("::") and not line.startswith(".. "):
            found = _literal(lines, index)
            edges = [starts[edge] for edge in found.edges]
            yield listing(text, edges[0], edges, edges[-1])
        index = found.end if found else index + 1


def _at(lines: list[str], first: int) -> _Found | None:
    line = lines[first].lstrip()
    if GRID_BORDER.fullmatch(line):
        return _grid_table(lines, first)
    if COLUMN_BORDER.fullmatch(line):
        return _simple_table(lines, first)
    if line.startswith(">>>"):
        end = next((at for at in range(first, len(lines)) if not lines[at]), len(lines))
        return _Found([*range(first, end + 1)], end)
    name = directive[1] if (directive := DIRECTIVE.match(line)) else ""
    # A `table` only gives a caption to one of the tables above.
    if name != "table" and DIRECTIVE_KINDS.get(name) in ("code", "formula", "table"):
        return _directive(lines, first, name)
    return None


def _grid_table(lines: list[str], first: int) -> _Found:
    """A row ends with the border below it, unless a cell reaches across that."""
    after = (at for at in range(first, len(lines)) if lines[at].lstrip()[:1] not in ("+", "|"))
    end = next(after, len(lines))
    borders = [at for at in range(first, end) if GRID_BORDER.fullmatch(lines[at].lstrip())]
    below_header = next((at for at in borders if "=" in lines[at]), first)
    return _Found([*(at + 1 for at in borders if at >= below_header), end], end)


def _simple_table(lines: list[str], first: int) -> _Found | None:
    """A line whose first column is blank continues the row above."""
    borders = [first]
    for at in range(first + 1, len(lines)):
        if COLUMN_BORDER.fullmatch(lines[at].lstrip()):
            borders.append(at)
            if not "".join(lines[at + 1 : at + 2]) or len(borders) == 3:
                width = _indent(lines[first]) + len(lines[first].split()[0])
                top, *later = range(borders[-2] + 1, at + 1)
                edges = [top, *(line for line in later if lines[line][:width].strip())]
                return _Found(edges, at + 1, lines[first])
    return None


def _directive(lines: list[str], first: int, name: str) -> _Found:
    end = _end_of_body(lines, first, _indent(lines[first]))
    content = (at for at in range(first + 1, end) if not _OPTION.match(lines[at].lstrip()))
    body = next((at for at in content if lines[at]), end)
    rows = [at for at in range(body, end) if lines[at]]
    if name == "list-table":
        rows = [at for at in rows if _indent(lines[at]) <= _indent(lines[body])]
    header = _HEADER_ROWS.search("\n".join(lines[first:body]))
    return _Found([*rows[int(header[1]) if header else 0 :], end], end)


def _literal(lines: list[str], before: int) -> _Found:
    """What is indented beyond the text of the line that ends in two colons."""
    margin = re.match(r"\s*(?:(?:[-*+]|[\d#]+[.)]) +)?", lines[before])
    end = _end_of_body(lines, before, margin.end() if margin else 0)
    return _Found([*range(before + 1, end + 1)], end)


def _end_of_body(lines: list[str], first: int, margin: int) -> int:
    outside = (at for at in range(first + 1, len(lines)) if lines[at][: margin + 1].strip())
    return next(outside, len(lines))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
