"""Texts as tf-idf vectors of length 1."""

from functools import cached_property

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, Ints
from textseam.text.bm25 import idf


class TfIdf:
    """Over term counts, shape (texts, vocabulary). With `dampen`, a count c weighs 1 + ln c.

    Texts that join a `collection` are weighted by its statistics. `unseen` further texts are
    supposed to lack every term, as among few texts each shared term seems common.
    """

    def __init__(
        self,
        counts: sparse.csr_array,
        *,
        dampen: bool = False,
        unseen: int = 0,
        collection: "TfIdf | None" = None,
    ) -> None:
        self._dampen = dampen
        self.document_frequency = np.bincount(counts.indices, minlength=counts.shape[1])
        self.idf: Floats = (
            collection.idf
            if collection
            else idf(self.document_frequency, counts.shape[0] + unseen).astype(np.float32)
        )
        weights = self._weights(counts.indices, counts.data)
        layout = counts.indices, counts.indptr
        lengths = np.sqrt(sparse.csr_array((weights**2, *layout), counts.shape).sum(axis=1))
        weights /= np.repeat(lengths, np.diff(counts.indptr))
        self.vectors = sparse.csr_array((weights, *layout), counts.shape)

    def cosines(self, terms: Ints, counts: Floats) -> Floats:
        """Between each text and a query that has these terms, so many times each."""
        weights = self._weights(terms, counts)
        return np.asarray(self._by_term[:, terms] @ (weights / (np.linalg.norm(weights) or 1)))

    def coverage(self, terms: Ints) -> Floats:
        """The share of these terms that each text has, rare ones counting for more."""
        columns, weights = self._by_term[:, terms], self.idf[terms]
        columns.data[:] = 1
        return np.asarray(columns @ (weights / (weights.sum() or 1)))

    @cached_property
    def _by_term(self) -> sparse.csc_array:
        return self.vectors.tocsc()

    def _weights(self, terms: Ints, counts: Floats) -> Floats:
        counts = counts.astype(np.float32, copy=False)
        return np.asarray((1 + np.log(counts) if self._dampen else counts) * self.idf[terms])
