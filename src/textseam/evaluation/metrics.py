"""How far two segmentations of one document differ.

Boundaries are rising indices from 1 to `units - 1`: each is the first unit of a later segment.
"""

from bisect import bisect_left
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

Boundaries = Sequence[int]
Floats = NDArray[np.float64]


def default_window(units: int, gold: Boundaries) -> int:
    """Half the mean gold segment, with halves rounded to even, and at least 2."""
    return max(2, round(units / (len(gold) + 1) / 2))


def window_errors(
    units: int, gold: Boundaries, found: Boundaries, window: int
) -> tuple[float, float]:
    """Pk and WindowDiff. A document that holds no window has no errors."""
    if units <= window:
        return 0.0, 0.0
    in_gold, in_found = (_window_counts(units, cuts, window) for cuts in (gold, found))
    return float(np.mean((in_gold > 0) != (in_found > 0))), float(np.mean(in_gold != in_found))


def _window_counts(units: int, boundaries: Boundaries, window: int) -> NDArray[np.intp]:
    """The number of boundaries between each unit and the one `window` later."""
    segment_of_unit = np.searchsorted(boundaries, np.arange(units), side="right")
    return segment_of_unit[window:] - segment_of_unit[:-window]


def pair_agreement(units: int, gold: Boundaries, found: Boundaries, weights: Floats) -> float:
    """Beeferman's P_D. `weights[d]` is the weight of a pair of units that are d apart."""
    either = sorted({*gold, *found})
    in_gold, in_found, in_both = (_pairs_within(units, cuts) for cuts in (gold, found, either))
    total = weights @ _pairs_within(units, ())
    return float(1 - weights @ (in_gold + in_found - 2 * in_both) / total) if total else 1.0


def _pairs_within(units: int, boundaries: Boundaries) -> NDArray[np.intp]:
    """For each distance, the number of pairs of units that far apart in one segment."""
    with_length = np.bincount(np.diff([0, *boundaries, units]), minlength=units + 1)[1:]
    # A segment of length n holds n - d such pairs, which is a sum of sums from the top.
    return with_length[::-1].cumsum().cumsum()[::-1]


def matches(gold: Boundaries, found: Boundaries, tolerance: int) -> int:
    """The most one-to-one pairs of boundaries that lie within `tolerance` of each other."""
    paired = candidate = 0
    for boundary in gold:
        candidate = bisect_left(found, boundary - tolerance, candidate)
        if candidate < len(found) and found[candidate] <= boundary + tolerance:
            paired += 1
            candidate += 1
    return paired


def segment_matches(units: int, gold: Boundaries, found: Boundaries) -> int:
    """The number of segments whose ends are both right, with no cut between."""
    in_gold, in_found = (set(zip([0, *c], [*c, units], strict=True)) for c in (gold, found))
    return len(in_gold & in_found)


def similarity_parts(gold: Boundaries, found: Boundaries) -> tuple[float, int]:
    """Numerator and denominator of Fournier's boundary similarity: a miss by one earns half."""
    exact = {*gold} & {*found}
    near = matches(sorted({*gold} - exact), sorted({*found} - exact), tolerance=1)
    return len(exact) + near / 2, len(gold) + len(found) - len(exact) - near


def cut_distance(units: int, gold: Boundaries, found: Boundaries) -> float:
    """Deepak's Diff, for any number of cuts: the mean distance to the other side's nearest."""
    gold, found = gold or [units], found or [units]
    return fmean([*(_nearest(b, found) for b in gold), *(_nearest(b, gold) for b in found)])


def _nearest(boundary: int, others: Boundaries) -> int:
    after = bisect_left(others, boundary)
    return min(abs(boundary - other) for other in others[max(after - 1, 0) : after + 1])
