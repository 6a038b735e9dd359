"""The date of each case, from a column of its metadata."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from textseam._core.checks import suggestion
from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam._core.values import as_text, counted
from textseam.cases.result import Case
from textseam.io.tables.dates import DATE_ORDERS, readings
from textseam.io.tables.table import listing

_UNIX_EPOCH, _SPREADSHEET_EPOCH = date(1970, 1, 1), date(1899, 12, 30)
_DAY = 86_400  # seconds


def days_of(cases: Sequence[Case], column: str, order: str | None) -> dict[str, date]:
    """By id. A case whose date is missing or can't be read is left out, with a warning."""
    cells = _cells(cases, column)
    known = _read(sorted(set(cells.values())), order)
    days = {id: known[cell] for id, cell in cells.items() if cell in known}
    if len(days) < len(cases):
        unread = [(id, cell) for id, cell in cells.items() if cell and id not in days]
        example = " (case {} has {!r:.40})".format(*min(unread)) if unread else ""
        current_observer().warn(
            f"no readable date in {column!r} for {counted(len(cases) - len(days), 'case')}"
            f"{example}: counted in the themes, but not over time"
        )
    return days


def _cells(cases: Sequence[Case], column: str) -> dict[str, str]:
    cells, names = {}, set()
    for case in cases:
        for name, value in _fields(case.metadata):
            names.add(name)
            if name.casefold() == column.casefold():
                cells[case.id] = as_text(value).strip()
    if cases and not cells:
        remedy = f"use {listing(sorted(names))}" if names else f"omit {argument('date_column')}"
        raise InputError(f"no case has the field {column!r}{suggestion(column, names)}; {remedy}")
    return cells


def _fields(metadata: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in metadata.items():
        if isinstance(value, Mapping):
            yield from _fields(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def _read(cells: Sequence[str], order: str | None) -> dict[str, date]:
    """In the order that reads the most cells, or else that keeps them closest together."""
    found = [
        {cell: day for cell in cells if (day := _day(cell, own))}
        for own in ([order] if order else DATE_ORDERS)
    ]
    first, last = found[0], found[-1]
    if first == last or len(first) != len(last):
        return max(found, key=len)
    if all(cell[:3].count(".") for cell in first if first[cell] != last.get(cell)):
        return first  # nobody writes the month first with dots
    days = min(found, key=lambda days: max(days.values()) - min(days.values()))
    current_observer().warn(
        f"the dates don't tell day from month: taking {DATE_ORDERS[found.index(days)]} "
        f"(see {argument('date_order')})"
    )
    return days


def _day(cell: str, order: str) -> date | None:
    with suppress(InputError, OverflowError, ValueError):
        ((moment,),) = readings([cell], order, str)
        if isinstance(moment, float):
            return _UNIX_EPOCH + timedelta(seconds=moment)
        if moment is not None and cell[0].isdigit():
            return _day_of_number(int(moment))
    return None


def _day_of_number(number: int) -> date | None:
    """Its size tells how a number counts time."""
    if 1900 <= number < 2100:
        return date(number, 1, 1)
    if 25_000 <= number < 75_000:
        return _SPREADSHEET_EPOCH + timedelta(number)
    if 1900_00_00 <= number < 2100_00_00:
        return date.fromisoformat(str(number))
    for per_day in _DAY, 1000 * _DAY:
        if 3650 <= number // per_day < 50_000:
            return _UNIX_EPOCH + timedelta(number // per_day)
    return None
