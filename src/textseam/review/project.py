"""The project file: its tables, its settings, and its own copy of the texts."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any, Literal

from textseam._core.database import Database, decoding
from textseam._core.errors import InputError
from textseam._core.values import plain
from textseam.io.projects import PROJECT
from textseam.io.reports.ids import looks_made_up
from textseam.text.digest import text_hash
from textseam.text.document import Block, Document, Emphasis, Message, Span

Shelf = Literal["reports", "documents"]
Seen = dict[str, Any]  # a label, coding, gold or verdict as its writer last read it; {} for none
_CONTENT = "text", "metadata", "sentences", "blocks"


class NotFoundError(InputError):
    """The project has no such thing."""


class ChangedError(InputError):
    """What a correction was made for has changed since, by an import or in another window."""


def check_seen(seen: Seen | None, stored: Seen | None, name: str) -> None:
    if seen is not None and seen != (stored or {}):
        raise ChangedError(f"{name} was changed in another window; look at it again")


class Tables:
    """The project within one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.execute = connection.execute

    def values(self, query: str, *parameters: object) -> dict[str, Any]:
        """For a query of two columns: the second, which is JSON, by the first."""
        with decoding():
            return {key: json.loads(value) for key, value in self.execute(query, parameters)}

    def count(self, source: str) -> int:
        return int(self.execute(f"SELECT count(*) FROM {source}").fetchone()[0])

    def setting(self, name: str, default: Any = None) -> Any:
        query = "SELECT name, value FROM settings WHERE name = ?"
        return self.values(query, name).get(name, default)

    def set(self, name: str, value: Any) -> None:
        self.execute("REPLACE INTO settings VALUES (?, ?)", [name, json.dumps(value)])

    def hashes(self, shelf: Shelf) -> dict[str, str]:
        return dict(self.execute(f"SELECT id, text_hash FROM {shelf} ORDER BY rowid"))

    def texts(self, shelf: Shelf) -> list[Document]:
        contents = self.values(f"SELECT id, content FROM {shelf} ORDER BY rowid")
        return [_document(id, content) for id, content in contents.items()]

    def text(self, shelf: Shelf, id: str, expected_hash: str = "") -> Document:
        noun = shelf.removesuffix("s")
        if not (found := self.values(f"SELECT id, content FROM {shelf} WHERE id = ?", id)):
            raise NotFoundError(f"no {noun} has the id {id!r:.80}; pick one from the list")
        document = _document(id, found[id])
        if expected_hash not in ("", text_hash(document.text)):
            raise ChangedError(f"{noun} {id!r} has a new text; reload the page")
        return document

    def put(self, shelf: Shelf, documents: Iterable[Document]) -> int:
        """Add texts, or replace those that have their ids. Counts those that are new or changed."""
        return sum(
            self.execute(
                f"INSERT INTO {shelf} VALUES (?, ?, ?) ON CONFLICT (id)"
                " DO UPDATE SET text_hash = excluded.text_hash, content = excluded.content"
                " WHERE content != excluded.content",
                [document.id, text_hash(document.text), _content(document)],
            ).rowcount
            for document in documents
        )


class Project:
    """Threads may share an instance. A change is on disk when its `writing` block has ended."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._database = Database(path, PROJECT)
        self.name = self._database.name

    @contextmanager
    def reading(self) -> Iterator[Tables]:
        with self._database.reading() as connection:
            yield Tables(connection)

    @contextmanager
    def writing(self, *, may_create: bool = False) -> Iterator[Tables]:
        with self._database.writing(may_create=may_create) as connection:
            yield Tables(connection)


def _content(document: Document) -> str:
    """As ASCII JSON, which can hold the lone surrogates that SQLite's text can't."""
    return json.dumps(
        {
            "text": document.text,
            "metadata": plain(document.metadata),
            "sentences": document.sentences,
            "blocks": [_block_fields(block) for block in document.blocks],
            "messages": [message.to_dict() for message in document.messages],
            "status": document.status,
            "made_up_id": document.made_up_id,
            "format": document.format,
        }
    )


def _block_fields(block: Block) -> dict[str, Any]:
    """Few blocks have `places` or `emphases`, and the others are stored as they always were."""
    optional = "places", "emphases"
    return {name: value for name, value in asdict(block).items() if value or name not in optional}


def _block(stored: dict[str, Any]) -> Block:
    block = Block(**stored)
    emphases = tuple(Emphasis(*emphasis) for emphasis in block.emphases)
    return replace(block, turns=tuple(block.turns), places=tuple(block.places), emphases=emphases)


def _document(id: str, content: Any) -> Document:
    with decoding():
        text, metadata, sentences, blocks = map(content.get, _CONTENT)
        spans = None if sentences is None else tuple(Span(*span) for span in sentences)
        blocks = tuple(map(_block, blocks))
        messages = tuple(Message(**message) for message in content.get("messages", ()))
        # Earlier releases did not say which ids they had made up.
        status, is_made_up = content.get("status", ""), content.get("made_up_id", looks_made_up(id))
        format = content.get("format", "")
        return Document(text, id, metadata, spans, blocks, messages, status, is_made_up, format)
