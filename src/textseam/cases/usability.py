"""How usable the solutions are that a case base finds: `tot` and `max` (Deepak et al. 2012)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, Ints
from textseam.cases.index import Index
from textseam.cases.ranking import best, scores_by
from textseam.cases.translation import Translation
from textseam.text.tfidf import TfIdf

_FOLDS = 5
_MOST_QUERIES = 1000


def usability(
    index: Index, method: str, k: int, true_solutions: sparse.csr_array, has_encoder: bool
) -> dict[str, Any]:
    """The means of `tot` and `max`, and over how many queries.

    A case's problem finds its k nearest other cases. `tot` is the summed cosine between its true
    solution and theirs, and `max` the largest. `true_solutions` has term counts, a row per case.
    """
    queries = np.linspace(0, index.size - 1, min(index.size, _MOST_QUERIES)).round().astype(int)
    vectors = TfIdf(true_solutions).vectors
    cosines = [
        vectors[best(scores, k)] @ vectors[[row]].toarray()[0]
        for row, scores in leave_one_out(index, method, queries, has_encoder)
    ]
    return {
        "queries": len(queries),
        "tot": float(np.mean([found.sum() for found in cosines])),
        "max": float(np.mean([found.max(initial=0) for found in cosines])),
    }


def leave_one_out(
    index: Index, method: str, queries: Ints, has_encoder: bool
) -> Iterator[tuple[int, Floats]]:
    """Each query's row, and the scores of the other cases for its problem."""
    for fold in filter(len, (queries[start::_FOLDS] for start in range(_FOLDS))):
        if method == "translation":  # a table that had seen a case would know its solution
            is_training = ~np.isin(np.arange(index.size), fold)
            model = Translation(index.problems.counts, index.solutions.counts, is_training)
        for row in fold.tolist():
            index.is_current[row] = False  # or its own score would set the scale of BM25
            query = index.query_of(row, has_encoder)
            is_held_out = method == "translation"
            scores = model.scores(*query.words) if is_held_out else scores_by(method, index, query)
            scores[row], index.is_current[row] = 0, True
            yield row, scores
