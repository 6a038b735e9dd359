"""A header and rows, and what spreadsheets demand of them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from textseam.writers.values import as_text, plain

Cell = str | int | float | None

# Excel holds 32,767 UTF-16 units in a cell; one is kept for the apostrophe that marks text.
_CELL_UNITS = 32_766
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_FORMULA_START = re.compile(r"\s*[=+\-@]")
_HARMLESS = re.compile(r"\s*[+-](?:[\d.,]+(?:[eE][+-]?\d+)?%?)?\s*")  # a number, or a lone dash


@dataclass(frozen=True)
class Table:
    """Rows of equal length. Names in the header may repeat."""

    header: Sequence[str]
    rows: Sequence[Sequence[Any]]

    def with_metadata(self, metadata: Sequence[Mapping[str, Any]]) -> "Table":
        """The table with one more column for each key that any row's metadata has."""
        keys = list(dict.fromkeys(key for fields in metadata for key in fields))
        rows = [
            [*row, *map(fields.get, keys)] for row, fields in zip(self.rows, metadata, strict=True)
        ]
        return Table([*self.header, *map(str, keys)], rows)

    def for_spreadsheet(self) -> "Table":
        """The table with distinct names, plain cells, and more columns where text overflows."""
        header: list[str] = []
        columns: list[Sequence[Cell]] = []
        for index, name in enumerate(self.header):
            first, *overflow = _fitted([_cell(row[index]) for row in self.rows])
            name = _pieces(_storable(name))[0]
            header += [name, *(f"{name} (continued)" for _ in overflow)]
            columns += [first, *overflow]
        return Table(list(_distinct(header)), list(zip(*columns, strict=True)))


def looks_like_formula(text: str) -> bool:
    """Whether a spreadsheet would compute this text rather than show it."""
    return bool(_FORMULA_START.match(text)) and not _HARMLESS.fullmatch(text)


def _cell(value: Any) -> Cell:
    value = plain(value)
    return value if isinstance(value, int | float | None) else _storable(as_text(value))


def _storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)


def _fitted(column: list[Cell]) -> list[list[Cell]]:
    """The column, then as many as its longest text runs on into."""
    columns = [column]
    for row, cell in enumerate(column):
        if isinstance(cell, str) and 2 * len(cell) > _CELL_UNITS:
            pieces = _pieces(cell)
            columns += [[None] * len(column) for _ in range(len(pieces) - len(columns))]
            for cells, piece in zip(columns, pieces, strict=False):
                cells[row] = piece
    return columns


def _pieces(text: str) -> list[str]:
    pieces, start = [], 0
    while start < len(text):
        units = text[start : start + _CELL_UNITS].encode("utf-16-le")[: 2 * _CELL_UNITS]
        pieces.append(units.decode("utf-16-le", "ignore"))  # half an emoji waits for the next
        start += len(pieces[-1])
    return pieces or [""]


def _distinct(names: Sequence[str]) -> Iterator[str]:
    """Number the repeats, as in "id (2)", without taking a name that another column has."""
    taken, seen = set(names), set()
    for name in names:
        if name in seen:
            numbered = (f"{name} ({number})" for number in count(2))
            name = next(candidate for candidate in numbered if candidate not in taken)
            taken.add(name)
        seen.add(name)
        yield name
