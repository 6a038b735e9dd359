"""What a segment is worth, and what a cut costs."""

from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, Ints, offsets_of, owners_of
from textseam._core.errors import InputError
from textseam.segmenting.auto import bands
from textseam.segmenting.auto.search import best_cuts, best_cuts_for_count
from textseam.segmenting.method import Segmentation, Units
from textseam.segmenting.openings import leans_back


class Trust(NamedTuple):
    """How much one kind of evidence counts."""

    within: float  # for a segment whose units point the same way
    across: float  # against a cut whose two sides are alike


_EMBEDDINGS, _WORDS, _WORDS_ALONE = Trust(1.6, 4.5), Trust(1.0, 5.0), Trust(3.4, 17.0)
_CUT_CREDIT, _CUT_CREDIT_FOR_WORDS_ALONE = 1.75, 0.75  # offsets the usual likeness across a seam
_LEANING_COST = 1.5
_SENTENCE_COST = 1.0  # of a cut inside a paragraph, where the document has paragraphs
_LENGTH_DECAY, _SHORTNESS_COST = 2.0, 5.0  # an inverse gamma prior on a segment's units
_USUAL_SECTION, _SECTION_RANGE = 100, (5, 600)  # units
_LONG_UNIT, _LONG_UNIT_CREDIT = 300, 2.0  # characters; a few long paragraphs make a topic
_FRAGMENT = 120  # characters; much less than this is no passage
_GAP_WINDOW = 4  # units on each side of a cut
_MOST_WORDS = 60
_DIAL_RANGE = 2.5

LONGEST_SEGMENT = 200  # units, unless a given count needs more
_MOST_SPANS, _MOST_STEPS = 2e7, 2e9  # for an exact search with a given count
# Far above any evidence, and ordered as the rules are where they collide.
_TOO_SHORT, _ACROSS_SECTIONS, _DIAL_END = 1e6, 1e12, 1e5


@dataclass(frozen=True)
class Auto:
    """Finds the segments that maximise cohesion within, less a price for each cut.

    `granularity` runs from 0, which cuts only at sections, to 1, which cuts wherever it may.
    """

    granularity: float = 0.5
    min_chars: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.granularity <= 1:
            raise InputError(f"granularity must be from 0 to 1, not {self.granularity}")

    def segment(self, units: Units, count: int | None = None) -> Segmentation:
        sections = _section_offsets(units)
        if count and count < len(sections):
            return Segmentation.from_cuts(sections[1:-1].tolist(), len(units))
        width = _width_for(sections, count)
        is_exact = count and len(units) * width <= min(_MOST_SPANS, _MOST_STEPS / count)
        width = width if is_exact else _width_for(sections, None)
        scores, cohesion = self._scores(units, sections, width)
        if not count:
            cuts = best_cuts(scores)
        elif is_exact:
            cuts = best_cuts_for_count(scores, count)
        else:
            cuts = _thinned_cuts(scores, cohesion, sections, count)
        return Segmentation.from_cuts(cuts, len(units), cohesion[1:])

    def _scores(self, units: Units, sections: Ints, width: int) -> tuple[Floats, Floats]:
        """The span table of scores, each with its opening cut; and the likeness across each gap."""
        section = owners_of(sections)
        before, after = np.arange(len(units)) - sections[section], sections[section + 1]
        after = after - np.arange(len(units))
        scores, likeness, cohesion = _evidence(units, width, before, after)
        # A longer section offers more chances of a cut that only looks good.
        chances = np.log(np.clip(before + after, *_SECTION_RANGE) / _USUAL_SECTION)
        prices = likeness + chances + _form_costs(units) - self._credit(units)
        characters = offsets_of([len(text) + 1 for text in units.texts])
        for length in range(1, width + 1):
            starts = slice(len(units) - length + 1)
            column = scores[length:, length]
            column -= prices[starts] + _LENGTH_DECAY * np.log(length) + _SHORTNESS_COST / length
            column -= _ACROSS_SECTIONS * (after[starts] < length)
            sizes = characters[length:] - characters[starts] - 1
            column -= (_FRAGMENT / sizes) ** 2 + _TOO_SHORT * (sizes < self.min_chars)
        return scores, cohesion

    def _credit(self, units: Units) -> float:
        with np.errstate(divide="ignore"):
            dial = _DIAL_RANGE * (np.log(self.granularity) - np.log1p(-self.granularity))
        credit = _CUT_CREDIT_FOR_WORDS_ALONE if units.vectors is None else _CUT_CREDIT
        mean_length = sum(map(len, units.texts)) / len(units)
        credit += _LONG_UNIT_CREDIT * log(max(mean_length / _LONG_UNIT, 1))
        return credit + float(np.clip(dial, -_DIAL_END, _DIAL_END))


