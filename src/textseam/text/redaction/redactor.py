"""Redact one report or thread: its text, its authors, its metadata and its id."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from textseam._core.values import plain
from textseam.text.digest import text_hash
from textseam.text.document import Document, Message, Span
from textseam.text.redaction import fields, signatures
from textseam.text.redaction.contacts import addresses, home_folders, numbers
from textseam.text.redaction.credentials import credentials, is_unlike_a_word
from textseam.text.redaction.masks import PLACEHOLDER, SECRET, Mask, blanked, masked
from textseam.text.redaction.people import People

Piece = TypeVar("Piece")

_MOST_ROUNDS = 4  # a placeholder can lay bare what was stuck to the thing it replaced
_SHORTEST_REPEATED = 6  # characters of a secret that is masked wherever it recurs
_TOKEN = re.compile(r"""[^\s"'`“”‘’()<>,;:=]+""")


class Redactor:
    """Knows the people and the secrets of one record, and masks them alike in all of its texts."""

    def __init__(
        self, texts: Iterable[str], messages: Sequence[Message], metadata: Mapping[str, Any]
    ) -> None:
        texts, authors = list(texts), [message.author for message in messages]
        taken = PLACEHOLDER.findall(" ".join([*texts, *authors, str(metadata)]))
        self._people = People(max((int(number or 0) for number in taken), default=0))
        self._secrets: set[str] = set()
        self._found: dict[str, list[Mask]] = {}
        for author in authors:
            self._people.introduce([author])
        self._learn_from("", plain(metadata))
        for message in messages:
            if (name := signatures.signer(message.text)) and not self._people.knows(name):
                self._people.introduce([message.author, name])
        for text in texts:
            self._learn_from_text(blanked(text))

    def text(self, text: str) -> str:
        return self.aligned(text, ()).text

    def aligned(self, text: str, offsets: Iterable[int]) -> "Aligned":
        """With the new places of these offsets."""
        old = new = sorted(set(offsets))
        for _ in range(_MOST_ROUNDS):
            if not (masks := self._masks(text)):
                break
            text, new = masked(text, masks, new)
        return Aligned(text, dict(zip(old, new, strict=True)))

    def id(self, id: str) -> str:
        """Masked ids must still differ, and be the same next time."""
        return id if self.text(id) == id else f"id-{text_hash(id)}"

    def metadata(self, metadata: Mapping[str, Any]) -> dict[str, Any]:
        return dict(self._value("", plain(metadata)))

    def message(self, message: Message, within: "Aligned | None" = None) -> Message:
        author = self._person(message.author)
        if within:
            return replace(within.piece(message), author=author)
        return replace(message, text=self.text(message.text), author=author)

    def document(self, document: Document) -> Document:
        sentences, blocks = document.sentences, document.blocks
        edges = edges_of([*document.messages, *blocks, *(sentences or ())])
        new = self.aligned(document.text, edges)
        return replace(
            document,
            text=new.text,
            id=self.id(document.id),
            metadata=self.metadata(document.metadata),
            sentences=sentences and tuple(map(new.span, sentences)),
            blocks=tuple(
                replace(block, **new.span(block)._asdict(), title=self.text(block.title), turns=())
                for block in blocks
            ),
            messages=tuple(self.message(message, new) for message in document.messages),
        )

    def _masks(self, text: str) -> list[Mask]:
        text = blanked(text)
        return [
            *self._patterns_in(text),
            *self._repeated(text),
            *self._people.mentions(text),
            *home_folders(text),
        ]

    def _patterns_in(self, text: str) -> list[Mask]:
        if text not in self._found:
            secrets = list(credentials(text))
            ends = {secret.end for secret in secrets}  # in "user:password@host" there is no address
            mails = (one for one in addresses(text) if text.find("@", *one[:2]) not in ends)
            self._found[text] = [*secrets, *mails, *numbers(text)]
        return self._found[text]

    def _repeated(self, text: str) -> Iterator[Mask]:
        for token in _TOKEN.finditer(text) if self._secrets else ():
            if (secret := token[0].rstrip(".!?")) in self._secrets:
                yield Mask(token.start(), token.start() + len(secret), SECRET)

    def _learn_from_text(self, text: str) -> None:
        for name, address in signatures.mailboxes(text):
            self._people.introduce([address, name])
        for name in signatures.greeted_or_signing(text):
            if not self._people.knows(name):
                self._people.introduce([name])
        for start, end, placeholder in self._patterns_in(text):
            if placeholder == SECRET:
                self._learn_secret(text[start:end])

    def _learn_secret(self, secret: str) -> None:
        if len(secret) >= _SHORTEST_REPEATED and is_unlike_a_word(secret):
            self._secrets.add(secret.rstrip(".!?"))

    def _learn_from(self, name: str, value: Any) -> None:
        if isinstance(value, dict):
            if name and fields.is_account(name, value):
                self._people.introduce(fields.aliases_in(value))
            for key, item in value.items():
                self._learn_from(key, item)
        elif isinstance(value, list):
            for item in value:
                self._learn_from(name, item)
        elif fields.is_filled(value) and fields.names_person(name):
            self._person(value)
        elif fields.placeholder_for(name) == SECRET:
            self._learn_secret(str(value))

    def _value(self, name: str, value: Any, placeholder: str | None = None) -> Any:
        """With a `placeholder`, it stands in a field of which nothing may show."""
        placeholder = placeholder or fields.placeholder_for(name)
        if isinstance(value, dict):
            return self._record(name, value, placeholder)
        if isinstance(value, list):
            return [self._value(name, item, placeholder) for item in value]
        if not fields.is_filled(value) or PLACEHOLDER.fullmatch(str(value)):
            return value
        if placeholder:
            return placeholder
        text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
        new = self._person(text) if fields.names_person(name) else self.text(text)
        return value if new == text else new

    def _record(self, name: str, record: dict[str, Any], placeholder: str | None) -> dict[str, Any]:
        is_account = name and fields.is_account(name, record)
        owner = self._people.introduce(fields.aliases_in(record)) if is_account else None
        return {
            self._key(key): self._value(
                key, item, placeholder or (owner if fields.identifies(key) else None)
            )
            for key, item in record.items()
        }

    def _key(self, key: str) -> str:
        """A column keeps its name, though an author be called after it."""
        return self.id(key) if _has_contact(key) else key

    def _person(self, value: Any) -> str:
        names = list(fields.listed_in(value))
        new = [self._people.introduce([name]) or self.text(name) for name in names]
        return str(value) if new == names else "; ".join(new)


class Aligned:
    """A redacted text, and where the offsets of the original stand in it."""

    def __init__(self, text: str, offsets: Mapping[int, int]) -> None:
        self.text, self.offsets = text, offsets

    def span(self, piece: Any) -> Span:
        return Span(self.offsets[piece.start], self.offsets[piece.end])

    def piece(self, piece: Piece) -> Piece:
        """For anything that has `start`, `end` and `text`."""
        start, end = self.span(piece)
        return replace(piece, start=start, end=end, text=self.text[start:end])  # type: ignore[type-var]


def edges_of(pieces: Iterable[Any]) -> list[int]:
    return [edge for piece in pieces for edge in (piece.start, piece.end)]


def _has_contact(text: str) -> bool:
    return "@" in text and any(addresses(text))
