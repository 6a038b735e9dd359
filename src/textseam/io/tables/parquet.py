"""Parquet files, and folders that hold one table in parts."""

import json
import os
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from textseam._core.errors import InputError
from textseam._core.extras import require
from textseam._core.observer import silenced
from textseam.io.folders import files_in
from textseam.io.sources import (
    Source,
    byte_blocks,
    ending_of,
    is_on_disk,
    source_name,
    unreadable,
    within_limit,
)
from textseam.io.tables.json_rows import table_of
from textseam.io.tables.table import Row, Table

PARQUET_ENDING = ".parquet"
PARQUET_SIGNATURE = b"PAR1\x15"

_ROWS_AT_ONCE = 10_000
_BUFFER_BYTES = 1 << 20  # or a whole row group is read at once
_ROW_LABELS = ("__index_level_0__", "__null_dask_index__")  # what pandas and Dask add


def parquet_tables(source: Source, blocks: Iterable[bytes] | None = None) -> Iterator[Table]:
    """The table in pieces, with the values that JSON would hold.

    Parquet is read from its end, so a stream is held whole. `blocks` are its bytes, once begun.
    """
    name, arrow = source_name(source), require("pyarrow", "parquet")
    if is_on_disk(source):
        return _pieces(name, name, {})
    data = b"".join(within_limit(blocks or byte_blocks(source), source))
    return _pieces(arrow.BufferReader(data), name, {})


def parquet_parts(folder: str | os.PathLike[str], other_endings: Container[str]) -> list[str]:
    """The parts of a table, as Spark and Dask write them; none in a folder of those other files."""
    with silenced():
        files = [path for path in files_in(folder, skip_unreadable=True) if _is_data(path, folder)]
    if any(ending_of(path) in other_endings for path in files):
        return []
    return [path for path in files if ending_of(path) == PARQUET_ENDING]


def _is_data(path: str, folder: str | os.PathLike[str]) -> bool:
    """Not `_SUCCESS`, nor under `_temporary`."""
    return not any(n.startswith("_") and "=" not in n for n in Path(path).relative_to(folder).parts)


def partitioned_tables(folder: str | os.PathLike[str], parts: Sequence[str]) -> Iterator[Table]:
    """Each part has its own columns, and those that the names of its folders give: `year=2026`."""
    dataset, fs = require("pyarrow.dataset", "parquet"), require("pyarrow.fs", "parquet")
    list(files_in(folder))  # no part may be lost in a folder that can't be read
    base, *paths = (Path(path).absolute().as_posix() for path in (folder, *parts))
    hive = dataset.FileSystemFactoryOptions(base, dataset.HivePartitioning.discover())
    with _failures_of(parts[0]):
        factory = dataset.FileSystemDatasetFactory(
            fs.LocalFileSystem(), paths, dataset.ParquetFileFormat(), hive
        )
        partition_schema = factory.inspect_schemas()[-1]
        fragments = list(factory.finish(partition_schema).get_fragments())
    for part, fragment in zip(parts, fragments, strict=True):
        keys = dataset.get_partition_keys(fragment.partition_expression)
        yield from _pieces(part, part, {n: keys[n] for n in partition_schema.names if n in keys})


def _pieces(file: Any, name: str, partition: Row) -> Iterator[Table]:
    """Not by a dataset's scanner, which reads far ahead."""
    parquet, first = require("pyarrow.parquet", "parquet"), 1
    with (
        _failures_of(name),
        Path(file).open("rb") if isinstance(file, str) else file as stream,
    ):
        reader = parquet.ParquetFile(stream, buffer_size=_BUFFER_BYTES, pre_buffer=False)
        for batch in reader.iter_batches(_ROWS_AT_ONCE, use_threads=False):
            rows = _rows(batch, partition)
            yield table_of(rows, range(first, first + len(rows)), name, "row")
            first += len(rows)
    if first == 1:
        yield Table(name, [], [], [], "row")


@contextmanager
def _failures_of(name: str) -> Iterator[None]:
    arrow = require("pyarrow", "parquet")
    try:
        yield
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise unreadable(name, error) from None
    except (arrow.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{name}: damaged, or not a Parquet file; export it again") from error


def _rows(batch: Any, partition: Row) -> list[Row]:
    columns = {
        name: _values(column)
        for name, column in zip(batch.schema.names, batch.columns, strict=True)
        if name not in _ROW_LABELS
    }
    for name, value in partition.items():
        columns.setdefault(name, [value] * len(batch))
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


def _values(column: Any) -> list[Any]:
    if "[ns" in str(column.type):
        column = column.cast(_in_microseconds(column.type), safe=False)
    values: list[Any] = column.to_pylist()
    if not str(column.type).endswith("string"):
        values = json.loads(json.dumps(values, default=_as_text), parse_constant=lambda _: None)
    return values


def _in_microseconds(kind: Any) -> Any:
    """The type without nanoseconds, which Python's times can't hold."""
    arrow = require("pyarrow", "parquet")
    if arrow.types.is_timestamp(kind) and kind.unit == "ns":
        return arrow.timestamp("us", kind.tz)
    if arrow.types.is_struct(kind):
        return arrow.struct([field.with_type(_in_microseconds(field.type)) for field in kind])
    if arrow.types.is_map(kind):
        return arrow.map_(_in_microseconds(kind.key_type), _in_microseconds(kind.item_type))
    if arrow.types.is_dictionary(kind):
        return _in_microseconds(kind.value_type)
    if hasattr(kind, "value_type"):
        return arrow.large_list(_in_microseconds(kind.value_type))
    coarser = {arrow.time64("ns"): arrow.time64("us"), arrow.duration("ns"): arrow.duration("us")}
    return coarser.get(kind, kind)


def _as_text(value: Any) -> str:
    if isinstance(value, bytes):  # older writers don't mark their strings
        return value.decode(errors="replace")
    return str(value.isoformat() if hasattr(value, "isoformat") else value)
