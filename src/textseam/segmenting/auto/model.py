"""What a segment is worth, and what a cut costs."""

from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np

from textseam._core.arrays import Floats, Ints, offsets_of, owners_of
from textseam._core.checks import check_number
from textseam._core.errors import InputError
from textseam.segmenting.auto import bands
from textseam.segmenting.auto.search import best_cuts, best_cuts_for_count, cut_margins
from textseam.segmenting.method import Curve, Segmentation, Units
from textseam.segmenting.openings import leans_back
from textseam.text.tfidf import TfIdf


class Weights(NamedTuple):
    """How much one kind of vector counts."""

    within: float  # for a segment whose units point the same way
    across: float  # against a cut whose two sides are alike


_EMBEDDING_WEIGHTS = Weights(within=1.6, across=4.5)
_WORD_WEIGHTS = Weights(within=1.0, across=5.0)
_WORD_WEIGHTS_ALONE = Weights(within=3.4, across=17.0)  # without an encoder
_CUT_BIAS = 1.75  # offsets the usual similarity across a boundary
_CUT_BIAS_FOR_WORDS_ALONE = 0.75
_ANAPHORA_COST = 1.5  # of a cut before "This" or "However"
_SENTENCE_COST = 1.0  # of a cut inside a paragraph, where the document has paragraphs
_LENGTH_PRIOR_SHAPE = 2.0  # of an inverse gamma prior on a segment's units
_LENGTH_PRIOR_SCALE = 5.0
_USUAL_SECTION_UNITS = 100
_SHORTEST_SECTION_UNITS = 5  # beyond these two, a section's length no longer changes a cut's cost
_LONGEST_SECTION_UNITS = 600
_LONG_UNIT_CHARACTERS = 300
_LONG_UNIT_BIAS = 2.0  # a few long paragraphs make a topic
_FRAGMENT_CHARACTERS = 120  # much less than this is no passage
_GAP_WINDOW = 4  # units on each side of a cut
_MOST_WORDS = 60  # that add to a unit's weight
_GRANULARITY_SCALE = 2.5  # of its log-odds
LONGEST_SEGMENT = 200  # units, unless a given count needs more
_MEASURE = "how much better the text scores without a cut than with one"
_CURVE_SCALE = 5.0  # margins far beyond this, as at a heading, are drawn alike

# An exact search for a given count is made within these limits.
_MOST_SPANS = 2e7
_MOST_STEPS = 2e9

# Far above any evidence, and ordered as the rules are where they collide.
_LARGEST_GRANULARITY_BIAS = 1e5
_TOO_SHORT_COST = 1e6
_ACROSS_SECTIONS_COST = 1e12


