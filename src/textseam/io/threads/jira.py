"""Jira's REST layout, versions 2 and 3: one issue, or the `issues` of a search."""

from collections.abc import Iterator

from textseam._core.observer import current_observer
from textseam.io.tables.cells import as_key, as_message
from textseam.io.tables.table import Row, Table, TableOptions
from textseam.io.threads.records import at, filled, name_of, records_at, without
from textseam.io.threads.status import status_of
from textseam.io.threads.thread import Thread, by_people
from textseam.text.document import Message


def recognizes(row: Row) -> bool:
    return "key" in row and "text" not in row and at(row, "fields", "summary") is not None


def threads(table: Table, options: TableOptions) -> Iterator[Thread]:
    is_report = "fields.comment" not in table.columns
    if is_report:
        current_observer().notice(
            f"{table.name}: has no comments, so each description is split by itself; "
            "export the field 'comment' too"
        )
    return (_thread(issue, is_report) for issue in table.rows)


def _thread(issue: Row, is_report: bool) -> Thread:
    fields = issue.get("fields")
    opening = Message(
        text=as_message(at(fields, "description")),
        author=name_of(at(fields, "reporter") or at(fields, "creator")),
        time=as_key(at(fields, "created")),
    )
    comments = records_at(fields, "comment", "comments")
    replies = (_reply(c) for c in comments if at(c, "author", "accountType") != "app")
    status, resolution = name_of(at(fields, "status")), name_of(at(fields, "resolution"))
    kind = name_of(at(fields, "issuetype"))
    return Thread(
        id=as_key(issue.get("key")),
        title=as_key(at(fields, "summary")),
        messages=[opening, *by_people(replies)],
        status=status_of(resolution or status),
        metadata=filled(status=status, resolution=resolution, type=kind, created=opening.time)
        | without(issue, "key", "renderedFields", "versionedRepresentations")
        | {"fields": without(fields, "summary", "description", "comment")},
        is_report=is_report,
    )


def _reply(comment: Row) -> Message:
    properties = records_at(comment, "properties")
    is_internal = any(at(item, "value", "internal") in (True, "true") for item in properties)
    is_restricted = comment.get("jsdPublic") is False or bool(comment.get("visibility"))
    return Message(
        text=as_message(comment.get("body")),
        author=name_of(comment.get("author")),
        time=as_key(comment.get("created")),
        public=not (is_internal or is_restricted),
    )
