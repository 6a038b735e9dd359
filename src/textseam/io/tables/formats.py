"""Which reader a source needs: its ending says so, or else its content."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from textseam._core.errors import InputError
from textseam.io.limits import OLE_SIGNATURE, ZIP_SIGNATURE, source_name
from textseam.io.tables.blocks import byte_blocks, decoded, within_limit
from textseam.io.tables.delimited import delimited_tables, looks_delimited, read_delimited
from textseam.io.tables.json_rows import (
    has_json_lines,
    json_line_tables,
    looks_like_json,
    read_json,
)
from textseam.io.tables.parquet import PARQUET_ENDING, parquet_tables
from textseam.io.tables.table import Table, TableOptions, joined
from textseam.io.tables.workbook import read_workbook

Source = str | os.PathLike[str]

TEXT_ENDINGS = frozenset({".txt", ".text", ".md", ".log", ".html", ".htm"})
_DELIMITED_ENDINGS = frozenset({".csv", ".tsv", ".tab", ".psv"})
_JSON_ENDINGS = frozenset({".json", ".jsonl", ".ndjson"})
_WORKBOOK_ENDINGS = frozenset({".xlsx", ".xlsm", ".xlsb", ".ods"})
_UNREAD_ENDINGS = frozenset({".pdf", ".docx", ".doc", ".rtf", ".xml", ".zip", ".gz"})


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    expected: Sequence[str] = (),
) -> Table:
    """Read a file, or standard input for "-", as a table. An empty file has no rows.

    `expected` are names of columns that the caller will look for: they help to find the header.
    """
    options = TableOptions(sheet, encoding, separator, expected)
    content = read_source(source, options)
    if isinstance(content, Table):
        return content
    return read_delimited(content, source_name(source), options)


def read_source(source: Source, options: TableOptions) -> Table | str:
    """A table, or the text of a source that is plain text."""
    ending = Path(source).suffix.lower()
    if ending == PARQUET_ENDING:
        return joined(list(parquet_tables(Path(source))))
    content = stream_blocks(byte_blocks(source), source_name(source), ending, options)
    return content if isinstance(content, str) else joined(list(content))


def stream_blocks(
    blocks: Iterator[bytes], name: str, ending: str, options: TableOptions
) -> Iterator[Table] | str:
    """The same from a source's bytes, with a table in one or more pieces of bounded size."""
    head = next(blocks)
    blocks = chain([head], blocks)
    if ending in _UNREAD_ENDINGS:
        raise InputError(f"{name}: not a format for tables or reports; use CSV, XLSX, JSON or text")
    if ending in _WORKBOOK_ENDINGS or head.startswith((ZIP_SIGNATURE, OLE_SIGNATURE)):
        return iter([read_workbook(b"".join(within_limit(blocks, name)), name, options)])
    if b"\n\0" in head or b"\0\n" in head:  # UTF-16 can't be cut after the byte of a line end
        blocks = iter([b"".join(within_limit(blocks, name))])
    return _read_text(decoded(blocks, name, options), name, ending, options)


def _read_text(
    texts: Iterator[str], name: str, ending: str, options: TableOptions
) -> Iterator[Table] | str:
    head = next(texts)
    texts = chain([head], texts)
    if ending in _DELIMITED_ENDINGS:
        return delimited_tables(texts, name, options)
    if ending in _JSON_ENDINGS or (ending not in TEXT_ENDINGS and looks_like_json(head)):
        expects_lines = ending in _JSON_ENDINGS - {".json"}
        if has_json_lines(head, expects_lines):
            return json_line_tables(texts, name)
        return iter(
            [read_json("".join(within_limit(texts, name)), name, options, lines=expects_lines)]
        )
    if options.separator or options.expected:
        return delimited_tables(texts, name, options)
    if ending == ".xls" and head.lstrip().startswith("<"):
        raise InputError(f"{name}: a web page, not a spreadsheet; open it and save it as XLSX")
    # Many an export named .xls is really text.
    if ending == ".xls" or (ending not in TEXT_ENDINGS and looks_delimited(head)):
        return delimited_tables(texts, name, options)
    return "".join(within_limit(texts, name))