def _evidence(units: Units, width: int, before: Ints, after: Ints) -> tuple[Floats, Floats, Floats]:
    """The span table of cohesion; and per unit, the cost of cutting before it and its cosine."""
    views = [(_word_vectors(units), _WORDS_ALONE if units.vectors is None else _WORDS)]
    if units.vectors is not None:
        views.append((units.vectors, _EMBEDDINGS))
    weights = _unit_weights(units)
    within, across = np.zeros((width, len(units))), np.zeros(len(units))
    for vectors, trust in views:
        band = bands.similarity_band(vectors, max(width, 2 * _GAP_WINDOW))
        within += trust.within * bands.centred_band(band[:width], vectors, weights)
        windows = before.clip(max=_GAP_WINDOW), after.clip(max=_GAP_WINDOW)
        across += trust.across * bands.gap_cosines(band, *windows)
    # The 1 shrinks a segment's mean to the document's, so that a lone unit explains little.
    table = bands.pair_sums(within) / (bands.span_sums(weights, width) + 1)
    return table, across, across / sum(trust.across for _, trust in views)


def _word_vectors(units: Units) -> sparse.csr_array:
    """tf-idf rows of length 1, with the document's own units as the collection."""
    vectors = units.terms.counts()
    spread = np.bincount(vectors.indices, minlength=vectors.shape[1])
    vectors.data = (
        np.log1p(vectors.data) * np.log((len(units) + 1) / (spread + 0.5))[vectors.indices]
    )
    rows = owners_of(vectors.indptr)
    vectors.data /= np.sqrt(np.bincount(rows, vectors.data**2))[rows]
    return vectors


def _unit_weights(units: Units) -> Floats:
    """A short unit says less about its topic."""
    words = [len(text.split(maxsplit=_MOST_WORDS)) for text in units.texts]
    weights = np.sqrt(np.clip(words, 1, _MOST_WORDS))
    return np.asarray(weights / weights.mean())


def _form_costs(units: Units) -> Floats:
    """Per unit: what a cut before it costs a reader, whatever the topics are."""
    costs = _LEANING_COST * leans_back(units.texts, units.language)
    if units.opens_paragraph[1:].any():
        costs += _SENTENCE_COST * (units.opens_paragraph.mean() - units.opens_paragraph)
    return costs


def _section_offsets(units: Units) -> Ints:
    return np.unique([0, *np.flatnonzero(units.heading_levels), len(units)])


def _width_for(sections: Ints, count: int | None) -> int:
    """The longest segment to consider: with a count, thrice the mean that it leaves."""
    longest_section = int(np.diff(sections).max())
    free_segments = count - (len(sections) - 2) if count else None
    wanted = 3 * int(sections[-1]) // free_segments if free_segments else 0
    return min(longest_section, max(LONGEST_SEGMENT, wanted))


def _thinned_cuts(scores: Floats, cohesion: Floats, sections: Ints, count: int) -> list[int]:
    """For books: make cuts cheaper until there are enough, and keep the sharpest of them."""
    credit = 0.5
    while len(cuts := best_cuts(scores)) < count - 1:
        scores, credit = scores + credit, 2 * credit
    is_section = set(sections.tolist()).__contains__
    return sorted(cuts, key=lambda cut: (not is_section(cut), cohesion[cut]))[: count - 1]
