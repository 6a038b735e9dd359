"""The lines of all pages in reading order, each with its place in its column."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from textseam.io.documents.pdf.columns import columns
from textseam.io.documents.pdf.lines import WORD_GAP, Page, Run
from textseam.io.documents.pdf.scripts import LARGE_OPERATORS
from textseam.io.documents.pdf.spelling import spelled

BULLETS = "•◦▪‣●■"
_ITEM = re.compile(rf"[{BULLETS}—]|(?:[-–*]|\(?(?:\d\d?|[a-z])[.)]|\[\d+\])\s")
_CLOSED = re.compile(r"[.?!:؟。？！][\"'”’)\]]?(?:~~)?[\d⁰¹²³⁴-⁹]{0,2}$")
RELATION = re.compile(r"[=<>≤≥≈≡∈∑∫→]")
_OVERLAPPING = 0.8  # font sizes between baselines
_LIMITS_APART = 2.2
_HEADER_GAP = 2.5


@dataclass(frozen=True, slots=True)
class Line:
    run: Run
    page: int
    column: int  # counted through the document
    indent: float  # in font sizes, as is the room left at the end
    room: float
    is_mirrored: bool
    is_scattered: bool = False  # the rows of a formula whose layout we can't read

    @property
    def is_closed(self) -> bool:
        return bool(_CLOSED.search(self.run.text[-5:]))

    @property
    def is_item(self) -> bool:
        return bool(_ITEM.match(self.run.text))

    @property
    def is_row(self) -> bool:
        return self.run.cells > 1 + self.is_item and not self.run.is_fixed_width


def placed_lines(pages: list[Page]) -> list[Line]:
    lines: list[Line] = []
    for page in pages:
        stamp = [Run(page.sideways, 0, 0, 0, 1)] if page.sideways else []
        for runs in filter(None, [*columns(page.runs), stamp]):
            left = min(run.left for run in runs)
            right = sorted(run.right for run in runs)[len(runs) * 9 // 10]  # some lines stick out
            column = len(lines)
            for run in runs:
                size = max(run.size, 1)
                indent, room = (run.left - left) / size, (right - run.right) / size
                run = replace(run, text=spelled(run.words, page.is_mirrored))
                lines.append(Line(run, page.number, column, indent, room, page.is_mirrored))
    return _with_headers(_with_scattered(lines))


def _with_headers(lines: list[Line]) -> list[Line]:
    """The names over a table's columns stand closer together than the values under them."""
    for at in reversed(range(len(lines) - 1)):
        line, below = lines[at : at + 2]
        if below.run.cells > 2 and line.column == below.column and step(line, below) < _HEADER_GAP:
            words = line.run.words
            cells = 1 + sum(a.gap_to(b) > WORD_GAP * line.run.size for a, b in pairwise(words))
            if cells > max(2, line.run.cells, len(words) / 2):
                lines[at] = replace(line, run=replace(line.run, cells=cells))
    return lines


def _with_scattered(lines: list[Line]) -> list[Line]:
    """Rows that reach into each other, as a matrix and what it equals do, become one line."""
    groups: list[list[Line]] = []
    for above, line in zip([None, *lines], lines, strict=False):
        if above and above.column == line.column and _reach_into(above, line):
            groups[-1].append(line)
        else:
            groups.append([line])
    found: list[Line] = []
    for group in groups:
        if len(group) > 1 and is_formula(group):
            main = max(group, key=lambda line: len(line.run.text))
            run = replace(main.run, text=" ".join(line.run.text for line in group), cells=1)
            group = [replace(main, run=run, is_scattered=True)]
        found += group
    return found


def _reach_into(above: Line, line: Line) -> bool:
    small, large = sorted((above.run, line.run), key=lambda run: run.size)
    has_limits = small.size < 0.9 * large.size and any(
        word.text in LARGE_OPERATORS for word in large.words
    )
    return step(above, line) < (_LIMITS_APART if has_limits else _OVERLAPPING)


def step(above: Line, line: Line) -> float:
    return (line.run.baseline - above.run.baseline) / max(above.run.size, line.run.size, 1)


def is_formula(lines: list[Line]) -> bool:
    text = " ".join(line.run.text for line in lines)
    in_words = sum(map(len, re.findall(r"(?<![\\\w])[^\W\d]{4,}", text)))
    return bool(RELATION.search(text)) and in_words < len(text) / 3
