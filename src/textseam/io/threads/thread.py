"""The one model that every export is mapped onto."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from textseam.io.tables.cells import join_paragraphs
from textseam.io.threads.chain import with_mails
from textseam.io.threads.privacy import public_fields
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
        messages, metadata = self.messages or [Message(text="")], self.metadata
        if public_only:
            metadata = public_fields(metadata, [note for note in messages if not note.public])
            messages = [one if one.public else Message(text="", public=False) for one in messages]
        opening, *replies = messages
        if not opening.text.lstrip().startswith(self.title):
            opening = replace(opening, text=join_paragraphs([self.title, opening.text]))
        if self.is_report:
            return with_mails(Document(opening.text, self.id, metadata))
        document = Document.from_messages([opening, *replies], self.id, metadata)
        return replace(document, status=self.status)


def by_people(replies: Iterable[Message]) -> list[Message]:
    return [reply for reply in replies if not is_bot(reply.author)]


def opens_with(messages: Sequence[Message], text: str) -> bool:
    """By their first letters, since one copy may have markup or a signature of its own."""
    first, other = _first_letters(messages[0].text if messages else ""), _first_letters(text)
    return bool(first) and (first.startswith(other) or other.startswith(first))


def _first_letters(text: str) -> str:
    return "".join(islice(filter(str.isalpha, text), _TELLING_LETTERS))
