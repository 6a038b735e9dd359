"""Reading order, from where text stands and not from when it is drawn."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from textseam.io.documents.pdf.lines import Run, merge, rows

_PROSE_CHARACTERS = 20  # shorter runs are cells, labels or numbers
_PROSE_SHARE = 0.3
_EDGES_TRIED = 12
_MIN_FULL_COLUMN = 10
_MAX_DEPTH = 3
_OVERHANG = 1.5  # font sizes by which a line may stick out of its column


def columns(runs: list[Run], depth: int = 0) -> Iterator[list[Run]]:
    """The lines of each column, or of each stretch that spans the columns, in reading order."""
    gutter = _gutter(runs) if depth < _MAX_DEPTH else None
    if gutter is None:
        yield [merge(row) for row in rows(runs)]
        return
    spanning: list[Run] = []
    for spans, band in groupby(rows(runs), key=lambda row: any(_spans(r, gutter) for r in row)):
        members = [run for row in band for run in row]
        left = [run for run in members if not _is_right(run, gutter)]
        right = [run for run in members if _is_right(run, gutter)]
        if spans or not _are_columns(left, right):
            spanning += members
            continue
        yield [merge(row) for row in rows(spanning)]
        yield from columns(left, depth + 1)
        yield from columns(right, depth + 1)
        spanning = []
    yield [merge(row) for row in rows(spanning)]


def _gutter(runs: list[Run]) -> float | None:
    """The left edge of a later column: many lines lie beyond it, and few cross it."""
    prose = [run for run in runs if len(run.text) >= _PROSE_CHARACTERS]
    counts = Counter(round(run.left) for run in prose)
    edges = counts.most_common(_EDGES_TRIED)
    possible = [edge for edge, _ in edges if any(run.right < edge for run in prose)]

    def fit(edge: int) -> tuple[int, int]:
        return sum(_is_right(run, edge) - _spans(run, edge) for run in prose), counts[edge]

    return max(possible, key=fit, default=None)


def _is_right(run: Run, gutter: float) -> bool:
    return run.left > gutter - _OVERHANG * run.size and run.right > gutter - 0.5 * run.size


def _spans(run: Run, gutter: float) -> bool:
    return not _is_right(run, gutter) and run.right > gutter + _OVERHANG * run.size


def _are_columns(left: list[Run], right: list[Run]) -> bool:
    """Whether prose stands beside prose. The runs come from top to bottom."""
    return (
        _is_prose(left)
        and _is_prose(right)
        and left[0].baseline < right[-1].baseline + right[-1].size
        and right[0].baseline < left[-1].baseline + left[-1].size
        and not left[0].shares_row(left[-1])
        and (not right[0].shares_row(right[-1]) or _is_last_line(left, right[0]))
    )


def _is_last_line(left: list[Run], line: Run) -> bool:
    """Whether a lone line tops a column, and is not the end of a line with a wide gap in it."""
    return line.shares_row(left[0]) and len(left) >= _MIN_FULL_COLUMN


def _is_prose(runs: list[Run]) -> bool:
    lengths = [len(run.text) for run in runs]
    return sum(n for n in lengths if n >= _PROSE_CHARACTERS) > _PROSE_SHARE * sum(lengths)
