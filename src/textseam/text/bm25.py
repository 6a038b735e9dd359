"""Okapi BM25 (Robertson and Zaragoza 2009), with the idf that is never negative."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from textseam._core.arrays import Floats

SATURATION = 1.2  # k1: how soon repeating a term stops helping
LENGTH_WEIGHT = 0.75  # b: 0 ignores a text's length, 1 divides by it


def idf(document_frequency: ArrayLike, texts: int) -> Floats:
    """How telling a term is, given how many of the texts hold it."""
    return np.asarray(np.log((texts + 1) / (np.asarray(document_frequency, dtype=float) + 0.5)))


def term_weight(
    counts: ArrayLike,
    relative_lengths: ArrayLike,
    saturation: float = SATURATION,
    length_weight: float = LENGTH_WEIGHT,
) -> Floats:
    """What a term's count in a text is worth, from 0 to 1. Lengths are relative to the mean."""
    counts = np.asarray(counts, dtype=float)
    norm = 1 - length_weight + length_weight * np.asarray(relative_lengths, dtype=float)
    return np.asarray(counts / (counts + saturation * norm))


class BM25:
    """An index over term counts, shape (texts, vocabulary).

    Texts that join a `collection` are weighted by its statistics.
    """

    def __init__(
        self,
        counts: sparse.sparray,
        saturation: float = SATURATION,
        length_weight: float = LENGTH_WEIGHT,
        collection: "BM25 | None" = None,
    ) -> None:
        weights = sparse.csc_array(counts, dtype=float, copy=True)
        weights.eliminate_zeros()
        lengths = weights.sum(axis=1)
        own_mean = lengths.mean() if weights.nnz else 1
        self.mean_length: float = collection.mean_length if collection else own_mean
        relative_lengths = lengths[weights.indices] / self.mean_length
        weights.data = term_weight(weights.data, relative_lengths, saturation, length_weight)
        self.weights = weights
        self.idf: Floats = (
            collection.idf if collection else idf(np.diff(weights.indptr), weights.shape[0])
        )

    def scores(self, terms: ArrayLike, emphasis: ArrayLike = 1.0) -> Floats:
        """Each text's score for a query of term numbers, with an optional factor for each term."""
        terms = np.asarray(terms, dtype=int)
        return np.asarray(self.weights[:, terms] @ (self.idf[terms] * np.asarray(emphasis)))
