"""How each unit opens and closes, as numbers of words in a vocabulary."""

from collections.abc import Mapping

import numpy as np

from textseam._core.arrays import Ints
from textseam.segmenting.method import Units
from textseam.text.stop_words import STOP_WORDS

# What stands for a word that is not in the vocabulary. The first pads a short unit.
CLASSES = "<none>", "<word>", "<stop>", "<number>", "<year>"
OPENING_TOKENS = 24
CLOSING_TOKENS = 12
_LEXICAL_LANGUAGE = "en"
_SAME_MARKS = str.maketrans("。、।،«»„「」—–", '.,.,"""""--')


def knows_words(language: str) -> bool:
    return language == _LEXICAL_LANGUAGE


def cues_of(units: Units, vocabulary: Mapping[str, int], lexical: bool) -> Ints:
    """Per unit: its first tokens, then its last ones backwards. Only marks, unless `lexical`."""
    tokens, stop_words = units.tokens, STOP_WORDS.get(units.language, frozenset())

    def number_of(token: str) -> int:
        if not token[0].isalnum():
            return vocabulary.get(token.translate(_SAME_MARKS), vocabulary["<word>"])
        return (lexical and vocabulary.get(token)) or vocabulary[_class_of(token, stop_words)]

    numbers = np.array(list(map(number_of, tokens.vocabulary)), dtype=np.int32)
    padded = np.append(numbers[tokens.ids], 0)
    starts, ends = tokens.offsets[:-1, None], tokens.offsets[1:, None]
    places = np.hstack([starts + np.arange(OPENING_TOKENS), ends - 1 - np.arange(CLOSING_TOKENS)])
    return padded[np.where((starts <= places) & (places < ends), places, -1)]


def _class_of(word: str, stop_words: frozenset[str]) -> str:
    if word[0].isdigit():
        return "<year>" if len(word) == 4 and word.startswith(("1", "20")) else "<number>"
    return "<stop>" if word in stop_words else "<word>"
