"""Average linkage: join the two most similar groups, until no two are similar enough."""

import numpy as np

from textseam._core.arrays import Floats, Ints
from textseam.cases.themes import blocks
from textseam.cases.themes.points import Points

# Multiples of the threshold. Sure joins come first, as a point's best partner may be in another
# block. The last round is repeated for the same reason.
_ROUNDS = 2.5, 2.0, 1.6, 1.3, 1.1, 1.0, 1.0, 1.0


def average_linkage(points: Points, threshold: float) -> Ints:
    """A label for each point, from 0. Exact within one block, and about linear beyond."""
    labels: Ints = np.arange(len(points))
    weights: Floats = np.ones(len(points))
    rng = np.random.default_rng(0)
    for strictness in _ROUNDS:
        if len(points) <= blocks.LARGEST_BLOCK:
            return _numbered(_join(points.similarities(points), weights, threshold))[labels]
        roots = np.arange(len(points))
        for rows in blocks.blocks_of(points, rng):
            block = points.take(rows)
            similarities = block.similarities(block)
            roots[rows] = rows[_join(similarities, weights[rows], strictness * threshold)]
        joined = _numbered(roots)
        points = points.means(joined, weights)
        weights = np.bincount(joined, weights).astype(float)
        labels = joined[labels]
    return labels


def _join(similarities: Floats, weights: Floats, threshold: float) -> Ints:
    """The row that stands for each row's group, by the nearest-neighbour chain (Murtagh 1983)."""
    np.fill_diagonal(similarities, -np.inf)
    roots, weights = np.arange(len(weights)), weights.astype(np.float32)
    penalty = np.zeros(len(weights), np.float32)  # rules out the rows that are done with
    for start in np.flatnonzero(similarities.max(axis=1) >= threshold).tolist():
        chain = [start]
        while chain and not penalty[last := chain[-1]]:
            row = similarities[last] + penalty
            row[chain[:-2]] = -np.inf  # rounding must not close a loop
            nearest = int(row.argmax())
            if row[nearest] < threshold:
                penalty[chain.pop()] = -np.inf
            elif len(chain) == 1 or row[nearest] > row[chain[-2]]:
                chain.append(nearest)
            else:
                pair = kept, gone = chain[-2:]
                mean = weights[pair] @ similarities[pair] / weights[pair].sum()
                similarities[kept] = similarities[:, kept] = mean
                weights[kept] += weights[gone]
                roots[roots == gone], penalty[gone] = kept, -np.inf
                chain = chain[:-2] or [start]
    return roots


def _numbered(roots: Ints) -> Ints:
    return np.unique(roots, return_inverse=True)[1]
