"""TextTiling by block comparison (Hearst 1997, section 5)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, Ints, offsets_of, ranges
from textseam._core.checks import check_number, check_odd, check_whole
from textseam._core.errors import InputError
from textseam.segmenting.curves import moving_average, moving_median, nearest
from textseam.segmenting.method import Curve, Segmentation, Units
from textseam.text.terms import Analyzer, TermSequences, content_mask

_DECIMALS = 10  # rounding errors must not dig valleys in a flat curve
_GAPS_AT_ONCE = 4096  # bounds the memory that blocks take
_MEASURE = "the depth of each valley in the similarity of neighbouring blocks of words"


@dataclass(frozen=True, kw_only=True)
class TextTiling:
    """Cuts in the deepest valleys of the similarity between adjacent blocks of words.

    The defaults are Hearst's: w = 20, k = 10, n = 1, s = 2 and the conservative cut-off.
    """

    pseudo_sentence_words: int = 20
    block_pseudo_sentences: int = 10
    smoothing_rounds: int = 1
    smoothing_width: int = 2
    median_width: int = 1
    cutoff_deviations: float = 0.5
    min_pseudo_sentences: int = 3

    def __post_init__(self) -> None:
        check_whole("pseudo_sentence_words", self.pseudo_sentence_words, 1, 10_000)
        check_whole("block_pseudo_sentences", self.block_pseudo_sentences, 1, 1000)
        check_whole("smoothing_rounds", self.smoothing_rounds, 0, 1000)
        check_whole("smoothing_width", self.smoothing_width, 0, 1000)
        if self.smoothing_width % 2:
            raise InputError(f"smoothing_width must be even, not {self.smoothing_width}")
        check_odd("median_width", self.median_width, 1, 99)
        check_number("cutoff_deviations", self.cutoff_deviations)
        check_whole("min_pseudo_sentences", self.min_pseudo_sentences, 0, 10_000)

    def segment(self, units: Units, count: int | None = None) -> Segmentation:
        words = Analyzer(units.language).sequences(units.texts)
        similarity = self._similarity(words, units.language)
        gaps = np.arange(1, len(similarity) + 1) * self.pseudo_sentence_words  # in words
        depths, valleys = depth_scores(similarity), valleys_of(similarity)
        breaks = _allowed_cuts(units, count)
        places = words.offsets[breaks]
        deepest = np.zeros(len(units))  # per break: of the valley that it took, or the nearest
        if len(breaks):
            np.maximum.at(deepest, breaks[nearest(places, gaps[valleys])], depths[valleys])
        cutoff = self._cutoff(depths[valleys])
        if count is None:
            valleys = valleys[depths[valleys] >= cutoff]

        free = _FreeBreaks(places, self.min_pseudo_sentences * self.pseudo_sentence_words)
        valleys = valleys[_deepest_first(depths[valleys])]
        snapped = dict(islice(free.snap(gaps[valleys]), count and count - 1))
        deepest[breaks[list(snapped)]] = depths[valleys[list(snapped.values())]]
        curve = Curve(_MEASURE, -deepest[1:], None if count else -max(cutoff, 0))
        chosen: Iterable[int] = snapped
        if count is not None:
            others = free.fill(_deepest_first(np.interp(places, gaps, depths)))
            chosen = islice(chain(chosen, others), count - 1)
        cohesion = np.interp(words.offsets[1:-1], gaps, similarity)
        cuts = [breaks[index] for index in chosen]
        return Segmentation.from_cuts(cuts, len(units), cohesion, curve=curve)

    def _similarity(self, words: TermSequences, language: str) -> Floats:
        """Per gap between pseudo-sentences: the smoothed cosine. There is at least one gap."""
        # Stop words take up room in a pseudo-sentence, but are not compared.
        kept = np.flatnonzero(content_mask(words.vocabulary, language)[words.ids])
        rows = max(2, -(-len(words.ids) // self.pseudo_sentence_words))
        entries = np.ones(len(kept)), (kept // self.pseudo_sentence_words, words.ids[kept])
        counts = sparse.csr_array(entries, shape=(rows, len(words.vocabulary)))
        curve = block_similarity(counts, self.block_pseudo_sentences)
        for _ in range(self.smoothing_rounds):
            curve = moving_average(curve, np.ones(self.smoothing_width + 1))
        return moving_median(curve, self.median_width).round(_DECIMALS)

    def _cutoff(self, depths: Floats) -> float:
        cutoff = depths.mean() - self.cutoff_deviations * depths.std() if len(depths) else 0
        return float(cutoff - 10.0**-_DECIMALS)


def block_similarity(counts: sparse.csr_array, size: int) -> Floats:
    """Per gap between rows: the cosine between the sums of `size` rows before it and after it."""
    rows = counts.shape[0]
    cosines = []
    for first in range(1, rows, _GAPS_AT_ONCE):
        gaps = np.arange(first, min(first + _GAPS_AT_ONCE, rows))
        before = _sum_rows(counts, np.maximum(gaps - size, 0), gaps)
        after = _sum_rows(counts, gaps, np.minimum(gaps + size, rows))
        lengths = np.sqrt(before.power(2).sum(axis=1) * after.power(2).sum(axis=1))
        cosines.append((before * after).sum(axis=1) / np.maximum(lengths, 1))
    return np.concatenate(cosines)


def depth_scores(similarity: Floats) -> Floats:
    """Per gap: the climb to the peak on its left plus the climb to the peak on its right."""
    return _climb_left(similarity) + _climb_left(similarity[::-1])[::-1]


def valleys_of(similarity: Floats) -> Ints:
    """The gaps with a climb on both sides; of a flat valley floor, only the middle one."""
    is_floor = (_climb_left(similarity) > 0) & (_climb_left(similarity[::-1])[::-1] > 0)
    edges = np.flatnonzero(np.diff(is_floor, prepend=False, append=False))
    return (edges[::2] + edges[1::2] - 1) // 2


def _climb_left(values: Floats) -> Floats:
    is_peak = np.diff(values, prepend=-np.inf) > 0
    peaks = np.maximum.accumulate(np.where(is_peak, np.arange(len(values)), 0))
    return np.asarray(values[peaks] - values)


def _sum_rows(counts: sparse.csr_array, starts: Ints, ends: Ints) -> sparse.csr_array:
    rows = ranges(starts, ends - starts)
    entries = np.ones(len(rows)), rows, offsets_of(ends - starts)
    return sparse.csr_array(entries, shape=(len(starts), counts.shape[0])) @ counts


def _deepest_first(depths: Floats) -> Ints:
    return np.argsort(-depths, kind="stable")


def _allowed_cuts(units: Units, count: int | None) -> Ints:
    """The paragraph breaks; or every gap between units, if those are too few."""
    breaks = np.flatnonzero(units.opens_paragraph[1:]) + 1
    return breaks if len(breaks) >= (count or 2) - 1 else np.arange(1, len(units))


class _FreeBreaks:
    """Hands out the indices of breaks, each once, and keeps them `spacing` words apart."""

    def __init__(self, places: Ints, spacing: int) -> None:
        self._places = places
        self._first_near = np.searchsorted(places, places - spacing, side="right")
        self._first_far = np.searchsorted(places, places + spacing)
        self._is_taken = np.zeros(len(places), dtype=bool)
        self._is_free = np.ones(len(places), dtype=bool)

    def snap(self, positions: Ints) -> Iterator[tuple[int, int]]:
        """A break and its position's number: the nearest, or a neighbour (Hearst's note 12)."""
        if not len(self._places):
            return
        for number, index in enumerate(nearest(self._places, positions).tolist()):
            choices = (index - 1, index + 1) if self._is_taken[index] else (index,)
            free = [i for i in choices if 0 <= i < len(self._places) and self._is_free[i]]
            if free:
                yield self._take(free[0]), number

    def fill(self, order: Ints) -> Iterator[int]:
        """All the rest in this order, except that those which crowd another come last."""
        yield from (self._take(index) for index in order.tolist() if self._is_free[index])
        yield from order[~self._is_taken[order]].tolist()

    def _take(self, index: int) -> int:
        self._is_free[self._first_near[index] : self._first_far[index]] = False
        self._is_free[index], self._is_taken[index] = False, True
        return index
