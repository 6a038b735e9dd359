"""A Discourse topic, as `/t/ID.json` gives it."""

import re
from collections.abc import Iterator

from textseam._core.observer import current_observer
from textseam.io.tables.cells import as_key
from textseam.io.tables.html_cells import plain_text
from textseam.io.tables.table import Row, Table, TableOptions
from textseam.io.threads.records import at, records_at
from textseam.io.threads.thread import Thread, by_people
from textseam.text.document import Message

_REGULAR, _WHISPER = 1, 4  # the other types of post are events, such as "closed this topic"
_METADATA = "slug", "created_at", "category_id", "tags", "closed", "views"
_PREVIEW = re.compile(r'<aside class="onebox(?:(?!<aside).)*?</aside>', re.DOTALL)
_ADDRESS = re.compile(r'(?:data-onebox-src|href)="([^"]*)"')
# The line that names a quotation's author, and an image's name and size.
_CAPTION = re.compile(
    r'<div class="title">(?:(?!<div class="title">).)*?(?=<blockquote)|<div class="meta">[^/]*+'
    r"(?:/(?!div>)[^/]*+)*+/div>",
    re.DOTALL,
)


def recognizes(row: Row) -> bool:
    return "post_stream" in row


def threads(table: Table, options: TableOptions) -> Iterator[Thread]:
    for topic in table.rows:
        posts = records_at(topic, "post_stream", "posts")
        if isinstance(stream := at(topic, "post_stream", "stream"), list) and stream[len(posts) :]:
            current_observer().notice(
                f"{table.name}: some topics hold only their first posts; export with ?print=true"
            )
        messages = [
            _message(post, at(topic, "accepted_answer", "post_number"))
            for post in posts
            if post.get("post_type", _REGULAR) in (_REGULAR, _WHISPER)
            and not (post.get("deleted_at") or post.get("user_deleted"))
        ]
        yield Thread(
            id=as_key(topic.get("id")),
            title=as_key(topic.get("title")),
            messages=[*messages[:1], *by_people(messages[1:])],
            metadata={key: topic[key] for key in _METADATA if key in topic},
        )


def _message(post: Row, accepted: object) -> Message:
    is_named = accepted is not None and post.get("post_number") == accepted
    return Message(
        text=_text(as_key(post["cooked"])) if post.get("cooked") else as_key(post.get("raw")),
        author=as_key(post.get("username")),
        time=as_key(post.get("created_at")),
        public=post.get("post_type") != _WHISPER,
        accepted=is_named or post.get("accepted_answer") is True,
    )


def _text(cooked: str) -> str:
    """What the author wrote: a link's preview is the link again."""
    written = _PREVIEW.sub(lambda preview: f"<p>{_address(preview[0])}</p>", cooked)
    return plain_text(f"<div>{_CAPTION.sub('', written)}</div>", marked=True)


def _address(preview: str) -> str:
    return found[1] if (found := _ADDRESS.search(preview)) else ""
