"""The dialogue act of each sentence in a thread. `training/train_acts.py` makes the weights."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from importlib import resources

import numpy as np

from textseam._core.arrays import Floats, Ints
from textseam.splitting.auto.features import features_of
from textseam.text.terms import Analyzer, TermSequences


class Act(IntEnum):
    PROBLEM = 0  # symptoms and details, or "me too"
    QUESTION = 1  # or a request for logs
    ANSWER = 2  # advice, a step or a fact
    EXPLANATION = 3
    CODE = 4
    CONFIRMATION = 5  # "that worked"
    REJECTION = 6  # "still broken"
    DISMISSAL = 7  # "duplicate", "cannot reproduce"
    HOLDING = 8  # "looking into it"
    COURTESY = 9
    CHAT = 10
    REPAIR = 11  # what was done or found: "replaced the fan", "fixed in 2.4"


SOLVES = [Act.ANSWER, Act.REPAIR]
TELLS_FIX = [*SOLVES, Act.EXPLANATION, Act.CODE]
TELLS_NO_FIX = [Act.QUESTION, Act.REJECTION, Act.DISMISSAL, Act.HOLDING, Act.COURTESY]


class _TenseAnalyzer(Analyzer):
    """Stemming takes "replaced" for "replace", so a past tense gets a term of its own behind it."""

    def words(self, text: str) -> list[str]:
        words = []
        for word in super().words(text):
            is_past = word.endswith("ed") and not word.endswith("eed")
            words += [word, "<past>"] if is_past else [word]
        return words


def terms_for_acts(sentences: Iterable[str], language: str) -> TermSequences:
    analyzer = _TenseAnalyzer if language == "en" else Analyzer
    return analyzer(language, keep_punctuation=True).sequences(sentences)


def act_probabilities(terms: TermSequences, language: str) -> Floats:
    """Shape (sentences, acts). In other languages than English, by punctuation and length alone."""
    keys, weights, intercepts = _load(lexicon_of(language))
    scores = features_of(terms).weigh(keys, weights) + intercepts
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
