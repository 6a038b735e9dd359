"""Evidence from sentence embeddings: linear discriminants between the classes of `contrasts`."""

from collections.abc import Sequence

import numpy as np

from textseam._core.arrays import Floats
from textseam._core.errors import InputError
from textseam.splitting.auto.evidence import Contrast, Scale, as_evidence
from textseam.splitting.corpus import Corpus

_SCALE = Scale(role=0.2, opening=0.25, closing=0.1)
_SHRINKAGE = 1.0  # of the covariance towards its mean variance
_PSEUDO_SENTENCES = 20  # pull a small class's mean to that of all


class LinearDiscriminant:
    def __init__(self, corpus: Corpus, vectors: Floats) -> None:
        self._corpus = corpus
        self._mean = vectors.sum(axis=0) / max(len(vectors), 1)
        centred = vectors - self._mean
        variances, axes = np.linalg.eigh(centred.T @ centred / max(len(vectors), 1))
        self._whitening = axes / np.sqrt(variances.clip(min=0) + _SHRINKAGE / len(variances))
        self._vectors = centred @ self._whitening

    def weights(self, contrasts: Sequence[Contrast]) -> Floats:
        """Evidence per dimension, and in the last row its offset. See `weigh`."""
        columns = []
        for contrast in contrasts:
            inside, outside = (
                share @ self._vectors / (share.sum() + _PSEUDO_SENTENCES) for share in contrast
            )
            slope = self._whitening @ (inside - outside)
            offset = (outside @ outside - inside @ inside) / 2 - self._mean @ slope
            columns.append(np.append(slope, offset))
        return as_evidence(columns, _SCALE)

    def held_out_evidence(self, contrasts: Sequence[Contrast]) -> Floats:
        """Per sentence: its evidence, by the class means of all reports but its own."""
        columns = []
        for contrast in contrasts:
            inside, outside = map(self._others_mean, contrast)
            offset = ((outside**2).sum(axis=1) - (inside**2).sum(axis=1)) / 2
            slope = (inside - outside)[self._corpus.report_of]
            columns.append(
                np.einsum("ij,ij->i", self._vectors, slope) + offset[self._corpus.report_of]
            )
        return as_evidence(columns, _SCALE)

    def _others_mean(self, share: Floats) -> Floats:
        sums = self._corpus.report_sums(self._vectors * share[:, None].astype(np.float32))
        sizes = self._corpus.report_sums(share)[:, None].astype(np.float32)
        return np.asarray((sums.sum(axis=0) - sums) / (sizes.sum() - sizes + _PSEUDO_SENTENCES))


def weigh(vectors: Floats, weights: Floats) -> Floats:
    if vectors.shape[1] != len(weights) - 1:
        raise InputError("the model was learnt with another encoder; give that one")
    return np.asarray(np.tensordot(vectors, weights[:-1], axes=1) + weights[-1])
