"""CSV, TSV and their kin."""

import csv
import importlib.util
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam.io.limits import MAX_FILE_BYTES, check_size
from textseam.io.tables.header import (
    SAMPLE_ROWS,
    GridRow,
    filled,
    find_header,
    is_blank,
    is_value,
    known_names,
    tables_from_grids,
)
from textseam.io.tables.table import Table, TableOptions

_SEPARATORS = "\t,;|"
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|"}
_NO_SEPARATOR = "\udfff"  # for one column: decoded text never holds half a surrogate pair
_EXCEL_HINT = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_SAMPLE_CHARACTERS = 1 << 20


class _Dialect(NamedTuple):
    separator: str
    padded: bool = False  # a space follows each separator
    quoted: bool = True


class _Fit(NamedTuple):
    """How well a dialect reads the start of a file. Fits compare field by field."""

    known_names: int
    has_header: bool
    regularity: float  # the share of rows that are as wide as the table
    width: int


def read_delimited(text: str, name: str, options: TableOptions) -> Table:
    return next(delimited_tables(iter([text]), name, options))


def delimited_tables(blocks: Iterator[str], name: str, options: TableOptions) -> Iterator[Table]:
    """A piece of the table for each block of lines. The first settles the dialect."""
    text = next(blocks)
    separator = _given_separator(options.separator, name)
    if hint := _EXCEL_HINT.match(text):
        separator, text = separator or hint[1], text[hint.end() :]
    dialect, _ = _best_dialect(text, separator or _SEPARATORS, options.expected)
    if separator and dialect.separator != separator:
        dialect = _Dialect(separator)

    def grids() -> Iterator[list[GridRow]]:
        for first_line, rows in _whole_rows(text, blocks, name, dialect):
            grid = _read_grid(rows, name, dialect, first_line)
            _warn_of_swallowed_rows(grid, name, dialect.separator)
            yield grid

    return tables_from_grids(grids(), name, "line", options)


def looks_delimited(text: str) -> bool:
    """Whether text of unknown format is a table rather than one report."""
    _, fit = _best_dialect(text, _SEPARATORS, ())
    if fit is not None:
        return fit.known_names > 1 or (fit.has_header and fit.regularity == 1)
    # A column's name is followed by a quoted cell, or is in lower case. A heading is neither.
    first, _, rest = text.lstrip().partition("\n")
    is_name = known_names([first.strip('"\r')], ()) > 0
    return is_name and bool(rest.strip()) and (first.islower() or rest.startswith('"'))


def _given_separator(separator: str | None, name: str) -> str | None:
    if separator is None:
        return None
    character = _SEPARATOR_NAMES.get(separator.lower(), separator)
    if len(character) != 1 or character in '"\r\n':
        raise InputError(
            f"{name}: {separator!r} cannot separate cells; "
            f"give {argument('separator')} one character, or 'tab'"
        )
    return character


@cache
def _csv() -> Any:
    """Our own instance of the module behind `csv`, whose limit on cells no other code shares."""
    spec: Any = importlib.util.find_spec("_csv")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    module.field_size_limit(MAX_FILE_BYTES)
    return module


def _reader(lines: Iterable[str], dialect: _Dialect, *, strict: bool) -> Any:
    return _csv().reader(
        lines,
        delimiter=dialect.separator,
        skipinitialspace=dialect.padded,
        quoting=csv.QUOTE_MINIMAL if dialect.quoted else csv.QUOTE_NONE,
        strict=strict,
    )


def _whole_rows(
    text: str, blocks: Iterable[str], name: str, dialect: _Dialect
) -> Iterator[tuple[int, str]]:
    """Texts and their first lines. A block's last row may run on, so it goes with the next."""
    first_line = 1
    for block in blocks:
        lines = list(io.StringIO(text, newline=""))
        reader = _reader(lines, dialect, strict=False)
        cut = [0, 0, *(reader.line_num for _ in reader)][-2]
        yield first_line, "".join(lines[:cut])
        first_line, text = first_line + cut, "".join([*lines[cut:], block])
        check_size(len(text), f"{name}, from line {first_line}")
    yield first_line, text


