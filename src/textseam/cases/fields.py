"""One part of every case, such as its title or its embedding, ready to be compared with a query.

Each class holds either the cases that were loaded, or those changed since with the former as its
`base`. Its rows then follow the base's, and it is weighted by the base's statistics.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, Ints
from textseam.text.bm25 import BM25
from textseam.text.encoder.calibration import Calibration
from textseam.text.tfidf import TfIdf


class Bag(NamedTuple):
    """The terms of a query, and how often it has each."""

    terms: Ints
    counts: Floats


class Field:
    """Term counts, shape (cases, vocabulary). Each weighting is built when it is first used."""

    def __init__(self, counts: sparse.csr_array, base: Self | None = None) -> None:
        self.counts = counts
        self._base = base

    def cosines(self, query: Bag) -> Floats:
        """Of tf-idf vectors with dampened counts."""
        return np.concatenate([part._dampened.cosines(*query) for part in self._parts()])

    def plain_cosines(self, query: Bag) -> Floats:
        return np.concatenate([part._plain.cosines(*query) for part in self._parts()])

    def bm25(self, query: Bag) -> Floats:
        return np.concatenate([part._bm25.scores(*query) for part in self._parts()])

    def coverage(self, query: Bag) -> Floats:
        return np.concatenate([part._dampened.coverage(query.terms) for part in self._parts()])

    def document_frequency(self, terms: Ints) -> Ints:
        own = self._dampened.document_frequency[terms]
        return own + self._base.document_frequency(terms) if self._base else own

    def bag(self, row: int) -> Bag:
        counts = self._rows(lambda part: part.counts, np.array([row]))
        return Bag(counts.indices, counts.data)

    def vectors(self, rows: Ints) -> sparse.csr_array:
        return self._rows(lambda part: part._dampened.vectors, rows)

    def _parts(self) -> list[Self]:
        return [self._base, self] if self._base else [self]

    def _rows(self, matrix_of: Callable[[Self], sparse.csr_array], rows: Ints) -> sparse.csr_array:
        if self._base is None:
            return matrix_of(self)[rows]
        first = self._base.counts.shape[0]
        if not (is_own := rows >= first).any():
            return matrix_of(self._base)[rows]
        pieces = matrix_of(self._base)[rows[~is_own]], matrix_of(self)[rows[is_own] - first]
        return sparse.vstack(pieces, format="csr")[np.argsort(np.argsort(is_own, kind="stable"))]

    @cached_property
    def _dampened(self) -> TfIdf:
        return TfIdf(
            self.counts, dampen=True, collection=self._base._dampened if self._base else None
        )

    @cached_property
    def _plain(self) -> TfIdf:
        return TfIdf(self.counts, collection=self._base._plain if self._base else None)

    @cached_property
    def _bm25(self) -> BM25:
        return BM25(self.counts, collection=self._base._bm25 if self._base else None)


class Embeddings:
    """Unit vectors of problems, and zeros for those that were added while the encoder was away."""

    def __init__(self, vectors: Floats, calibration: Calibration, base: Self | None = None) -> None:
        self._is_absent = np.asarray(~vectors.any(axis=1))
        self._vectors = vectors if self._is_absent.all() else calibration.vectors(vectors)
        self._calibration = calibration
        self._base = base

    def cosines(self, vector: Floats) -> Floats:
        """On the default model's scale, or NaN where a case has no embedding."""
        (vector,) = self._calibration.vectors(vector[None]).astype(np.float32)
        return np.concatenate([part._own_cosines(vector) for part in self._parts()])

    def vector(self, row: int) -> Floats | None:
        return None if self._is_absent[row] else self._vectors[row]

    def _parts(self) -> list[Self]:
        return [self._base, self] if self._base else [self]

    def _own_cosines(self, vector: Floats) -> Floats:
        if self._is_absent.all():
            return np.full(len(self._vectors), np.nan, np.float32)
        # Not `@`: memory sets the pace, and the threads of BLAS would fight the encoder's.
        cosines = self._calibration.cosines(np.vecdot(self._vectors, vector))
        cosines[self._is_absent] = np.nan
        return cosines
