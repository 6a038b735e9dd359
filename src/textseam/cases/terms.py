"""The terms that a search compares."""

import regex

from textseam.text.redaction.masks import blanked
from textseam.text.terms import Analyzer

_IDENTIFIER = regex.compile(r"[\p{L}\p{N}_]{4,200}")
HUMP = regex.compile(r"(?<=[\p{Ll}\p{N}])(?=\p{Lu}\p{L})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})")
_LONGEST_TITLE = 200  # characters
_FIRST_SENTENCE = regex.compile(r".{20,}?(?:[.?!] |[。？！])")


class CaseAnalyzer(Analyzer):
    """An identifier gives its words and its whole name, in camelCase or in snake_case."""

    def __init__(self, language: str) -> None:
        super().__init__(language, drop_stop_words=True)

    def words(self, text: str) -> list[str]:
        words = super().words(text := blanked(text))  # "[email]" says nothing of mail
        if _may_be_compound(text):
            for name in filter(_may_be_compound, _IDENTIFIER.findall(text)):
                pieces = name.strip("_").split("_")
                humps = [parts for piece in pieces if len(parts := HUMP.split(piece)) > 1]
                words += super().words(" ".join(part for parts in humps for part in parts))
                words += super().words("".join(pieces)) if len(pieces) > 1 else []
        return words


def _may_be_compound(text: str) -> bool:
    return "_" in text or not text[1:].islower()


def title_of(text: str) -> str:
    """Its first line; of a long one, the first sentence."""
    line = text.lstrip()[: _LONGEST_TITLE + 1].partition("\n")[0]
    if len(line) <= _LONGEST_TITLE:
        return line
    sentence = _FIRST_SENTENCE.match(line)
    return sentence[0] if sentence else line.rpartition(" ")[0] or line
