"""Meet size caps at the best seams available: paragraph, sentence or row, word, then character."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log1p
from typing import NamedTuple

import regex

from textseam._core.arrays import Floats
from textseam._core.errors import InputError
from textseam.segmenting.layout import PROSE
from textseam.segmenting.listings.listing import Listing, indent_at
from textseam.segmenting.openings import leans_back
from textseam.segmenting.sizes import Ruler
from textseam.text.document import Block, Span, trim
from textseam.text.lines import paragraph_lines
from textseam.text.sentences import split_sentences

# What a cut costs at each kind of seam. Cohesion, openings and balance choose among equals.
_PARAGRAPH_COST = 2.0
_AFTER_LISTING_COST = 6.0
_BLANK_ROW_COST = 8.0
_ROW_COST = 18.0
_SENTENCE_COST = 20.0
_WHOLE_LISTING_COST = 40.0  # added to a cut in a table or in code that could fit whole
_AFTER_HEADING_COST = 100.0
_FRAME_COST = 150.0  # of parting a header or a fence from its rows
_WORD_COST = 200.0
_ANAPHORA_COST = 0.7
_TOO_SHORT_COST = 10.0
_IMBALANCE_COST = 0.5

_LAST_SPACE = re.compile(r"(?s:.*)\s")
_GRAPHEME = regex.compile(r"\X")
_FIRST_REACH = 64  # characters
_MOST_CHOICES = 200  # places to end one span, which keeps packing linear


class Atom(NamedTuple):
    """A piece that fits the cap, and the cost of cutting before it."""

    start: int
    end: int
    cost: float


def capped(ruler: Ruler, first: int, last: int, cohesion: Floats, min_chars: int) -> list[Span]:
    """A range of units as spans that each fit. `cohesion` is per unit, from 0 to 1."""
    layout = ruler.layout
    if ruler.fits(*(whole := layout.span(first, last))):
        return [whole]
    atoms: list[Atom] = []
    for index, unit in enumerate(layout.units[first:last], first):
        seam = _PARAGRAPH_COST if unit.opens_paragraph else _SENTENCE_COST
        cost = _PARAGRAPH_COST / 2 if unit.heading_level else seam + float(cohesion[index])
        atoms += _atoms(ruler, Atom(unit.start, unit.end, cost))
    return _packed(ruler, _without_lone_front_matter(ruler, atoms), min_chars)


def _atoms(ruler: Ruler, unit: Atom) -> Iterator[Atom]:
    """The unit whole if it fits; or else its sentences or lines, cut further where they must be."""
    if ruler.fits(unit.start, unit.end):
        yield unit
        return
    cost = unit.cost
    for span, cost_after in _pieces(ruler, Span(unit.start, unit.end)):
        stays_whole = ruler.layout.listings.at(span.start) and ruler.fits_bare(*span)
        for start, end in [span] if stays_whole else _filled(ruler, span):
            yield Atom(start, end, cost)
            cost = _WORD_COST
        cost = cost_after


def _without_lone_front_matter(ruler: Ruler, atoms: list[Atom]) -> list[Atom]:
    """Front matter that leaves no room for the text after it is left to the metadata."""
    layout = ruler.layout
    blocks = layout.document.blocks
    if not blocks or blocks[0].kind != "front_matter" or atoms[0].start > blocks[0].start:
        return atoms
    body = next((block.start for block in blocks if not layout.leads(block)), blocks[0].end)
    seams = (
        atom.end
        for atom, following in pairwise(atoms)
        if atom.end > body and following.cost < _AFTER_HEADING_COST
    )
    if ruler.fits(atoms[0].start, next(seams, atoms[-1].end)):
        return atoms
    return [atom for atom in atoms if atom.end > blocks[0].end] or atoms


def _pieces(ruler: Ruler, unit: Span) -> Iterator[tuple[Span, float]]:
    """The rows of tables and code, and what lies between, each with the cost of a cut after."""
    text, start = ruler.layout.document.text, unit.start
    for listing in ruler.layout.listings.within(unit):
        yield from _sentences(ruler, trim(text, start, max(start, listing.start)))
        yield from _rows(ruler, listing, unit)
        start = min(listing.end, unit.end)
    yield from _sentences(ruler, trim(text, start, unit.end))


def _rows(ruler: Ruler, listing: Listing, unit: Span) -> Iterator[tuple[Span, float]]:
    """Its header, its rows and its closing fence, as far as they lie in the unit."""
    text = ruler.layout.document.text
    rows = [row for row in listing.rows if unit.start < row.end and row.start < unit.end]
    extra = _WHOLE_LISTING_COST * ruler.fits(listing.start, listing.end)
    costs = [extra + _row_cost(text, *pair) for pair in pairwise(rows)]
    head = Span(listing.start, listing.rows[0].start)
    foot = Span(listing.rows[-1].end, listing.end)
    last = _FRAME_COST if foot.start < foot.end else _AFTER_LISTING_COST
    pieces = [(head, _FRAME_COST), *zip(rows, [*costs, last], strict=False)]
    for (start, end), cost in [*pieces, (foot, _AFTER_LISTING_COST)]:
        start, end = max(start, unit.start), min(end, unit.end)
        if start < end and text[start:end].strip():
            yield trim(text, start, end), cost


def _row_cost(text: str, above: Span, row: Span) -> float:
    """Code is best cut at a blank line, and before a line that is indented little."""
    is_apart = text.count("\n", above.end, row.start) > 1
    return (_BLANK_ROW_COST if is_apart else _ROW_COST) + log1p(len(indent_at(text, row.start)))


def _sentences(ruler: Ruler, unit: Span) -> Iterator[tuple[Span, float]]:
    """Headings, sentences of prose and lines of other blocks, each with the cost of a cut after."""
    if unit.start >= unit.end:
        return
    layout, text = ruler.layout, ruler.layout.document.text
    for block in layout.blocks_in(unit) or [Block("paragraph", *unit)]:
        span = Span(max(block.start, unit.start), min(block.end, unit.end))
        if span.start >= span.end:
            continue
        if layout.leads(block) and ruler.fits(*span):
            yield span, _AFTER_HEADING_COST
        elif block.kind in PROSE or block.kind == "theorem":
            yield from (
                (piece, _SENTENCE_COST) for piece in split_sentences(text, layout.language, span)
            )
        else:
            yield from _lines(ruler, span)


def _lines(ruler: Ruler, block: Span) -> Iterator[tuple[Span, float]]:
    """A blank line is the best seam in a list, and a line end the next best."""
    text, language = ruler.layout.document.text, ruler.layout.language
    for lines in paragraph_lines(text, *block):
        for line in lines:
            *inner, last = [line] if ruler.fits(*line) else split_sentences(text, language, line)
            yield from ((sentence, _SENTENCE_COST) for sentence in inner)
            goes_on = text[line.end - 1].isalnum() or text[line.end - 1] == ","
            yield (
                last,
                _SENTENCE_COST - 4 if line is lines[-1] else _SENTENCE_COST - 2 * (not goes_on),
            )


def _filled(ruler: Ruler, span: Span) -> Iterator[Span]:
    """The span in pieces as full as whole words allow; a word is cut only if it can't fit."""
    text = ruler.layout.document.text
    start = span.start
    while start < span.end:
        end = _furthest_end(ruler, start, span.end)
        if end < span.end and (words := _LAST_SPACE.match(text, start, end + 1)):
            end = words.end() - 1
        elif end < span.end:
            end = _whole_letters(text, start, end)
        # A tokenizer may count more for less text.
        while end > start and not ruler.fits(*trim(text, start, end)):
            end -= 1
        if end == start:
            raise InputError(
                f"{ruler.layout.document.id}: the cap is too small for even one character "
                f"({text[start]!r}); raise it"
            )
        yield trim(text, start, end)
        start = end
        while start < span.end and text[start].isspace():
            start += 1


