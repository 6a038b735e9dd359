"""Dataframes, dicts of columns and lists of rows as tables."""

from collections.abc import Container, Iterable, Mapping, Sized
from dataclasses import replace
from typing import Any

from textseam._core.errors import InputError
from textseam._core.values import is_missing, plain
from textseam.io.tables.json_rows import table_of
from textseam.io.tables.table import Row, Table

_LISTS_OF_ONE_ROW = "sentences", "messages"


def is_table(value: Any) -> bool:
    """A dataframe of pandas, Polars or Arrow, or a mapping of names to lists."""
    if not isinstance(value, Mapping):
        return hasattr(value, "columns")
    if not (value and all(map(_is_list, value.values()))):
        return False
    return all(_is_list(cell) for name in _LISTS_OF_ONE_ROW for cell in value.get(name, ()))


def rows_of(table: Any, asked: Container[str] = ()) -> list[Row]:
    """In JSON's types. An index that does more than count is the `id`, unless there is one, or
    the caller `asked` for it by its name."""
    rows = list(map(_plain_row, _records(table)))
    if (index := _index_of(table)) is None or _merely_counts(index):
        return rows
    name = str(index.name) if str(index.name) in asked else "id"
    return [{name: str(key)} | row for key, row in zip(index, rows, strict=True)]


def frame_table(frame: Any, asked: Container[str] = ()) -> Table:
    rows, index = rows_of(frame, asked), _index_of(frame)
    table = table_of(rows, range(1, len(rows) + 1), "the table", "row")
    return table if index is None else replace(table, labels=list(map(str, index)))


def rows_table(rows: Iterable[Mapping[Any, Any]], name: str) -> Table:
    listed = list(map(_plain_row, rows))
    return table_of(listed, range(1, len(listed) + 1), name, "row")


def _records(table: Any) -> Iterable[Mapping[Any, Any]]:
    if isinstance(table, Mapping):
        if len(set(map(len, table.values()))) > 1:
            raise InputError("the columns differ in length; give each a cell for every row")
        return (dict(zip(table, cells, strict=True)) for cells in zip(*table.values(), strict=True))
    for method in ("to_dicts", "to_pylist"):
        if hasattr(type(table), method):
            return list(getattr(table, method)())
    if _index_of(table) is None or hasattr(type(table), "compute"):
        raise InputError(f"can't read this {type(table).__name__}: give a pandas dataframe")
    if not table.columns.is_unique:
        raise InputError("two columns have the same name; rename one")
    return list(table.to_dict("records"))


def _plain_row(row: Mapping[Any, Any]) -> Row:
    return {str(name): None if is_missing(cell) else plain(cell) for name, cell in row.items()}


def _index_of(table: Any) -> Any:
    return table.index if hasattr(type(table), "iloc") else None


def _merely_counts(index: Any) -> bool:
    return index.name is None and index.dtype.kind in "iu"


def _is_list(value: Any) -> bool:
    return isinstance(value, Sized) and not isinstance(value, str | bytes | Mapping)
