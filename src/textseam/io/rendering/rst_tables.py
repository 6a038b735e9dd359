"""The tables of reStructuredText."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile

from textseam.io.rendering.shapes import code, indent_at, table
from textseam.io.rendering.tree import Builder
from textseam.text.document import Span

Inline = Callable[[int, int], None]

_BORDER = re.compile(r"[-=+ ]+")
_CELL = re.compile(r"(\*\s+)?-(?:\s+|$)")


def drawn_table(tree: Builder, lines: Sequence[Span], inline: Inline) -> int:
    """Tells how many lines it takes. One whose cells span lines or columns stays a drawing."""
    text = tree.text
    is_grid = text[lines[0].start] == "+"
    if is_grid:
        lines = list(takewhile(lambda line: text[line.start] in "+|", lines))
    else:
        lines = lines[: _simple_length(text, lines)]
    rows = _grid_rows(text, lines) if is_grid else _simple_rows(text, lines)
    if rows:
        table(
            tree,
            rows,
            inline,
            any(text.startswith(("+=", "="), line.start) for line in lines[1:-1]),
        )
    else:
        code(tree, lines[0].start, lines[-1].end)
    return len(lines)


def _simple_length(text: str, lines: Sequence[Span]) -> int:
    """It ends at a border that a blank line follows."""
    for count, (line, following) in enumerate(pairwise(lines[1:]), 2):
        if _BORDER.fullmatch(text, *line) and text.count("\n", line.end, following.start) > 1:
            return count
    return len(lines)


def _grid_rows(text: str, lines: Sequence[Span]) -> list[list[Span]]:
    if not all(_BORDER.fullmatch(text, *line) for line in lines[::2]):
        return []
    bars = [[at for at in range(*line) if text[at] == "|"] for line in lines[1::2]]
    if any(len(row) != text.count("+", *lines[0]) for row in bars):
        return []
    return [[Span(left + 1, right) for left, right in pairwise(row)] for row in bars]


def _simple_rows(text: str, lines: Sequence[Span]) -> list[list[Span]]:
    margin = indent_at(text, lines[0].start)
    columns = [margin + run.start() for run in re.finditer("=+", text[slice(*lines[0])])]
    rows = []
    for line in (line for line in lines if not _BORDER.fullmatch(text, *line)):
        left = line.start - indent_at(text, line.start)
        starts = [min(max(left + column, line.start), line.end) for column in columns]
        if any(line.start < at < line.end and text[at - 1] != " " for at in starts):
            return []
        rows.append([Span(*cell) for cell in pairwise([*starts, line.end])])
    return rows


def listed_table(tree: Builder, lines: Sequence[Span], inline: Inline, has_header: bool) -> None:
    """A list of rows, each a list of cells."""
    rows: list[list[Span]] = []
    for line in lines:
        cell = _CELL.match(tree.text, *line)
        if not rows or (cell and cell[1]):
            rows.append([])
        if cell or not rows[-1]:
            rows[-1].append(Span(cell.end() if cell else line.start, line.end))
        else:
            rows[-1][-1] = Span(rows[-1][-1].start, line.end)
    table(tree, rows, inline, has_header)
