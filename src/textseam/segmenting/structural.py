"""Segments that ignore what the text says: paragraphs, sections and fixed windows."""

from dataclasses import dataclass

import numpy as np

from textseam._core.arrays import Bools, Ints, offsets_of
from textseam._core.checks import check_number, check_whole
from textseam._core.errors import InputError
from textseam.segmenting.curves import nearest
from textseam.segmenting.method import Segmentation, Units
from textseam.text.terms import Analyzer


@dataclass(frozen=True)
class Paragraphs:
    """A segment for each paragraph."""

    def segment(self, units: Units, count: int | None = None) -> Segmentation:
        _refuse_count("paragraphs", count)
        return _opening_at(units.opens_paragraph)


@dataclass(frozen=True, kw_only=True)
class Sections:
    """A segment for each heading, down to `deepest_level` if that is given."""

    deepest_level: int | None = None

    def __post_init__(self) -> None:
        if self.deepest_level is not None:
            check_whole("deepest_level", self.deepest_level, 1)

    def segment(self, units: Units, count: int | None = None) -> Segmentation:
        _refuse_count("sections", count)
        levels = units.heading_levels
        return _opening_at((levels > 0) & (levels <= (self.deepest_level or levels.max())))


@dataclass(frozen=True, kw_only=True)
class Window:
    """Callan's sliding window, with its edges moved to the nearest gaps between units."""

    window_words: int = 200
    overlap_share: float = 0.5

    def __post_init__(self) -> None:
        check_whole("window_words", self.window_words, 1)
        check_number("overlap_share", self.overlap_share, 0, 1)

    def segment(self, units: Units, count: int | None = None) -> Segmentation:
        words = np.diff(Analyzer(units.language).sequences(units.texts).offsets)
        offsets = offsets_of(np.maximum(words, 1))
        starts, ends = self._by_size(offsets) if count is None else self._by_count(offsets, count)
        return Segmentation(list(zip(starts.tolist(), ends.tolist(), strict=True)), reason="window")

    def _by_size(self, offsets: Ints) -> tuple[Ints, Ints]:
        size = min(self.window_words, int(offsets[-1]))
        step = max(1, size * (1 - self.overlap_share))
        starts = np.unique(nearest(offsets[:-1], np.arange(0, offsets[-1] - size + step, step)))
        ends = _ends(offsets, starts, size)
        adds_text = np.diff(ends, prepend=0) > 0
        return starts[adds_text], ends[adds_text]

    def _by_count(self, offsets: Ints, count: int) -> tuple[Ints, Ints]:
        units, stride = len(offsets) - 1, 1 - self.overlap_share
        size = offsets[-1] / (1 + (count - 1) * stride)
        starts = _made_distinct(nearest(offsets, np.arange(count) * size * stride), units - 1)
        return starts, _made_distinct(_ends(offsets, starts, size), units)


def _ends(offsets: Ints, starts: Ints, size: float) -> Ints:
    """Where each window ends: `size` words on, but never short of the next one's start."""
    next_starts = np.append(starts[1:], len(offsets) - 1)
    return np.asarray(np.maximum(nearest(offsets, offsets[starts] + size), next_starts))


def _made_distinct(places: Ints, last: int) -> Ints:
    """Sorted places, pushed apart so that each is its own and none lies past `last`."""
    steps = np.arange(len(places))
    shifts = np.maximum.accumulate(places - steps)
    return np.asarray(np.minimum(shifts, last - steps[-1]) + steps)


def _opening_at(opens: Bools) -> Segmentation:
    cuts = (np.flatnonzero(opens[1:]) + 1).tolist()
    return Segmentation.from_cuts(cuts, len(opens), reason="paragraph", keeps_sections=True)


def _refuse_count(method: str, count: int | None) -> None:
    if count is not None:
        raise InputError(
            f"method {method!r} follows the document's own {method}, so it cannot make a given "
            "number of segments: leave the number out, or use another method"
        )
