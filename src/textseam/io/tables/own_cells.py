"""The cells of a table that we wrote, as they were before."""

import re
from typing import Any

from textseam.io.output.table import looks_like_formula
from textseam.io.tables.table import Row, Table

CONTINUED = re.compile(r"(.*) \(continued\)(?: \(\d+\))?", re.DOTALL)


def as_written(row: Row, table: Table) -> Row:
    """Without the apostrophes that protect text in CSV, and with long texts in one piece again."""
    is_protected = table.unit == "line"
    whole: Row = {}
    for name, cell in row.items():
        if is_protected:
            name, cell = _unprotected(name), _unprotected(cell)
        continued = CONTINUED.fullmatch(name)
        if continued and isinstance(whole.get(continued[1]), str):
            whole[continued[1]] += cell or ""
        else:
            whole[name] = cell
    return whole


def _unprotected(cell: Any) -> Any:
    is_protected = isinstance(cell, str) and cell.startswith("'") and looks_like_formula(cell[1:])
    return cell[1:] if is_protected else cell
