"""A header and rows, and what spreadsheets demand of them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice
from operator import itemgetter
from typing import Any

from textseam._core.spool import Spool
from textseam._core.values import as_text, plain

Cell = str | int | float | None
Record = tuple[Sequence[Any], Mapping[str, Any]]  # a row's own cells, and its metadata

_ROWS_AT_ONCE = 5000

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
    folded: Sequence[str] = ()  # columns that a workbook hides until they are asked for

    @classmethod
    def of_stream(cls, header: Sequence[str], records: Iterable[Record]) -> "Table":
        """Like `with_metadata`, for more rows than memory holds."""
        rows = _SpooledRows(records)
        return cls([*header, *map(str, rows.keys)], rows)

    def with_metadata(self, metadata: Sequence[Mapping[str, Any]]) -> "Table":
        """The table with one more column for each key that any row's metadata has."""
        keys = list(dict.fromkeys(key for fields in metadata for key in fields))
        rows = [
            [*row, *map(fields.get, keys)] for row, fields in zip(self.rows, metadata, strict=True)
        ]
        return Table([*self.header, *map(str, keys)], rows)

    def select(self, columns: Sequence[int]) -> "Table":
        """Only these columns, in this order."""
        return Table([self.header[column] for column in columns], _Selection(self.rows, columns))

    def names(self) -> list[str]:
        """The header, with distinct names."""
        return list(_distinct(list(map(_storable, self.header))))

    def for_spreadsheet(self) -> "Table":
        """The table with distinct names, plain cells, and more columns where text overflows."""
        header, *rows = self.spreadsheet_rows()
        return Table(list(map(str, header)), rows, self.folded)

    def spreadsheet_rows(self) -> Iterator[Sequence[Cell]]:
        """The same row by row, the header first."""
        overflows = self._overflows()
        header: list[str] = []
        for index, name in enumerate(self.header):
            name = _pieces(_storable(name))[0]
            header += [name, *[f"{name} (continued)"] * overflows.get(index, 0)]
        yield list(_distinct(header))
        for row in self.rows:
            cells = list(map(as_cell, row))
            for index in sorted(overflows, reverse=True):
                cells[index : index + 1] = _spread(cells[index], 1 + overflows[index])
            yield tuple(cells)

    def _overflows(self) -> dict[int, int]:
        """How many more cells the longest text of a column runs on into, where it does."""
        overflows: dict[int, int] = {}
        for row in self.rows:
            for index, value in enumerate(row):
                text = value if isinstance(value, str) else as_cell(value)
                if isinstance(text, str) and 2 * len(text) > _CELL_UNITS:
                    more = len(_pieces(_storable(text))) - 1
                    overflows[index] = max(more, overflows.get(index, 0))
        return overflows


class _SpooledRows(Sequence[Sequence[Any]]):
    """Rows that wait on disk, because the columns are known only after the last one."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.keys: dict[str, Any] = {}
        self._spool: Spool[list[Record]] = Spool()
        self._length = 0
        for batch in in_batches(records):
            self._spool.append(batch)
            self._length += len(batch)
            self.keys |= dict.fromkeys(key for _, fields in batch for key in fields)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Sequence[Any]]:
        for batch in self._spool:
            yield from ([*cells, *map(fields.get, self.keys)] for cells, fields in batch)

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]


class _Selection(Sequence[Sequence[Any]]):
    def __init__(self, rows: Sequence[Sequence[Any]], columns: Sequence[int]) -> None:
        self._rows, self._select = rows, itemgetter(*columns)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Sequence[Any]]:
        return map(self._select, self._rows)

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]


def in_batches(rows: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, _ROWS_AT_ONCE)):
        yield batch


def looks_like_formula(text: str) -> bool:
    """Whether a spreadsheet would compute this text rather than show it."""
    return bool(_FORMULA_START.match(text)) and not _HARMLESS.fullmatch(text)


def as_cell(value: Any) -> Cell:
    value = plain(value)
    return value if isinstance(value, int | float | None) else _storable(as_text(value))


def _storable(text: str) -> str:
    is_plain = text.isascii() and "\x00" not in text  # far quicker to tell than to search
    return text if is_plain else _UNSTORABLE.sub("\ufffd", text)


def _spread(cell: Cell, width: int) -> list[Cell]:
    pieces: Sequence[Cell] = _pieces(cell) if isinstance(cell, str) else [cell]
    return [*pieces, *[None] * (width - len(pieces))]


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
