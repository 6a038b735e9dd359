"""Meet size caps at the best seams available: paragraph, sentence, word, then character."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from textseam._core.arrays import Floats
from textseam._core.errors import InputError
from textseam.segmenting.layout import PROSE
from textseam.segmenting.openings import leans_back
from textseam.segmenting.sizes import Ruler
from textseam.text.document import Span, trim
from textseam.text.lines import paragraph_lines
from textseam.text.sentences import split_sentences

# What a cut costs at each kind of seam. Cohesion, openings and balance choose among equals.
_PARAGRAPH_COST = 2.0
_SENTENCE_COST = 20.0
_AFTER_HEADING_COST = 100.0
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
    return _packed(ruler, atoms, min_chars)


def _atoms(ruler: Ruler, unit: Atom) -> Iterator[Atom]:
    """The unit whole if it fits; or else its sentences or lines, cut further where they must be."""
    if ruler.fits(unit.start, unit.end):
        yield unit
        return
    cost = unit.cost
    for span, cost_after in _sentences(ruler, Span(unit.start, unit.end)):
        for start, end in _filled(ruler, span):
            yield Atom(start, end, cost)
            cost = _WORD_COST
        cost = cost_after


def _sentences(ruler: Ruler, unit: Span) -> Iterator[tuple[Span, float]]:
    """Headings, sentences of prose and lines of other blocks, each with the cost of a cut after."""
    layout, text = ruler.layout, ruler.layout.document.text
    blocks = [(block.kind, block.start, block.end) for block in layout.blocks_in(unit)]
    for kind, start, end in blocks or [("paragraph", *unit)]:
        span = Span(max(start, unit.start), min(end, unit.end))
        if kind == "heading":
            yield span, _AFTER_HEADING_COST
        elif kind in PROSE or kind == "theorem":
            yield from (
                (piece, _SENTENCE_COST) for piece in split_sentences(text, layout.language, span)
            )
        else:
            yield from _lines(ruler, span)


def _lines(ruler: Ruler, block: Span) -> Iterator[tuple[Span, float]]:
    """A blank line is the best seam in a list or in code, and a line end the next best."""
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
