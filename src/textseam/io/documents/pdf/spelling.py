"""The text of a line from its words: their order, their spaces, and what is raised or lowered."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, takewhile

from textseam.io.documents.equations import tex
from textseam.io.documents.pdf.lines import Run
from textseam.io.documents.pdf.scripts import bound
from textseam.io.documents.scripts import Marks, lowered, marked, raised, struck
from textseam.io.documents.symbols import UNKNOWN

_RIGHT_TO_LEFT = re.compile("[\u05d0-\u05f2\u0620-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff]")
_SPACE = 0.13  # of the font size
_STACKED = 4  # words back, among which a script may reach furthest
_KERNING = 0.4
_MIRRORED = str.maketrans("()[]{}", ")(][}{")
_TEX_MARKS: dict[Callable[[str], str], Callable[[str], str]] = {
    raised: "^{{{}}}".format,
    lowered: "_{{{}}}".format,
    struck: r"\cancel{{{}}}".format,
}


def reads_leftwards(words: Sequence[Run]) -> bool:
    text = "".join(word.text for word in words)
    return 2 * len(_RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))


def spelled(words: Sequence[Run], is_mirrored: bool) -> str:
    """`is_mirrored` says that x grows leftwards, as on a page that is read that way."""
    if not is_mirrored and not any(_RIGHT_TO_LEFT.search(word.text) for word in words):
        return marked(_runs(words))
    text = marked(_runs(_in_reading_order(words, is_mirrored)))
    # Files differ in whether they store a bracket's shape or its meaning.
    brackets = re.sub(r"[^()]", "", text)
    is_inside_out = brackets and brackets == ")(" * (len(brackets) // 2)
    return text.translate(_MIRRORED) if is_inside_out else text


def as_latex(words: Sequence[Run]) -> str:
    runs = (
        (_latex(text), tuple(map(_TEX_MARKS.__getitem__, marks))) for text, marks in _runs(words)
    )
    return re.sub(r" +(?=[ }^_]|$)", "", marked(runs))


def _latex(word: str) -> str:
    if word.startswith(r"\("):
        return word[2:-2]
    return tex.signs(word).replace(UNKNOWN, tex.words(UNKNOWN)) + " " * (not word.isascii())


def _in_reading_order(words: Sequence[Run], is_mirrored: bool) -> list[Run]:
    """A stretch in the other direction is turned round, with the numbers and signs within it."""
    has_letters = any(_has_letters(word) for word in words)
    leftwards = reads_leftwards(words) if has_letters else is_mirrored
    if is_mirrored and any(_RIGHT_TO_LEFT.search(word.text) for word in words):
        leftwards = True
    ordered = sorted(words, key=lambda w: w.left + w.right, reverse=leftwards != is_mirrored)
    found: list[Run] = []
    for is_native, group in groupby(
        ordered, key=lambda w: _has_letters(w) and reads_leftwards([w]) == leftwards
    ):
        stretch = list(group)
        inner = [
            at
            for at, word in enumerate(stretch)
            if _has_letters(word) or (leftwards and word.text[-1].isdigit())
        ]
        if inner and not is_native:
            start, end = inner[0], inner[-1] + 1
            stretch[start:end] = reversed(stretch[start:end])
        found += stretch
    return found


def _has_letters(word: Run) -> bool:
    return any(map(str.isalpha, word.text))


def _runs(words: Sequence[Run]) -> Iterator[tuple[str, Marks]]:
    """Some scripts are drawn late, and an isotope's number or a note's mark precedes its base."""
    words = bound(bound(words)[::-1])[::-1]
    before: Marks = ()
    for at, word in enumerate(words):
        marks = (struck,) * word.is_struck + word.scripts
        if at and _is_spaced(words[max(at - _STACKED, 0) : at], word):
            shared = takewhile(lambda pair: pair[0] is pair[1], zip(before, marks, strict=False))
            yield " ", tuple(mark for mark, _ in shared)
        yield word.text, marks
        before = marks


def _is_spaced(earlier: Sequence[Run], word: Run) -> bool:
    """PDFium puts a line end after much raised text, so there only the gap counts."""
    last, size = earlier[-1], max(earlier[-1].size, word.size)
    if last.scripts or word.scripts:
        return min(other.gap_to(word) for other in earlier) > _SPACE * size
    gap = last.gap_to(word)
    if not _RIGHT_TO_LEFT.search(last.text + word.text):
        if last.end == word.start and gap < _KERNING * size:
            return False
        if last.end < word.start and (last.size, last.baseline) == (word.size, word.baseline):
            return True
    return gap > _SPACE * size
