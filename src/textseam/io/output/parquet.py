"""A table as Parquet, with a type for each column."""

from collections.abc import Sequence
from typing import Any, BinaryIO

from textseam._core.extras import require
from textseam._core.values import as_text
from textseam.io.output.table import Cell, Table, as_cell, in_batches

_EXACT_IN_FLOAT, _FITS_INTEGER = 2**53, 2**63
# The kinds of value that each type can hold. Any other mix is text.
_TYPES = {"bool": {"bool"}, "int64": {"int", "long"}, "float64": {"int", "float"}}


def write_parquet(table: Table, stream: BinaryIO) -> None:
    arrow, parquet = require("pyarrow", "parquet"), require("pyarrow.parquet", "parquet")
    types = _column_types(table)
    schema = arrow.schema(zip(table.names(), map(arrow.type_for_alias, types), strict=True))
    with parquet.ParquetWriter(stream, schema) as writer:
        for rows in in_batches(table.rows):
            columns = list(map(_column, zip(*rows, strict=True), types))
            writer.write_table(arrow.table(columns, schema=schema))


def _column_types(table: Table) -> list[str]:
    kinds: list[set[str]] = [set() for _ in table.header]
    for rows in in_batches(table.rows):
        for found, values in zip(kinds, zip(*rows, strict=True), strict=True):
            found.update(map(_kind, values))
    return [_type_for(found - {"NoneType"}) for found in kinds]


def _kind(value: Any) -> str:
    cell = value if isinstance(value, str) else as_cell(value)
    if isinstance(cell, int) and abs(cell) > _EXACT_IN_FLOAT:
        return "long" if abs(cell) < _FITS_INTEGER else "str"
    return "float" if isinstance(cell, float) else type(cell).__name__


def _type_for(kinds: set[str]) -> str:
    return next((name for name, held in _TYPES.items() if kinds and kinds <= held), "string")


def _column(values: Sequence[Any], type_name: str) -> list[Cell]:
    cells = map(as_cell, values)
    if type_name != "string":
        return list(cells)
    return [None if cell is None else as_text(cell) for cell in cells]
