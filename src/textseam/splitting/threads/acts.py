"""The dialogue act of each sentence in a thread. `training/train_acts.py` makes the weights."""

from enum import IntEnum
from functools import cache
from importlib import resources

import numpy as np

from textseam._core.arrays import Floats, Ints
from textseam.splitting.auto.features import Features


class Act(IntEnum):
    PROBLEM = 0  # symptoms and details, or "me too"
    QUESTION = 1  # or a request for logs
    ANSWER = 2  # advice, a step, or what was done
    EXPLANATION = 3
    CODE = 4
    CONFIRMATION = 5  # "that worked"
    REJECTION = 6  # "still broken"
    DISMISSAL = 7  # "duplicate", "cannot reproduce"
    HOLDING = 8  # "looking into it"
    COURTESY = 9
    CHAT = 10


TELLS_FIX = [Act.ANSWER, Act.EXPLANATION, Act.CODE]
TELLS_NO_FIX = [Act.QUESTION, Act.REJECTION, Act.DISMISSAL, Act.HOLDING, Act.COURTESY]


def act_probabilities(features: Features, language: str) -> Floats:
    """Shape (sentences, acts). In other languages than English, by punctuation and length alone."""
    keys, weights, intercepts = _load(lexicon_of(language))
    scores = features.weigh(keys, weights) + intercepts
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def lexicon_of(language: str) -> str:
    return "english" if language == "en" else "neutral"


@cache
def _load(name: str) -> tuple[Ints, Floats, Floats]:
    with resources.files(__package__).joinpath("acts.npz").open("rb") as file:
        arrays = np.load(file)
        weights = arrays[f"{name}_weights"].astype(np.float32)
        return arrays[f"{name}_keys"], weights, arrays[f"{name}_intercepts"]
