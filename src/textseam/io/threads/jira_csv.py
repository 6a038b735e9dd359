"""Jira's CSV export, which has a column named `Comment` for each comment."""

import re
from collections.abc import Iterator
from functools import lru_cache

from textseam.io.tables.cells import as_key, as_message
from textseam.io.tables.names import words_of
from textseam.io.tables.table import Row, Table, TableOptions
from textseam.io.threads.fields import status_in
from textseam.io.threads.records import without
from textseam.io.threads.thread import Thread, by_people
from textseam.text.document import Message

_COLUMN = re.compile(r"comment(?:[ ._]?\d+)?", re.IGNORECASE)
_COMMENT = re.compile(r"\s*([^;\n]{0,30}\d:\d\d[^;\n]{0,20});([^;\n]{0,128});(.*)", re.DOTALL)


def recognizes(row: Row) -> bool:
    return _are_jiras(tuple(row))


@lru_cache(maxsize=64)
def _are_jiras(columns: tuple[str, ...]) -> bool:
    names = {" ".join(words_of(column)) for column in columns}
    return {"summary", "comment"} <= names and not names.isdisjoint({"issue key", "comment 2"})


def threads(table: Table, options: TableOptions) -> Iterator[Thread]:
    named = {" ".join(words_of(column)): column for column in table.columns}
    comments = list(filter(_COLUMN.fullmatch, table.columns))
    texts = [named[name] for name in ("summary", "description") if name in named]
    for row in table.rows:
        cells = {name: row.get(column) for name, column in named.items()}
        opening = Message(
            text=as_message(cells.get("description")),
            # A comment names its author by id, where the site has ids.
            author=as_key(cells.get("reporter id") or cells.get("reporter")),
            time=as_key(cells.get("created")),
        )
        replies = (_reply(cell) for column in comments if (cell := as_key(row.get(column))))
        yield Thread(
            title=as_key(cells["summary"]),
            messages=[opening, *by_people(replies)],
            status=status_in(row),
            metadata=without(row, *texts, *comments),
        )


def _reply(cell: str) -> Message:
    if parts := _COMMENT.fullmatch(cell):
        return Message(time=parts[1], author=parts[2], text=parts[3])
    return Message(text=cell)
