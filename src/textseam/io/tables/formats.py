"""Which reader a source needs: its ending says so, or else its content."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from textseam._core.errors import InputError
from textseam.io.archives import OLE_SIGNATURE, ZIP_SIGNATURE
from textseam.io.decoding import decode_blocks
from textseam.io.sources import (
    Source,
    byte_blocks,
    encoding_of,
    ending_of,
    source_name,
    within_limit,
)
from textseam.io.tables.delimited import delimited_tables, looks_delimited, read_delimited
from textseam.io.tables.json_rows import (
    has_json_lines,
    json_line_tables,
    looks_like_json,
    read_json,
)
from textseam.io.tables.parquet import PARQUET_ENDING, PARQUET_SIGNATURE, parquet_tables
from textseam.io.tables.table import Table, TableOptions, joined
from textseam.io.tables.workbook import read_workbook

TEXT_ENDINGS = frozenset({".txt", ".text", ".md", ".log", ".html", ".htm"})
_DELIMITED_ENDINGS = frozenset({".csv", ".tsv", ".tab", ".psv"})
_JSON_ENDINGS = frozenset({".json", ".jsonl", ".ndjson"})
_WORKBOOK_ENDINGS = frozenset({".xlsx", ".xlsm", ".xlsb", ".ods"})
_UNREAD_ENDINGS = frozenset({".pdf", ".docx", ".doc", ".rtf", ".xml", ".zip", ".gz"})


def read_table(source: Source, **options: Any) -> Table:
    """A whole table, read with those `TableOptions`. An empty file has no rows."""
    content = read_source(source, settings := TableOptions(**options))
    if isinstance(content, Table):
        return content
    return read_delimited(content, source_name(source), settings)


def read_source(source: Source, options: TableOptions) -> Table | str:
    """A table, or the text of a source that is plain text."""
    if ending_of(source) == PARQUET_ENDING:
        return joined(list(parquet_tables(source)))
    content = stream_blocks(byte_blocks(source), source, options)
    return content if isinstance(content, str) else joined(list(content))


def stream_blocks(
    blocks: Iterator[bytes], source: Source, options: TableOptions
) -> Iterator[Table] | str:
    """The same from a source's bytes, with a table in one or more pieces of bounded size."""
    name, ending, head = source_name(source), ending_of(source), next(blocks)
    blocks = chain([head], blocks)
    if ending in _UNREAD_ENDINGS:
        raise InputError(f"{name}: not a format for tables or reports; use CSV, XLSX, JSON or text")
    if head.startswith(PARQUET_SIGNATURE):
        return parquet_tables(source, blocks)
    if ending in _WORKBOOK_ENDINGS or head.startswith((ZIP_SIGNATURE, OLE_SIGNATURE)):
        return iter([read_workbook(b"".join(within_limit(blocks, source)), name, options)])
    if b"\n\0" in head or b"\0\n" in head:  # UTF-16 can't be cut after the byte of a line end
        blocks = iter([b"".join(within_limit(blocks, source))])
    texts = decode_blocks(blocks, name, encoding_of(source, options.encoding))
    return _read_text(texts, source, options)


def _read_text(
    texts: Iterator[str], source: Source, options: TableOptions
) -> Iterator[Table] | str:
    name, ending, head = source_name(source), ending_of(source), next(texts)
    texts = chain([head], texts)
    if ending in _DELIMITED_ENDINGS:
        return delimited_tables(texts, name, options)
    if ending in _JSON_ENDINGS or (ending not in TEXT_ENDINGS and looks_like_json(head)):
        expects_lines = ending in _JSON_ENDINGS - {".json"}
        if has_json_lines(head, expects_lines):
            return json_line_tables(texts, name)
        return iter(
            [read_json("".join(within_limit(texts, source)), name, options, lines=expects_lines)]
        )
    if options.separator or options.expected:
        return delimited_tables(texts, name, options)
    if ending == ".xls" and head.lstrip().startswith("<"):
        raise InputError(f"{name}: a web page, not a spreadsheet; open it and save it as XLSX")
    # Many an export named .xls is really text.
    if ending == ".xls" or (ending not in TEXT_ENDINGS and looks_delimited(head)):
        return delimited_tables(texts, name, options)
    return "".join(within_limit(texts, source))
