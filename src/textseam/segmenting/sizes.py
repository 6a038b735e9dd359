"""How large a segment may be, with its overlap, its headings and its frame counted in."""

import os
import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

from textseam._core.checks import check_counts, check_switches, check_type
from textseam._core.errors import InputError
from textseam.segmenting.layout import Layout
from textseam.text.document import Span
from textseam.text.encoder.hub import DEFAULT_MODEL
from textseam.text.encoder.tokens import load_tokenizer
from textseam.text.sentences import split_sentences

Measure = Callable[[str], int]

_WORD_START = re.compile(r"(?<!\S)\S")
_MOST_FOR_CONTEXT = 0.75  # of the cap; a heavier frame is put only around a whole row


@dataclass(frozen=True)
class Sizes:
    """What the user asked for. `overlap` is in tokens if they are capped, or else in characters."""

    max_chars: int | None = None
    max_tokens: int | None = None
    count_tokens: Measure = len
    overlap: int = 0
    with_headings: bool = False

    @property
    def is_capped(self) -> bool:
        return bool(self.max_chars or self.max_tokens)

    @property
    def spare(self) -> int:
        """The room that is kept free for overlap. More than half would force poor cuts."""
        return min(self.overlap, (self.max_tokens or self.max_chars or 0) // 2)

    def fill(self, text: str, spare: int = 0) -> float:
        """How full a text makes the tightest cap, if `spare` is kept free for overlap."""
        share = (
            len(text) / (self.max_chars - spare * (not self.max_tokens)) if self.max_chars else 0
        )
        if self.max_tokens and share <= 1:
            share = max(share, self.count_tokens(text) / (self.max_tokens - spare))
        return share


def sizes_for(
    max_chars: int | None,
    max_tokens: int | None,
    tokenizer: str | Measure | None,
    overlap: int,
    with_headings: bool,
) -> Sizes:
    check_counts(1, max_chars=max_chars, max_tokens=max_tokens)
    check_counts(0, overlap=overlap)
    check_switches(with_headings=with_headings)
    if not callable(tokenizer):
        check_type("tokenizer", tokenizer, str | os.PathLike | None, "a name, a file or a function")
    overlap = overlap or 0
    if (cap := max_tokens or max_chars) and overlap >= cap:
        raise InputError(f"an overlap of {overlap} leaves no room in a cap of {cap}: lower it")
    if not max_tokens:
        if tokenizer:
            raise InputError("a tokenizer only counts for max_tokens: give that too")
        return Sizes(max_chars, None, len, overlap, with_headings)
    if not callable(tokenizer):
        load_tokenizer(model := os.fspath(tokenizer or DEFAULT_MODEL))  # a wrong name fails now
        tokenizer = partial(_count_tokens, model)
    return Sizes(max_chars, max_tokens, tokenizer, overlap, with_headings)


def _count_tokens(model: str, text: str) -> int:
    """By the tokenizer's name, which can be sent to a worker."""
    return load_tokenizer(model).count(text)


class Ruler:
    """Measures the spans of one document as they will be handed out."""

    def __init__(self, layout: Layout, sizes: Sizes) -> None:
        self.layout = layout
        self.sizes = sizes
        self._text = layout.document.text
        self._prefixes: dict[tuple[str, ...], str] = {}
        self._is_light = cache(lambda text: sizes.fill(text, sizes.spare) <= _MOST_FOR_CONTEXT)

    def fill(self, start: int, end: int) -> float:
        """How full a span makes the cap, with room kept for what will be put before it."""
        if self.sizes.max_chars and end - start > self.sizes.max_chars:
            return (end - start) / self.sizes.max_chars
        spare = (
            0 if not self.sizes.overlap or self.layout.opens_section(start) else self.sizes.spare
        )
        return self.sizes.fill(self._versions(start, start, end)[0], spare)

    def fits(self, start: int, end: int) -> bool:
        return not self.sizes.is_capped or self.fill(start, end) <= 1

    def fits_bare(self, start: int, end: int) -> bool:
        """Without overlap, headings or frame, all of which give way to a whole row."""
        return self.sizes.fill(self._text[start:end]) <= 1

    def with_headings(self, span: Span, own_start: int) -> str:
        """The fullest version that fits. `own_start` is where it starts, overlap aside."""
        versions = self._versions(own_start, *span)
        return next((text for text in versions if self.sizes.fill(text) <= 1), versions[-1])

    def _versions(self, own_start: int, start: int, end: int) -> list[str]:
        """A text with its headings and its frame, and then with less and less."""
        text = self._text[start:end]
        if not self.sizes.with_headings:
            return [text]
        prefix = self._prefix(own_start)
        opening, closing = self._frame(prefix, start, end)
        framed = opening + text + closing
        return [prefix + framed, framed, prefix + text, text]

    def _frame(self, prefix: str, start: int, end: int) -> tuple[str, str]:
        listings = self.layout.listings
        opening, closing = listings.opening(start), listings.closing(end)
        if not (opening or closing) or self._is_light(prefix + opening + closing):
            return opening, closing
        row = listings.row_at(start)
        if not row or row.start != start or row.end > end:
            return "", ""
        fits = self.sizes.fill(opening + self._text[start : row.end] + closing) <= 1
        return (opening, closing) if fits else ("", "")

    def _prefix(self, start: int) -> str:
        """The heading path, less its outer headings if it would take over half of the room."""
        if not self.sizes.with_headings:
            return ""
        path = self.layout.headings_at(start)
        if path not in self._prefixes:
            choices = (" > ".join(path[outer:]) + "\n\n" for outer in range(len(path)))
            fitting = (text for text in choices if self.sizes.fill(text, self.sizes.spare) <= 0.5)
            self._prefixes[path] = next(fitting, "")
        return self._prefixes[path]

    def overlapped(self, span: Span, before: Span | None) -> Span:
        """The span, begun earlier by whole sentences or rows of the one before, or by words."""
        if not (self.sizes.overlap and before) or self.layout.opens_section(span.start):
            return span
        if before.end > span.start:  # the method made them overlap already
            return span
        listings = self.layout.listings
        pieces = split_sentences(self._text, self.layout.language, before)
        for listing in listings.within(before):
            first, last = (bisect_left(listing.rows, (edge,)) for edge in before)
            pieces += [Span(listing.start, listing.end), *listing.rows[first:last]]
        row = listings.row_at(span.start)
        cut_row = range(row.start, span.start) if row else ()  # one that was too long for the cap
        words = [match.start() for match in _WORD_START.finditer(self._text, *before)]
        for starts in (sorted({piece.start for piece in pieces}), words):
            # Repeating all of the segment before would make it redundant.
            later = [
                start
                for start in starts
                if before.start < start < before.end
                and (listings.is_seam(start) or start in cut_row)
            ]
            if (start := self._earliest(later, span)) is not None:
                return Span(start, span.end)
        return span

    def _earliest(self, starts: Sequence[int], span: Span) -> int | None:
        def is_allowed(start: int) -> bool:
            size = self._overlap_measure(self._text[start : span.start])
            whole = self._versions(span.start, start, span.end)[0]
            return size <= self.sizes.overlap and self.sizes.fill(whole) <= 1

        index = bisect_left(starts, True, key=is_allowed)
        return starts[index] if index < len(starts) else None

    @cached_property
    def _overlap_measure(self) -> Measure:
        if not self.sizes.max_tokens:
            return len
        special = self.sizes.count_tokens("")
        return lambda text: self.sizes.count_tokens(text) - special
