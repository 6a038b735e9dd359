"""Find what a revision took out of a case, wherever else it stands."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from textseam.text.stop_words import STOP_WORDS

ERASED = "[removed]"

# A run of non-space, less the punctuation that a sentence puts around it.
_TOKEN = re.compile(r"""[^\s.,;:!?"'()\[\]<>*`“”‘’](?:\S*[^\s.,;:!?"'()\[\]<>*`“”‘’])?""")
_UNSPACED = re.compile("([\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uff0f\uff1a-\uff1f])")
_CODE = re.compile(r"[\d@_]|[a-z][A-Z]|\w[^\w\s'’-]\w")
_STOP_WORDS = frozenset().union(*STOP_WORDS.values())
_SHORT_RUN = 3  # tokens
_WINDOW = 3  # tokens, by which a passage is known again


class Eraser:
    """A passage is erased where it stands with its neighbours. A code, such as a password or an
    address, and the words of a small deletion are erased anywhere, unless the case still has them.
    """

    def __init__(self, old: str, new: str) -> None:
        before, after = _words(old), _words(new)
        is_removed = _unmatched(before, after)
        self._passages: dict[tuple[str, ...], set[int]] = defaultdict(set)
        self._window = min(_WINDOW, len(before))
        kept = set(self._windows(after))
        for start, window in enumerate(self._windows(before)):
            if window not in kept:
                self._passages[window] |= {i for i in range(len(window)) if is_removed[start + i]}
        lone = {word.casefold() for word in _lone_words(before, is_removed)}
        self._lone = lone - {word.casefold() for word in after}
        self.is_needed = any(is_removed)

    def __call__(self, text: str) -> str:
        spans = list(_spans(text))
        words = [text[start:end] for start, end in spans]
        is_erased = [self._is_lone(word) for word in words]
        for start, window in enumerate(self._windows(words)):
            for offset in self._passages.get(window, ()):
                is_erased[start + offset] = True
        pieces, done = [], 0
        for erased, run in groupby(zip(is_erased, spans, strict=True), lambda pair: pair[0]):
            if erased:
                own = [span for _, span in run]
                pieces += [text[done : own[0][0]], ERASED]
                done = own[-1][1]
        return "".join([*pieces, text[done:]])

    def _is_lone(self, word: str) -> bool:
        """Also as a part of another token, as in password=..."""
        parts = re.split(r"""[=:/&?"'`,;]+""", word.casefold())
        return word.casefold() in self._lone or not self._lone.isdisjoint(parts)

    def _windows(self, words: list[str]) -> Iterator[tuple[str, ...]]:
        return zip(*(words[offset:] for offset in range(self._window)), strict=False)


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """In a script without spaces, each character is a token."""
    start = 0
    for piece in _UNSPACED.split(text.replace(ERASED, " " * len(ERASED))):
        yield from ((start + m.start(), start + m.end()) for m in _TOKEN.finditer(piece))
        start += len(piece)


def _words(text: str) -> list[str]:
    return [text[start:end] for start, end in _spans(text)]


def _unmatched(before: list[str], after: list[str]) -> list[bool]:
    """Per word: whether the new text has it beside neither of its neighbours. Moved text stays."""
    pairs = set(pairwise(["", *after, ""]))
    is_kept = [pair in pairs for pair in pairwise(["", *before, ""])]
    return [not (left or right) for left, right in pairwise(is_kept)]


def _lone_words(words: list[str], is_removed: list[bool]) -> Iterator[str]:
    for removed, run in groupby(zip(is_removed, words, strict=True), lambda pair: pair[0]):
        own = [word for _, word in run] if removed else []
        for word in own:
            is_telling = len(word) > 1 and word.casefold() not in _STOP_WORDS
            if is_telling and (len(own) <= _SHORT_RUN or _CODE.search(word)):
                yield word
