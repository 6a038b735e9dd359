"""A table as an Excel workbook."""

import io
from collections.abc import Sequence
from typing import Any, BinaryIO

from textseam._core.errors import InputError
from textseam._core.values import as_text, unix_lines
from textseam.io.output.table import Cell, Table, looks_like_formula

_MAX_ROWS = 1_048_575  # below the header
_MAX_COLUMNS = 16_384
_EXACT_INTEGERS = 10**15  # Excel keeps 15 digits
_NARROWEST, _WIDEST = 8, 70
_FILTER_BUTTON = 4  # its width, in characters
_SAMPLE_ROWS = 500

_BODY = {"text_wrap": True, "valign": "top"}
_HEADER = {"bold": True, "bg_color": "#E8ECF1", "bottom": 1}


def write_xlsx(table: Table, stream: BinaryIO, sheet_name: str = "results") -> None:
    import xlsxwriter

    _check_size(len(table.rows), _MAX_ROWS, "rows")
    table = table.for_spreadsheet()
    _check_size(len(table.header), _MAX_COLUMNS, "columns")
    # In memory, so that a full disk is a plain OSError and no text is left in temporary files.
    content = io.BytesIO()
    book = xlsxwriter.Workbook(content, {"in_memory": True})
    sheet = _Sheet(book, sheet_name)
    sheet.lay_out(table)
    for index, row in enumerate((table.header, *table.rows)):
        sheet.write_row(index, row)
    book.close()
    stream.write(content.getbuffer())


def _check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InputError(f"{size:,} {unit} are more than Excel's {limit:,}: write .csv or .jsonl")


class _Sheet:
    """A worksheet on which text is never taken for a formula, a number or a link."""

    def __init__(self, book: Any, name: str) -> None:
        self._sheet = book.add_worksheet(name)
        self._header = book.add_format(_HEADER)
        self._body = book.add_format(_BODY)
        self._quoted = book.add_format(_BODY | {"quote_prefix": True})  # text even once edited

    def lay_out(self, table: Table) -> None:
        for column, name in enumerate(table.header):
            lengths = [len(as_text(row[column])) + 2 for row in table.rows[:_SAMPLE_ROWS]]
            width = max(_NARROWEST, len(name) + _FILTER_BUTTON, *lengths)
            is_folded = name.partition(" (continued)")[0] in table.folded
            options = {"level": 1, "hidden": True} if is_folded else {}
            self._sheet.set_column(column, column, min(width, _WIDEST), None, options)
        self._sheet.freeze_panes(1, 0)
        self._sheet.autofilter(0, 0, len(table.rows), len(table.header) - 1)
        self._sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})

    def write_row(self, row: int, cells: Sequence[Cell]) -> None:
        style = self._body if row else self._header
        for column, cell in enumerate(cells):
            if isinstance(cell, bool):
                self._sheet.write_boolean(row, column, cell, style)
            elif isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < _EXACT_INTEGERS):
                self._sheet.write_number(row, column, cell, style)
            elif text := unix_lines(as_text(cell)):
                self._write_text(row, column, text, style)

    def _write_text(self, row: int, column: int, text: str, style: Any) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own markup, and copy it unescaped into the file.
            self._sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
        else:
            is_quoted = row > 0 and looks_like_formula(text)
            self._sheet.write_string(row, column, text, self._quoted if is_quoted else style)
