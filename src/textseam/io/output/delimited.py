"""A table as CSV or TSV that Excel opens right."""

import codecs
import csv
from typing import BinaryIO

from textseam._core.values import as_text
from textseam.io.output.table import Cell, Table, looks_like_formula


def write_delimited(table: Table, stream: BinaryIO, delimiter: str = ",") -> None:
    # Without the byte order mark, Excel takes UTF-8 for the local code page.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream), delimiter=delimiter)
    writer.writerows(map(_field, row) for row in table.spreadsheet_rows())


def _field(cell: Cell) -> str:
    text = as_text(cell)
    return f"'{text}" if looks_like_formula(text) else text
