"""Join lexical and embedding scores, and pick the best."""

import numpy as np

from textseam._core.arrays import Floats, Ints


def scaled_to_best(scores: Floats) -> Floats:
    """Scores as shares of the highest. If none is above zero, they stay as they are."""
    best = scores.max(initial=0)
    return scores / best if best > 0 else scores


def fuse(lexical: Floats, cosines: Floats | None, embedding_weight: float = 0.5) -> Floats:
    """A weighted mean of the two, at most 1. BM25 has no scale of its own, so its best counts as 1.

    Unlike fusing ranks, this keeps the gap between a clear winner and the rest.
    """
    if cosines is None:
        return scaled_to_best(lexical)
    return (1 - embedding_weight) * scaled_to_best(lexical) + embedding_weight * cosines


def top_k(scores: Floats, k: int) -> Ints:
    """Where the k highest scores are, best first. Of equals the earlier wins."""
    if 0 < k < len(scores):
        contenders = np.flatnonzero(scores >= np.partition(scores, -k)[-k])
    else:
        contenders = np.arange(len(scores))
    return contenders[np.argsort(-scores[contenders], kind="stable")[:k]]
