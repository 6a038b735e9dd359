"""The search for the segments with the highest net similarity, as APS defines it.

A band has a row for each unit i, with its similarities to units i - reach to i + reach. The middle
column holds the preferences. Cells past either end of the document hold 0.
"""

from itertools import pairwise

import numpy as np

from textseam._core.arrays import Floats, Ints

_JITTER = 1e-9  # messages never settle between exactly tied centres


def find_centres(band: Floats, damping: float, max_iterations: int, stable_iterations: int) -> Ints:
    """Pass messages until the centres stay the same (the paper's Algorithm 1)."""
    size, width = band.shape
    reach = width // 2
    others = np.arange(size)[:, None] + np.arange(-reach, reach + 1)
    exists = (others >= 0) & (others < size)
    mirror = others.clip(0, size - 1) * width + np.arange(width)[::-1]  # cell (i, j) to cell (j, i)
    similarity = band + _JITTER * np.random.default_rng(0).random(band.shape)
    barred = np.where(exists, 0, -np.inf)

    responsibility, availability = np.zeros_like(band), np.zeros_like(band)  # a row per centre
    is_centre, stable = np.zeros(size, dtype=bool), 0
    for _ in range(max_iterations):
        update = similarity - _best_rivals(similarity + availability.take(mirror) + barred)
        responsibility += (1 - damping) * (update.take(mirror) * exists - responsibility)
        availability += (1 - damping) * (availabilities(responsibility) - availability)
        was_centre, is_centre = is_centre, responsibility[:, reach] + availability[:, reach] > 0
        stable = stable + 1 if is_centre.any() and (is_centre == was_centre).all() else 0
        if stable == stable_iterations:
            break
    return np.flatnonzero(is_centre)


def availabilities(responsibility: Floats) -> Floats:
    """Per centre and unit: the best total of the other units with it inside, less that without."""
    reach = responsibility.shape[1] // 2
    sides = _outwards(responsibility)
    totals = sides.cumsum(axis=2)
    best_short = np.maximum.accumulate(totals, axis=2)  # of the runs that end here or sooner
    best_long = np.maximum.accumulate(totals[..., ::-1], axis=2)[..., ::-1]  # here or later
    best = best_short[..., -1:]
    rest = responsibility[:, reach, None] + best[::-1]  # the centre and its other side
    inside = rest + best_long[..., 1:] - sides[..., 1:]
    outside = np.maximum(rest + best_short[..., :-1], 0)
    left, right = inside - outside
    return np.concatenate([left[:, ::-1], best.sum(axis=0), right], axis=1)


def cuts_between(band: Floats, centres: Ints) -> list[int]:
    """The best cut between each centre and the next."""
    left, right = _outwards(band).cumsum(axis=2)
    cuts = []
    for centre, following in pairwise(centres.tolist()):
        # Units out of a centre's reach add nothing to it.
        taken = np.minimum(np.arange(following - centre), band.shape[1] // 2)
        cuts.append(
            centre + 1 + int(np.argmax(right[centre, taken] + left[following, taken[::-1]]))
        )
    return cuts


def best_cuts(band: Floats, count: int) -> list[int]:
    """The cuts of the best `count` segments, exactly, by dynamic programming."""
    size, reach = len(band), band.shape[1] // 2
    left, right = _outwards(band).cumsum(axis=2)
    place = np.arange(size)
    behind = place[:, None] - np.arange(reach + 1)
    behind[behind < 0] = size  # the index of a score that is never the best
    right = right[behind % size, np.arange(reach + 1)]  # now a row per last unit

    def extend(scores: Floats, gains: Floats) -> tuple[Floats, Ints]:
        totals = np.append(scores, -np.inf)[behind] + gains
        steps = totals.argmax(axis=1)
        return totals[place, steps], steps.astype(np.min_scalar_type(reach))

    by_start, trail = np.where(place == 0, 0, -np.inf), []
    for _ in range(count):
        by_centre, to_start = extend(by_start, left)
        by_last, to_centre = extend(by_centre + band[:, reach], right)
        by_start = np.append(-np.inf, by_last[:-1])
        trail.append((to_start, to_centre))

    cuts = [size]
    for to_start, to_centre in trail[:0:-1]:
        centre = cuts[-1] - 1 - int(to_centre[cuts[-1] - 1])
        cuts.append(centre - int(to_start[centre]))
    return cuts[:0:-1]


def to_centre_before(band: Floats, cuts: list[int]) -> Floats:
    """Per unit but the first: its similarity to the centre of the unit before it."""
    size, reach = len(band), band.shape[1] // 2
    left, right = _outwards(band).cumsum(axis=2)
    centres = np.zeros(size, dtype=int)
    for start, end in pairwise([0, *cuts, size]):
        own = np.arange(start, end)
        totals = (
            left[own, (own - start).clip(max=reach)] + right[own, (end - 1 - own).clip(max=reach)]
        )
        centres[own] = own[totals.argmax()]
    lags = np.arange(1, size) - centres[:-1]
    similarity = band[centres[:-1], reach + lags.clip(-reach, reach)]
    return np.where(lags == 0, 1, similarity * (np.abs(lags) <= reach))


def _outwards(band: Floats) -> Floats:
    """Each row's halves, read from the middle, which counts 0: shape (2, rows, reach + 1)."""
    reach = band.shape[1] // 2
    sides = np.array([band[:, reach::-1], band[:, reach:]])
    sides[..., 0] = 0
    return sides


def _best_rivals(scores: Floats) -> Floats:
    """Per cell: the highest of the other cells in its row. Overwrites `scores`."""
    best = np.arange(len(scores)), scores.argmax(axis=1)
    highest = scores[best]
    scores[best] = -np.inf
    second = scores.max(axis=1)
    scores[:] = highest[:, None]
    scores[best] = second
    return scores
