"""Affinity Propagation for Segmentation (Kazantseva and Szpakowicz 2011)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, offsets_of, owners_of, ranges
from textseam._core.checks import check_number, check_whole
from textseam._core.errors import InputError
from textseam.segmenting.aps_search import best_cuts, cuts_between, find_centres, to_centre_before
from textseam.segmenting.method import Curve, Segmentation, Units
from textseam.text.terms import TermSequences

MAX_UNITS = 10_000
MAX_SIMILARITIES = 5_000_000

_SEGMENTS_PER_WINDOW = 3  # the paper's rule: a window of three times the mean segment
_ROWS_AT_ONCE = 256
_MEASURE = "how like each unit is to the centre of the segment that runs up to it"


@dataclass(frozen=True, kw_only=True)
class APS:
    """Gives each unit to a segment's centre, so that their summed similarity is high.

    A centre adds `preference` to that sum, so a lower one gives fewer segments.
    """

    preference: float = -8.0
    damping: float = 0.9
    window_units: int = 200
    smoothing_units: int = 2
    smoothing_decay: float = 0.5
    idf_chunks: int | None = None
    max_iterations: int = 1000
    stable_iterations: int = 50

    def __post_init__(self) -> None:
        check_number("preference", self.preference, -1e6, 1e6)
        check_number("damping", self.damping, 0.5, 1)
        check_whole("window_units", self.window_units, 2)
        check_whole("smoothing_units", self.smoothing_units, 0, 100)
        check_number("smoothing_decay", self.smoothing_decay, 0, 1000)
        if self.idf_chunks is not None:
            check_whole("idf_chunks", self.idf_chunks, 1)
        check_whole("max_iterations", self.max_iterations, 1)
        check_whole("stable_iterations", self.stable_iterations, 1)

    def segment(self, units: Units, count: int | None = None) -> Segmentation:
        if len(units) == 1:
            return Segmentation.from_cuts([], 1, np.zeros(0))
        reach = self._reach(len(units), count)
        band = cosine_band(self._vectors(units.terms), reach)
        band[:, reach] = self.preference
        if count is None:
            centres = find_centres(band, self.damping, self.max_iterations, self.stable_iterations)
            cuts = cuts_between(band, centres)
        else:
            cuts = best_cuts(band, count)
        curve = Curve(_MEASURE, to_centre_before(band, cuts))
        return Segmentation.from_cuts(cuts, len(units), band[:-1, reach + 1].copy(), curve=curve)

    def _reach(self, size: int, count: int | None) -> int:
        """How far a unit may lie from its centre."""
        window = max(self.window_units, _SEGMENTS_PER_WINDOW * size // count if count else 0)
        reach = min(window // 2, size - 1)
        if size > MAX_UNITS or size * (2 * reach + 1) > MAX_SIMILARITIES:
            raise InputError(
                f"method 'aps' takes at most {MAX_UNITS:,} units and {MAX_SIMILARITIES:,} "
                f"similarities, and this document has {size:,} units in a window of "
                f"{2 * reach:,}: use 'auto' or 'texttiling'"
            )
        return reach

    def _vectors(self, terms: TermSequences) -> sparse.csr_array:
        """Per unit: its tf-idf weights, plus the fading weights of its neighbours."""
        size, place = len(terms), np.arange(len(terms))
        weights = _idf(terms, min(self.idf_chunks or size, size))[terms.ids]
        own = sparse.csr_array(
            (weights, terms.ids, terms.offsets), shape=(size, len(terms.vocabulary))
        )
        first = np.maximum(place - self.smoothing_units, 0)
        lengths = np.minimum(place + self.smoothing_units + 1, size) - first
        neighbours = ranges(first, lengths)
        fading = np.exp(-self.smoothing_decay * np.abs(neighbours - np.repeat(place, lengths)))
        return sparse.csr_array((fading, neighbours, offsets_of(lengths)), shape=(size, size)) @ own


def cosine_band(vectors: sparse.csr_array, reach: int) -> Floats:
    """Row i holds the cosines of unit i with units i - reach to i + reach; 0 past the ends."""
    size, width = vectors.shape[0], 2 * reach + 1
    band = np.empty((size, width))
    columns = vectors.T.tocsr()
    for first in range(0, size, _ROWS_AT_ONCE):
        rows = np.arange(first, min(first + _ROWS_AT_ONCE, size))[:, None]
        products = np.zeros((len(rows), size + 2 * reach))
        products[:, reach:-reach] = (vectors[first : first + len(rows)] @ columns).toarray()
        band[rows[:, 0]] = products[rows - first, rows + np.arange(width)]
    lengths = np.ones(size + 2 * reach)
    lengths[reach:-reach] = np.maximum(np.sqrt(band[:, reach]), 1e-12)
    others = lengths[np.arange(size)[:, None] + np.arange(width)]
    return np.asarray(band / (lengths[reach:-reach, None] * others))


def _idf(terms: TermSequences, chunks: int) -> Floats:
    """Per term, with equal chunks of the text as the documents. One chunk weighs all alike."""
    if chunks == 1:
        return np.ones(len(terms.vocabulary))
    chunk_of = owners_of(terms.offsets) * chunks // len(terms)
    pairs = np.unique(terms.ids.astype(np.int64) * chunks + chunk_of)
    return np.log(chunks / np.bincount(pairs // chunks))
