"""How usable the solutions are that a case base finds: `tot` and `max` (Deepak et al. 2012)."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, Ints
from textseam.cases.index import Index, best
from textseam.text.tfidf import TfIdf

_FOLDS = 5


def usability(
    index: Index, method: str, k: int, true_solutions: sparse.csr_array, queries: Ints
) -> tuple[float, float]:
    """The means of `tot` and `max` over the cases in `queries`.

    A case's problem finds its k nearest other cases. `tot` is the summed cosine between its true
    solution and theirs, and `max` the largest. `true_solutions` has term counts, a row per case.
    """
    vectors = TfIdf(true_solutions).vectors
    cosines = [
        vectors[best(scores, k)] @ vectors[[row]].toarray()[0]
        for row, scores in leave_one_out(index, method, queries)
    ]
    total = np.mean([found.sum() for found in cosines])
    return float(total), float(np.mean([found.max(initial=0) for found in cosines]))


def leave_one_out(index: Index, method: str, queries: Ints) -> Iterator[tuple[int, Floats]]:
    """Each query's row, and the scores of the other cases for its problem."""
    for fold in filter(len, (queries[start::_FOLDS] for start in range(_FOLDS))):
        # A translation table that had seen a case would know its solution.
        score = index.scorer(method, is_training=~np.isin(np.arange(len(index)), fold))
        for row in fold.tolist():
            scores = score(index.query_of(row))
            scores[row] = 0
            yield row, scores
