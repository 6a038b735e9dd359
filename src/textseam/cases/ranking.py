"""Score the cases of an index for a query, and judge which are close."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from textseam._core.arrays import Bools, Floats, Ints
from textseam.cases.fields import Bag
from textseam.cases.index import Index, Query
from textseam.text.bm25 import idf
from textseam.text.fusion import scaled_to_best, top_k


class Weights(NamedTuple):
    """Of the evidence in `auto`, each of which runs from 0 to 1."""

    problem_bm25: float  # as a share of the best score
    solution_bm25: float
    problem_coverage: float  # how much of the query it has
    problem_cosine: float
    solution_cosine: float
    title_cosine: float  # with all of the query
    titles_cosine: float  # with the query's title
    embedding_cosine: float


# A few words should all be there, whatever else a case says. A whole ticket is compared as a whole.
_SHORT_QUERY = Weights(
    problem_bm25=0.8,
    solution_bm25=0.0,
    problem_coverage=1.2,
    problem_cosine=0.2,
    solution_cosine=0.4,
    title_cosine=0.1,
    titles_cosine=0.0,
    embedding_cosine=1.0,
)
_LONG_QUERY = Weights(
    problem_bm25=0.3,
    solution_bm25=0.35,
    problem_coverage=0.2,
    problem_cosine=0.7,
    solution_cosine=1.6,
    title_cosine=0.4,
    titles_cosine=0.4,
    embedding_cosine=1.6,
)
_LONG_QUERY_TERMS = 15  # a shorter query gets a blend of the two

_CLOSE_COSINE = 0.2  # of tf-idf vectors, which long queries reach
_CLOSE_COVERAGE = 0.5  # of the query's idf, which short queries reach
_FULL_COVERAGE = 0.999
_CLOSE_EMBEDDING = 0.4  # cosine, on the default model's scale
_RELATED_EMBEDDING = 0.25  # likewise
_FEWEST_CASES = 50  # among fewer, every known word would seem common
_SAME_SOLUTION = 0.9  # tf-idf cosine
_GROUPED = 1000  # matches beyond those asked for


class Hit(NamedTuple):
    row: int
    score: float
    is_close: bool
    same_solution: list[int]


def scores_by(method: str, index: Index, query: Query) -> Floats:
    """Per row, and zero for no match."""
    if method == "auto":
        return _auto(index, query)
    if method == "bm25":
        return index.problems.bm25(query.words)
    if method == "cosine":
        return index.problems.plain_cosines(query.words)
    return index.translation_scores(query.words)


def hits_for(index: Index, query: Query, scores: Floats, top: int, group: bool) -> list[Hit]:
    rows = best(scores, top + _GROUPED if group else top)
    is_close = _are_close(index, query, rows)
    groups = _groups(index, rows, is_close) if group else ((i, []) for i in range(len(rows)))
    return [
        Hit(int(rows[place]), float(scores[rows[place]]), bool(is_close[place]), others)
        for _, (place, others) in zip(range(top), groups, strict=False)
    ]


def best(scores: Floats, top: int) -> Ints:
    """The rows of the best matches, best first."""
    matches = np.flatnonzero(scores > 0)
    return matches[top_k(scores[matches], top)]


def _auto(index: Index, query: Query) -> Floats:
    """From 0 to 1. A fix tends to name what was wrong, so the words of solutions count too."""
    length = min(len(query.words.terms) / _LONG_QUERY_TERMS, 1)
    short, long = (np.divide(weights, sum(weights)) for weights in (_SHORT_QUERY, _LONG_QUERY))
    *by_words, by_embedding = ((1 - length) * short + length * long).tolist()
    evidence = _word_evidence(index, query)
    scores = np.einsum("i,ij->j", np.array(by_words, np.float32), evidence)
    if query.cosines is None:
        return np.asarray(scores / sum(by_words))
    cosines = np.where(np.isnan(query.cosines), scores / sum(by_words), query.cosines)
    is_match = (scores > 0) | (cosines >= _RELATED_EMBEDDING)
    return np.where(is_match, scores + by_embedding * cosines.clip(min=0), 0)


def _word_evidence(index: Index, query: Query) -> Floats:
    """In the order of `Weights`."""
    dampened = Bag(query.words.terms, 1 + np.log(query.words.counts))
    bm25 = np.array([index.problems.bm25(dampened), index.solutions.bm25(dampened)], np.float32)
    return np.vstack(
        [
            scaled_to_best(bm25 * index.is_current),
            index.problems.coverage(query.words),
            index.problems.cosines(query.words),
            index.solutions.cosines(query.words),
            index.titles.cosines(query.words),
            index.titles.cosines(query.title),
        ]
    )


def _are_close(index: Index, query: Query, rows: Ints) -> Bools:
    """Whether these cases are near the query at all, on a scale that no other match shifts."""
    coverage = _coverage(index, query.words.terms, rows)
    by_words = coverage >= _CLOSE_COVERAGE
    by_words |= index.problems.cosines(query.words)[rows] >= _CLOSE_COSINE
    if query.cosines is None:
        return by_words
    cosines = query.cosines[rows]
    # An error code means little to an encoder, so having every word of the query is enough.
    by_words &= ~(cosines < _RELATED_EMBEDDING) | (coverage >= _FULL_COVERAGE)
    return np.asarray(by_words | (cosines >= _CLOSE_EMBEDDING))


def _coverage(index: Index, terms: Ints, rows: Ints) -> Floats:
    """The share of the query's terms that each case has, rare terms counting for more."""
    fields = index.problems, index.solutions
    frequency = np.maximum(*(field.document_frequency(terms) for field in fields))
    weights = idf(frequency, max(index.size, _FEWEST_CASES))
    has = (index.problems.vectors(rows) + index.solutions.vectors(rows))[:, terms] > 0
    return np.asarray(has @ weights / (weights.sum() or 1))


def _groups(index: Index, rows: Ints, is_close: Bools) -> Iterator[tuple[int, list[int]]]:
    """The place of each solution's best match, and the rows of its others."""
    solutions = index.solutions.vectors(rows)
    is_free, own = np.ones(len(rows), dtype=bool), np.zeros(index.width, np.float32)
    for place in range(len(rows)):
        if is_free[place]:
            is_free[place] = False
            span = slice(*solutions.indptr[place : place + 2])
            own[solutions.indices[span]] = solutions.data[span]
            is_same = is_free & (solutions @ own >= _SAME_SOLUTION)
            own[solutions.indices[span]] = 0
            is_free &= ~is_same
            # That the same fix met some unrelated problem says nothing about this one.
            yield place, rows[is_same & (is_close | ~is_close[place])].tolist()
