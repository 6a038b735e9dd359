"""Glyphs to words with their places. A word ends also where its font or baseline changes."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from textseam.io.documents.equations.tex import without_italics
from textseam.io.documents.pdf.characters import Characters
from textseam.io.documents.pdf.fonts import Font
from textseam.io.documents.pdf.glyphs import LINE_HYPHEN, Glyph, read_glyphs
from textseam.io.documents.pdf.lines import AXIS, Run
from textseam.io.documents.pdf.rules import Rules

_HANGING = re.compile(r"(?i)cmex|mathextension")  # its signs hang from their origin


class Words:
    def __init__(self, characters: Characters) -> None:
        self._characters = characters
        self._glyphs = read_glyphs(characters)
        self._fonts: dict[tuple[str, float], Font] = {}

    def by_direction(self) -> dict[int, list[Run]]:
        """By the number of quarter turns by which they are rotated."""
        measured = [(self._word(start, end), self._font(start)) for start, end in self._spans()]
        looks = {id(font): (font.is_bold, font.is_fixed_width) for font in self._fonts.values()}
        found: dict[int, list[Run]] = {}
        for word, font in measured:
            if not font.is_drawing and math.isfinite(word.left + word.right + word.baseline):
                is_bold, is_fixed_width = looks[id(font)]
                direction = self._characters.settings[self._glyphs[word.start].at].direction
                word = replace(word, is_bold=is_bold, is_fixed_width=is_fixed_width)
                found.setdefault(direction, []).append(word)
        return found

    def with_strikes(self, words: list[Run], rules: Rules) -> Iterator[Run]:
        """A word is cut where a line through it ends."""
        for word, strikes in zip(words, rules.through(words), strict=True):
            if not strikes:
                yield word
                continue
            middles = (
                self._characters.room(g.at).middle for g in self._glyphs[word.start : word.end]
            )
            start = word.start
            for is_struck, group in groupby(
                any(s.left < x < s.right for s in strikes) for x in middles
            ):
                part = self._word(start, start := start + len(list(group)))
                yield replace(
                    part,
                    is_bold=word.is_bold,
                    is_fixed_width=word.is_fixed_width,
                    is_struck=is_struck,
                )

    def _spans(self) -> Iterator[tuple[int, int]]:
        start, stretch = 0, None
        for index, glyph in enumerate([*self._glyphs, Glyph(0, " ")]):
            own = None if glyph.text.isspace() else self._characters.settings[glyph.at].id
            if own != stretch or (index and self._glyphs[index - 1].text == LINE_HYPHEN):
                if stretch is not None:
                    yield start, index
                start, stretch = index, own

    def _font(self, index: int) -> Font:
        _, name, size, _ = self._characters.settings[self._glyphs[index].at]
        if (name, size) not in self._fonts:
            self._fonts[name, size] = Font(name)
        return self._fonts[name, size]

    def _word(self, start: int, end: int) -> Run:
        """Measure a word, and note the width of its first letter in its font."""
        characters, glyphs = self._characters, self._glyphs[start:end]
        text, setting = _cleaned("".join(g.text for g in glyphs)), characters.settings[glyphs[0].at]
        first, last = characters.room(glyphs[0].at), characters.room(glyphs[-1].at)
        if "a" <= glyphs[0].text <= "z" and len(glyphs[0].text) == 1 and text.isalpha():
            self._font(start).widths[text[0]] = first.right - first.left
        baseline = characters.baseline(glyphs[0].at)
        if text == "√" or _HANGING.search(setting.font):
            ink = characters.ink(glyphs[0].at)
            baseline = (ink.top + ink.bottom) / 2 + AXIS * setting.size
        left, right = min(first.left, last.left), max(first.right, last.right)
        return Run(text, left, right, baseline, setting.size, start=start, end=end)


def _cleaned(word: str) -> str:
    """PDFium gives characters beyond U+FFFF as two halves."""
    whole = word.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    plain = whole if whole.isascii() else "".join(map(without_italics, whole))
    return plain.replace(LINE_HYPHEN, "-").replace("ℎ", "h")
