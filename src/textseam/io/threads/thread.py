"""The one model that every export is mapped onto."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from textseam.io.tables.cells import as_key, join_paragraphs
from textseam.io.tables.table import Row
from textseam.text.authors import is_bot
from textseam.text.document import Document, Message, Status

_TELLING_LETTERS = 40


@dataclass(frozen=True, kw_only=True)
class Thread:
    title: str = ""
    messages: Sequence[Message]  # oldest first; the first opens the thread
    id: str = ""  # without one, the reader looks for a column of ids
    status: Status = ""
    metadata: Mapping[str, Any] = field(default_factory=dict)
    is_report: bool = False  # the export has no place for replies, so the text must tell it all

    def document(self, public_only: bool = False) -> Document:
        """A private note that is left out keeps its index, as an empty message."""
        opening, *replies = [
            message if message.public or not public_only else Message(text="", public=False)
            for message in self.messages or [Message(text="")]
        ]
        if not opening.text.lstrip().startswith(self.title):
            opening = replace(opening, text=join_paragraphs([self.title, opening.text]))
        if self.is_report:
            return Document(opening.text, self.id, self.metadata)
        document = Document.from_messages([opening, *replies], self.id, self.metadata)
        return replace(document, status=self.status)


def by_people(replies: Iterable[Message]) -> list[Message]:
    return [reply for reply in replies if not is_bot(reply.author)]


def opens_with(messages: Sequence[Message], text: str) -> bool:
    """By their first letters, since one copy may have markup or a signature of its own."""
    first, other = _first_letters(messages[0].text if messages else ""), _first_letters(text)
    return bool(first) and (first.startswith(other) or other.startswith(first))


def _first_letters(text: str) -> str:
    return "".join(islice(filter(str.isalpha, text), _TELLING_LETTERS))


def at(record: Any, *path: str) -> Any:
    """What stands at a path of keys; None wherever an export lacks a field."""
    for key in path:
        record = record.get(key) if isinstance(record, dict) else None
    return record


def records_at(record: Any, *path: str) -> list[Row]:
    items = at(record, *path)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def name_of(value: Any) -> str:
    """A person or a status, which an export gives as text or as an object."""
    if isinstance(value, Mapping):
        keys = "login", "username", "displayName", "display_value", "name", "email", "value", "id"
        value = next((value[key] for key in keys if value.get(key)), None)
    return as_key(value)


def without(record: Any, *keys: str) -> Row:
    fields = record if isinstance(record, Mapping) else {}
    return {key: value for key, value in fields.items() if key not in keys}


def filled(**fields: Any) -> Row:
    return {name: value for name, value in fields.items() if value}
