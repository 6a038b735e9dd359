"""Italics, bold and code within a line. They are no part of the text, and only a page shows them.

While a reader builds a block, stand-ins around the words keep their place.
"""

import re
from collections.abc import Callable
from functools import partial

from textseam.text.document import Emphasis, EmphasisKind

_OPENERS: dict[EmphasisKind, str] = {"em": "\ud802", "strong": "\ud803", "code": "\ud804"}
_KINDS = {opener: kind for kind, opener in _OPENERS.items()}
_CLOSER = "\ud805"
_WORDS = re.compile(r"\S(?:[^\n]*\S)?")
_ENCLOSED = re.compile("([\ud802-\ud804])([^\ud802-\ud805]*)\ud805")


def _enclosed(opener: str, text: str) -> str:
    return _WORDS.sub(lambda words: opener + words[0] + _CLOSER, text)


EMPHASES: dict[str, Callable[[str], str]] = {
    kind: partial(_enclosed, opener) for kind, opener in _OPENERS.items()
}


def without_emphasis(text: str) -> str:
    return _ENCLOSED.sub(r"\2", text)


def emphases_in(text: str, shift: int) -> tuple[Emphasis, ...]:
    """Their spans in the text without its stand-ins, once that is moved by `shift`."""
    return tuple(
        Emphasis(start, start + len(match[2]), _KINDS[match[1]])
        for count, match in enumerate(_ENCLOSED.finditer(text))
        for start in [shift + match.start() - 2 * count]
    )
