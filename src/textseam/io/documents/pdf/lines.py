"""Text with a place on the page. Lengths are in points, and y grows downwards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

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


def merge(runs: Sequence[Run], space: str = " ") -> Run:
    if len(runs) == 1:
        return runs[0]
    size = usual_size(runs)
    worded = [run for run in runs if any(map(str.isalpha, run.text))] or runs
    return Run(
        space.join(run.text for run in runs),
        min(run.left for run in runs),
        max(run.right for run in runs),
        next(run.baseline for run in runs if run.size == size),
        size,
        all(run.is_bold for run in worded),
        all(run.is_fixed_width for run in worded),
        1 + sum(a.gap_to(b) > _CELL_GAP * size for a, b in pairwise(runs)),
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
