"""Parquet files, and folders that hold one table in parts."""

import json
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from textseam._core.errors import InputError
from textseam._core.extras import require
from textseam.io.tables.blocks import unreadable
from textseam.io.tables.json_rows import table_of
from textseam.io.tables.table import Row, Table

PARQUET_ENDING = ".parquet"

_ROWS_AT_ONCE = 10_000
_BUFFER_BYTES = 1 << 20  # or a whole row group is read at once
_ROW_LABELS = ("__index_level_0__", "__null_dask_index__")  # what pandas and Dask add


def parquet_tables(path: Path) -> Iterator[Table]:
    """The table in pieces, with the values that JSON would hold."""
    arrow, parquet = require("pyarrow", "parquet"), require("pyarrow.parquet", "parquet")
    try:
        yield from _pieces(path, parquet)
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise unreadable(path, error) from None
    except (arrow.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{path}: damaged, or not a Parquet file; export it again") from error


def _pieces(path: Path, parquet: ModuleType) -> Iterator[Table]:
    first = 1
    with path.open("rb") as stream:
        file = parquet.ParquetFile(stream, buffer_size=_BUFFER_BYTES, pre_buffer=False)
        for batch in file.iter_batches(_ROWS_AT_ONCE, use_threads=False):
            rows = _rows(batch)
            yield table_of(rows, range(first, first + len(rows)), str(path), "row")
            first += len(rows)
    if first == 1:
        yield Table(str(path), [], [], [], "row")


def _rows(batch: Any) -> list[Row]:
    columns = {
        name: _values(column)
        for name, column in zip(batch.schema.names, batch.columns, strict=True)
        if name not in _ROW_LABELS
    }
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


def _values(column: Any) -> list[Any]:
    values: list[Any] = column.to_pylist()
    if not str(column.type).endswith("string"):
        values = json.loads(json.dumps(values, default=_as_text), parse_constant=lambda _: None)
    return values


def _as_text(value: Any) -> str:
    if isinstance(value, bytes):  # older writers don't mark their strings
        return value.decode(errors="replace")
    return str(value.isoformat() if hasattr(value, "isoformat") else value)
