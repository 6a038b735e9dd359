"""Which reader a source needs: its ending says so, or else its content."""

import os
from collections.abc import Sequence
from pathlib import Path

from textseam.errors import InputError
from textseam.readers.decoding import decode
from textseam.readers.limits import OLE_SIGNATURE, ZIP_SIGNATURE, read_bytes, source_name
from textseam.readers.reports.delimited import looks_delimited, read_delimited
from textseam.readers.reports.json_rows import looks_like_json, read_json
from textseam.readers.reports.table import Notify, Table, TableOptions, ignore
from textseam.readers.reports.workbook import read_workbook

Source = str | os.PathLike[str]

TEXT_ENDINGS = frozenset({".txt", ".text", ".md", ".log", ".html", ".htm"})
_DELIMITED_ENDINGS = frozenset({".csv", ".tsv", ".tab", ".psv"})
_JSON_ENDINGS = frozenset({".json", ".jsonl", ".ndjson"})
_WORKBOOK_ENDINGS = frozenset({".xlsx", ".xlsm", ".xlsb", ".ods"})
_UNREAD_ENDINGS = frozenset({".pdf", ".docx", ".doc", ".rtf", ".xml", ".zip", ".gz", ".parquet"})


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    expected: Sequence[str] = (),
    notify: Notify = ignore,
) -> Table:
    """Read a file, or standard input for "-", as a table. An empty file has no rows.

    `expected` are names of columns that the caller will look for: they help to find the header.
    """
    options = TableOptions(sheet, encoding, separator, expected, notify)
    content = read_source(source, options)
    if isinstance(content, Table):
        return content
    return read_delimited(content, source_name(source), options)


def read_source(source: Source, options: TableOptions) -> Table | str:
    """A table, or the text of a source that is plain text."""
    name, ending = source_name(source), Path(source).suffix.lower()
    data = read_bytes(source)
    if ending in _UNREAD_ENDINGS:
        raise InputError(f"{name}: not a format for tables or reports; use CSV, XLSX, JSON or text")
    if ending in _WORKBOOK_ENDINGS or data.startswith((ZIP_SIGNATURE, OLE_SIGNATURE)):
        return read_workbook(data, name, options)
    text = decode(data, name, options.encoding, options.notify)
    if ending in _DELIMITED_ENDINGS:
        return read_delimited(text, name, options)
    if ending in _JSON_ENDINGS or (ending not in TEXT_ENDINGS and looks_like_json(text)):
        return read_json(text, name, options, lines=ending in _JSON_ENDINGS - {".json"})
    if options.separator or options.expected:
        return read_delimited(text, name, options)
    if ending == ".xls":  # many an export of that name is really text, or a web page
        return _read_false_workbook(text, name, options)
    if ending not in TEXT_ENDINGS and looks_delimited(text):
        return read_delimited(text, name, options)
    return text


def _read_false_workbook(text: str, name: str, options: TableOptions) -> Table:
    if text.lstrip().startswith("<"):
        raise InputError(f"{name}: a web page, not a spreadsheet; open it and save it as XLSX")
    return read_delimited(text, name, options)
