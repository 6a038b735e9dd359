"""How much of a figure, or of a difference, is owed to the choice of documents."""

from collections.abc import Iterator

import numpy as np

from textseam.evaluation.figures import ratios
from textseam.evaluation.metrics import Floats

_CELLS = 1 << 22  # drawn at a time, which bounds the memory
_ROUNDING = 1e-9


def bootstrap_intervals(tallies: Floats, resamples: int, seed: int) -> Floats:
    """95% percentile intervals: (documents, systems, figures, 2) to (systems, figures, 2)."""
    random, documents = np.random.default_rng(seed), len(tallies)
    figures = []
    for size in _batches(resamples, documents):
        drawn = random.integers(documents, size=(size, documents))
        times_drawn = np.array([np.bincount(row, minlength=documents) for row in drawn], float)
        figures.append(ratios(np.tensordot(times_drawn, tallies, 1)))
    return np.moveaxis(np.percentile(np.concatenate(figures), [2.5, 97.5], axis=0), 0, -1)


def randomization_test(tallies: Floats, resamples: int, seed: int) -> Floats:
    """Two-sided p-values against the first system, of shape (systems, figures).

    If two systems are alike, it makes no difference which of them gave which result for a
    document. So swap results at random, and count the gaps that are as wide as the real one.
    """
    random, documents = np.random.default_rng(seed), len(tallies)
    totals, changes = tallies.sum(axis=0), tallies - tallies[:, :1]
    observed = np.abs(ratios(totals) - ratios(totals[0]))
    as_wide = np.zeros(observed.shape)
    for size in _batches(resamples, documents):
        swapped = random.integers(2, size=(size, documents)).astype(float)
        moved = np.tensordot(swapped, changes, 1)
        gaps = np.abs(ratios(totals - moved) - ratios(totals[0] + moved))
        as_wide += (gaps >= observed - _ROUNDING).sum(axis=0)
    return (as_wide + 1) / (resamples + 1)


def _batches(resamples: int, documents: int) -> Iterator[int]:
    size = max(1, _CELLS // documents)
    return (min(size, resamples - start) for start in range(0, resamples, size))
