"""Spreadsheets: XLSX, and the other formats that calamine reads."""

import datetime
import io
from typing import TYPE_CHECKING

from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam.io.archives import OLE_SIGNATURE, check_archive
from textseam.io.tables.extents import check_extents
from textseam.io.tables.header import SAMPLE_ROWS, GridRow, filled, table_from_grid
from textseam.io.tables.table import Table, TableOptions, listing
from textseam.io.tables.xlsx import inspect_sheet

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

Grid = list[list[str]]
_CLEAR_LEAD = 3  # a sheet with this many times the prose of any other is the one


def read_workbook(data: bytes, name: str, options: TableOptions) -> Table:
    grids = _read_sheets(data, name, options.sheet)
    if not grids:
        return Table(name, [], [], [], "row")
    sheet = _choose_sheet(grids, name, options)
    rows = [GridRow(number, cells) for number, cells in enumerate(grids[sheet], 1)]
    return table_from_grid(rows, f"{name}, sheet {sheet!r}", "row", options)


def _read_sheets(data: bytes, name: str, wanted: str | None) -> dict[str, Grid]:
    """The wanted sheet, or else all that are visible and not empty."""
    from python_calamine import CalamineWorkbook, PasswordError

    if not data.startswith(OLE_SIGNATURE):
        check_archive(data, name)
    try:
        check_extents(data, name)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheets = _visible(book) if wanted is None else [_find(book.sheet_names, wanted, name)]
            grids = {sheet: _read_sheet(book, sheet, data, name) for sheet in sheets}
    except PasswordError:
        raise InputError(f"{name}: protected by a password; save a copy without one") from None
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # damage shows in many ways, and a Rust panic is no Exception
        raise InputError(
            f"{name}: damaged, or not a spreadsheet; save it again as XLSX or CSV"
        ) from error
    return {sheet: grid for sheet, grid in grids.items() if any(map(filled, grid))}


def _visible(book: "CalamineWorkbook") -> list[str]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    return [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]


def _find(sheets: list[str], wanted: str, name: str) -> str:
    for sheet in sheets:
        if sheet.strip().casefold() == wanted.strip().casefold():
            return sheet
    if wanted.isdecimal() and 1 <= int(wanted) <= len(sheets):
        return sheets[int(wanted) - 1]
    raise InputError(
        f"{name}: no sheet {wanted!r}; give {argument('sheet')} one of {listing(sheets)}"
    )


def _read_sheet(book: "CalamineWorkbook", title: str, data: bytes, name: str) -> Grid:
    paddings = inspect_sheet(data, title, name)
    sheet = book.get_sheet_by_name(title)
    grid = [[_as_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    for (row, column), digits in paddings.items():
        if grid[row][column].isdecimal():
            grid[row][column] = grid[row][column].zfill(digits)
    # A cell merged downwards, such as the id of a thread, belongs to each row beside it.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for cells in grid[top + 1 : bottom + 1]:
            if column < len(cells) and filled(cells):
                cells[column] = grid[top][column]
    return grid


def _as_text(cell: object) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case float():  # spreadsheets show 15 digits, which hides the noise of binary fractions
            return str(int(cell)) if cell.is_integer() and abs(cell) < 1e18 else f"{cell:.15g}"
        case datetime.datetime():
            return cell.isoformat(sep=" ")
        case datetime.timedelta():
            minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
            sign = "-" if cell.days < 0 else ""
            return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case _:
            return str(cell)


def _choose_sheet(grids: dict[str, Grid], name: str, options: TableOptions) -> str:
    """The sheet with the columns that the user named, or else with far the most prose."""
    sheets = [sheet for sheet in grids if _has_names(grids[sheet], options)] or list(grids)
    prose = {
        sheet: sum(len(cell) for row in grids[sheet] for cell in row if len(cell) > 30)
        for sheet in sheets
    }
    rivals = [sheet for sheet in sheets if _CLEAR_LEAD * prose[sheet] >= max(prose.values())]
    if len(rivals) > 1:
        raise InputError(
            f"{name}: several sheets hold text: {listing(rivals)}; name one by {argument('sheet')}"
        )
    if others := [sheet for sheet in grids if sheet != rivals[0]]:
        current_observer().notice(
            f"{name}: read sheet {rivals[0]!r} and skipped {listing(others)}; "
            f"see {argument('sheet')}"
        )
    return rivals[0]


def _has_names(grid: Grid, options: TableOptions) -> bool:
    wanted = {column.casefold() for column in options.expected}
    return any(wanted <= {cell.casefold() for cell in filled(row)} for row in grid[:SAMPLE_ROWS])
