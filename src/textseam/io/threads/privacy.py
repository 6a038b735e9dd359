"""Leave private notes out, wherever an export repeats them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from textseam._core.observer import argument, current_observer
from textseam.io.tables.names import words_of
from textseam.io.threads.fields import is_public
from textseam.io.threads.journal import has_private_entry
from textseam.text.document import Document, Message

_TELLING_CHARACTERS = 40  # of a note, to know it again
_SHORTEST_TELLING = 12
_PRIVATE_NAMES = {("work", "notes"), ("internal", "notes"), ("private", "notes")}


def public_fields(fields: Mapping[str, Any], notes: Sequence[Message] = ()) -> dict[str, Any]:
    """Without records and columns that are marked private, and texts that have one of the notes."""
    starts = (" ".join(note.text.split())[:_TELLING_CHARACTERS] for note in notes)
    return dict(_public(fields, [start for start in starts if len(start) >= _SHORTEST_TELLING]))


def warning_of_no_notes(threads: Iterable[Document]) -> Iterator[Document]:
    """The threads as they come. Someone who relies on the flag must hear if it found nothing."""
    has_notes = False
    for thread in threads:
        has_notes = has_notes or not all(message.public for message in thread.messages)
        yield thread
    if not has_notes:
        current_observer().warn(
            f"{argument('public_only')}: no message of any thread is marked as private; "
            "if some are, mark them with a column 'public' that is false"
        )


def _public(value: Any, starts: list[str]) -> Any:
    if isinstance(value, Mapping):
        return {
            key: None if words_of(str(key))[-2:] in _PRIVATE_NAMES else _public(item, starts)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [
            None if isinstance(item, Mapping) and not is_public(item) else _public(item, starts)
            for item in value
        ]
    if isinstance(value, str):
        spaced = " ".join(value.split()) if starts else ""
        return None if has_private_entry(value) or any(s in spaced for s in starts) else value
    return value
