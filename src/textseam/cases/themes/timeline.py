"""Count cases by day, week, month, quarter or year, whichever suits their range."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from datetime import date

_PERIODS: list[tuple[int, Callable[[date], str]]] = [  # the most days that each suits
    (31, date.isoformat),
    (26 * 7, lambda day: "{:04}-W{:02}".format(*day.isocalendar())),
    (3 * 366, lambda day: f"{day.year:04}-{day.month:02}"),
    (10 * 366, lambda day: f"{day.year:04}-Q{(day.month + 2) // 3}"),
    (60 * 366, lambda day: f"{day.year:04}"),
]


class Timeline:
    """The same periods for every theme, empty ones too."""

    def __init__(self, days: Mapping[str, date]) -> None:
        """`days` has the date of each case that has one, by its id."""
        numbers = {day.toordinal() for day in days.values()}
        span = range(min(numbers, default=0), max(numbers, default=-1) + 1)
        suitable = [name for most, name in _PERIODS if len(span) <= most]
        # A placeholder such as 9999-12-31 must not bring thousands of empty years.
        name, listed = (suitable[0], span) if suitable else (_PERIODS[-1][1], sorted(numbers))
        self._empty = dict.fromkeys((name(date.fromordinal(number)) for number in listed), 0)
        self._periods = {id: name(day) for id, day in days.items()}

    def of(self, ids: Iterable[str]) -> dict[str, int]:
        return self._empty | Counter(self._periods[id] for id in ids if id in self._periods)
