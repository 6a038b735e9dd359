"""Figures for a corpus. Each is a ratio of sums over documents, which makes resampling cheap."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from math import isfinite
from numbers import Integral, Real

import numpy as np

from textseam._core.checks import check_whole
from textseam._core.errors import InputError
from textseam.evaluation import metrics
from textseam.evaluation.metrics import Boundaries, Floats

Distances = str | Mapping[int, float]
Case = tuple[int, tuple[int, ...], tuple[int, ...]]  # units, gold, found

FIGURES = (
    "pk",
    "windowdiff",
    "boundary_similarity",
    "precision",
    "recall",
    "f1",
    "exact",
    "diff",
    "pd",
    "segment_precision",
    "segment_recall",
    "segment_f1",
)


@dataclass(frozen=True)
class Scorer:
    window: int | None
    tolerance: int
    distances: Distances

    def __post_init__(self) -> None:
        if self.window is not None:
            check_whole("window", self.window, 1)
        check_whole("tolerance", self.tolerance, 0)
        is_named = isinstance(self.distances, str) and self.distances in ("exponential", "uniform")
        if not is_named and not _are_weights(self.distances):
            raise InputError(
                f"distances is {self.distances!r}: give 'exponential', 'uniform', "
                "or weights by distance, like {1: 0.7, 2: 0.3}"
            )

    def tally(self, cases: Iterable[Case]) -> Floats:
        """Numerators and denominators, of shape (documents, figures, 2)."""
        fractions = cache(self._fractions)  # short reports repeat the same few cases
        return np.array([fractions(*case) for case in cases], dtype=float)

    def _fractions(
        self, units: int, gold: Boundaries, found: Boundaries
    ) -> list[tuple[float, float]]:
        window = self.window or metrics.default_window(units, gold)
        pk, windowdiff = metrics.window_errors(units, gold, found, window)
        breaks = metrics.matches(gold, found, self.tolerance)
        segments = metrics.segment_matches(units, gold, found)
        fractions: dict[str, tuple[float, float]] = {
            "pk": (pk, 1),
            "windowdiff": (windowdiff, 1),
            "boundary_similarity": metrics.similarity_parts(gold, found),
            "precision": (breaks, len(found)),
            "recall": (breaks, len(gold)),
            "f1": (2 * breaks, len(gold) + len(found)),
            "exact": (gold == found, 1),
            "diff": (metrics.cut_distance(units, gold, found), 1),
            "pd": (metrics.pair_agreement(units, gold, found, self._weights(units, gold)), 1),
            "segment_precision": (segments, len(found) + 1),
            "segment_recall": (segments, len(gold) + 1),
            "segment_f1": (2 * segments, len(gold) + len(found) + 2),
        }
        return [fractions[name] for name in FIGURES]

    def _weights(self, units: int, gold: Boundaries) -> Floats:
        weights = np.zeros(units)
        if isinstance(self.distances, Mapping):
            for distance, weight in self.distances.items():
                weights[distance : distance + 1] = weight
        elif self.distances == "uniform":
            weights[1:] = 1
        else:
            weights[1:] = np.exp(-np.arange(1, units) * (len(gold) + 1) / max(units, 1))
        return weights


def _are_weights(distances: object) -> bool:
    return (
        isinstance(distances, Mapping)
        and all(isinstance(key, Integral) and int(key) >= 0 for key in distances)
        and all(isinstance(w, Real) and isfinite(w) and float(w) >= 0 for w in distances.values())
        and any(distances.values())
    )


def ratios(totals: Floats) -> Floats:
    """Figures from summed tallies: shape (..., figures, 2) to (..., figures).

    0 / 0 is 1 where neither side has a boundary, and 0 where only one has.
    """
    numerators, denominators = totals[..., 0], totals[..., 1]
    has_no_boundary = denominators[..., [FIGURES.index("f1")]] == 0
    return np.where(denominators > 0, numerators / np.maximum(denominators, 1), has_no_boundary)