def _whole_letters(text: str, start: int, end: int) -> int:
    """The end, moved back if it would part a letter from its marks, or an emoji in two."""
    *_, last = _GRAPHEME.finditer(text, start, end + 1)
    return end if last.start() == start else last.start()


def _furthest_end(ruler: Ruler, start: int, limit: int) -> int:
    """Reach out by doubling, so that no more text is measured than about fits."""
    reach = _FIRST_REACH
    while ruler.fits(start, end := min(start + reach, limit)):
        if end == limit:
            return end
        reach *= 2
    return start + bisect_left(
        range(start + 1, end), True, key=lambda at: not ruler.fits(start, at)
    )


def _packed(ruler: Ruler, atoms: Sequence[Atom], min_chars: int) -> list[Span]:
    """Join atoms into spans that fit, at the lowest total cost of the cuts."""
    text = ruler.layout.document.text
    leans = leans_back([text[atom.start : atom.end] for atom in atoms], ruler.layout.language)
    best, next_cut = [0.0] * (len(atoms) + 1), [0] * len(atoms)
    reach = len(atoms)
    for first in reversed(range(len(atoms))):
        start = atoms[first].start
        while reach > first + 1 and not ruler.fits(start, atoms[reach - 1].end):
            reach -= 1
        room = max(atoms[reach - 1].end - start, ruler.sizes.max_chars or 0)
        cost, next_cut[first] = min(
            (best[last] + _size_cost(atoms[last - 1].end - start, room, min_chars), last)
            for last in range(max(first + 1, reach - _MOST_CHOICES), reach + 1)
        )
        best[first] = cost + atoms[first].cost + _ANAPHORA_COST * bool(leans[first])
    cuts = [0]
    while cuts[-1] < len(atoms):
        cuts.append(next_cut[cuts[-1]])
    return [span for a, b in pairwise(cuts) for span in _verified(ruler, atoms[a:b])]


def _size_cost(size: int, room: int, min_chars: int) -> float:
    return _IMBALANCE_COST * (size / room) ** 2 + _TOO_SHORT_COST * (size < min_chars)


def _verified(ruler: Ruler, atoms: Sequence[Atom]) -> list[Span]:
    """Packing takes it that less text never counts more. Where that fails, halve."""
    if len(atoms) == 1 or ruler.fits(atoms[0].start, atoms[-1].end):
        return [Span(atoms[0].start, atoms[-1].end)]
    half = len(atoms) // 2
    return _verified(ruler, atoms[:half]) + _verified(ruler, atoms[half:])
