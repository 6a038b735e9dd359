"""The lines of a table to rows and columns, by where their words stand."""

from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from textseam.io.documents.grids import Cell, table_text
from textseam.io.documents.pdf.lines import WORD_GAP, Run
from textseam.io.documents.pdf.placement import Line
from textseam.io.documents.pdf.spelling import spelled

_MAX_REPEATED = 30  # characters; a longer cell has more likely run into its neighbour
_MAX_HEADER_LINES = 4
_MAX_ROW_HEIGHT = 2.4  # font sizes


class _Row(NamedTuple):
    line: Line
    texts: list[str]


class _Placed(NamedTuple):
    left: float
    right: float
    text: str = ""


def table_rows(lines: Sequence[Line]) -> list[tuple[Line, str]]:
    """Each row's text, with the line that it starts on."""
    found: list[tuple[Line, str]] = []
    for _, part in groupby(lines, key=lambda line: line.column):
        placed = {line: _cells(line) for line in part}
        columns = _columns(list(placed.values()))
        rows = [_Row(line, _aligned(cells, columns)) for line, cells in placed.items()]
        rows = _with_labels(_with_header(rows))
        found += [(line, table_text([[Cell(text) for text in texts]])) for line, texts in rows]
    return found


def _with_header(rows: list[_Row]) -> list[_Row]:
    """A bold header may take several lines."""
    header = list(takewhile(lambda row: row.line.run.is_bold and len(row.texts) > 1, rows))
    if not 1 < len(header) < min(len(rows), _MAX_HEADER_LINES + 1):
        return rows
    names = [" ".join(parts) for parts in zip(*(row.texts for row in header), strict=True)]
    return [_Row(header[0].line, names), *rows[len(header) :]]


def _with_labels(rows: list[_Row]) -> list[_Row]:
    """A cell that spans an even number of rows stands on a line between the middle two."""
    labels = {at for at in range(1, len(rows) - 1) if _is_label(*rows[at - 1 : at + 2])}
    for at in labels:
        for column, text in enumerate(rows[at].texts):
            for pair in zip(reversed(rows[:at]), rows[at + 1 :], strict=False):
                if not text or any(row.texts[column : column + 1] != [""] for row in pair):
                    break
                pair[0].texts[column] = pair[1].texts[column] = text
    return [row for at, row in enumerate(rows) if at not in labels]


def _is_label(above: _Row, row: _Row, below: _Row) -> bool:
    top, middle, bottom = (each.line.run.baseline for each in (above, row, below))
    size, cells = row.line.run.size, list(zip(above.texts, row.texts, below.texts, strict=False))
    return (
        len(above.texts) == len(row.texts) == len(below.texts)
        and abs(top + bottom - 2 * middle) < size / 2
        and bottom - top < _MAX_ROW_HEIGHT * size
        and not any(own and (over or under) for over, own, under in cells)
        and sum(map(bool, row.texts)) < min(sum(map(bool, each.texts)) for each in (above, below))
    )


def _cells(line: Line) -> list[_Placed]:
    words = line.run.words
    words = tuple(sorted(words, key=lambda word: word.left)) if line.is_mirrored else words
    groups: list[list[Run]] = [[words[0]]]
    for last, word in pairwise(words):
        if last.gap_to(word) > WORD_GAP * line.run.size and not word.scripts:
            groups.append([])
        groups[-1].append(word)
    return [
        _Placed(
            min(word.left for word in group),
            max(word.right for word in group),
            spelled(group, line.is_mirrored),
        )
        for group in groups
    ]


def _columns(rows: list[list[_Placed]]) -> list[_Placed]:
    """The fullest rows set the columns. Other cells widen one, or add one in a gap."""
    columns: list[_Placed] = []
    for row in sorted(rows, key=len, reverse=True):
        for cell in row:
            met = _met(cell, columns)
            if not met:
                columns = sorted([*columns, cell])
            elif len(met) == 1 and sum(met == _met(other, columns) for other in row) == 1:
                left, right, _ = columns[met[0]]
                columns[met[0]] = _Placed(min(left, cell.left), max(right, cell.right))
    return columns


def _met(cell: _Placed, columns: list[_Placed]) -> list[int]:
    return [at for at, it in enumerate(columns) if it.left <= cell.right and cell.left <= it.right]


def _aligned(row: list[_Placed], columns: list[_Placed]) -> list[str]:
    """A cell that is wider than a column is repeated in each that it spans."""
    if len(row) == 1 and len(_met(row[0], columns)) > 1:  # a caption or a note
        return [row[0].text]
    texts: list[list[str]] = [[] for _ in columns]
    for cell in row:
        for at in _met(cell, columns)[: None if len(cell.text) <= _MAX_REPEATED else 1]:
            texts[at].append(cell.text)
    return [" ".join(parts) for parts in texts]
