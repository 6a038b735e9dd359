"""Rows with named columns, whichever format they came from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from textseam._core.checks import suggestion
from textseam._core.errors import InputError
from textseam._core.observer import argument
from textseam.io.tables.names import words_of

Row = dict[str, Any]
KeyPath = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TableOptions:
    """What the user said about how to read a table."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    expected: Sequence[str] = ()  # column names, which help to find the header
    date_order: str | None = None
    public_only: bool = False
    made_up_ids: str = "row numbers"  # for messages: what stands in for missing ids


@dataclass(frozen=True, slots=True)
class Table:
    """Cells of CSV files and sheets are text. JSON rows are as they came, so keys may be absent."""

    name: str  # for messages: the file, and the sheet if any
    columns: list[str]
    rows: list[Row]
    numbers: Sequence[int]  # where each row starts in the source, from 1
    unit: str = "line"  # what `numbers` count
    nested: Mapping[str, KeyPath] = field(default_factory=dict)  # columns such as "fields.body"
    labels: Sequence[str] = ()  # a dataframe's index, which names rows that have no id

    def place(self, index: int) -> str:
        """Where a row stands, to begin a message with."""
        return f"{self.name}, {self.unit} {self.numbers[index]}"

    def find(self, wanted: str, asked_by: str) -> str:
        """The column that a user means, whatever its case and spacing."""
        if wanted in self.columns:
            return wanted
        alike = [column for column in self.columns if words_of(column) == words_of(wanted)]
        if len(alike) == 1:
            return alike[0]
        raise InputError(
            f"{self.name}: no column {wanted!r}{suggestion(wanted, self.columns)}; "
            f"give {argument(asked_by)} one of {listing(self.columns)}"
        )

    def value(self, row: Row, column: str) -> Any:
        """A cell, or None if the row lacks it. A path through a list gives a list."""
        path = self.nested.get(column)
        return row.get(column) if path is None else _follow(row, path)

    def values(self, column: str) -> list[Any]:
        """A whole column."""
        return [self.value(row, column) for row in self.rows]

    def without(self, row: Row, columns: Iterable[str]) -> Row:
        """The rest of a row."""
        for column in columns:
            row = _remove(row, self.nested.get(column, (column,)))
        return row


def joined(pieces: Sequence[Table]) -> Table:
    """The pieces of one table as a whole."""
    if len(pieces) == 1:
        return pieces[0]
    return Table(
        pieces[0].name,
        list(dict.fromkeys(column for piece in pieces for column in piece.columns)),
        [row for piece in pieces for row in piece.rows],
        [number for piece in pieces for number in piece.numbers],
        pieces[0].unit,
        {column: path for piece in pieces for column, path in piece.nested.items()},
    )


def _follow(value: Any, path: KeyPath) -> Any:
    if not path:
        return value
    if isinstance(value, list):
        return [_follow(item, path) for item in value]
    return _follow(value.get(path[0]), path[1:]) if isinstance(value, dict) else None


def _remove(value: Any, path: KeyPath) -> Any:
    if isinstance(value, list):
        return [_remove(item, path) for item in value]
    if not isinstance(value, dict) or path[0] not in value:
        return value
    rest = dict(value)
    if len(path) > 1 and (inner := _remove(rest[path[0]], path[1:])) != {}:
        rest[path[0]] = inner
    else:
        del rest[path[0]]
    return rest


def listing(names: Sequence[str], most: int = 20) -> str:
    """Names for a one-line message."""
    shown = ", ".join(repr(name if len(name) <= 80 else name[:77] + "...") for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"
