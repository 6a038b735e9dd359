"""ServiceNow records, whose journals hold all their entries in one cell, the newest first."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from textseam._core.errors import InputError
from textseam.io.tables.cells import as_key, as_message
from textseam.io.tables.dates import Moment, readings
from textseam.io.tables.html_cells import plain_text
from textseam.io.tables.names import words_of
from textseam.io.tables.table import Row, Table, TableOptions
from textseam.io.threads.fields import key_for, message_of, status_in
from textseam.io.threads.thread import Thread, by_people, name_of, without
from textseam.text.document import Message

# As in "2026-01-05 09:30:00 - Help Desk (Work notes)".
_HEAD = re.compile(
    r"^[ \t]*(\d[\w./-]{5,11} \d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?(?: [A-Z]{2,5})?)"
    r" - (.{1,120}) \(([^()\n]{1,60})\)[ \t]*\r?$",
    re.MULTILINE,
)
_LONGEST_HEAD = 300
_PUBLIC_JOURNAL = re.compile("comment|kommentar|comentari|opmerking", re.IGNORECASE)
_CODE = re.compile(r"\[code\](.*?)(?:\[/code\]|\Z)", re.DOTALL)
_CLOSE_NOTES = ("close", "notes"), ("resolution", "notes")


def recognizes(row: Row) -> bool:
    has_journal = any(map(_is_journal, row.values()))
    return has_journal and any(_described_in(row))


def threads(table: Table, options: TableOptions) -> Iterator[Thread]:
    journals = [_journals(row) for row in table.rows]
    moments = _moments([entries for own in journals for entries in own.values()], options)
    columns = {column for own in journals for column in own}
    for row, own in zip(table.rows, journals, strict=True):
        title, description = _described_in(row)
        notes = [column for column in row if words_of(column) in _CLOSE_NOTES]
        # One column may hold the entries of two others again.
        entries = dict.fromkeys(entry for entries in own.values() for entry in entries)
        replies = sorted(entries, key=lambda entry: moments.get(entry.time) or 0)
        status, closing = status_in(row), (name_of(row[column]) for column in notes)
        yield Thread(
            title=name_of(row.get(title or "")),
            messages=[
                message_of(row, text=as_message(name_of(row.get(description or ""))), public=True),
                *by_people(replies),
                *(Message(text=text, accepted=status == "fixed") for text in closing if text),
            ],
            status=status,
            metadata=without(row, title or "", description or "", *notes, *columns),
        )


def _described_in(row: Row) -> tuple[str | None, str | None]:
    """The columns of the title and of the description."""
    others = [key for key, cell in row.items() if not _is_journal(cell) and not _is_named_so(key)]
    return key_for("title", others), key_for("text", others)


def _is_named_so(column: str) -> bool:
    """A journal that has no entries yet."""
    return not {"comments", "notes"}.isdisjoint(words_of(column))


def _is_journal(cell: object) -> bool:
    text = name_of(cell) if isinstance(cell, dict) else cell
    return isinstance(text, str) and _HEAD.match(text[:_LONGEST_HEAD].lstrip()) is not None


def _journals(row: Row) -> dict[str, list[Message]]:
    return {column: _entries(name_of(cell)) for column, cell in row.items() if _is_journal(cell)}


def _entries(journal: str) -> list[Message]:
    """Oldest first."""
    heads = list(_HEAD.finditer(journal))
    ends = [*(head.start() for head in heads[1:]), len(journal)]
    return [
        Message(
            text=_without_code_tags(journal[head.end() : end].strip()),
            author=head[2],
            time=head[1],
            public=_PUBLIC_JOURNAL.search(head[3]) is not None,
        )
        for head, end in zip(heads, ends, strict=True)
    ][::-1]


def _without_code_tags(text: str) -> str:
    """They hold HTML, not code."""
    return _CODE.sub(lambda part: plain_text(f"<div>{part[1]}</div>", marked=True), text)


def _moments(journals: Sequence[list[Message]], options: TableOptions) -> dict[str, Moment]:
    """Where the dates don't tell day from month, the order within the journals does."""
    times = list({entry.time for entries in journals for entry in entries})

    def disorder(moments: dict[str, Moment]) -> int:
        pairs = (pair for entries in journals for pair in pairwise(entries))
        return sum((moments[one.time] or 0) > (moments[later.time] or 0) for one, later in pairs)

    with suppress(InputError):  # dates that we can't read leave each journal in its own order
        ways = readings(times, options.date_order, as_key)
        return min((dict(zip(times, way, strict=True)) for way in ways), key=disorder)
    return {}
