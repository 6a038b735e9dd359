"""A grid of cells to a table: find the header below any title rows, and name the columns."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import median_high
from typing import NamedTuple

from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam.io.limits import MAX_CELLS
from textseam.io.tables.names import is_usual, words_of
from textseam.io.tables.table import Table, TableOptions

SAMPLE_ROWS = 100
_MOST_TITLE_ROWS = 30
_MOST_LABEL_WORDS = 6
_MOST_LABEL_CHARACTERS = 60
_VALUE = re.compile(r"[^\w\s]?\d[\d\W]*(T[\d\W]+Z?)?|[A-Z]+[-_]?\d{3,}|[A-Z]+-\d+")
_RULE = re.compile(r"\s*(?:[-=_]{3}[-=_+| ]*|```\w*)?")
_TOTAL = re.compile(r"(grand )?totals?( records)?\W*\d*\W*|sum(me)?|gesamt", re.IGNORECASE)
_UNIT = re.compile(r"\(.{1,12}\)|\[.{1,12}\]|[-%$€£]")


class GridRow(NamedTuple):
    number: int  # in the source, from 1
    cells: list[str]


def is_blank(cells: Sequence[str]) -> bool:
    """Whether a row is empty, or only a rule of dashes or a Markdown fence."""
    return all(_RULE.fullmatch(cell) for cell in cells)


def filled(cells: Sequence[str]) -> list[str]:
    return [stripped for cell in cells if (stripped := cell.strip())]


def known_names(cells: Sequence[str], expected: Sequence[str]) -> int:
    """How many of the cells are column names that are usual, or that the user gave."""
    wanted = {words_of(name) for name in expected}
    return sum(
        cell in expected or (_is_label(cell) and (is_usual(cell) or words_of(cell) in wanted))
        for cell in filled(cells)
    )


def _is_prose(cell: str) -> bool:
    return len(cell) > _MOST_LABEL_CHARACTERS or len(cell.split()) > _MOST_LABEL_WORDS


def is_value(cell: str) -> bool:
    """A number, a date or a ticket's key."""
    return _VALUE.fullmatch(cell.strip()) is not None


def _is_label(cell: str) -> bool:
    is_sentence = " " in cell and cell.endswith((".", "!", "。")) and len(cell) > 15
    return not (_is_prose(cell) or is_value(cell) or is_sentence or cell.endswith(":"))


def find_header(rows: Sequence[GridRow], expected: Sequence[str] = ()) -> int | None:
    """The index of the header among rows that are not blank; None if there is none."""
    sample = [row.cells for row in rows[:SAMPLE_ROWS]]
    widths = [len(filled(cells)) for cells in sample]
    if max(widths, default=0) <= 1:
        return _header_of_one_column(sample, expected)
    usual_width = median_high(width for width in widths if width > 1)
    wide = [
        index
        for index, cells in enumerate(sample[:_MOST_TITLE_ROWS])
        if 2 * widths[index] > usual_width or (len(cells) > 1 and known_names(cells, expected))
    ]
    scores = {index: _header_score(sample[index], expected) for index in _above_data(sample, wide)}
    if scores and max(scores.values()) > 0:
        return max(scores, key=lambda index: (scores[index], widths[index], -index))
    below = [sample[index] for index in wide[1:]]
    return wide[0] if wide and _differs_from_data(sample[wide[0]], below) else None


def _header_of_one_column(sample: list[list[str]], expected: Sequence[str]) -> int | None:
    """Only a known name will do, as a short first report looks just like an unknown one."""
    for index, cells in enumerate(sample[:5]):
        if known_names(cells, expected):
            return index
        if _is_prose("".join(cells)):
            break
    return None


def _above_data(sample: list[list[str]], wide: list[int]) -> list[int]:
    """The rows before the first with prose. The very first is let off: it may be a title."""
    for position, index in enumerate(wide):
        if position and any(map(_is_prose, sample[index])):
            return wide[: position + (position == 1)]
    return wide


def _header_score(cells: list[str], expected: Sequence[str]) -> int:
    """Known names speak for a header, and values against it: "7, Comment" is data."""
    return known_names(cells, expected) - sum(map(is_value, cells))


