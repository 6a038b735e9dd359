"""From span scores to how likely each segment is, and on to the cuts that risk least.

All tables are span tables (see `bands`).
"""

import numpy as np

from textseam._core.arrays import Floats
from textseam.segmenting.auto import bands

_LEAST_WINDOW = 2  # units
_EXACT_CUT_WORTH = 2.0  # beside a window's worth of units on the right side of a cut
_LEAST_CUT_CHANCE = 0.23


def span_posterior(scores: Floats) -> tuple[Floats, float]:
    """Per span: the chance that it is a segment. And the log total of all segmentations."""
    before, after = _log_totals(scores), _log_totals(bands.mirrored(scores))[::-1]
    log_chances = bands.at_starts(before, scores.shape[1] - 1) + scores + after[:, None]
    return np.exp((log_chances - before[-1]).clip(max=0)), float(before[-1])


def expected_gains(posterior: Floats) -> Floats:
    """Per span: what making it a segment is expected to gain (minimum Bayes risk).

    It gains for each pair of units, half a segment apart, that it rightly keeps together, as in
    Pk; and for opening exactly at a boundary. So where a change of topic is sure but its place is
    not, one cut is made in the middle of the doubt.
    """
    size, width = posterior.shape[0] - 1, posterior.shape[1] - 1
    opens = np.append(1, posterior[1:].sum(axis=1))
    window = max(_LEAST_WINDOW, round(size / posterior.sum() / 2))
    gains = bands.at_starts(_EXACT_CUT_WORTH * (opens - _LEAST_CUT_CHANCE), width).copy()
    if window < width:
        worth = (2 * _together(posterior, window) - 1) / window
        gains[window:, window:] += bands.span_sums(worth, width - window)
    return gains


def _together(posterior: Floats, window: int) -> Floats:
    """Per unit that has one `window` units later: the chance that the two share a segment."""
    opened = bands.mirrored(posterior)[::-1, window + 1 :].sum(axis=1)
    closed = posterior[:, window + 1 :].sum(axis=1)
    return np.asarray(np.cumsum(opened[:-window] - closed[window:])[:-1])


def _log_totals(scores: Floats) -> Floats:
    """Per end: over all segmentations up to there."""
    size, width = scores.shape[0] - 1, scores.shape[1] - 1
    totals = np.zeros(size + 1)
    for end in range(1, size + 1):
        longest = min(end, width)
        totals[end] = np.logaddexp.reduce(totals[end - longest : end] + scores[end, longest:0:-1])
    return totals
