"""What `auto` believes before it has seen a corpus. `training/train_prior.py` makes the weights."""

import re
from collections.abc import Sequence
from functools import cache
from importlib import resources

import numpy as np

from textseam._core.arrays import Floats, Ints, look_up
from textseam.splitting.auto.evidence import ROLE, cut_scores
from textseam.splitting.corpus import Corpus

WEIGHT = 0.5  # beside what is learnt from the corpus

# Text unlike the training reports leans to one role throughout, which would drag the cut to an end.
_CENTRING = 0.5
# The share of the general prior in the seams into and out of a cause; their own has the reverse.
_AROUND_CAUSE = np.array([[0.5], [1.0]], dtype=np.float32)
_CAUSE = re.compile("cause|diagnos|reason|explanation|analysis|assessment", re.IGNORECASE)


def built_in_prior(language: str, roles: Sequence[str]) -> tuple[Ints, Floats]:
    """Feature keys, and their weights as evidence for each seam.

    Any seam is taken to be like that between a problem and its solution, but for the two around a
    cause. Other languages than English get weights for punctuation alone.
    """
    keys, weights = _load("english" if language == "en" else "neutral")
    if language == "en" and len(roles) == 3 and _CAUSE.search(roles[1]):
        cause_keys, cause_weights = _load("cause")
        both = np.union1d(keys, cause_keys)
        general, special = look_up(keys, weights, both), look_up(cause_keys, cause_weights, both)
        return both, general * _AROUND_CAUSE + special * _AROUND_CAUSE[::-1]
    return keys, np.repeat(weights, len(roles) - 1, axis=1)


def prior_scores(corpus: Corpus, evidence: Floats) -> Floats:
    """`cut_scores`, with part of each report's overall lean taken out."""
    lean = corpus.report_sums(evidence[..., ROLE]).T / corpus.lengths
    return cut_scores(corpus, evidence) + _CENTRING * lean[:, corpus.report_of] * corpus.position


@cache
def _load(name: str) -> tuple[Ints, Floats]:
    with resources.files(__package__).joinpath("prior.npz").open("rb") as file:
        arrays = np.load(file)
        return arrays[f"{name}_keys"], arrays[f"{name}_weights"].astype(np.float32)