def _differs_from_data(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a row without known names is a header all the same."""
    if all(map(_is_label, filled(cells))):
        return True
    has_values_below = any(is_value(cell) for row in below for cell in row)
    return has_values_below and not any(map(is_value, cells))


def table_from_grid(grid: Sequence[GridRow], name: str, unit: str, options: TableOptions) -> Table:
    return next(tables_from_grids([grid], name, unit, options))


def tables_from_grids(
    grids: Iterable[Sequence[GridRow]], name: str, unit: str, options: TableOptions
) -> Iterator[Table]:
    """A table's pieces, without blank rows, title rows and columns with no name or content."""
    pieces = filter(None, ([row for row in grid if not is_blank(row.cells)] for grid in grids))
    if not (rows := next(pieces, [])):
        yield Table(name, [], [], [], unit)
        return
    place, has_earlier = f"{name}, {unit}", False
    header, rows = _header_and_body(rows, name, unit, options)
    has_names = len(header) > 1 and any(header)
    if has_names:
        rows = _without_units(rows, place)
    for following in pieces:
        yield _table(rows, header, name, unit)
        has_earlier = has_earlier or bool(rows)
        rows = [row for row in following if row.cells != header]
    if has_names and rows and (has_earlier or len(rows) > 1):
        rows = _without_total(rows, place)
    yield _table(rows, header, name, unit)


def _header_and_body(
    rows: list[GridRow], name: str, unit: str, options: TableOptions
) -> tuple[list[str], list[GridRow]]:
    index = find_header(rows, options.expected)
    if index is None:
        current_observer().notice(f"{name}: found no header, so the first row is data")
        return [""] * Counter(len(row.cells) for row in rows).most_common(1)[0][0], rows
    number, header = rows[index]
    if index:
        current_observer().notice(
            f"{name}: the header is {unit} {number}; skipped what stands above it"
        )
    # Files that were joined end to end repeat their header.
    return header, [row for row in rows[index + 1 :] if row.cells != header]


def _table(rows: list[GridRow], header: list[str], name: str, unit: str) -> Table:
    _check_widths(rows, header, f"{name}, {unit}")
    columns = _name_columns(header, rows)
    records = [
        {column: cells[at] if at < len(cells) else "" for at, column in columns.items()}
        for _, cells in rows
    ]
    return Table(name, list(columns.values()), records, [row.number for row in rows], unit)


def _without_units(rows: list[GridRow], place: str) -> list[GridRow]:
    """A row such as "(hours)" below the header is no record."""
    if len(rows) > 1 and all(map(_UNIT.fullmatch, filled(rows[0].cells))):
        current_observer().notice(f"{place} {rows[0].number}: skipped a row of units")
        return rows[1:]
    return rows


def _without_total(rows: list[GridRow], place: str) -> list[GridRow]:
    label, *figures = filled(rows[-1].cells)
    if _TOTAL.fullmatch(label) and all(map(is_value, figures)):
        current_observer().notice(f"{place} {rows[-1].number}: skipped a row of totals")
        return rows[:-1]
    return rows


def _check_widths(rows: Sequence[GridRow], header: list[str], place: str) -> None:
    width = len(header)
    if width * len(rows) > MAX_CELLS:
        raise InputError(
            f"{place} {rows[0].number} on: more than the limit of {MAX_CELLS:,} cells; "
            "divide the table into smaller files"
        )
    for number, cells in rows:
        if filled(cells[width:]):
            raise InputError(
                f"{place} {number}: {len(cells)} cells where the table has {width}; put text "
                "that holds the separator in double quotes, "
                f"or name the right {argument('separator')}"
            )
    named = len(filled(header))
    if short := [row.number for row in rows if len(row.cells) < named]:
        current_observer().notice(
            f"{place} {short[0]}: too few cells (rows like it: {len(short):,}); the missing ones "
            "are empty. Text with line breaks needs double quotes"
        )


def _name_columns(header: list[str], rows: Sequence[GridRow]) -> dict[int, str]:
    """A distinct name for each position that is in use."""
    labels = [" ".join(cell.split()) for cell in header]
    taken, repeats = set(labels), Counter[str]()
    columns = {}
    for at, label in enumerate(labels):
        if not label and not any(filled(row.cells[at : at + 1]) for row in rows):
            continue
        column = base = label or f"column {at + 1}"
        while column in taken and (repeats[base] or not label):
            repeats[base] += 1
            column = f"{base} {repeats[base]}"
        repeats[base] = repeats[base] or 1
        taken.add(column)
        columns[at] = column
    return columns
