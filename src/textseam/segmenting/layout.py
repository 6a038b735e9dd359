"""Divide a document into the units that methods may not cut, and know where each stands."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from textseam.io.documents.markdown.markup import is_bare
from textseam.segmenting.listings import Listings
from textseam.segmenting.method import Units
from textseam.text.document import Block, Document, Span, trim
from textseam.text.sentences import split_sentences

UnitKind = Literal["auto", "paragraph", "sentence"]
PROSE = ("paragraph", "quote")

_DISPLAYS = ("code", "list", "table")
_LEADING = ("heading", "front_matter")  # these stay with what follows them
_LONGEST_PARAGRAPH = 5000  # characters; anything longer is text that nobody divided
# Every segment repeats its heading path, which must not grow with the document.
_LONGEST_TITLE = 300  # characters
_DEEPEST_PATH = 12  # headings; the outer ones are dropped


class Unit(NamedTuple):
    start: int
    end: int
    number: int  # as callers count: blank ones among given units have numbers too
    opens_paragraph: bool = True
    heading_level: int = 0
    headings: tuple[str, ...] = ()  # the path down to its text


@dataclass(frozen=True)
class Layout:
    document: Document
    language: str
    units: list[Unit]

    @classmethod
    def of(cls, document: Document, language: str, unit: UnitKind = "auto") -> "Layout":
        if document.sentences is not None:
            given = enumerate(document.sentences)
            units = [Unit(*span, number) for number, span in given if span.start < span.end]
            return cls(document, language, units)
        whole = trim(document.text, 0, len(document.text))
        blocks = document.blocks or (
            (Block("paragraph", *whole),) if whole.start < whole.end else ()
        )
        by_sentence = unit == "sentence" or (unit == "auto" and not _has_paragraphs(blocks))
        layout = cls(document, language, [])
        layout.units.extend(_units(layout, blocks, by_sentence))
        return layout

    @cached_property
    def listings(self) -> Listings:
        return Listings(self.document)

    @cached_property
    def for_methods(self) -> Units:
        return Units(
            self.language,
            [self.document.text[unit.start : unit.end] for unit in self.units],
            np.array([unit.opens_paragraph for unit in self.units], dtype=bool),
            np.array([unit.heading_level for unit in self.units], dtype=int),
            is_display=np.array(list(map(self._is_display, self.units)), dtype=bool),
        )

    def span(self, first: int, last: int) -> Span:
        """The text of a half-open range of units."""
        return Span(self.units[first].start, self.units[last - 1].end)

    def index_at(self, offset: int) -> int:
        """The unit that holds a character."""
        return bisect_right(self._unit_starts, offset) - 1

    def numbers(self, span: Span) -> tuple[int, int]:
        """The first unit that a span touches, and one past the last, as callers count."""
        first, last = self.index_at(span.start), self.index_at(span.end - 1) + 1
        total = len(self.document.sentences or self.units)
        end = self.units[last].number if last < len(self.units) else total
        return self.units[first].number if first else 0, end

    def headings_at(self, offset: int) -> tuple[str, ...]:
        return self.units[self.index_at(offset)].headings

    def opens_section(self, offset: int) -> bool:
        index = self.index_at(offset)
        unit = self.units[index]
        return offset == unit.start and (index == 0 or unit.heading_level > 0)

    def leads(self, block: Block) -> bool:
        """Whether a block stays with what follows. Markup without words does, but no picture."""
        if self.document.format == "markdown" and block.kind == "paragraph":
            content = self.document.text[block.start : block.end]
            return "<img" not in content and is_bare(content)
        return block.kind in _LEADING

    def blocks_in(self, span: Span) -> tuple[Block, ...]:
        """The blocks that a span touches."""
        first, last = (bisect_right(self._block_starts, at) for at in (span.start, span.end - 1))
        return self.document.blocks[max(first - 1, 0) : last]

    def _is_display(self, unit: Unit) -> bool:
        blocks = self.blocks_in(Span(unit.start, unit.end))
        return bool(blocks) and blocks[-1].kind in _DISPLAYS

    @cached_property
    def _unit_starts(self) -> list[int]:
        return [unit.start for unit in self.units]

    @cached_property
    def _block_starts(self) -> list[int]:
        return [block.start for block in self.document.blocks]


def _has_paragraphs(blocks: tuple[Block, ...]) -> bool:
    body = [block for block in blocks if block.kind not in (*_LEADING, "formula")]
    lengths = [block.end - block.start for block in body if block.kind in PROSE]
    undivided = sum(length for length in lengths if length > _LONGEST_PARAGRAPH)
    return len(body) > 1 and undivided <= sum(lengths) / 2


def _units(layout: Layout, blocks: tuple[Block, ...], by_sentence: bool) -> list[Unit]:
    text = layout.document.text
    units: list[Unit] = []
    path: list[Block] = []
    waiting: list[Block] = []
    headings: tuple[str, ...] = ()
    for index, block in enumerate(blocks):
        if block.title:
            path = _path_to(block, path)
            headings = tuple(_shortened(heading.title) for heading in path[-_DEEPEST_PATH:])
        if block is not blocks[-1] and layout.leads(block):
            waiting.append(block)
            continue
        levels = [max(lead.level, 1) for lead in (*waiting, block) if lead.kind == "heading"]
        first, *rest = _sentences(layout, block) if by_sentence else [Span(block.start, block.end)]
        if index and not waiting and _runs_on(text, blocks[index - 1], block):
            units[-1] = units[-1]._replace(end=first.end)
        else:
            start = waiting[0].start if waiting else first.start
            units.append(Unit(start, first.end, len(units), True, min(levels, default=0), headings))
        units += [Unit(*span, n, False, 0, headings) for n, span in enumerate(rest, len(units))]
        waiting = []
    return units


def _path_to(block: Block, path: list[Block]) -> list[Block]:
    """Front matter's title is at level 0, and a heading that repeats it adds nothing."""
    above = [heading for heading in path if heading.level < block.level]
    is_repeat = [(one.level, one.title.casefold()) for one in above] == [
        (0, block.title.casefold())
    ]
    return above if is_repeat else [*above, block]


def _runs_on(text: str, before: Block, block: Block) -> bool:
    """A formula is part of the sentence around it."""
    if block.kind == "formula":
        return before.kind in ("paragraph", "formula")
    return (before.kind, block.kind) == ("formula", "paragraph") and text[block.start].islower()


def _sentences(layout: Layout, block: Block) -> list[Span]:
    whole = Span(block.start, block.end)
    if block.kind not in PROSE:
        return [whole]
    first, *rest = split_sentences(layout.document.text, layout.language, whole) or [whole]
    may_hold_listing = block.kind == "quote" or layout.document.format == "text"
    sentences = [first]
    for span in rest:
        if may_hold_listing and not layout.listings.is_seam(span.start):
            sentences[-1] = Span(sentences[-1].start, span.end)
        else:
            sentences.append(span)
    return sentences


def _shortened(title: str) -> str:
    return title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…"
