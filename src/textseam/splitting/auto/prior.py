"""What `auto` believes before it has seen a corpus. `training/train_prior.py` makes the weights."""

import re
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from textseam._core.arrays import Floats, Ints, look_up
from textseam.splitting.auto.evidence import ROLE, cut_scores
from textseam.splitting.auto.features import Features
from textseam.splitting.corpus import Corpus

WEIGHT = 0.5  # beside what is learnt from the corpus

# Text unlike the training reports leans to one role throughout, which would drag the cut to an end.
_CENTRING = 0.5
_MOST_NARRATIVE_SHARE = 0.8  # of the evidence, in a corpus of nothing but narratives
_LEAST_SHARE = 0.05  # that is worth blending in
# The share of the general prior in the seams into and out of a cause; their own has the reverse.
_AROUND_CAUSE = np.array([[0.5], [1.0]], dtype=np.float32)
_CAUSE = re.compile("cause|diagnos|reason|explanation|analysis|assessment", re.IGNORECASE)


class Table(NamedTuple):
    keys: Ints  # of features, sorted
    weights: Floats  # per key, seam and kind of evidence

    def times(self, factor: Floats | float) -> "Table":
        return Table(self.keys, self.weights * factor)

    def plus(self, other: "Table") -> "Table":
        keys = np.union1d(self.keys, other.keys)
        return Table(keys, look_up(*self, keys) + look_up(*other, keys))


def built_in_prior(corpus: Corpus, features: Features, roles: Sequence[str]) -> Table:
    """Evidence for each seam, suited to the corpus's genre.

    Any seam is taken to be like that between a problem and its solution, but for the two around a
    cause.
    """
    table = _general(corpus.language)
    if corpus.language == "en" and len(roles) == 3 and _CAUSE.search(roles[1]):
        return table.times(_AROUND_CAUSE).plus(_load("cause").times(_AROUND_CAUSE[::-1]))
    if corpus.language == "en":
        narratives = _narrative_chances(corpus, features).sum()
        share = _MOST_NARRATIVE_SHARE * narratives / (len(corpus) + 1)  # one report says little
        if share > _LEAST_SHARE:
            table = table.times(1 - share).plus(_load("narrative").times(share))
    return Table(table.keys, np.repeat(table.weights, len(roles) - 1, axis=1))


def _narrative_chances(corpus: Corpus, features: Features) -> Floats:
    """Per report: that it tells events and the actions taken in one voice."""
    log_odds = corpus.report_sums(features.weigh(*_load("genre"))[:, 0, 0]) / corpus.lengths
    return np.asarray(expit(log_odds))


def prior_scores(corpus: Corpus, evidence: Floats) -> Floats:
    """`cut_scores`, with part of each report's overall lean taken out."""
    lean = corpus.report_sums(evidence[..., ROLE]).T / corpus.lengths
    return cut_scores(corpus, evidence) + _CENTRING * lean[:, corpus.report_of] * corpus.position


def _general(language: str) -> Table:
    """One table serves all languages; one that it lacks gets what they share, such as punctuation.

    Any other needs only its own features, and the English ones of what it quotes. That keeps a
    saved model small.
    """
    table, arrays = _load("general"), _arrays()
    if f"used_in_{language}" not in arrays:
        return table
    is_used = arrays[f"used_in_{language}"] | arrays["used_in_en"]
    return Table(table.keys[is_used], table.weights[is_used])


@cache
def _load(name: str) -> Table:
    return Table(_arrays()[f"{name}_keys"], _arrays()[f"{name}_weights"].astype(np.float32))


@cache
def _arrays() -> dict[str, np.ndarray]:
    with resources.files(__package__).joinpath("prior.npz").open("rb") as file:
        return dict(np.load(file))
