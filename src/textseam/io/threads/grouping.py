"""Exports with one row per comment: the rows of a thread become one report."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from textseam._core.errors import InputError
from textseam.io.tables.cells import join_paragraphs
from textseam.io.tables.dates import Moment, readings
from textseam.io.tables.table import Notify, Row
from textseam.text.document import Document


class Comment(NamedTuple):
    thread: str  # empty if the row names none
    fallback_id: str
    texts: list[str]  # one for each text column
    when: str
    metadata: Row
    place: str


def join_threads(
    comments: Sequence[Comment], date_order: str | None, notify: Notify
) -> list[Document]:
    """One report for each thread, in the order in which threads first appear."""
    threads: dict[str | int, list[int]] = {}
    for index, comment in enumerate(comments):
        threads.setdefault(comment.thread or index, []).append(index)
    if loose := [comment.place for comment in comments if not comment.thread]:
        notify(
            f"{loose[0]}: the --group-by cell is empty (rows like it: {len(loose):,}); "
            "each such row is a report of its own"
        )
    times = [comment.when for comment in comments]
    ways = readings(times, date_order, lambda index: comments[index].place)
    return [_join(_in_order(members, ways, comments)) for members in threads.values()]


def _in_order(
    members: list[int], ways: list[list[Moment]], comments: Sequence[Comment]
) -> list[Comment]:
    order, *alternatives = (_sorted(members, moments) for moments in ways)
    for alternative in alternatives:
        for one, other in zip(order, alternative, strict=True):
            if one != other:
                raise InputError(
                    f"{comments[one].place}: the order of thread {comments[one].thread!r} depends "
                    f"on whether {comments[one].when!r} has the day or the month first; "
                    "give --date-order dmy or mdy"
                )
    return [comments[index] for index in order]


def _sorted(members: list[int], moments: list[Moment]) -> list[int]:
    """Ties keep the file's order, and a row without a date stays behind the row above it."""
    keys, latest = {}, moments[members[0]] or float("-inf")
    for index in members:
        moment = moments[index]
        keys[index] = latest = latest if moment is None else moment
    return sorted(members, key=keys.__getitem__)


def _join(thread: list[Comment]) -> Document:
    first = thread[0]
    # Where each row repeats the ticket's subject or description, once is enough.
    repeated = {
        position
        for position, text in enumerate(first.texts)
        if len(first.texts) > 1
        and all(comment.texts[position : position + 1] == [text] for comment in thread)
    }
    texts = [join_paragraphs(first.texts)] + [
        join_paragraphs(text for place, text in enumerate(comment.texts) if place not in repeated)
        for comment in thread[1:]
    ]
    return Document.from_paragraphs(
        texts, first.thread or first.fallback_id, _merge_metadata(thread)
    )


def _merge_metadata(thread: list[Comment]) -> Row:
    """One value where all comments agree, and otherwise a list with one for each."""
    merged: dict[str, Any] = {}
    for column in dict.fromkeys(column for comment in thread for column in comment.metadata):
        values = [comment.metadata.get(column) for comment in thread]
        merged[column] = values[0] if values.count(values[0]) == len(values) else values
    return merged
