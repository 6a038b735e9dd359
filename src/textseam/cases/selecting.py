"""Which cases meet conditions on their metadata."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from math import isfinite, nan
from typing import Any, Self

import numpy as np

from textseam._core.arrays import Bools, Floats, Ints
from textseam._core.checks import check_choice
from textseam._core.errors import InputError
from textseam._core.values import storable
from textseam.cases.filters import Condition, Where, comparisons_in, condition_of
from textseam.cases.store import Store, fields_of
from textseam.io.tables.dates import DATE_ORDERS, moments_of

Filter = list[list[Condition]]  # a case must meet one condition of each list

_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_YEAR_OR_MONTH = re.compile(r"([12]\d{3})(?:-(0[1-9]|1[0-2]))?")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_DAY = 86_400  # seconds


def filter_of(where: Where, date_order: str | None, store: Store) -> Filter:
    """Several values for one name are alternatives. All else must hold together."""
    if date_order is not None:
        check_choice("date order", date_order, DATE_ORDERS)
    conditions = [condition_of(storable(text), store.has_field) for text in comparisons_in(where)]
    groups: dict[Any, list[Condition]] = defaultdict(list)
    for place, (name, sign, text, _) in enumerate(conditions):
        store.check_field(name)
        ((name, value),) = fields_of({name: text})
        groups[name if sign == "=" else place].append(Condition(name, sign, value, date_order))
    for name, wanted in where.items() if isinstance(where, Mapping) else ():
        store.check_field(storable(str(name)))
        values = storable({name: list(wanted) if isinstance(wanted, set | frozenset) else wanted})
        groups[name] = [Condition(key, "=", value, date_order) for key, value in fields_of(values)]
    return list(groups.values())


def allowed_by(groups: Filter, meeting: Callable[[Condition], Bools], size: int) -> Bools:
    allowed = np.ones(size, dtype=bool)
    for group in groups:
        allowed &= np.any([meeting(condition) for condition in group], axis=0)
    return allowed


def selected(groups: Filter, store: Store) -> Bools:
    """Per case, in the order of `store.cases`."""
    numbers, columns = store.numbers(), Columns()
    return allowed_by(groups, lambda one: columns.meeting(one, store, numbers), len(numbers))


class Columns:
    """Fields of the metadata, each read when it is first asked for.

    With a `base`, only for the cases with these `numbers`, whose dates are read as the base's are.
    """

    def __init__(self, base: Self | None = None, numbers: Ints | None = None) -> None:
        self._base, self._numbers = base, numbers
        self._read: dict[str, _Column] = {}

    def meeting(self, condition: Condition, store: Store, numbers: Ints) -> Bools:
        """Per case with one of these numbers."""
        column = self._column(condition.name, store)
        if condition.operator in _COMPARE:
            return np.isin(numbers, column.comparing(condition))
        return np.isin(numbers, column.having(condition), invert=condition.operator == "!=")

    def _column(self, name: str, store: Store) -> "_Column":
        if name not in self._read:
            base = self._base._column(name, store) if self._base else None
            self._read[name] = _Column(store.field_values(name, self._numbers), base)
        return self._read[name]


class _Column:
    def __init__(self, cells: list[tuple[str, int]], base: Self | None) -> None:
        self._codes: dict[str, int] = {}
        codes = [self._codes.setdefault(value, len(self._codes)) for value, _ in cells]
        self._cells = np.array(codes, dtype=int)
        self._cases: Ints = np.array([number for _, number in cells], dtype=int)
        self._base = base
        self._dates: dict[str | None, tuple[Floats, str]] = {}

    def having(self, condition: Condition) -> Ints:
        """The cases with this text, or with a time on this day."""
        is_wanted = np.arange(len(self._codes)) == self._codes.get(condition.value, -1)
        if _ISO_DAY.fullmatch(condition.value):
            moments, order = self._moments(condition.date_order)
            if period := _period(condition.value, order):
                is_wanted |= (period[0] <= moments) & (moments < period[1])
        return self._cases_with(is_wanted)

    def comparing(self, condition: Condition) -> Ints:
        compare, bound = _COMPARE[condition.operator], _number(condition.value)
        if isfinite(bound) and self._has(lambda column: column._numbers):
            return self._cases_with(compare(self._numbers, bound))
        moments, order = self._moments(condition.date_order)
        if not ((period := _period(condition.value, order)) or isfinite(bound)):
            raise InputError(
                f"{condition.operator} compares numbers and dates, and {condition.value!r:.40} is "
                "neither; write it like 3 or 2026-01-31"
            )
        if not (period and self._has(lambda column: column._moments(condition.date_order)[0])):
            kind = "number" if isfinite(bound) else "date"
            raise InputError(f"no case has a {kind} in {condition.name!r}; compare it by = or !=")
        # Up to a day is up to its end, and so is after it.
        edge = np.nextafter(period[1], 0) if condition.operator in ("<=", ">") else period[0]
        return self._cases_with(compare(moments, max(edge, period[0])))

    def _cases_with(self, is_wanted: Bools) -> Ints:
        """`is_wanted` is per distinct value."""
        return np.compress(is_wanted[self._cells], self._cases)

    def _has(self, values_of: Callable[["_Column"], Floats]) -> bool:
        return any(np.isfinite(values_of(one)).any() for one in (self, self._base) if one)

    @cached_property
    def _numbers(self) -> Floats:
        return np.array(list(map(_number, self._codes)))

    def _moments(self, asked: str | None) -> tuple[Floats, str]:
        if asked not in self._dates:
            order = self._base._moments(asked)[1] if self._base else asked
            moments, order = moments_of([value.upper() for value in self._codes], order)
            self._dates[asked] = np.array(moments, dtype=float), order
        return self._dates[asked]


def _number(text: str) -> float:
    with suppress(ValueError):
        return float(text)
    return nan


def _period(text: str, order: str) -> tuple[float, float] | None:
    """The start and the end of a year, a month, a day or a moment."""
    if match := _YEAR_OR_MONTH.fullmatch(text):
        first = 12 * int(match[1]) + int(match[2] or 1) - 1
        months = first, first + (1 if match[2] else 12)
        start, end = (datetime(m // 12, m % 12 + 1, 1, tzinfo=UTC).timestamp() for m in months)
        return start, end
    (moment,), _ = moments_of([text.upper()], order) if re.search(r"\d", text) else ([None], "")
    if moment is None:
        return None
    return moment, moment + (0 if ":" in text else _DAY)
