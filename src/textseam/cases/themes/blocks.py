"""Divide points into blocks of near ones, each small enough to compare all its pairs."""

from collections.abc import Iterator

import numpy as np

from textseam._core.arrays import Ints
from textseam.cases.themes.points import Points, members_of

LARGEST_BLOCK = 2000
_BRANCHES = 8
_ITERATIONS = 3


def blocks_of(points: Points, rng: np.random.Generator) -> Iterator[Ints]:
    """The leaves of a tree of k-means. Each call draws other borders."""
    pending: list[Ints] = [np.arange(len(points))]
    while pending:
        rows = pending.pop()
        if len(rows) <= LARGEST_BLOCK:
            yield rows
            continue
        count = min(_BRANCHES, 1 + len(rows) // LARGEST_BLOCK)
        branches = members_of(_k_means(points.take(rows), count, rng))
        if max(map(len, branches)) > len(rows) - LARGEST_BLOCK // _BRANCHES:  # nothing parts them
            branches = np.array_split(np.concatenate(branches), 2)
        pending += [rows[branch] for branch in branches]


def _k_means(points: Points, count: int, rng: np.random.Generator) -> Ints:
    labels: Ints = rng.integers(count, size=len(points))
    for _ in range(_ITERATIONS):
        centres = points.means(labels, np.ones(len(points))).normalized()
        labels = points.similarities(centres).argmax(axis=1)
    return labels
