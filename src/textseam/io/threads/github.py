"""GitHub issues: the REST layout, with comments or a timeline, and `gh issue list --json`."""

from collections import defaultdict
from collections.abc import Iterator

from textseam._core.observer import current_observer
from textseam.io.tables.cells import as_key
from textseam.io.tables.json_rows import table_of
from textseam.io.tables.table import Row, Table, TableOptions
from textseam.io.threads.records import at, filled, name_of, records_at, without
from textseam.io.threads.status import status_of
from textseam.io.threads.thread import Thread, by_people
from textseam.text.document import Message

_REPLY_LISTS = "comments", "comments_data", "events", "timeline"
_LOOSE = "loose comments"


def recognizes(row: Row) -> bool:
    issue = _issue(row)
    return {"number", "title"} <= issue.keys() and any(key in issue | row for key in _REPLY_LISTS)


def is_loose_comment(row: Row) -> bool:
    return "issue_url" in row


def with_loose_comments(table: Table) -> Table:
    """The REST API lists a repository's comments apart, each with the address of its issue."""
    if "issue_url" not in table.columns or not any(map(recognizes, table.rows)):
        return table
    comments: dict[str, list[Row]] = defaultdict(list)
    issues: list[Row] = []
    for row in table.rows:
        (comments[as_key(row["issue_url"])] if is_loose_comment(row) else issues).append(row)
    rows = [row | {_LOOSE: comments[as_key(row.get("url"))]} for row in issues]
    return table_of(rows, range(1, len(rows) + 1), table.name, "issue")


def threads(table: Table, options: TableOptions) -> Iterator[Thread]:
    for row in table.rows:
        issue = _issue(row)
        replies = _replies(issue | row)
        if isinstance(issue.get("comments"), int) and issue["comments"] and not replies:
            current_observer().notice(
                f"{table.name}: counts its comments, but does not hold them; add their file, "
                "or export with `gh issue list --json number,title,body,author,state,comments`"
            )
        rest = without(issue, "number", "title", "body", "node_id", _LOOSE, *_REPLY_LISTS)
        yield Thread(
            id=as_key(issue.get("number")),
            title=as_key(issue.get("title")),
            messages=[_message(issue), *by_people(map(_message, replies))],
            status=status_of(
                issue.get("state_reason") or issue.get("stateReason"), issue.get("state")
            ),
            metadata={key: value for key, value in rest.items() if not key.endswith("_url")}
            | filled(url=issue.get("html_url")),
        )


def _issue(row: Row) -> Row:
    return row["issue"] if isinstance(row.get("issue"), dict) else row


def _replies(row: Row) -> list[Row]:
    """A timeline repeats the comments among its events, so the first list that has any is taken."""
    lists = (
        records_at(row, key) or records_at(row, key, "nodes") for key in (_LOOSE, *_REPLY_LISTS)
    )
    comments = ([item for item in items if _is_comment(item)] for items in lists)
    return sorted(next(filter(None, comments), []), key=lambda item: _message(item).time)


def _is_comment(item: Row) -> bool:
    is_by_app = at(item, "user", "type") == "Bot" or at(item, "author", "is_bot")
    return item.get("event", "commented") == "commented" and not is_by_app


def _message(item: Row) -> Message:
    return Message(
        text=as_key(item.get("body")),
        author=name_of(item.get("user") or item.get("author") or item.get("actor")),
        time=as_key(item.get("created_at") or item.get("createdAt")),
    )
