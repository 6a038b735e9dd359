"""Thin level lines, which strike text out or make a fraction or a root of it."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as raw

from textseam.io.documents.equations import tex
from textseam.io.documents.pdf.characters import Box, drawn
from textseam.io.documents.pdf.lines import AXIS, Run
from textseam.io.documents.pdf.scripts import bound, with_limits
from textseam.io.documents.pdf.spelling import as_latex
from textseam.io.documents.scripts import formula

_LINE_TYPES = raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE  # some draw an image of one dot
_MAX_THICKNESS = 2.5  # points
_MIN_LENGTH = 2.5
_MAX_RULES = 2000  # a page with more is a drawing
_STRIKE_HEIGHTS = 0.17, 0.45  # font sizes above the baseline
_MIN_COVERED = 0.6  # of a line that strikes text out; one in a chart runs on
_REACH = 24  # points above and below a bar in which its formula is looked for


class Rules:
    def __init__(self, page: Any, direction: int) -> None:
        boxes = (Box.turned(*sides, direction) for sides in drawn(page, *_LINE_TYPES))
        found = [
            _middle_line(box)
            for box in boxes
            if box.bottom - box.top <= _MAX_THICKNESS and box.right - box.left >= _MIN_LENGTH
        ]
        self._rules = found if len(found) <= _MAX_RULES else []
        self._marked = [_middle_line(Box.turned(*sides, direction)) for sides in _annotated(page)]

    def through(self, words: list[Run]) -> list[list[Box]]:
        """The lines that strike out each word."""
        found: dict[Run, list[Box]] = {}
        nearby = _Nearby(words)
        for rule in (*self._rules, *self._marked):
            low, high = _STRIKE_HEIGHTS
            crossed = [
                w
                for w in nearby.along(rule)
                if low * w.size < w.baseline - rule.top < high * w.size
            ]
            covered = sum(min(w.right, rule.right) - max(w.left, rule.left) for w in crossed)
            if covered > _MIN_COVERED * (rule.right - rule.left):
                for word in crossed:
                    found.setdefault(word, []).append(rule)
        return [found.get(word, []) for word in words]

    def with_formulas(self, words: list[Run]) -> list[Run]:
        """Each fraction and root as one word of LaTeX. The innermost have the shortest bars."""
        nearby = _Nearby(words)
        for bar in sorted(self._rules, key=lambda rule: rule.right - rule.left):
            if found := _root(bar, nearby) or _fraction(bar, nearby):
                whole, parts = found
                spent = {part.start for part in parts} - {whole.start}
                words = [
                    whole if w.start == whole.start else w for w in words if w.start not in spent
                ]
                nearby = _Nearby(words)
        return words


class _Nearby:
    def __init__(self, words: list[Run]) -> None:
        self._words = sorted(words, key=lambda word: word.baseline)
        self._order = {word: at for at, word in enumerate(words)}
        self._baselines = [word.baseline for word in self._words]

    def around(self, rule: Box) -> list[Run]:
        start, end = (bisect_left(self._baselines, rule.top + step) for step in (-_REACH, _REACH))
        return self._words[start:end]

    def along(self, rule: Box) -> list[Run]:
        found = (
            w for w in self.around(rule) if w.left < rule.right - 0.5 and w.right > rule.left + 0.5
        )
        return sorted(found, key=self._order.__getitem__)


def _root(bar: Box, nearby: _Nearby) -> tuple[Run, list[Run]] | None:
    signs = (w for w in nearby.around(bar) if w.text == "√" and abs(w.right - bar.left) < 2)
    sign = next((w for w in signs if 0 < w.baseline - bar.top < 2 * w.size), None)
    if sign is None:
        return None
    under = [
        w
        for w in bound(with_limits(nearby.along(bar)))
        if w.start != sign.start and bar.top < w.baseline < sign.baseline + 0.5 * w.size
    ]
    if not under:
        return None
    base = max(under, key=lambda word: word.size)
    text = formula(tex.root(as_latex(under)))
    whole = Run(
        text, sign.left, bar.right, base.baseline, base.size, start=sign.start, end=under[-1].end
    )
    return whole, [sign, *under]


def _fraction(bar: Box, nearby: _Nearby) -> tuple[Run, list[Run]] | None:
    """Unlike a table's rule or an underline, a bar lies in mid-height of the text beside it."""
    beside = [
        word
        for word in nearby.around(bar)
        if abs(word.baseline - AXIS * word.size - bar.top) < 0.13 * word.size
        and -0.1 * word.size < max(word.left - bar.right, bar.left - word.right) < 0.8 * word.size
    ]
    if not beside:
        return None
    line, along = max(beside, key=lambda word: word.size), bound(with_limits(nearby.along(bar)))
    above = [w for w in along if 0 < bar.top - w.baseline < 0.9 * min(line.size, 1.3 * w.size)]
    below = [
        w
        for w in along
        if 0 < w.baseline - bar.top < 1.3 * line.size and w.baseline - bar.top < 1.8 * w.size
    ]
    if not (_is_centred(above, bar) and _is_centred(below, bar)):
        return None
    parts = sorted(above + below, key=lambda word: word.start)
    text = formula(tex.command("frac", as_latex(above), as_latex(below)))
    return Run(
        text, bar.left, bar.right, line.baseline, line.size, start=parts[0].start, end=parts[-1].end
    ), parts


def _is_centred(words: list[Run], bar: Box) -> bool:
    if not words:
        return False
    before = min(word.left for word in words) - bar.left
    after = bar.right - max(word.right for word in words)
    return min(before, after) > -0.3 * words[0].size and abs(before - after) < 0.5 * words[0].size


def _middle_line(box: Box) -> Box:
    middle = (box.top + box.bottom) / 2
    return box._replace(top=middle, bottom=middle)


def _annotated(page: Any) -> Iterator[tuple[float, float, float, float]]:
    """What a reviewer has struck out."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note, corners = raw.FPDFPage_GetAnnot(page, index), raw.FS_QUADPOINTSF()
        is_strike = raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_STRIKEOUT
        for part in range(raw.FPDFAnnot_CountAttachmentPoints(note) if is_strike else 0):
            raw.FPDFAnnot_GetAttachmentPoints(note, part, corners)
            xs, ys = (corners.x1, corners.x2, corners.x3), (corners.y1, corners.y2, corners.y3)
            yield min(xs), max(xs), min(ys), max(ys)
        raw.FPDFPage_CloseAnnot(note)
