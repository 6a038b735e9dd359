"""Build documents: around a source text that is kept, or from extracted pieces."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from textseam.io.documents.emphasis import emphases_in, without_emphasis
from textseam.io.documents.source import Source
from textseam.text.document import Block, BlockKind, Document, trim

LINE_END = re.compile(r"\r\n?|\n")
_BLANK_LINE = "\n\n"


@dataclass(slots=True)
class Piece:
    """The extracted text of a block that has no place in a document yet."""

    kind: BlockKind
    text: str
    source: Mapping[str, str | int] = field(default_factory=dict)
    level: int = 0
    anchor: str = ""
    turns: tuple[int, ...] = ()  # as in Block, but counted in this text
    places: tuple[Mapping[str, str | int], ...] = ()


def from_pieces(pieces: Iterable[Piece], id: str) -> Document:
    """Join extracted pieces by blank lines, leaving out the empty ones."""
    texts, blocks, offset = [], [], 0
    for piece in pieces:
        bare = without_emphasis(piece.text)
        title = squeeze(bare) if piece.kind == "heading" else ""
        text = title or bare.rstrip()
        start, end = trim(text, 0, len(text))
        if start == end:
            continue
        # The first line of code keeps its indent, which then lies before the block.
        kept_from = text.rfind("\n", 0, start) + 1 if piece.kind == "code" else start
        shift = offset - kept_from
        turns = tuple(shift + turn for turn in piece.turns)
        span = (shift + start, shift + end)
        block = Block(piece.kind, *span, piece.level, title, piece.anchor, piece.source, turns)
        emphases = () if title else emphases_in(piece.text, shift)
        if piece.places or emphases:
            block = replace(block, places=piece.places, emphases=emphases)
        blocks.append(block)
        texts.append(text[kept_from:])
        offset = shift + end + len(_BLANK_LINE)
    return Document(_BLANK_LINE.join(texts), id, blocks=tuple(blocks))


def from_source(text: str, blocks: Iterable[Block], source: Source) -> Document:
    """Trim the blocks, give them their lines, and make paragraphs of what they leave out."""
    starts = line_starts(text)
    placed = []
    for block in _without_gaps(blocks, len(text)):
        start, end = trim(text, block.start, block.end)
        if start < end:
            line = bisect_right(starts, start)
            turns = tuple(starts[line : bisect_left(starts, end)])
            placed.append(
                replace(block, start=start, end=end, source=source.place(line), turns=turns)
            )
    return Document(text, source.id, blocks=tuple(placed))


def _without_gaps(blocks: Iterable[Block], length: int) -> Iterator[Block]:
    covered = 0
    for block in blocks:
        yield Block("paragraph", covered, block.start)
        yield block
        covered = block.end
    yield Block("paragraph", covered, length)


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in LINE_END.finditer(text))]


def squeeze(text: str) -> str:
    """The text on one line, with single spaces."""
    return " ".join(text.split())


def tidy_lines(text: str) -> str:
    """The text with single spaces and no empty lines."""
    return "\n".join(filter(None, map(squeeze, text.split("\n"))))


def with_formulas(pieces: Iterable[Piece]) -> list[Piece]:
    """Keep a formula with the paragraph before it, and with a sentence that runs on."""
    groups: list[list[Piece]] = []
    for piece in (piece for piece in pieces if piece.text.strip()):
        last = groups[-1][-1].kind if groups else None
        runs_on = piece.kind == "paragraph" and without_emphasis(piece.text).lstrip()[:1].islower()
        if (last, piece.kind) == ("paragraph", "formula") or (last == "formula" and runs_on):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [replace(group[0], text="\n".join(p.text for p in group)) for group in groups]


def renumber_levels(pieces: Iterable[Piece]) -> None:
    """Make the highest kind of heading in use level 1, the next level 2, and so on."""
    headings = [piece for piece in pieces if piece.kind == "heading"]
    levels = sorted({heading.level for heading in headings})
    for heading in headings:
        heading.level = bisect_right(levels, heading.level)
