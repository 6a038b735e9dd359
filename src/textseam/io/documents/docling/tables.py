"""Docling's tables and forms as text."""

from collections.abc import Callable
from itertools import takewhile
from typing import Any

from textseam.io.documents.assembly import squeeze
from textseam.io.documents.grids import Cell, table_text

Node = dict[str, Any]

_MAX_PLACES_PER_CELL = 1000  # a table that is emptier than this has a misplaced cell


def table(cells: list[Node], text_of: Callable[[Node], str]) -> str:
    """Docling lists each cell with its place, and leaves out the empty ones."""
    height, width = (max((_extent(cell)[end] for cell in cells), default=0) for end in (1, 3))
    if max(height, 1) * max(width, 1) > _MAX_PLACES_PER_CELL * (len(cells) + 1):
        raise ValueError
    starting: list[list[Node]] = [[] for _ in range(height)]
    for cell in sorted(cells, key=lambda cell: _extent(cell)[2]):
        starting[_extent(cell)[0]].append(cell)
    rows = []
    covered_until = [0] * width  # the row, in each column
    for number, placed in enumerate(starting):
        row, column = [], 0
        for cell in placed:
            _, bottom, left, right = _extent(cell)
            row += [Cell("") for until in covered_until[column:left] if until <= number]
            row.append(Cell(text_of(cell), bottom - number, right - left))
            covered_until[left:right], column = [bottom] * (right - left), right
        rows.append(row + [Cell("") for until in covered_until[column:] if until <= number])
    return table_text(rows, header_rows=len(list(takewhile(_is_header, starting))))


def _is_header(row: list[Node]) -> bool:
    return all(cell.get("column_header") for cell in row if cell["text"])


def _extent(cell: Node) -> tuple[int, ...]:
    """Top, bottom, left and right."""
    edges = ("start_row", "end_row", "start_col", "end_col")
    return tuple(abs(int(cell[f"{edge}_offset_idx"])) for edge in edges)


def form(graph: Node) -> str:
    """A form's keys, each with its values."""
    texts = {cell["cell_id"]: squeeze(cell["text"]) for cell in graph.get("cells", [])}
    values: dict[int, dict[int, str]] = {}
    for link in graph.get("links", []):
        ends = link["source_cell_id"], link["target_cell_id"]
        if link["label"] in ("to_value", "to_key"):
            key, value = ends if link["label"] == "to_value" else ends[::-1]
            values.setdefault(key, {})[value] = texts[value]
    placed = {value for found in values.values() for value in found} - set(values)
    return "\n".join(
        f"- {text.rstrip(':')}: {', '.join(values[key].values())}" if key in values else f"- {text}"
        for key, text in texts.items()
        if key not in placed
    )
