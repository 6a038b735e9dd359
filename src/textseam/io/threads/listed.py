"""Any row that lists its messages, or a ticket's comments, under a usual name."""

from collections.abc import Iterator, Mapping
from typing import Any

from textseam.io.tables.cells import as_key, as_message
from textseam.io.tables.names import names_solution
from textseam.io.tables.table import Table, TableOptions
from textseam.io.threads.fields import field, key_for, message_of, status_in
from textseam.io.threads.thread import Thread, opens_with, without
from textseam.text.document import Message

_WHOLE_THREADS = "messages", "posts"
_LISTS = (*_WHOLE_THREADS, "comments", "replies", "answers", "conversations")
_OPENINGS = "question", "problem"
_LONGEST_STATUS = 3  # words; a longer resolution tells the fix


def recognizes(row: Mapping[str, Any]) -> bool:
    return _list_in(row) is not None and "sentences" not in row


def threads(table: Table, options: TableOptions) -> Iterator[Thread]:
    # In a row that lacks the description, the first comment is still no more than a comment.
    absent = dict.fromkeys(column for column in table.columns if column not in table.nested)
    return (thread_of(row, _opening_in(absent)) for row in table.rows)


def thread_of(row: Mapping[str, Any], opening: str | None = None) -> Thread:
    name, opening = _list_in(row), opening or _opening_in(row)
    messages = list(map(message_of, row[name])) if name else []
    text = as_message(row.get(opening)) if opening else ""
    if (text.strip() or (opening and name not in _WHOLE_THREADS)) and not (
        text.strip() and opens_with(messages, text)
    ):
        messages.insert(0, message_of(row, text=text))
    notes = [key for key in row if _tells_fix(key, row[key])]
    return Thread(
        title=as_key(field(row, "title")),
        messages=[*messages, *(Message(text=row[key]) for key in notes)],
        status=status_in(row),
        metadata=without(row, name or "", opening or "", key_for("title", row) or "", *notes),
    )


def _list_in(row: Mapping[str, Any]) -> str | None:
    return next((name for name in _LISTS if name in row and _holds_messages(row[name])), None)


def _holds_messages(value: Any) -> bool:
    """A list of ids does not."""
    return isinstance(value, list | tuple) and all(
        isinstance(item, str | Mapping | None) for item in value
    )


def _opening_in(row: Mapping[str, Any]) -> str | None:
    others = [key for key in row if key not in _LISTS]
    return key_for("text", others) or next((key for key in _OPENINGS if key in row), None)


def _tells_fix(key: Any, cell: Any) -> bool:
    is_prose = isinstance(cell, str) and len(cell.split(None, _LONGEST_STATUS)) > _LONGEST_STATUS
    return is_prose and names_solution(str(key))
