"""One text, many views: a document owns its text, and every piece is a span of it."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

BlockKind = Literal[
    "heading", "paragraph", "code", "table", "list", "formula", "theorem", "quote", "front_matter"
]
EmphasisKind = Literal["em", "strong", "code"]


# What a tracker says became of a ticket. "closed" says no more than that; "" says nothing.
Status = Literal["", "open", "closed", "fixed", "dismissed"]


class Span(NamedTuple):
    """A half-open range of code points: `text[start:end]` is the piece."""

    start: int
    end: int


class Emphasis(NamedTuple):
    """A span that its source sets in italics, in bold or as code."""

    start: int
    end: int
    kind: EmphasisKind


def trim(text: str, start: int, end: int) -> Span:
    """The span without the white space at its edges; empty if that is all it holds."""
    piece = text[start:end].lstrip()
    start = end - len(piece)
    return Span(start, start + len(piece.rstrip()))


@dataclass(frozen=True, slots=True)
class Block:
    """A heading, a paragraph, or a run of text that must not be cut, such as a table."""

    kind: BlockKind
    start: int
    end: int
    level: int = 0  # of a heading; 1 is the top
    title: str = ""  # of a heading, without its markup; or the one that front matter gives
    anchor: str = ""  # a name that the source gives this place, for links
    source: Mapping[str, str | int] = field(default_factory=dict)  # page, or file and line
    turns: tuple[int, ...] = ()  # offsets at which each further page, or line, begins
    places: tuple[Mapping[str, str | int], ...] = ()  # of each turn, where counting can't tell
    emphases: tuple[Emphasis, ...] = ()  # in order, where the text has no markup for them

    def source_at(self, offset: int) -> dict[str, str | int]:
        """Where in the source an offset of this block stands."""
        if self.places:
            turn = bisect_right(self.turns, offset)
            return dict(self.places[turn - 1] if turn else self.source)
        place = dict(self.source)
        counted = "page" if "page" in place else "line"
        if counted in place:
            place[counted] = int(place[counted]) + bisect_right(self.turns, offset)
        return place


def source_of(span: Span, first: Block, last: Block) -> dict[str, str | int]:
    """Where a span starts, and under keys such as `end_line`, where its last character stands.

    A block that knows its own end, as a subtitle does, has such a key in its `source`.
    """
    start, end = first.source_at(span.start), last.source_at(span.end - 1)
    if end.get("file") == start.get("file"):
        end.pop("file", None)
    ends = {f"end_{key}": end.get(f"end_{key}", at) for key, at in end.items() if not _is_end(key)}
    return {key: at for key, at in start.items() if not _is_end(key)} | ends


def _is_end(key: str) -> bool:
    return key.startswith("end_")


@dataclass(frozen=True, slots=True, kw_only=True)
class Message:
    """One message of a thread: `text` is the thread's `text[start:end]`."""

    text: str
    author: str = ""
    time: str = ""  # as the source wrote it
    public: bool = True
    accepted: bool = False  # as the answer, in the source
    start: int = 0
    end: int = 0

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}


@dataclass(frozen=True, slots=True)
class Document:
    """A report or a long document, with whatever structure its source gave it."""

    text: str
    id: str = ""
    metadata: Mapping[str, Any] = field(default_factory=dict)
    sentences: tuple[Span, ...] | None = None  # units that came already cut
    blocks: tuple[Block, ...] = ()
    messages: tuple[Message, ...] = ()  # of a thread, oldest first, wherever they stand in the text
    status: Status = ""
    made_up_id: bool = False  # a row's number or a file's name, which other inputs may have too
    format: str = ""  # that it was read as, such as "markdown", "text" or "pdf"; "" if unknown

    @classmethod
    def from_sentences(
        cls, sentences: Iterable[str], id: str = "", metadata: Mapping[str, Any] | None = None
    ) -> Self:
        """Join units by one space. A blank unit keeps its index, as an empty span."""
        text, spans = _join(list(sentences), " ")
        return cls(text, id, metadata or {}, tuple(spans))

    @classmethod
    def from_paragraphs(
        cls, paragraphs: Iterable[str], id: str = "", metadata: Mapping[str, Any] | None = None
    ) -> Self:
        """Join texts by a blank line, each as one block. Blank ones are left out."""
        text, spans = _join([piece for piece in paragraphs if piece.strip()], "\n\n")
        blocks = tuple(Block("paragraph", *span) for span in spans)
        return cls(text, id, metadata or {}, blocks=blocks)

    @classmethod
    def from_messages(
        cls, messages: Iterable[Message], id: str = "", metadata: Mapping[str, Any] | None = None
    ) -> Self:
        """Join messages by a blank line. A blank one keeps its index, as an empty span."""
        messages = list(messages)
        joined = cls.from_paragraphs((message.text for message in messages), id, metadata)
        blocks, placed, start, end = iter(joined.blocks), [], 0, 0
        for message in messages:
            start = end
            if message.text.strip():
                block = next(blocks)
                start, end = block.start, block.end
            placed.append(replace(message, text=joined.text[start:end], start=start, end=end))
        return replace(joined, messages=tuple(placed))


def _join(pieces: list[str], separator: str) -> tuple[str, list[Span]]:
    text = separator.join(pieces)
    spans, start = [], 0
    for piece in pieces:
        end = start + len(piece)
        spans.append(Span(start, end) if piece == piece.strip() else trim(text, start, end))
        start = end + len(separator)
    return text, spans
