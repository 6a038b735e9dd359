"""The date of each case, from a column of its metadata."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from textseam._core.checks import suggestion
from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam._core.values import as_text, counted
from textseam.cases.result import Case
from textseam.io.tables.dates import calendar_days
from textseam.io.tables.table import listing


def days_of(cases: Sequence[Case], column: str, order: str | None) -> dict[str, date]:
    """By id. A case whose date is missing or can't be read is left out, with a warning."""
    cells = _cells(cases, column)
    known = calendar_days(sorted(set(cells.values())), order)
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
