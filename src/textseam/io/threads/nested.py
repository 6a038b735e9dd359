"""A text column that runs through a list, such as `comments.body`: each item is a message."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from textseam.io.tables.cells import as_text, join_paragraphs
from textseam.io.tables.names import names_title
from textseam.io.tables.table import KeyPath, Row, Table
from textseam.io.threads.fields import message_of, status_in
from textseam.io.threads.records import at, name_of
from textseam.io.threads.thread import Thread
from textseam.text.document import Message


def nested_thread(
    table: Table, row: Row, texts: Sequence[str], author: str | None
) -> Thread | None:
    """None if no column leads through a list. The columns before the first that does open it."""
    lists = {column: _list_on(row, table.nested.get(column, ())) for column in texts}
    if not any(lists.values()):
        return None
    first = next(place for place, column in enumerate(texts) if lists[column])
    opening = join_paragraphs(as_text(table.value(row, column)) for column in texts[:first])
    messages = [
        message
        for column in texts[first:]
        for message in _messages(table, row, column, lists[column], author)
    ]
    is_title = all(map(names_title, texts[:first]))
    return Thread(
        title=opening if is_title else "",
        messages=messages if is_title else [message_of(row, text=opening), *messages],
        status=status_in(row),
        metadata=table.without(row, texts),
    )


def _list_on(row: Row, path: KeyPath) -> KeyPath:
    """The start of the path that leads to a list; empty if it passes through none."""
    starts = (path[:length] for length in range(1, len(path)))
    return next((start for start in starts if isinstance(at(row, *start), list)), ())


def _messages(
    table: Table, row: Row, column: str, path: KeyPath, author: str | None
) -> Iterator[Message]:
    if not path:
        yield Message(text=as_text(table.value(row, column)))
        return
    authors: Any = table.value(row, author) if author else None
    for place, (item, text) in enumerate(
        zip(at(row, *path), table.value(row, column), strict=True)
    ):
        message = message_of(item if isinstance(item, dict) else {}, text=as_text(text))
        is_named = isinstance(authors, list) and place < len(authors)
        yield replace(message, author=name_of(authors[place])) if is_named else message
