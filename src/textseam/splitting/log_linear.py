"""A log-linear model of each report's choice among its cuts, or each thread's among its replies."""

import numpy as np

from textseam._core.arrays import Floats
from textseam.splitting.corpus import Corpus

_NEWTON_STEPS = 2
_STEP_SIZE = 0.7  # full steps overshoot while the posterior is nearly certain


def scores_of(design: Floats, weights: Floats) -> Floats:
    """Per choice, for one set of weights or for several.

    Here and in `refit`, einsum keeps thin matrices off BLAS, whose threads stall on a busy machine.
    """
    return np.asarray(np.einsum("si,...i->...s", design, weights))


def refit(
    corpus: Corpus,
    design: Floats,
    posterior: Floats,
    sample_weight: Floats,
    weights: Floats,
    prior_mean: Floats,
    prior_precision: float,
) -> Floats:
    """Move the weights towards explaining the posterior, under a Gaussian prior."""
    for _ in range(_NEWTON_STEPS):
        expected = corpus.posterior(scores_of(design, weights))
        centred = design - corpus.report_sums(design * expected[:, None])[corpus.report_of]
        curvature = np.einsum("si,sj->ij", centred * (sample_weight * expected)[:, None], centred)
        curvature += prior_precision * np.eye(len(weights))
        slope = np.einsum("s,si->i", sample_weight * (posterior - expected), design)
        slope -= prior_precision * (weights - prior_mean)
        weights = weights + _STEP_SIZE * np.linalg.solve(curvature, slope)
    return weights
