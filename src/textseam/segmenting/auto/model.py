"""`auto`: score every possible segment, and make the cuts that risk least."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources

import numpy as np
from scipy.special import logit

from textseam._core.arrays import Floats
from textseam._core.checks import check_number
from textseam._core.errors import InputError
from textseam.segmenting.auto import bands
from textseam.segmenting.auto.evidence import Evidence, Weights
from textseam.segmenting.auto.features import Sections
from textseam.segmenting.auto.posterior import expected_gains, span_posterior
from textseam.segmenting.auto.reading import reading_costs
from textseam.segmenting.auto.search import best_cuts, best_cuts_for_count, cut_margins
from textseam.segmenting.method import Curve, Segmentation, Units

_FRAGMENT_SHARE = 0.1  # of its cost in the scores, that counts against the gains
_GRANULARITY_SCALE = 2.0  # of its log-odds
_LABEL_PRIOR_PRECISION = 1.0  # keeps a few marked cuts from moving those log-odds far
_GRANULARITIES = [step / 100 for step in range(1, 100)]  # that labels choose from
_BIASES = np.sinh(np.linspace(-4, 8, 64)).tolist()  # that a count chooses from; closest near 0
LONGEST_SEGMENT = 200  # units, unless a given count needs more
_MEASURE = "how much more a cut there is expected to lose than to gain"
_CURVE_SCALE = 2.0  # margins far beyond this, as at a heading, are drawn alike

# An exact search for a given count is made within these limits.
_MOST_SPANS = 2e7
_MOST_STEPS = 2e9

# Far above any evidence, and ordered as the rules are where they collide.
_LARGEST_GRANULARITY_BIAS = 1e5
_TOO_SHORT_COST = 1e6
_IMPOSSIBLE_COST = 1e12


@cache
def shipped_weights() -> Weights:
    """`training/train_segmenter.py` fits them."""
    return dict(json.loads(resources.files(__package__).joinpath("weights.json").read_bytes()))


@dataclass(frozen=True)
class Auto:
    """`granularity` runs from 0, which cuts only at sections, to 1, which cuts wherever it may."""

    granularity: float = 0.5
    min_chars: int = 0

    def __post_init__(self) -> None:
        check_number("granularity", self.granularity)
        if not 0 <= self.granularity <= 1:
            raise InputError(f"granularity must be from 0 to 1, not {self.granularity}")

    def segment(self, units: Units, count: int | None = None) -> Segmentation:
        sections = Sections.of(units)
        headings = sections.offsets[1:-1].tolist()
        if count and count <= len(headings) + 1:
            return Segmentation.from_cuts(headings, len(units), keeps_sections=True)
        width = width_for(sections, count)
        is_exact = count and len(units) * width <= min(_MOST_SPANS, _MOST_STEPS / count)
        width = width if is_exact else width_for(sections, None)
        evidence = Evidence.of(units, width, len(units) / count if count else None)
        gains, cohesion = self._gains(units, evidence, count), -evidence.odds[:, 0]
        if not count:
            cuts = best_cuts(gains)
        elif is_exact:
            cuts = best_cuts_for_count(gains, count)
        else:
            cuts = _thinned_cuts(gains, cohesion, headings, count)
        # A given count shifts every cut's cost, so then no fixed level decides.
        curve = Curve(_MEASURE, -np.tanh(cut_margins(gains) / _CURVE_SCALE), None if count else 0)
        return Segmentation.from_cuts(
            cuts, len(units), cohesion[1:], curve=curve, keeps_sections=True
        )

    def _rule_costs(self, units: Units, scores: Floats) -> Floats:
        """A span table. The search needs finite numbers, as a count may force a rule to break."""
        lengths = np.array([len(text) + 1 for text in units.texts], dtype=float)
        is_short = bands.span_sums(lengths, scores.shape[1] - 1) - 1 < self.min_chars
        return np.asarray(_TOO_SHORT_COST * is_short + _IMPOSSIBLE_COST * np.isinf(scores))

    def _gains(self, units: Units, evidence: Evidence, count: int | None) -> Floats:
        """The span table that the search adds up."""
        scores = _scores(units, evidence)
        costs = self._rule_costs(units, scores)
        scores -= costs
        scores += _bias_for(scores, count) if count else _bias_at(self.granularity)
        posterior, _ = span_posterior(scores)
        # Two likely cuts that exclude each other must not both be made.
        costs += _FRAGMENT_SHARE * evidence.fragment_costs() * (1 - posterior)
        return expected_gains(posterior) - costs


def granularity_for(marked: Sequence[tuple[Units, int]]) -> float:
    """The likeliest for these documents to have so many segments each, unless it makes more."""
    tables = [
        _scores(units, Evidence.of(units, width_for(Sections.of(units), None)))
        for units, _ in marked
    ]
    wanted = sum(count for _, count in marked)

    def is_enough(granularity: float) -> bool:
        bias, expected, made = _bias_at(granularity), 0.0, 0
        for scores in tables:
            posterior, _ = span_posterior(scores + bias)
            gains = expected_gains(posterior) - _IMPOSSIBLE_COST * np.isinf(scores)
            expected, made = expected + posterior.sum(), made + len(best_cuts(gains)) + 1
        return max(expected, made) + _LABEL_PRIOR_PRECISION * bias >= wanted

    return _GRANULARITIES[bisect_left(_GRANULARITIES[:-1], True, key=is_enough)]


def _scores(units: Units, evidence: Evidence) -> Floats:
    costs = bands.at_starts(np.append(reading_costs(units), 0), evidence.width)
    return np.asarray(evidence.scores(shipped_weights()) - costs)


def _bias_for(scores: Floats, count: int) -> float:
    """What to add to the score of every segment, for about so many to be expected."""

    def is_enough(bias: float) -> bool:
        return bool(span_posterior(scores + bias)[0].sum() >= count)

    return float(_BIASES[bisect_left(_BIASES[:-1], True, key=is_enough)])


def _bias_at(granularity: float) -> float:
    """What it adds to the score of every segment."""
    largest = _LARGEST_GRANULARITY_BIAS
    return float(np.clip(_GRANULARITY_SCALE * logit(granularity), -largest, largest))


def width_for(sections: Sections, count: int | None) -> int:
    """The longest segment to consider: with a count, thrice the mean that it leaves."""
    free_segments = count - (len(sections.offsets) - 2) if count else None
    wanted = 3 * len(sections.before) // free_segments if free_segments else 0
    return min(int(sections.lengths.max()), max(LONGEST_SEGMENT, wanted))


def _thinned_cuts(scores: Floats, cohesion: Floats, headings: list[int], count: int) -> list[int]:
    """For books: make cuts cheaper until there are enough, and keep the sharpest of them."""
    bias = 0.5
    while len(cuts := best_cuts(scores)) < count - 1:
        scores, bias = scores + bias, 2 * bias
    is_section = set(headings).__contains__
    return sorted(cuts, key=lambda cut: (not is_section(cut), cohesion[cut]))[: count - 1]
