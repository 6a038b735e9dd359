"""Which columns hold the text and the id, when the user has not said."""

import re
from typing import Any, NamedTuple

from textseam._core.errors import InputError
from textseam._core.observer import argument
from textseam.io.tables.cells import as_key, as_text
from textseam.io.tables.names import id_rank, names_solution, names_text, names_title
from textseam.io.tables.table import Row, Table, listing

_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 2000
_PROSE_WORDS = 4  # in a filled cell, on average: less is a name or a category
_PASSAGE_WORDS = 15  # more than a subject line has
# Scripts without spaces have a word in about two characters. Elsewhere a word has a letter.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_WORD = re.compile(r"[^\W\d_]\S*")


class _Prose(NamedTuple):
    words: float  # in the whole sample
    per_cell: float  # of those that are filled
    is_free_text: bool


def choose_text_column(table: Table) -> str:
    """The one column that holds prose. A good name only helps where no other is comparable."""
    if not table.columns:
        raise InputError(f'{table.name}: its records are empty; give each a "text"')
    if len(table.columns) == 1:
        return table.columns[0]
    sample = _sample(table)
    prose = {column: _measure(table, sample, column) for column in table.columns}
    named = [column for column in prose if names_text(column) and not _is_parent(table, column)]
    wordy = [column for column in prose if prose[column].per_cell >= _PROSE_WORDS]
    pool = named or wordy or [column for column in prose if prose[column].per_cell > 1]
    if not pool:
        raise InputError(
            f"{table.name}: no column seems to hold text; "
            f"give {argument('text_column')} one of {listing(table.columns)}"
        )
    best = max(pool, key=lambda column: prose[column].words)
    # "Replaced roller" is short, but unlike a status such as "Won't fix" it differs by row.
    fixes = [column for column in prose if names_solution(column) and prose[column].is_free_text]
    others = (wordy if named else pool) + fixes
    candidates = [
        column
        for column in prose
        if column == best or (column in others and _rivals(column, best, prose))
    ]
    if len(candidates) > 1:
        raise InputError(
            f"{table.name}: the text could be in {listing(candidates)}; "
            f"name one by {argument('text_column')}, or several to join them"
        )
    return best


def _rivals(column: str, best: str, prose: dict[str, _Prose]) -> bool:
    own, words_of_best = prose[column], prose[best].words
    if names_solution(column):  # without it there would be no solution to find
        return True
    if own.per_cell >= _PASSAGE_WORDS:
        return own.words >= words_of_best / 10
    if names_title(column):
        return own.words > words_of_best
    return own.words >= words_of_best / 2


def _sample(table: Table) -> list[Row]:
    return table.rows[:: max(1, len(table.rows) // _SAMPLE_ROWS)]


def _is_parent(table: Table, column: str) -> bool:
    return any(path[:-1] == tuple(column.split(".")) for path in table.nested.values())


def _measure(table: Table, sample: list[Row], column: str) -> _Prose:
    counts = [count for row in sample if (count := _count_words(table.value(row, column)))]
    per_cell = sum(counts) / max(1, len(counts))
    distinct = len({str(value) for row in sample if (value := table.value(row, column))})
    return _Prose(sum(counts), per_cell, per_cell >= 2 and 2 * distinct > len(counts))


def _count_words(value: Any) -> float:
    if isinstance(value, list):  # a list of tags is not prose, however long
        counts = [_count_words(item) for item in value]
        return sum(counts) if max(counts, default=0) >= _PROSE_WORDS else 0
    if isinstance(value, dict) and value.get("type") == "doc":
        value = as_text(value)
    if not isinstance(value, str) or value.startswith(('{"', '[{"')):
        return 0
    start = as_text(value[:_SAMPLE_CHARACTERS])
    return len(_WORD.findall(start)) + len(_UNSPACED.findall(start)) / 2


def choose_id_column(table: Table, taken: list[str]) -> str | None:
    """The column whose name best says "id of the report", if its cells are short."""
    sample = _sample(table)
    ranks = {
        column: rank
        for column in table.columns
        if column not in taken
        and (rank := id_rank(column)) is not None
        and _holds_ids([table.value(row, column) for row in sample], is_named_id=rank == 0)
    }
    best = [column for column, rank in ranks.items() if rank == min(ranks.values())]
    if len(best) > 1:
        raise InputError(
            f"{table.name}: the id could be in {listing(best)}; name one by {argument('id_column')}"
        )
    return best[0] if best else None


def _holds_ids(values: list[Any], is_named_id: bool) -> bool:
    if any(isinstance(value, list | dict) for value in values):
        return False
    keys = [key for value in values if (key := as_key(value))]
    # A column "Issue" may as well hold categories, and those have no digits.
    coded = sum(len(key.split()) <= 2 and any(map(str.isdigit, key)) for key in keys)
    return is_named_id or 2 * coded > len(keys)
