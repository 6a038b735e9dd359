"""What `auto` believes before it has seen a corpus. `training/train_prior.py` makes the weights."""

from functools import cache
from importlib import resources

import numpy as np

from textseam.arrays import Floats, Ints, previous
from textseam.parts.corpus import Corpus

# Text unlike the training reports leans to one role throughout, which would drag the cut to an end.
_CENTRING = 0.5


@cache
def built_in_prior(language: str) -> tuple[Ints, Floats]:
    """Feature keys and their weights. Other languages than English get punctuation alone."""
    name = "english" if language == "en" else "neutral"
    with resources.files(__package__).joinpath("prior.npz").open("rb") as file:
        arrays = np.load(file)
        return arrays[f"{name}_keys"], arrays[f"{name}_weights"].astype(np.float32)


def cut_scores(corpus: Corpus, evidence: Floats) -> Floats:
    """Per sentence: the log score of cutting before it.

    `evidence` has three columns: how much a sentence reads like a solution rather than a problem,
    like the opening of a solution, and like the close of a problem.
    """
    role, opening, closing = evidence.T
    return np.asarray(opening + previous(closing) - corpus.sum_before(role))


def prior_scores(corpus: Corpus, evidence: Floats) -> Floats:
    """`cut_scores`, with part of each report's overall lean taken out."""
    lean = corpus.report_sums(evidence[:, 0]) / corpus.lengths
    return cut_scores(corpus, evidence) + _CENTRING * lean[corpus.report_of] * corpus.position
