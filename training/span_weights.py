"""Fit the weights of the named features to known cuts: a semi-Markov conditional random field."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize

from textseam._core.arrays import Floats, Ints
from textseam.segmenting.auto import bands
from textseam.segmenting.auto.evidence import Evidence, Weights
from textseam.segmenting.auto.posterior import span_posterior

_TOLERANCE = 1e-2  # of the slope


class Example(NamedTuple):
    evidence: Evidence
    offsets: Ints  # where each true segment starts, and where the last one ends
    sample_weight: float = 1.0


def fit(examples: Sequence[Example], prior: Weights, precisions: Weights) -> dict[str, float]:
    """The most probable weights under a Gaussian prior. Only those in `precisions` move."""
    names = list(precisions)
    mean, precision = (np.array([values[name] for name in names]) for values in (prior, precisions))

    def weights_at(point: Floats) -> dict[str, float]:
        return {**prior, **dict(zip(names, point.tolist(), strict=True))}

    def loss_and_slope(point: Floats) -> tuple[float, Floats]:
        loss, slope = precision @ (point - mean) ** 2 / 2, precision * (point - mean)
        for example in examples:
            own_loss, own_slope = _loss_and_slope(example, weights_at(point))
            loss += example.sample_weight * own_loss
            slope += example.sample_weight * np.array([own_slope.get(name, 0) for name in names])
        return loss, slope

    options = {"gtol": _TOLERANCE}
    return weights_at(optimize.minimize(loss_and_slope, mean, jac=True, options=options).x)


def _loss_and_slope(example: Example, weights: Weights) -> tuple[float, dict[str, float]]:
    """The negative log-likelihood. Its slope is each feature's expected sum, less the true one."""
    evidence, truth = example.evidence, (example.offsets[1:], np.diff(example.offsets))
    scores = evidence.scores(weights)
    excess, log_total = span_posterior(scores)
    excess[truth] -= 1
    opens = bands.mirrored(excess)[:0:-1].sum(axis=1)
    slope = {name: float(opens @ values) for name, values in evidence.of_cuts()}
    slope |= {name: float((excess * table).sum()) for name, table in evidence.of_spans()}
    return log_total - scores[truth].sum(), slope
