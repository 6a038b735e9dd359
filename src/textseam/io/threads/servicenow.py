"""ServiceNow records, from a list's export or the Table API with display values."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

from textseam._core.errors import InputError
from textseam.io.tables.cells import as_key, as_message
from textseam.io.tables.dates import Moment, readings
from textseam.io.tables.names import words_of
from textseam.io.tables.table import Row, Table, TableOptions
from textseam.io.threads.fields import key_for, message_of, status_in
from textseam.io.threads.journal import entries_of, is_journal
from textseam.io.threads.records import name_of, without
from textseam.io.threads.thread import Thread, by_people
from textseam.text.document import Message

_CLOSE_NOTES = ("close", "notes"), ("resolution", "notes")
_WORK_NOTES = "work", "notes"
_COMMENTS = ("comments",), ("additional", "comments")


def recognizes(row: Row) -> bool:
    return _are_its_own(tuple(row)) or (
        any(map(_is_journal, row.values())) and any(_described_in(row))
    )


def threads(table: Table, options: TableOptions) -> Iterator[Thread]:
    rows = [{column: _shown(cell) for column, cell in row.items()} for row in table.rows]
    journals = [_journals(row) for row in rows]
    moments = _moments([entries for own in journals for entries in own.values()], options)
    columns = {column for own in journals for column in own}
    for row, own in zip(rows, journals, strict=True):
        title, description = _described_in(row)
        notes = [column for column in row if words_of(column) in _CLOSE_NOTES]
        number = next((column for column in row if words_of(column) == ("number",)), "")
        # One column may hold the entries of two others again.
        entries = dict.fromkeys(entry for entries in own.values() for entry in entries)
        replies = sorted(entries, key=lambda entry: moments.get(entry.time) or 0)
        status, closing = status_in(row), (as_key(row[column]) for column in notes)
        yield Thread(
            id=as_key(row.get(number)),
            title=as_key(row.get(title or "")),
            messages=[
                message_of(row, text=as_message(row.get(description or "")), public=True),
                *by_people(replies),
                *(Message(text=text, accepted=status == "fixed") for text in closing if text),
            ],
            status=status,
            metadata=without(row, number, title or "", description or "", *notes, *columns),
        )


@lru_cache(maxsize=64)
def _are_its_own(columns: tuple[str, ...]) -> bool:
    """For an export whose journals are all empty, or have no heads."""
    return {("number",), ("short", "description"), _WORK_NOTES} <= set(map(words_of, columns))


def _shown(cell: object) -> object:
    return cell["display_value"] if isinstance(cell, dict) and "display_value" in cell else cell


def _is_journal(cell: object) -> bool:
    return isinstance(text := _shown(cell), str) and is_journal(text)


def _described_in(row: Row) -> tuple[str | None, str | None]:
    """The columns of the title and of the description."""
    others = [
        column
        for column, cell in row.items()
        if not _is_journal(cell) and {"comments", "notes"}.isdisjoint(words_of(column))
    ]
    return key_for("title", others), key_for("text", others)


def _journals(row: Row) -> dict[str, list[Message]]:
    """By column. Notes without a head are one entry."""
    journals = {}
    for column, cell in row.items():
        if _is_journal(cell):
            journals[column] = entries_of(cell)
        elif (name := words_of(column)) in (_WORK_NOTES, *_COMMENTS) and (text := name_of(cell)):
            journals[column] = [Message(text=text, public=name != _WORK_NOTES)]
    return journals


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
