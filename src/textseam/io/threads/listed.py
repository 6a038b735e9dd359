"""Any row that lists its messages, or a ticket's comments, under a usual name."""

import ast
import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from textseam.io.tables.cells import as_key, as_message
from textseam.io.tables.names import names_solution
from textseam.io.tables.table import Row, Table, TableOptions
from textseam.io.threads.fields import field, key_for, message_of, status_in
from textseam.io.threads.records import without
from textseam.io.threads.thread import Thread, opens_with
from textseam.text.document import Message

_WHOLE_THREADS = "messages", "posts"
_LISTS = (*_WHOLE_THREADS, "comments", "replies", "answers", "conversations")
_OPENINGS = "question", "problem"
_LONGEST_STATUS = 3  # words; a longer resolution tells the fix


def recognizes(row: Mapping[str, Any]) -> bool:
    name = _list_in(row)
    if name is None or "sentences" in row:
        return False
    # Beside a report's own text, a list of strings may be its error messages.
    has_objects = any(isinstance(item, Mapping) for item in _items(row[name]) or ())
    return has_objects or name not in _WHOLE_THREADS or _opening_in(row) is None


def threads(table: Table, options: TableOptions) -> Iterator[Thread]:
    # In a row that lacks the description, the first comment is still no more than a comment.
    opening = _opening_in([column for column in table.columns if column not in table.nested])
    has_comments = not set(table.columns).isdisjoint(set(_LISTS) - set(_WHOLE_THREADS))
    return (_thread(row, opening, has_comments) for row in table.rows)


def _thread(row: Row, opening: str | None, has_comments: bool) -> Thread:
    name, notes = _list_in(row), [key for key in row if _tells_fix(key, row[key])]
    messages = list(map(message_of, _items(row[name]) or ())) if name else []
    text = as_message(row.get(opening or "") or row.get("sentences"))
    is_blank_opening = not text.strip() and opening is not None and name not in _WHOLE_THREADS
    if is_blank_opening or (text.strip() and not opens_with(messages, text)):
        messages.insert(0, message_of(row, text=text))
    taken = name, opening, key_for("title", row), "sentences", *notes
    return Thread(
        title=as_key(field(row, "title")),
        messages=[*messages, *(Message(text=row[key]) for key in notes)],
        status=status_in(row),
        metadata=without(row, *filter(None, taken)),
        is_report=bool(text.strip()) and not (name or has_comments or notes),
    )


def _list_in(row: Mapping[str, Any]) -> str | None:
    return next((name for name in _LISTS if name in row and _items(row[name]) is not None), None)


def _items(cell: Any) -> Sequence[Any] | None:
    """A list of messages, also as JSON text or as pandas prints it. A list of ids is none."""
    if isinstance(cell, str) and cell.startswith(("[{", "[]")):
        for parse in json.loads, ast.literal_eval:
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return _items(parse(cell))
    is_list = isinstance(cell, list | tuple)
    return (
        cell if is_list and all(isinstance(item, str | Mapping | None) for item in cell) else None
    )


def _opening_in(keys: Collection[str]) -> str | None:
    others = [key for key in keys if key not in _LISTS]
    return key_for("text", others) or next((key for key in _OPENINGS if key in keys), None)


def _tells_fix(key: Any, cell: Any) -> bool:
    is_prose = isinstance(cell, str) and len(cell.split(None, _LONGEST_STATUS)) > _LONGEST_STATUS
    return is_prose and names_solution(str(key))
