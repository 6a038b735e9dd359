"""Dates, times and sequence numbers as exports write them, turned into something to sort by."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer

Moment = Decimal | float | None  # None for an empty cell
DATE_ORDERS = ("dmy", "mdy")

_UNIX_EPOCH, _SPREADSHEET_EPOCH = date(1970, 1, 1), date(1899, 12, 30)
_DAY = 86_400  # seconds
_LONGEST_DATE = 100
_EMPTY = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "nat", "null", "none"})
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"(#|[A-Za-z]+[-_ ]?)?(-?\d+(?:[.,]\d+)?)")
_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[年년.] ?(\d\d?) ?[月월.] ?(\d\d?)[日일.]?")
# dateutil reads "GMT+2" as POSIX does, two hours behind, and stumbles on names in brackets.
_NOISE = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)|\([^()]*\)$|\[[^][]*\]$|\bUhr\b")
_STANDARD_ZONES = {"EST": -5, "CST": -6, "MST": -7, "PST": -8, "CET": 1, "EET": 2, "AEST": 10}
_SUMMER_ZONES = {"EDT": -4, "CDT": -5, "MDT": -6, "PDT": -7, "BST": 1, "CEST": 2, "EEST": 3}
_ZONE_HOURS = _STANDARD_ZONES | _SUMMER_ZONES | {"AEDT": 11, "IST": 5.5}


def readings(
    cells: Sequence[str], date_order: str | None, place: Callable[[int], str]
) -> list[list[Moment]]:
    """Each way to read a whole column: two where nothing in it tells day from month."""
    cells = ["" if cell.casefold() in _EMPTY else cell for cell in cells]
    if (numbers := _as_numbers(cells)) is not None:
        return [numbers]
    found: list[list[Moment]] = []
    failures = []
    for order in [date_order] if date_order else _possible_orders(cells):
        moments = {cell: _parse(cell, order) for cell in set(cells)}
        unread = [index for index, cell in enumerate(cells) if cell and moments[cell] is None]
        if unread:
            failures.append(unread)
        else:
            found.append([moments[cell] for cell in cells])
    if not found:
        index = min(failures, key=len)[0]
        raise InputError(
            f"{place(index)}: {cells[index][:_LONGEST_DATE]!r} is not a date like the rest of the "
            f"{argument('order_by')} column; write it as 2026-01-31 14:00, "
            f"or check {argument('date_order')}"
        )
    return found


def moments_of(cells: Sequence[str], order: str | None) -> tuple[list[float | None], str]:
    """Seconds since 1970, or None for what is no date; and the order of day and month.

    That is the order that reads the most cells, or else that keeps them closest together.
    """
    found = {
        own: [_parse(cell, own) if _DIGIT.search(cell) else None for cell in cells]
        for own in ([order] if order else _possible_orders(cells))
    }
    read = {own: [one for one in found[own] if one is not None] for own in found}
    most = [own for own in found if len(read[own]) == max(map(len, read.values()))]
    order = min(most, key=lambda own: max(read[own], default=0) - min(read[own], default=0))
    if any(found[own] != found[order] for own in most):
        current_observer().warn(
            f"the dates don't tell day from month: taking {order} (see {argument('date_order')})"
        )
    return found[order], order


def calendar_days(cells: Sequence[str], order: str | None) -> dict[str, date]:
    """The day, in UTC, of each cell that tells one: as a date, or as a number."""
    days = {}
    for cell, moment in zip(cells, moments_of(cells, order)[0], strict=True):
        with suppress(OverflowError, ValueError):
            days[cell] = (
                _day_of_number(int(float(cell.replace(",", "."))))
                if moment is None
                else _UNIX_EPOCH + timedelta(seconds=moment)
            )
    return days


def _day_of_number(number: int) -> date:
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
    raise ValueError(number)


def _as_numbers(cells: Sequence[str]) -> list[Moment] | None:
    """Counters, Unix times, spreadsheet serials, and keys such as C-9 and C-10."""
    matches = [_NUMBER.fullmatch(cell) for cell in cells]
    if any(cell and not match for cell, match in zip(cells, matches, strict=True)):
        return None
    if len({match[1] for match in matches if match}) > 1:
        return None
    return [Decimal(match[2].replace(",", ".")) if match else None for match in matches]


def _possible_orders(cells: Sequence[str]) -> Sequence[str]:
    dates = [date for cell in cells if (date := _YEAR_LAST.search(cell))]
    # Nobody writes the month first with dots, unless the column proves it.
    is_day_first = all(date[2] == "." and int(date[3]) <= 12 for date in dates)
    return ("dmy",) if is_day_first else DATE_ORDERS


def _parse(cell: str, order: str) -> float | None:
    """Seconds since 1970, taking UTC where no zone is given."""
    if not cell or len(cell) > _LONGEST_DATE or _NUMBER.fullmatch(cell):
        return None
    try:
        text = _YEAR_FIRST.sub(r"\1-\2-\3 ", _NOISE.sub("", cell))
        moment = _parse_unambiguous(_YEAR_LAST.sub(lambda date: _iso(date, order), text).strip())
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    except (ValueError, ArithmeticError):
        return None


def _iso(date: re.Match[str], order: str) -> str:
    day, month = (date[1], date[3]) if order == "dmy" else (date[3], date[1])
    year = int(date[4])
    if year < 100:
        year += 2000 if year < 69 else 1900
    return datetime(year, int(month), int(day)).date().isoformat()


def _parse_unambiguous(text: str) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    from dateutil.parser import parse

    return parse(text, default=datetime(2000, 1, 1), tzinfos=_zone_offset)


def _zone_offset(name: str | None, offset: int | None) -> int:
    return offset if offset is not None else int(3600 * _ZONE_HOURS.get(name or "", 0))