@dataclass(frozen=True)
class Auto:
    """Finds the segments that maximise cohesion within, less a cost for each cut.

    `granularity` runs from 0, which cuts only at sections, to 1, which cuts wherever it may.
    """

    granularity: float = 0.5
    min_chars: int = 0

    def __post_init__(self) -> None:
        check_number("granularity", self.granularity)
        if not 0 <= self.granularity <= 1:
            raise InputError(f"granularity must be from 0 to 1, not {self.granularity}")

    def segment(self, units: Units, count: int | None = None) -> Segmentation:
        sections = _section_offsets(units)
        if count and count < len(sections):
            return Segmentation.from_cuts(sections[1:-1].tolist(), len(units), keeps_sections=True)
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
        # A given count shifts every cut's cost, so then no fixed level decides.
        curve = Curve(_MEASURE, -np.tanh(cut_margins(scores) / _CURVE_SCALE), None if count else 0)
        return Segmentation.from_cuts(
            cuts, len(units), cohesion[1:], curve=curve, keeps_sections=True
        )

    def _scores(self, units: Units, sections: Ints, width: int) -> tuple[Floats, Floats]:
        """The span table of scores, each with its opening cut; and the cosine across each gap."""
        section = owners_of(sections)
        before, after = np.arange(len(units)) - sections[section], sections[section + 1]
        after = after - np.arange(len(units))
        scores, similarity, cohesion = _evidence(units, width, before, after)
        # A longer section offers more chances of a cut that only looks good.
        chances = np.log(
            np.clip(before + after, _SHORTEST_SECTION_UNITS, _LONGEST_SECTION_UNITS)
            / _USUAL_SECTION_UNITS
        )
        costs = similarity + chances + _form_costs(units) - self._bias(units)
        characters = offsets_of([len(text) + 1 for text in units.texts])
        for length in range(1, width + 1):
            starts = slice(len(units) - length + 1)
            column = scores[length:, length]
            column -= (
                costs[starts] + _LENGTH_PRIOR_SHAPE * np.log(length) + _LENGTH_PRIOR_SCALE / length
            )
            column -= _ACROSS_SECTIONS_COST * (after[starts] < length)
            sizes = characters[length:] - characters[starts] - 1
            column -= (_FRAGMENT_CHARACTERS / sizes) ** 2 + _TOO_SHORT_COST * (
                sizes < self.min_chars
            )
        return scores, cohesion

    def _bias(self, units: Units) -> float:
        with np.errstate(divide="ignore"):
            asked = _GRANULARITY_SCALE * (np.log(self.granularity) - np.log1p(-self.granularity))
        bias = _CUT_BIAS_FOR_WORDS_ALONE if units.vectors is None else _CUT_BIAS
        mean_length = sum(map(len, units.texts)) / len(units)
        bias += _LONG_UNIT_BIAS * log(max(mean_length / _LONG_UNIT_CHARACTERS, 1))
        return bias + float(np.clip(asked, -_LARGEST_GRANULARITY_BIAS, _LARGEST_GRANULARITY_BIAS))


def _evidence(units: Units, width: int, before: Ints, after: Ints) -> tuple[Floats, Floats, Floats]:
    """The span table of cohesion; and per unit, the cost of cutting before it and its cosine."""
    words = TfIdf(units.terms.counts().log1p()).vectors  # its units are the collection
    views: list[tuple[bands.Vectors, Weights]] = [
        (words, _WORD_WEIGHTS_ALONE if units.vectors is None else _WORD_WEIGHTS)
    ]
    if units.vectors is not None:
        views.append((units.vectors, _EMBEDDING_WEIGHTS))
    weights = _unit_weights(units)
    within, across = np.zeros((width, len(units))), np.zeros(len(units))
    for vectors, weight in views:
        band = bands.similarity_band(vectors, max(width, 2 * _GAP_WINDOW))
        within += weight.within * bands.centred_band(band[:width], vectors, weights)
        windows = before.clip(max=_GAP_WINDOW), after.clip(max=_GAP_WINDOW)
        across += weight.across * bands.gap_cosines(band, *windows)
    # The 1 shrinks a segment's mean to the document's, so that a lone unit explains little.
    table = bands.pair_sums(within) / (bands.span_sums(weights, width) + 1)
    return table, across, across / sum(weight.across for _, weight in views)


def _unit_weights(units: Units) -> Floats:
    """A short unit says less about its topic."""
    words = [len(text.split(maxsplit=_MOST_WORDS)) for text in units.texts]
    weights = np.sqrt(np.clip(words, 1, _MOST_WORDS))
    return np.asarray(weights / weights.mean())


def _form_costs(units: Units) -> Floats:
    """Per unit: what a cut before it costs a reader, whatever the topics are."""
    costs = _ANAPHORA_COST * leans_back(units.texts, units.language)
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
    bias = 0.5
    while len(cuts := best_cuts(scores)) < count - 1:
        scores, bias = scores + bias, 2 * bias
    is_section = set(sections.tolist()).__contains__
    return sorted(cuts, key=lambda cut: (not is_section(cut), cohesion[cut]))[: count - 1]
