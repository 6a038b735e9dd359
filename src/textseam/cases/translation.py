"""The translation-based language model of Xue, Jeon and Croft (2008)."""

from copy import copy
from itertools import pairwise

import numpy as np
from scipy import sparse

from textseam._core.arrays import Bools, Floats, Ints, owners_of, ranges

_OWN = 0.2  # alpha
_TRANSLATED = 0.6  # beta
_SOLUTION = 0.2  # gamma
_BACKGROUND = 0.5
_ITERATIONS = 5
_MOST_PAIRS = 2_000_000  # of words, to learn from: bounds the time and the memory
_LEAST_PROBABILITY = 0.005


class Translation:
    """A case gives a word from its problem, a translation of its problem, or its solution."""

    def __init__(
        self, problems: sparse.csr_array, solutions: sparse.csr_array, is_training: Bools
    ) -> None:
        chosen = _within_budget(problems, solutions, np.flatnonzero(is_training))
        asked, answered = problems[chosen], solutions[chosen]
        # As in the paper, each pair is used in both directions.
        table = model1(sparse.vstack([asked, answered]), sparse.vstack([answered, asked]))
        # Side by side, the three ways take one product and no sums of large matrices.
        itself = sparse.eye_array(table.shape[0], dtype=np.float32, format="csr")
        ways = [_OWN * itself + _TRANSLATED * table, _SOLUTION * itself]
        self._ways = sparse.hstack(ways, format="csr")
        self._shares = _side_by_side(problems, solutions)
        totals = problems.sum(axis=0) + solutions.sum(axis=0)
        self._background = (totals + 1) / (totals.sum() + np.count_nonzero(totals) + 1)

    def over(self, problems: sparse.csr_array, solutions: sparse.csr_array) -> "Translation":
        """The same model, for other cases."""
        other = copy(self)
        other._shares = _side_by_side(problems, solutions)
        return other

    def scores(self, terms: Ints, counts: Floats) -> Floats:
        """Per case: how much likelier it makes the query than the background does, in nats."""
        ways = self._ways[terms]
        odds = (1 - _BACKGROUND) / (_BACKGROUND * self._background[terms]).astype(np.float32)
        scores = np.zeros(self._shares.shape[1], np.float32)
        # Translation reaches most cases, so a dense row for each term beats one sparse product.
        for place, (start, end) in enumerate(pairwise(ways.indptr)):
            given = ways.data[start:end] @ self._shares[ways.indices[start:end]]
            scores += counts[place] * np.log1p(odds[place] * given)
        return scores


def model1(sources: sparse.csr_array, targets: sparse.csr_array) -> sparse.csr_array:
    """IBM Model 1 from the counts of paired texts: P(target | source), shape (targets, sources)."""
    size = sources.shape[1]
    # A link joins a word of a target text, its cell, to a word of the source text.
    texts = owners_of(targets.indptr)
    widths = np.diff(sources.indptr)[texts]
    cells = np.repeat(np.arange(targets.nnz), widths)
    links = ranges(sources.indptr[texts], widths)
    keys = targets.indices[cells].astype(np.int64) * size + sources.indices[links]
    pairs, pair_of = np.unique(keys, return_inverse=True)
    target_words, source_words = np.divmod(pairs, size)
    source_counts, probabilities = sources.data[links], np.ones(len(pairs))
    for _ in range(_ITERATIONS):
        weights = probabilities[pair_of] * source_counts
        weights *= targets.data[cells] / np.bincount(cells, weights)[cells]
        expected = np.bincount(pair_of, weights)
        probabilities = expected / np.bincount(source_words, expected)[source_words]
    kept = probabilities >= _LEAST_PROBABILITY
    entries = probabilities[kept].astype(np.float32), (target_words[kept], source_words[kept])
    return sparse.csr_array(entries, shape=(size, size))


def _within_budget(problems: sparse.csr_array, solutions: sparse.csr_array, cases: Ints) -> Ints:
    costs = np.diff(problems.indptr).astype(np.int64) * np.diff(solutions.indptr)
    cases = np.random.default_rng(0).permutation(cases[costs[cases] <= _MOST_PAIRS // 10])
    return np.asarray(cases[np.cumsum(costs[cases]) <= _MOST_PAIRS])


def _side_by_side(problems: sparse.csr_array, solutions: sparse.csr_array) -> sparse.csr_array:
    return sparse.hstack([_shares(problems), _shares(solutions)]).T.tocsr()


def _shares(counts: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array(counts / counts.sum(axis=1).clip(min=1)[:, None])
