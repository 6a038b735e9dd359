"""A table as text, in which each value stands under its own column."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

_MAX_COLUMNS = 1000  # that merged cells reach, as in browsers
_MAX_HEADER_ROWS = 3
_MAX_GROWTH = 40  # times its own text, by repeating merged cells
_MAX_REPEATED = 2_000_000  # characters


class Cell(NamedTuple):
    text: str
    rows: int = 1  # how many it covers
    columns: int = 1


def table_text(rows: Iterable[Sequence[Cell]], header_rows: int = 1) -> str:
    """One row a line. A row lists the cells that start in it, as in HTML.

    Several header rows become one line, so that the first line names every column in full.
    """
    grid = _grid(list(rows))
    if 1 < header_rows < len(grid):
        grid[:header_rows] = [_joined(grid[:header_rows])]
    return "\n".join(" | ".join(row).strip() for row in grid if any(row))


def header_depth(rows: Sequence[Sequence[Cell]]) -> int:
    """How many rows the header has, to judge by the cells that are merged in the first."""
    first = rows[0] if rows else ()
    has_groups = any(cell.columns > 1 and cell.rows == 1 for cell in first)
    return min(max(cell.rows for cell in first), _MAX_HEADER_ROWS) if has_groups else 1


def nested(table: str) -> str:
    """The text of a table that stands in another's cell."""
    return " [" + table.replace("\n", "; ") + "] " if table else ""


def _grid(rows: Sequence[Sequence[Cell]]) -> list[list[str]]:
    """A merged cell's value is repeated in each row and column that it covers."""
    grid: list[list[str]] = []
    hanging: dict[int, Cell] = {}  # by column, with the rows that each has yet to cover
    own = sum(len(cell.text) + 1 for row in rows for cell in row)
    room, last = min(_MAX_GROWTH * own, _MAX_REPEATED), 0  # the last column in which a cell starts
    for row in rows:
        if hanging and len(hanging) == len(grid[-1]):  # the row above has nothing of its own
            grid[-1] = []
        placed, column = dict(hanging), 0
        room -= sum(len(cell.text) + 1 for cell in hanging.values()) + max(hanging, default=0)
        for cell in row:
            while column in placed:
                column += 1
            last = max(last, column)
            text = " ".join(cell.text.split()).replace(" | ", "|")
            width = max(1, min(cell.columns, _MAX_COLUMNS - column, room // (len(text) + 1)))
            room -= (width - 1) * (len(text) + 1)
            placed |= dict.fromkeys(range(column, column + width), Cell(text, cell.rows))
        grid.append([placed.get(at, Cell("")).text for at in range(max(placed, default=-1) + 1)])
        hanging = {
            at: Cell(cell.text, cell.rows - 1)
            for at, cell in placed.items()
            if cell.rows > 1 and room > 0
        }
    return [row[: last + 1] for row in grid]


def _joined(header: list[list[str]]) -> list[str]:
    columns = range(max(map(len, header)))
    names = ([row[at] for row in header if at < len(row) and row[at]] for at in columns)
    return [" / ".join(dict.fromkeys(parts)) for parts in names]
