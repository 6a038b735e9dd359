"""How a corpus words its problems and solutions: naive Bayes log-odds from expected counts."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, owners_of
from textseam.splitting.auto.evidence import Contrast, Scale, as_evidence
from textseam.splitting.auto.features import Features
from textseam.splitting.corpus import Corpus

_PSEUDO_COUNT = 2.0  # pulls a rare feature's log-odds to zero
# Naive Bayes counts overlapping features as if each were news, so its log-odds are scaled down.
_SCALE = Scale(role=0.25, opening=0.15, closing=0.1)


class NaiveBayes:
    """Counts the features that two or more reports share, under a posterior over the cuts."""

    def __init__(self, corpus: Corpus, features: Features) -> None:
        self._corpus = corpus
        self._scale = features.scale
        # By feature and then by sentence, so each use (one feature in one report) is a run.
        by_feature = features.present.T.tocsr()
        feature, report = owners_of(by_feature.indptr), corpus.report_of[by_feature.indices]
        starts = np.flatnonzero(np.diff(feature * len(corpus) + report, prepend=-1))
        runs = by_feature.data, by_feature.indices, np.append(starts, by_feature.nnz)
        uses = sparse.csr_array(runs, shape=(len(starts), len(corpus.allowed)))

        reports_with = np.bincount(feature[starts], minlength=len(features.keys))
        is_shared = reports_with > 1
        is_kept = is_shared[feature[starts]]
        self._uses, self._report_of_use = uses[is_kept], report[starts[is_kept]]
        self._uses_per_feature = reports_with[is_shared]
        self._by_feature = by_feature[is_shared]
        self._shared_per_sentence = self._by_feature.sum(axis=0)
        self.keys = features.keys[is_shared]

    def weights(self, contrasts: Sequence[Contrast]) -> Floats:
        """Per feature in `keys`: its weight as evidence."""
        columns = []
        for inside, outside in contrasts:
            share = _share(self._shared_per_sentence @ inside, self._shared_per_sentence @ outside)
            columns.append(_log_odds(self._by_feature @ inside, self._by_feature @ outside, share))
        return as_evidence(columns, _SCALE)

    def held_out_evidence(self, contrasts: Sequence[Contrast]) -> Floats:
        """Per sentence: its evidence, as learnt from all reports but its own.

        A report scored with its own counts would only confirm the cut that it already has.
        """
        columns = []
        for inside, outside in contrasts:
            share = _share(self._others_total(inside), self._others_total(outside))
            counts = self._others_counts(inside), self._others_counts(outside)
            columns.append(
                _log_odds(*counts, share[self._report_of_use]) @ self._uses * self._scale
            )
        return as_evidence(columns, _SCALE)

    def _others_counts(self, membership: Floats) -> Floats:
        """Per use: the expected count of its feature in all other reports."""
        counts = np.repeat(self._by_feature @ membership, self._uses_per_feature)
        return np.asarray(counts - self._uses @ membership)

    def _others_total(self, membership: Floats) -> Floats:
        """Per report: the expected count of all features in all other reports."""
        own = self._corpus.report_sums(self._shared_per_sentence * membership)
        return np.asarray(own.sum() - own)


def _share(inside: Floats, outside: Floats) -> Floats:
    return np.asarray((inside + 1) / (inside + outside + 2))


def _log_odds(inside: Floats, outside: Floats, share: Floats) -> Floats:
    """How much commoner features are in a class that holds `share` of the text than outside it."""
    return np.log((inside / share + _PSEUDO_COUNT) / (outside / (1 - share) + _PSEUDO_COUNT))
