"""Name a text's language."""

import heapq
import zlib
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
_PASSAGES_OF_ONE = 3
_SHORTEST_TEXT = 20  # characters, that tell of another language
_LEAST_SHARE = 0.02  # of the texts, for another language to count,
_FEWEST_TEXTS = 3  # and so many, or a third of very few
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
    votes = _votes(_sampled(texts), _PASSAGES)
    return max(votes, key=votes.__getitem__, default="en")


def detect_languages(texts: Sequence[str]) -> list[str]:
    """That language, and then any others in which a fair share of the texts are written."""
    main, chosen = detect_language(texts), _sampled(texts)
    if main == UNKNOWN:  # then a text that passes for English may be just as foreign
        return [main]
    counts = Counter(_own_language(text) for text in chosen if len(text) >= _SHORTEST_TEXT)
    least = max(_LEAST_SHARE * len(chosen), min(_FEWEST_TEXTS, len(chosen) / _FEWEST_TEXTS))
    common = (code for code, count in counts.most_common() if count >= least)
    return [main, *(code for code in common if code not in (main, UNKNOWN))]


def language_among(text: str, languages: Sequence[str]) -> str:
    """The text's own, if it is one of these; otherwise the first."""
    own = _own_language(text) if len(languages) > 1 else UNKNOWN
    return own if own in languages else languages[0]


def _sampled(texts: Sequence[str]) -> list[str]:
    """By hash, as every tenth row of an export may be the only one in its language.

    Copies count once, or one much-repeated alert could fill the sample.
    """
    return heapq.nsmallest(_SAMPLE_TEXTS, set(texts), key=lambda text: (_checksum(text), text))


def _checksum(text: str) -> int:
    return zlib.crc32(text[:_PASSAGE_CHARACTERS].encode(errors="replace"))


def _own_language(text: str) -> str:
    """Texts in any language quote English logs and code, but English ones seldom quote others."""
    votes = _votes([text], _PASSAGES_OF_ONE)
    return next((code for code, _ in votes.most_common() if code != "en"), "en")


def _votes(texts: Sequence[str], passages: int) -> Counter[str]:
    """In bytes, as a Chinese character says more than a letter."""
    share = _SAMPLE_CHARACTERS // max(1, len(texts))
    sample = " ".join(word for text in texts for word in text[:share].split())
    votes = Counter[str]()
    for start in range(0, len(sample), max(_PASSAGE_CHARACTERS, len(sample) // passages)):
        passage = sample[start : start + _PASSAGE_CHARACTERS]
        votes[_language_of(passage)] += len(passage.encode(errors="replace"))
    return votes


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
