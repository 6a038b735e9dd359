"""The log of changed cases."""

from typing import NamedTuple

import numpy as np

from textseam._core.arrays import Ints
from textseam.cases.store import Store

_KEPT = 5000  # rows


class Mark(NamedTuple):
    """A place in the log."""

    serial: int
    token: int


def latest_mark(store: Store) -> Mark:
    row = store.sql.execute("SELECT serial, token FROM changes ORDER BY serial DESC").fetchone()
    return Mark(*row or (0, 0))


def changed_since(mark: Mark, store: Store) -> Ints | None:
    """The cases' numbers; None if the log does not reach back so far."""
    if store.value("SELECT token FROM changes WHERE serial = ?", mark.serial) != mark.token:
        return None
    rows = store.sql.execute("SELECT number FROM changes WHERE serial > ?", [mark.serial])
    return np.unique(np.array([number for (number,) in rows], dtype=np.int64))


def log_changes(store: Store) -> None:
    """At the end of a write."""
    if len(store.changed) > _KEPT:
        forget_changes(store)
    numbers = list(store.changed)[:_KEPT] or [0]  # the log is never empty, so that it has a mark
    store.sql.executemany("INSERT INTO changes VALUES (NULL, ?, random())", zip(numbers))
    store.sql.execute("DELETE FROM changes WHERE serial <= ?", [latest_mark(store).serial - _KEPT])


def forget_changes(store: Store) -> None:
    """Makes every index load anew."""
    store.sql.execute("DELETE FROM changes")
