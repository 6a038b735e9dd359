"""Exports with one row per comment: the rows of a thread become one report."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam.io.tables.cells import join_paragraphs
from textseam.io.tables.dates import Moment, readings
from textseam.io.tables.table import Row, TableOptions
from textseam.io.threads.fields import status_in
from textseam.io.threads.thread import Thread
from textseam.text.document import Document, Message


class Comment(NamedTuple):
    thread: str  # empty if the row names none
    fallback_id: str
    texts: list[str]  # one for each text column
    descriptions: frozenset[int]  # which of those may describe the ticket, being no title
    message: Message  # but for its text
    when: str
    metadata: Row
    place: str


def join_threads(comments: Sequence[Comment], options: TableOptions) -> list[Document]:
    """One report for each thread, in the order in which threads first appear."""
    threads: dict[str | int, list[int]] = {}
    for index, comment in enumerate(comments):
        threads.setdefault(comment.thread or index, []).append(index)
    if loose := [comment.place for comment in comments if not comment.thread]:
        current_observer().notice(
            f"{loose[0]}: the {argument('group_by')} cell is empty (rows like it: {len(loose):,}); "
            "each such row is a report of its own"
        )
    times = [comment.when for comment in comments]
    ways = readings(times, options.date_order, lambda index: comments[index].place)
    return [_join(_in_order(members, ways, comments), options) for members in threads.values()]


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
                    f"give {argument('date_order')} dmy or mdy"
                )
    return [comments[index] for index in order]


def _sorted(members: list[int], moments: list[Moment]) -> list[int]:
    """Ties keep the file's order, and a row without a date stays behind the row above it."""
    keys, latest = {}, moments[members[0]] or float("-inf")
    for index in members:
        moment = moments[index]
        keys[index] = latest = latest if moment is None else moment
    return sorted(members, key=keys.__getitem__)


def _join(thread: list[Comment], options: TableOptions) -> Document:
    first = thread[0]
    if not first.thread:
        text = (
            join_paragraphs(first.texts) if first.message.public or not options.public_only else ""
        )
        return Document(text, first.fallback_id, first.metadata, made_up_id=True)
    shown = [comment for comment in thread if comment.message.public or not options.public_only]
    metadata = _merge_metadata(shown)
    status = status_in(thread[-1].metadata)
    joined = Thread(id=first.thread, messages=_messages(thread), status=status, metadata=metadata)
    return joined.document(options.public_only)


def _messages(thread: list[Comment]) -> list[Message]:
    """Where each row repeats the ticket's subject or description, once is enough."""
    first = thread[0]
    repeated = {
        position
        for position, text in enumerate(first.texts)
        if len(first.texts) > 1
        and all(comment.texts[position : position + 1] == [text] for comment in thread)
    }
    later = [
        replace(
            comment.message,
            text=join_paragraphs(
                text for place, text in enumerate(comment.texts) if place not in repeated
            ),
        )
        for comment in thread[1:]
    ]
    # After a description, the first row's own text is a reply like the others.
    described = max((place + 1 for place in repeated & first.descriptions), default=0)
    opening, own = first.texts[:described], first.texts[described:]
    messages = [Message(text=join_paragraphs(opening))] if opening else []
    return [*messages, replace(first.message, text=join_paragraphs(own)), *later]


def _merge_metadata(thread: list[Comment]) -> Row:
    """One value where all comments agree, and otherwise a list with one for each."""
    merged: dict[str, Any] = {}
    for column in dict.fromkeys(column for comment in thread for column in comment.metadata):
        values = [comment.metadata.get(column) for comment in thread]
        merged[column] = values[0] if values.count(values[0]) == len(values) else values
    return merged
