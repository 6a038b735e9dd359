"""Name a text's language."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from textseam._core.errors import InputError

UNKNOWN = "none"

STEMMED = {
    "ar": "arabic", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german",
    "el": "greek", "en": "english", "es": "spanish", "et": "estonian", "eu": "basque",
    "fa": "persian", "fi": "finnish", "fr": "french", "ga": "irish", "hi": "hindi",
    "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian", "lt": "lithuanian",
    "ne": "nepali", "nl": "dutch", "no": "norwegian", "pl": "polish", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sr": "serbian", "sv": "swedish", "ta": "tamil",
    "tr": "turkish", "yi": "yiddish",
}  # fmt: skip
_UNSTEMMED = {
    "he": "hebrew", "ja": "japanese", "ko": "korean", "th": "thai", "uk": "ukrainian",
    "vi": "vietnamese", "zh": "chinese", UNKNOWN: UNKNOWN,
}  # fmt: skip
_NAMES = STEMMED | _UNSTEMMED

# Told apart only so that they pass neither for English nor for a neighbour.
_OTHERS = "am az be bg bn cy gu hr is ka kk km kn lo lv mk ml mn mr my pa si sk sl sq sw te tl ur"

_SAMPLE_TEXTS = 200
_SAMPLE_CHARACTERS = 50_000
_PASSAGE_CHARACTERS = 300
_PASSAGES = 15
_ODDS_AGAINST_ENGLISH = 20  # what it takes, as logs, code and terse notes resemble any language


def language_code(language: str) -> str:
    """The two-letter code for "de", "de-AT" or "German"."""
    wanted = language.lower().replace("_", "-").split("-")[0]
    for code, name in _NAMES.items():
        if wanted in (code, name):
            return code
    raise InputError(f"unknown language {language!r}: use one of {', '.join(sorted(_NAMES))}")


def detect_language(texts: Sequence[str]) -> str:
    """The language of most passages of the texts. In doubt it is English."""
    chosen = texts[:: max(1, len(texts) // _SAMPLE_TEXTS)]
    share = _SAMPLE_CHARACTERS // max(1, len(chosen))
    sample = " ".join(word for text in chosen for word in text[:share].split())
    votes = Counter[str]()  # in bytes, as a Chinese character says more than a letter
    for start in range(0, len(sample), max(_PASSAGE_CHARACTERS, len(sample) // _PASSAGES)):
        passage = sample[start : start + _PASSAGE_CHARACTERS]
        votes[_language_of(passage)] += len(passage.encode(errors="replace"))
    return max(votes, key=votes.__getitem__, default="en")


def _language_of(passage: str) -> str:
    ranking = _identifier().rank(passage)
    code, chance = ranking[0]
    if chance < _ODDS_AGAINST_ENGLISH * dict(ranking)["en"]:
        return "en"
    return code if code in _NAMES else UNKNOWN


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages({*_NAMES, *_OTHERS.split()}.intersection(identifier.labels))
    return identifier
