"""Pictures that stand in the text as a word or a line does, as those of formulas do."""

from collections.abc import Iterable

from textseam.io.documents.pdf.characters import Box
from textseam.io.documents.pdf.lines import AXIS, Run, usual_size

PICTURE = "\ufffc"
_HEIGHTS = 0.5, 5  # font sizes; a higher picture is a figure
_MAX_PICTURES = 100  # a page with more is tiled


def as_words(pictures: Iterable[Box], words: list[Run]) -> list[Run]:
    """A logo lies outside the text, a bullet is no wider than high, and a backdrop has text."""
    size, baselines = usual_size(words), [word.baseline for word in words]
    top, bottom = min(baselines) - size, max(baselines)
    small = [
        box
        for box in pictures
        if _HEIGHTS[0] * size < box.bottom - box.top < min(_HEIGHTS[1] * size, box.right - box.left)
        and top < (box.top + box.bottom) / 2 < bottom
    ]
    return [
        Run(
            PICTURE,
            box.left,
            box.right,
            (box.top + box.bottom) / 2 + AXIS * size,
            size,
            start=-2,
            end=-1,
        )
        for box in (small if len(small) <= _MAX_PICTURES else [])
        if not any(
            box.left < (w.left + w.right) / 2 < box.right and box.top < w.baseline < box.bottom
            for w in words
        )
    ]
