"""A few words that tell each segment from the others of its document."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from textseam.text.terms import Analyzer
from textseam.text.tfidf import TfIdf

_KEYWORDS = 5
_SINGLE_USE_WEIGHT = 0.7
# Kept as terms because reports need them, but they name no topic.
_VAGUE = frozenset(
    """not nor out off down over under above below use used uses using get gets got make makes
    made like need needs two first new way see now can't don't doesn't isn't won't cannot""".split()  # noqa: SIM905
)


def keywords_of(texts: Sequence[str], language: str) -> list[tuple[str, ...]]:
    """Per text: its words with the highest tf-idf, one for each stem."""
    words = Analyzer(language, stem=False, drop_stop_words=True).sequences(texts)
    counts = words.counts()
    is_topical = np.array(list(map(names_topic, words.vocabulary)), dtype=bool)
    scores = TfIdf(counts, dampen=True).vectors.data * is_topical[counts.indices]
    scores *= np.where(counts.data > 1, 1, _SINGLE_USE_WEIGHT)
    stem = Analyzer(language).stem
    keywords = []
    for start, end in pairwise(counts.indptr.tolist()):
        best = start + np.argsort(-scores[start:end], kind="stable")[: 3 * _KEYWORDS]
        by_stem: dict[str, str] = {}
        for word in counts.indices[best[scores[best] > 0]].tolist():
            by_stem.setdefault(stem(words.vocabulary[word]), words.vocabulary[word])
        keywords.append(tuple(by_stem.values())[:_KEYWORDS])
    return keywords


def names_topic(word: str) -> bool:
    is_long_enough = len(word) > (2 if word.isascii() else 1) and len(word) < 40
    return is_long_enough and not word[0].isdigit() and word not in _VAGUE