def _rows(text: str, name: str, dialect: _Dialect, first_line: int = 1) -> Iterator[GridRow]:
    reader = _reader(io.StringIO(text, newline=""), dialect, strict=True)
    line = first_line
    try:
        for cells in reader:
            yield GridRow(line, cells)
            line = first_line + reader.line_num
    except _csv().Error:
        raise InputError(
            f"{name}, line {line}: a quoted cell in this row is not closed where it should be; "
            'add the closing quote, and write quotes inside a cell twice ("")'
        ) from None


def _read_grid(text: str, name: str, dialect: _Dialect, first_line: int) -> list[GridRow]:
    try:
        return list(_rows(text, name, dialect, first_line))
    except InputError:
        # Editors leave spaces after closing quotes, and databases write TSV without any quoting.
        with suppress(InputError):
            return list(_rows(re.sub(r'" +(?=[\r\n]|\Z)', '"', text), name, dialect, first_line))
        if dialect.separator == "\t":
            grid = list(_rows(text, name, dialect._replace(quoted=False), first_line))
            if len({len(row.cells) for row in grid if row.cells}) == 1:
                return grid
        raise


def _best_dialect(
    text: str, separators: str, expected: Sequence[str]
) -> tuple[_Dialect, _Fit | None]:
    """The dialect that makes the best table, or that of a single column if none makes one."""
    sample = text[:_SAMPLE_CHARACTERS]
    fits = {}
    for separator in separators:
        dialect = _Dialect(separator)
        if separator in sample and (found := _fit(sample, dialect, expected)):
            fit, padded = found
            fits[dialect._replace(padded=padded)] = fit
    if not fits:
        return _Dialect(_NO_SEPARATOR), None
    return max(fits.items(), key=lambda item: item[1])


def _sample_rows(sample: str, dialect: _Dialect) -> list[GridRow]:
    rows = []
    with suppress(InputError):  # the full reading reports it, if this dialect wins
        for row in _rows(sample, "", dialect):
            if not is_blank(row.cells):
                rows.append(row)
            if len(rows) == SAMPLE_ROWS:
                break
    return rows


def _fit(sample: str, dialect: _Dialect, expected: Sequence[str]) -> tuple[_Fit, bool] | None:
    """The fit and whether cells are padded; None if the separator is only punctuation."""
    rows = _sample_rows(sample, dialect)
    if not rows:
        return None
    index = find_header(rows, expected)
    header = [] if index is None else rows[index].cells
    body = rows[index or 0 :]
    widths = Counter(len(row.cells) for row in body)
    width = len(header) or widths.most_common(1)[0][0]
    fit = _Fit(known_names(header, expected), bool(header), widths[width] / len(body), width)
    later_cells = [cell for cell in header[1:] or _later_cells(body) if cell]
    padded = 2 * sum(cell.startswith(" ") for cell in later_cells) > len(later_cells)
    # In prose a space follows each comma, so there it takes a convincing header.
    is_convincing = fit.known_names > 1 or (
        bool(header)
        and all(" " not in cell for cell in filled(header))
        and any(is_value(cell) for row in body for cell in row.cells)
    )
    is_regular = not padded and (fit.known_names > 0 or fit.regularity > 0.6)
    return (fit, padded) if width > 1 and (is_convincing or is_regular) else None


def _later_cells(rows: Sequence[GridRow]) -> list[str]:
    return [cell for row in rows for cell in row.cells[1:]]


def _warn_of_swallowed_rows(grid: Sequence[GridRow], name: str, separator: str) -> None:
    """Two stray quotes make valid CSV. The sign is a line in a cell that starts as its row does."""
    for number, cells in grid:
        if len(cells) < 2 or not (key := re.fullmatch(r"(\D{0,10})\d+", cells[0])):
            continue
        row_start = rf"[\r\n]{re.escape(key[1])}\d+{re.escape(separator)}[^\d\s]"
        if any("\n" in cell and re.search(row_start, cell) for cell in cells):
            current_observer().notice(
                f"{name}, line {number}: a quoted cell seems to hold further rows; "
                "if it should not, add its closing quote"
            )
            return
