"""The clustering-based approach, as Deepak et al. (2012, section 5.3) describe and adapt it."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from scipy import sparse

from textseam._core.arrays import Bools, Floats, Ints, unit_rows
from textseam._core.checks import check_whole
from textseam.splitting.corpus import Corpus
from textseam.splitting.method import State, UnsupervisedMethod
from textseam.splitting.one_cut import TextTilingCut
from textseam.splitting.vocabulary import in_vocabulary, words_of

_MAX_ROUNDS = 50


class CBA(UnsupervisedMethod):
    """Clusters all sentences by their words, then merges the clusters by place until two remain.

    A report may be cut where its sentences pass from one of the two to the other.
    """

    def __init__(self, clusters: int = 20, seed: int = 0) -> None:
        check_whole("clusters", clusters, 2, 1000)
        check_whole("seed", seed, 0)
        self.clusters = clusters
        self.seed = seed

    def fit(self, corpus: Corpus) -> Self:
        self.vocabulary_ = words_of(corpus, keep_stop_words=False)
        counts = in_vocabulary(corpus, self.vocabulary_).terms.counts()
        self.idf_ = np.log1p(counts.shape[0] / (counts > 0).sum(axis=0))
        vectors, has_words = self._vectors(corpus)
        self.centres_, members = k_means(vectors, self.clusters, self.seed)
        places = corpus.position / (corpus.lengths[corpus.report_of] - 1)
        self.is_late_ = two_groups(members, places[has_words])
        return self

    def predict(self, corpus: Corpus) -> Floats:
        vectors, has_words = self._vectors(corpus)
        is_candidate = np.zeros(len(corpus.allowed), dtype=bool)
        if has_words.any():
            # A sentence without known words goes with the one before.
            sentences = np.flatnonzero(has_words)
            is_late = self.is_late_[(vectors @ self.centres_.T).argmax(axis=1)]
            same_report = np.diff(corpus.report_of[sentences]) == 0
            is_candidate[sentences[1:]] = same_report & np.diff(is_late)
        return TextTilingCut().choose(corpus, is_candidate)

    def state(self) -> State:
        return {
            "vocabulary": self.vocabulary_,
            "idf": self.idf_,
            "centres": self.centres_,
            "is_late": self.is_late_,
        }

    def restore(self, state: Mapping[str, Any]) -> Self:
        self.vocabulary_ = [str(term) for term in state["vocabulary"]]
        self.idf_ = np.asarray(state["idf"], dtype=float)
        self.centres_ = np.asarray(state["centres"], dtype=float)
        self.is_late_ = np.asarray(state["is_late"], dtype=bool)
        words = (len(self.vocabulary_),)
        fits = self.idf_.shape == words and self.centres_.shape == self.is_late_.shape + words
        if not fits or self.is_late_.ndim != 1 or bool(self.vocabulary_) > len(self.centres_):
            raise ValueError("the clusters don't fit the vocabulary")
        return self

    def _vectors(self, corpus: Corpus) -> tuple[sparse.csr_array, Bools]:
        """Unit tf-idf vectors for the sentences that have known words, and which those are."""
        weights = (in_vocabulary(corpus, self.vocabulary_).terms.counts() * self.idf_).tocsr()
        lengths = np.sqrt(weights.power(2).sum(axis=1))
        has_words = lengths > 0
        return (weights[has_words] / lengths[has_words, None]).tocsr(), has_words


def k_means(vectors: sparse.csr_array, count: int, seed: int) -> tuple[Floats, Ints]:
    """By cosine, from random rows: the centres, none of them empty, and each row's centre."""
    rows = np.arange(vectors.shape[0])
    centres = vectors[np.random.default_rng(seed).permutation(rows)[:count]].toarray()
    members = np.zeros(0, dtype=int)
    for _ in range(_MAX_ROUNDS if len(rows) else 0):
        before = members
        _, members = np.unique((vectors @ centres.T).argmax(axis=1), return_inverse=True)
        sums = sparse.csr_array((np.ones(len(rows)), (members, rows))) @ vectors
        centres = unit_rows(sums.toarray())
        if np.array_equal(members, before):
            break
    return centres, members


def two_groups(members: Ints, places: Floats) -> Bools:
    """Per cluster: whether Ward's merging by mean place puts it in the later of two groups."""
    sizes, totals = np.bincount(members), np.bincount(members, places)
    order = np.argsort(totals / sizes, kind="stable")
    starts = np.arange(len(order))  # on a line, only neighbours merge: groups are runs of `order`
    while len(starts) > 2:
        size, total = (np.add.reduceat(values[order], starts) for values in (sizes, totals))
        costs = np.diff(total / size) ** 2 / (1 / size[:-1] + 1 / size[1:])
        starts = np.delete(starts, costs.argmin() + 1)
    return np.asarray(np.argsort(order) >= starts.max(initial=0))
