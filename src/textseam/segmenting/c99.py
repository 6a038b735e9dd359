"""C99: divisive clustering of a matrix of locally ranked similarities (Choi 2000, section 3)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats
from textseam._core.checks import check_number, check_odd
from textseam._core.errors import InputError
from textseam.segmenting.curves import moving_average
from textseam.segmenting.method import Curve, Segmentation, Units
from textseam.text.terms import TermSequences

MAX_UNITS = 5000  # time and memory grow with the square

_MEASURE = "how late each place is cut, as the text is divided again and again"
_GRADIENT_MASK = (1, 2, 4, 8, 4, 2, 1)
_UNINFORMATIVE = re.compile(r"\d+|[a-z]")


@dataclass(frozen=True, kw_only=True)
class C99:
    """Splits where the density of ranks inside segments gains most, until the gains level off."""

    rank_mask: int = 11
    cutoff_deviations: float = 1.2

    def __post_init__(self) -> None:
        check_odd("rank_mask", self.rank_mask, 1, 999)
        check_number("cutoff_deviations", self.cutoff_deviations)

    def segment(self, units: Units, count: int | None = None) -> Segmentation:
        if len(units) > MAX_UNITS:
            raise InputError(
                f"method 'c99' takes at most {MAX_UNITS:,} units, and this document has "
                f"{len(units):,}: use 'auto' or 'texttiling'"
            )
        ranks = local_ranks(_cosines(_informative_counts(units.terms)), self.rank_mask)
        steps = list(divide(ranks))
        kept = count - 1 if count else self._cuts_to_keep(np.array([gain for _, gain in steps]))
        cuts = [cut for cut, _ in steps]
        curve = Curve(_MEASURE, np.log(np.argsort(cuts) + 1), np.log(kept + 0.5))
        cohesion = ranks.diagonal(1).copy()
        return Segmentation.from_cuts(cuts[:kept], len(units), cohesion, curve=curve)

    def _cuts_to_keep(self, gains: Floats) -> int:
        if not len(gains):
            return 0
        gains = moving_average(gains, _GRADIENT_MASK)
        is_large = gains > gains.mean() + self.cutoff_deviations * gains.std()
        return int(np.flatnonzero(is_large).max(initial=-1)) + 1


def local_ranks(similarity: Floats, mask: int) -> Floats:
    """Per cell: the share of its neighbours, in a square of side `mask`, that are lower."""
    size = len(similarity)
    reach = min(mask // 2, size - 1)
    padded = np.pad(similarity, reach, constant_values=np.inf)
    lower = np.zeros(similarity.shape, dtype=np.min_scalar_type(mask * mask))
    for row, column in product(range(2 * reach + 1), repeat=2):
        lower += padded[row : row + size, column : column + size] < similarity
    place = np.arange(size)
    side = np.minimum(place, reach) + 1 + np.minimum(place[::-1], reach)
    return np.asarray(lower / np.maximum(np.outer(side, side) - 1, 1))


def divide(ranks: Floats) -> Iterator[tuple[int, float]]:
    """Every cut, each the best after those before it, with what it adds to the inside density."""
    size = len(ranks)
    sums = np.zeros((size + 1, size + 1))
    np.cumsum(ranks.cumsum(axis=0), axis=1, out=sums[1:, 1:])
    inside, area = sums[-1, -1], size * size
    cuts = np.arange(1, size)
    starts, ends = np.zeros_like(cuts), np.full_like(cuts, size)  # of the segment that each splits
    while len(cuts):
        # A cut takes two mirrored rectangles out of its segment's square.
        across = sums[cuts, ends] - sums[starts, ends] - sums[cuts, cuts] + sums[starts, cuts]
        insides, areas = inside - 2 * across, area - 2 * (cuts - starts) * (ends - cuts)
        best = np.argmax(insides / areas)
        cut = int(cuts[best])
        yield cut, float(insides[best] / areas[best] - inside / area)
        inside, area = insides[best], areas[best]
        ends[:best], starts[best:] = np.minimum(ends[:best], cut), np.maximum(starts[best:], cut)
        cuts, starts, ends = (np.delete(values, best) for values in (cuts, starts, ends))


def _informative_counts(terms: TermSequences) -> sparse.csr_array:
    """Choi removes uninformative words by a pattern as well as by a stop list."""
    return terms.counts()[
        :, np.flatnonzero([not _UNINFORMATIVE.fullmatch(term) for term in terms.vocabulary])
    ]


def _cosines(counts: sparse.csr_array) -> Floats:
    """Squared, which keeps their order. As ratios of whole numbers, equal ones then tie exactly."""
    products = (counts @ counts.T).toarray()
    squares = np.maximum(products.diagonal(), 1)
    return np.asarray(products**2 / np.outer(squares, squares), dtype=np.float32)
