"""Zendesk tickets with their `comments`, as its full JSON export writes them."""

from collections.abc import Iterator

from textseam.io.tables.cells import as_key, as_message
from textseam.io.tables.table import Row, Table, TableOptions
from textseam.io.threads.records import at, records_at, without
from textseam.io.threads.status import status_of
from textseam.io.threads.thread import Thread, opens_with
from textseam.text.document import Message

_SYSTEM = "-1"  # the author of what triggers and automations write


def recognizes(row: Row) -> bool:
    comments = records_at(row, "comments") or records_at(row, "ticket", "comments")
    return any("author_id" in comment for comment in comments) and "subject" in _ticket(row)


def threads(table: Table, options: TableOptions) -> Iterator[Thread]:
    for ticket in map(_ticket, table.rows):
        comments = map(_message, records_at(ticket, "comments"))
        messages = sorted(comments, key=lambda message: message.time)
        # The description is the first comment over again, but some exports leave that one out.
        description = as_message(ticket.get("description"))
        if description.strip() and not opens_with(messages, description):
            requester = ticket.get("requester_id") or at(ticket, "requester", "id")
            messages.insert(0, Message(text=description, author=as_key(requester)))
        yield Thread(
            id=as_key(ticket.get("id")),
            title=as_key(ticket.get("subject")),
            messages=[*messages[:1], *(m for m in messages[1:] if m.author != _SYSTEM)],
            status=status_of(ticket.get("status")),
            metadata=without(ticket, "id", "subject", "raw_subject", "description", "comments"),
        )


def _ticket(row: Row) -> Row:
    """The API wraps a ticket, and gives its comments beside it."""
    return without(row.get("ticket")) | without(row, "ticket")


def _message(comment: Row) -> Message:
    body = comment.get("body") or comment.get("plain_body") or comment.get("html_body")
    return Message(
        text=as_message(body),
        author=as_key(comment.get("author_id")),
        time=as_key(comment.get("created_at")),
        public=comment.get("public") is not False,
    )
