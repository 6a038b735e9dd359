"""Text with a place on the page. Lengths are in points, and y grows downwards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from textseam.io.documents.scripts import Marks

AXIS = 0.25  # of the font size: the height of a minus sign or a fraction's bar
WORD_GAP = 0.8  # of the font size; a wider gap may part two columns
_SAME_ROW = 0.5  # of the font size: allows for superscripts
_CELL_GAP = 1.2  # of the font size


@dataclass(frozen=True, slots=True)
class Run:
    """A word, some words, or a whole line."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_bold: bool = False  # all of it
    is_fixed_width: bool = False  # all of it
    cells: int = 1  # how many parts wide gaps cut it into
    is_struck: bool = False  # of a word
    scripts: Marks = ()  # of a word, which then has the baseline and size of its base
    start: int = 0  # among the page's glyphs, spaces included
    end: int = 0
    parts: tuple["Run", ...] = field(default=(), compare=False)  # the words, if it has several

    @property
    def words(self) -> tuple["Run", ...]:
        return self.parts or (self,)

    def shares_row(self, other: "Run") -> bool:
        return abs(self.baseline - other.baseline) < _SAME_ROW * max(self.size, other.size)

    def gap_to(self, other: "Run") -> float:
        return max(other.left - self.right, self.left - other.right)


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    height: float
    runs: list[Run]
    sideways: str = ""  # text that runs another way, such as a stamp in the margin
    is_picture: bool = False
    is_mirrored: bool = False  # x grows leftwards, as the page is read


def merge(runs: Sequence[Run]) -> Run:
    if len(runs) == 1:
        return runs[0]
    size = usual_size(runs)
    worded = [run for run in runs if any(map(str.isalpha, run.text))] or runs
    words = [word for run in runs for word in run.words]
    if any(a.parts and a.left < b.left < a.right - size for a, b in pairwise(runs)):
        words.sort(key=lambda word: word.left)  # one was drawn later, into a gap of another
    return Run(
        runs[0].text + "".join(" " * (a.end != b.start) + b.text for a, b in pairwise(runs)),
        min(run.left for run in runs),
        max(run.right for run in runs),
        next(run.baseline for run in runs if run.size == size),
        size,
        all(run.is_bold for run in worded),
        all(run.is_fixed_width for run in worded),
        1 + sum(a.gap_to(b) > _CELL_GAP * size for a, b in pairwise(runs)),
        start=runs[0].start,
        end=runs[-1].end,
        parts=tuple(words),
    )


def usual_size(runs: Iterable[Run]) -> float:
    """The size of most characters."""
    characters: Counter[float] = Counter()
    for run in runs:
        characters[run.size] += len(run.text)
    return max(characters, key=characters.__getitem__, default=0.0)


def rows(runs: Iterable[Run]) -> list[list[Run]]:
    """The runs from top to bottom, and those of a row from left to right."""
    found: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: run.baseline):
        if found and found[-1][0].shares_row(run):
            found[-1].append(run)
        else:
            found.append([run])
    return [sorted(row, key=lambda run: run.left) for row in found]
