"""Which sentences a reader needs together: where a target may open, and where it may close."""

import re
from typing import NamedTuple

import numpy as np

from textseam._core.arrays import Bools, Ints
from textseam.segmenting.layout import Layout
from textseam.segmenting.openings import leans_back, refers_back

_LONGEST_LEAD_IN = 1000  # characters; with more before it, the topic would be out of sight
_LONGEST_SEQUEL = 3000  # characters; of a longer list, a target takes the first items
_DISPLAYS = ("code", "formula", "table", "list")
_PROOF = re.compile(
    r"""\W{0,4}(?:proof|beweis|preuve|démonstration|demostración|dimostrazione|доказательство)
    (?:\ (?:of|sketch)\b | [*_ ]{0,3}[.:(])""",
    re.IGNORECASE | re.VERBOSE,
)
_ONLY_TAGS = re.compile(r"(?:<[^<>]*>\s*)+")
_ANNOUNCES = re.compile(r"\b(?:as follows|the following)\b", re.IGNORECASE)
_INTRODUCES = re.compile(r"[:：][*_]{0,2}$")


class Bonds(NamedTuple):
    """Per sentence of a document."""

    is_attached: Bools  # it completes the one before
    openings: Ints  # the sentence that a target opens with, if it is to open here
    closings: Ints  # one past the sentence that it closes with, if it is to close here


def bonds_of(layout: Layout, kinds: list[str]) -> Bonds:
    """`kinds` names the block of each sentence. A theorem that is announced still stands alone."""
    is_attached, is_theorem = _attached(layout, kinds), np.array(kinds, str) == "theorem"
    is_taken = is_attached.copy()
    for index in np.flatnonzero(is_theorem[1:] & ~is_theorem[:-1]).tolist():
        is_announced = bool(_ANNOUNCES.search(layout.for_methods.texts[index]))
        is_taken[index + 1] |= is_announced and not layout.units[index + 1].heading_level
    is_attached &= ~is_theorem
    return Bonds(is_attached, _openings(layout, is_attached), _closings(layout, is_taken))


def _attached(layout: Layout, kinds: list[str]) -> Bools:
    """What is displayed or follows a colon, and the rest of a sentence that a display broke."""
    texts, is_attached = layout.for_methods.texts, np.zeros(len(kinds), bool)
    for index in range(1, len(kinds)):
        text, before = texts[index], texts[index - 1]
        is_attached[index] = not layout.units[index].heading_level and bool(
            kinds[index] in _DISPLAYS
            or _INTRODUCES.search(before[-3:])
            or _ONLY_TAGS.fullmatch(text)
            or (kinds[index - 1] in _DISPLAYS and text[0].islower())
            or (kinds[index] == kinds[index - 1] == "quote" and before[-1].isalnum())
        )
    return is_attached


def _openings(layout: Layout, is_attached: Bools) -> Ints:
    """An author may open a paragraph with "However", but not with nothing for "This" to mean."""
    units, texts = layout.units, layout.for_methods.texts
    leans, refers = leans_back(texts, layout.language), refers_back(texts, layout.language)
    openings, paragraph = np.arange(len(units)), 0
    for index, unit in enumerate(units[1:], 1):
        needs = is_attached[index] or (refers if unit.opens_paragraph else leans)[index]
        if unit.opens_paragraph and _PROOF.match(texts[index]):
            openings[index] = openings[paragraph]
        elif needs and not unit.heading_level:
            earlier = openings[[paragraph, index - 1] if unit.opens_paragraph else [index - 1]]
            near = (at for at in earlier if unit.start - units[at].start <= _LONGEST_LEAD_IN)
            openings[index] = next(near, index)
        if unit.opens_paragraph and not is_attached[index]:
            paragraph = index
    return openings


def _closings(layout: Layout, is_taken: Bools) -> Ints:
    ends = np.array([unit.end for unit in layout.units], int)
    following = np.arange(1, len(ends) + 1)
    free = np.append(np.flatnonzero(~is_taken), len(ends))
    in_reach = np.searchsorted(ends, ends + _LONGEST_SEQUEL, "right")
    limits = np.maximum(in_reach, following + 1)  # what a sentence introduces, however long
    return np.asarray(np.minimum(free[np.searchsorted(free, following)], limits))
