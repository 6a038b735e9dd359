"""Rank cases for a query, in memory."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from textseam._core.arrays import Bools, Floats, Ints
from textseam._core.checks import check_choice
from textseam.cases.methods import METHODS
from textseam.cases.translation import Translation
from textseam.text.bm25 import BM25, idf
from textseam.text.encoder.calibration import Calibration
from textseam.text.fusion import top_k
from textseam.text.tfidf import TfIdf

_MEANING_WEIGHT = 0.25  # of the embeddings in `auto`; problem and solution words share the rest
_CLOSE_COSINE = 0.2  # of tf-idf vectors, which long queries reach
_CLOSE_COVERAGE = 0.5  # of the query's idf, which short queries reach
_FULL_COVERAGE = 0.999
_CLOSE_MEANING = 0.4  # cosine of embeddings, on the default model's scale
_RELATED_MEANING = 0.25  # likewise
_FEWEST_CASES = 50  # among fewer, every known word would seem common
_SAME_SOLUTION = 0.9  # tf-idf cosine
_GROUPED = 1000  # matches beyond those asked for
_UNCALIBRATED = Calibration()


@dataclass(frozen=True)
class Query:
    terms: Ints
    counts: Floats
    meanings: Floats | None = None  # per case: the cosine of embeddings, or NaN if it has none


class Hit(NamedTuple):
    row: int
    score: float
    is_close: bool
    same_solution: list[int]


class Index:
    """Term counts, shape (cases, vocabulary), and embeddings of problems (zeros where unknown).

    Each method's own index is built when it is first used.
    """

    def __init__(
        self,
        problems: sparse.csr_array,
        solutions: sparse.csr_array,
        vectors: Floats | None,
        vocabulary: Mapping[str, int] | None = None,
    ) -> None:
        self.problems, self.solutions, self.vectors = problems, solutions, vectors
        self.vocabulary = vocabulary  # only if it is not the stored one
        self._calibration = _UNCALIBRATED

    def __len__(self) -> int:
        return int(self.problems.shape[0])

    def calibrate(self, calibration: Calibration) -> None:
        """Takes effect only once, as a case base has one encoder for good."""
        if self._calibration is _UNCALIBRATED and self.vectors is not None:
            self.vectors, self._calibration = calibration.vectors(self.vectors), calibration

    def query(self, terms: Ints, counts: Floats, vector: Floats | None) -> Query:
        if vector is None or self.vectors is None:
            return Query(terms, counts)
        (vector,) = self._calibration.vectors(vector[None])
        # Not `@`: memory sets the pace, and the threads of BLAS would fight the encoder's.
        meanings = np.einsum("ij,j->i", self.vectors, vector.astype(self.vectors.dtype))
        meanings[self._lacks_vector] = np.nan
        return Query(terms, counts, self._calibration.cosines(meanings))

    def query_of(self, row: int) -> Query:
        """A case's own problem as a query."""
        span = slice(*self.problems.indptr[row : row + 2])
        vector = None if self.vectors is None or self._lacks_vector[row] else self.vectors[row]
        return self.query(self.problems.indices[span], self.problems.data[span], vector)

    def scorer(self, method: str, is_training: Bools | None = None) -> Callable[[Query], Floats]:
        """Gives each case's score, or zero for no match. It learns only from `is_training`."""
        check_method(method)
        if method == "auto":
            return self._auto
        if method == "bm25":
            return lambda query: self._bm25.scores(query.terms, query.counts)
        if method == "cosine":
            return lambda query: self._plain_problems.cosines(query.terms, query.counts)
        model = (
            self._translation
            if is_training is None
            else Translation(self.problems, self.solutions, is_training)
        )
        return lambda query: model.scores(query.terms, query.counts)

    def search(self, query: Query, method: str, allowed: Bools, top: int, group: bool) -> list[Hit]:
        scores = self.scorer(method)(query) * allowed
        rows = best(scores, top + _GROUPED if group else top)
        is_close = self.are_close(query, rows)
        groups = self._groups(rows, is_close) if group else ((i, []) for i in range(len(rows)))
        return [
            Hit(int(rows[place]), float(scores[rows[place]]), bool(is_close[place]), others)
            for _, (place, others) in zip(range(top), groups, strict=False)
        ]

    def are_close(self, query: Query, rows: Ints) -> Bools:
        """Whether these cases are near the query at all, on a scale that no other match shifts."""
        coverage = self._coverage(query, rows)
        cosines = self._problem_words.cosines(query.terms, query.counts)[rows]
        by_words = (coverage >= _CLOSE_COVERAGE) | (cosines >= _CLOSE_COSINE)
        if query.meanings is None:
            return by_words
        meanings = query.meanings[rows]
        # An error code means little to an encoder, so having every word of the query is enough.
        by_words &= ~(meanings < _RELATED_MEANING) | (coverage >= _FULL_COVERAGE)
        return np.asarray(by_words | (meanings >= _CLOSE_MEANING))

    def _auto(self, query: Query) -> Floats:
        """A fix tends to name what was wrong, so the words of solutions count too."""
        by_problem = self._problem_words.cosines(query.terms, query.counts)
        words = (by_problem + self._solution_words.cosines(query.terms, query.counts)) / 2
        if query.meanings is None:
            return words
        meanings = np.where(np.isnan(query.meanings), by_problem, query.meanings)
        is_match = (words > 0) | (meanings >= _RELATED_MEANING)
        fused = (1 - _MEANING_WEIGHT) * words + _MEANING_WEIGHT * meanings.clip(min=0)
        return np.where(is_match, fused, 0)

    def _coverage(self, query: Query, rows: Ints) -> Floats:
        """The share of the query's terms that each case has, rare terms counting for more."""
        document_frequency = np.maximum(
            self._problem_words.document_frequency, self._solution_words.document_frequency
        )[query.terms]
        weights = idf(document_frequency, max(len(self), _FEWEST_CASES))
        has = (self.problems[rows] + self.solutions[rows])[:, query.terms] > 0
        return np.asarray(has @ weights / (weights.sum() or 1))

    def _groups(self, rows: Ints, is_close: Bools) -> Iterator[tuple[int, list[int]]]:
        """The place of each solution's best match, and the rows of its others."""
        solutions = self._solution_words.vectors[rows]
        is_free = np.ones(len(rows), dtype=bool)
        for place in range(len(rows)):
            if is_free[place]:
                is_free[place] = False
                cosines = solutions @ solutions[[place]].toarray()[0]
                is_same = is_free & (cosines >= _SAME_SOLUTION)
                is_free &= ~is_same
                # That the same fix met some unrelated problem says nothing about this one.
                yield place, rows[is_same & (is_close | ~is_close[place])].tolist()

    @cached_property
    def _lacks_vector(self) -> Bools:
        return np.asarray(self.vectors is None or ~self.vectors.any(axis=1))

    @cached_property
    def _problem_words(self) -> TfIdf:
        return TfIdf(self.problems, dampen=True)

    @cached_property
    def _solution_words(self) -> TfIdf:
        return TfIdf(self.solutions, dampen=True)

    @cached_property
    def _plain_problems(self) -> TfIdf:
        return TfIdf(self.problems)

    @cached_property
    def _bm25(self) -> BM25:
        return BM25(self.problems)

    @cached_property
    def _translation(self) -> Translation:
        return Translation(self.problems, self.solutions, np.ones(len(self), dtype=bool))


def best(scores: Floats, top: int) -> Ints:
    """The rows of the best matches, best first."""
    matches = np.flatnonzero(scores > 0)
    return matches[top_k(scores[matches], top)]


def check_method(method: str) -> None:
    check_choice("method", method, METHODS)
