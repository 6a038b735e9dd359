"""Name a text's language, by its script and its function words."""

from collections import Counter
from collections.abc import Sequence

import regex

from textseam._core.errors import InputError
from textseam.text.stop_words import STOP_WORDS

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

# Japanese stands before Chinese, whose characters it shares.
_SCRIPTS = {
    "ja": r"[\p{Hiragana}\p{Katakana}]", "zh": r"\p{Han}", "ko": r"\p{Hangul}", "th": r"\p{Thai}",
    "he": r"\p{Hebrew}", "hy": r"\p{Armenian}", "ta": r"\p{Tamil}", "el": r"\p{Greek}",
}  # fmt: skip
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_SAMPLE_TEXTS = 200
_SAMPLE_CHARACTERS = 50_000
_SCRIPT_SHARE = 0.15  # of all letters
_FUNCTION_WORD_SHARE = 0.08  # of all words
_ENGLISH_ASCII_SHARE = 0.95  # of all letters


def language_code(language: str) -> str:
    """The two-letter code for "de", "de-AT" or "German"."""
    wanted = language.lower().replace("_", "-").split("-")[0]
    for code, name in _NAMES.items():
        if wanted in (code, name):
            return code
    raise InputError(f"unknown language {language!r}: use one of {', '.join(sorted(_NAMES))}")


def detect_language(texts: Sequence[str]) -> str:
    """The main language of the texts. Plain ASCII with no sign of another language is English."""
    chosen = texts[:: max(1, len(texts) // _SAMPLE_TEXTS)]
    share = _SAMPLE_CHARACTERS // max(1, len(chosen))
    words = _WORD.findall(" ".join(text[:share] for text in chosen).lower())
    letters = "".join(words)
    for code, script in _SCRIPTS.items():
        if len(regex.findall(script, letters)) > _SCRIPT_SHARE * len(letters):
            return code
    if code_by_words := _by_function_words(Counter(words)):
        return code_by_words
    is_plain = sum(map(str.isascii, letters)) >= _ENGLISH_ASCII_SHARE * len(letters)
    return "en" if is_plain else UNKNOWN


def _by_function_words(counts: Counter[str]) -> str | None:
    def hits(code: str) -> int:
        found = [counts[word] for word in STOP_WORDS[code] if word in counts]
        # One word proves nothing: "die" and "per" are English too.
        return sum(found) if len(found) > 1 else 0

    best = max(STOP_WORDS, key=lambda code: (hits(code), code == "en"))
    return best if hits(best) > _FUNCTION_WORD_SHARE * counts.total() else None
