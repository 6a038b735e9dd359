"""Bring any model's cosines to the default model's scale, for which our thresholds were set."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from textseam._core.arrays import Floats, unit_rows
from textseam.text.encoder.calibration_texts import QUERY_OF

_DEFAULT_ANCHORS = np.array([0.241, 0.479])  # what `_anchors` gives for the default model
_SAME_ANCHORS = 0.003
_PARAGRAPH_SENTENCES = 4
_FEWEST_DIMENSIONS = 32  # fewer have none to spare
_LEAST_GAP = 0.1  # between the anchors of a model that understands the texts
_STEEPEST = 2.0


@dataclass(frozen=True)
class Calibration:
    """Pass vectors through `vectors`, and then their cosines through `cosines`.

    In some models all texts point much the same way. Removing those directions (Mu and Viswanath
    2018, "All-but-the-top") does most of the work, and a straight line does the rest.
    """

    common: Floats | None = None  # orthonormal, shape (directions, dimensions)
    slope: float = 1.0
    offset: float = 0.0

    def vectors(self, vectors: Floats) -> Floats:
        if self.common is None:
            return vectors
        return unit_rows(vectors - vectors @ self.common.T @ self.common)

    def cosines(self, cosines: Floats) -> Floats:
        if self.common is None:
            return cosines
        return np.minimum(self.slope * cosines + self.offset, 1)


def calibrate(encode: Callable[[list[str]], Floats]) -> Calibration:
    texts = list(QUERY_OF)
    starts = range(0, len(texts), _PARAGRAPH_SENTENCES)
    joined = [" ".join(texts[start : start + _PARAGRAPH_SENTENCES]) for start in starts]
    vectors = encode([*texts, *QUERY_OF.values(), *joined])
    sentences, queries, paragraphs = np.split(vectors, [len(texts), 2 * len(texts)])
    is_default = np.allclose(_anchors(sentences, queries), _DEFAULT_ANCHORS, 0, _SAME_ANCHORS)
    if is_default or vectors.shape[1] < _FEWEST_DIMENSIONS:
        return Calibration()
    # Texts of one length are alike too, so each length has its own direction.
    means = np.array([kind.mean(axis=0) for kind in (sentences, queries, paragraphs)])
    _, strengths, directions = np.linalg.svd(means, full_matrices=False)
    centring = Calibration(directions[~np.isclose(strengths, 0, atol=1e-6)])
    unrelated, related = _anchors(centring.vectors(sentences), centring.vectors(queries))
    if related - unrelated < _LEAST_GAP:
        return centring
    slope = min(np.ptp(_DEFAULT_ANCHORS) / (related - unrelated), _STEEPEST)
    return Calibration(
        centring.common, float(slope), float(_DEFAULT_ANCHORS[0] - slope * unrelated)
    )


def _anchors(sentences: Floats, queries: Floats) -> tuple[float, float]:
    """The mean cosine of a text with the nearest of the unrelated ones, and with its partner."""
    vectors, subjects = np.vstack([sentences, queries]), np.tile(np.arange(len(queries)), 2)
    unrelated = np.where(subjects[:, None] != subjects, vectors @ vectors.T, -1)
    return float(unrelated.max(axis=1).mean()), float((sentences * queries).sum(axis=1).mean())
