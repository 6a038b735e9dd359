"""The rows of one table to reports, or to comments that wait to be joined."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from textseam._core.errors import InputError
from textseam.io.tables.cells import as_key, as_text, join_paragraphs
from textseam.io.tables.columns import choose_id_column, choose_text_column
from textseam.io.tables.table import Notify, Table, listing
from textseam.io.threads.grouping import Comment
from textseam.text.document import Document

_SENTENCES = "sentences"


class Columns(NamedTuple):
    """The columns that the user named."""

    text: Sequence[str] = ()
    id: str | None = None
    group: str | None = None
    order: str | None = None

    def names(self) -> list[str]:
        return [*self.text, *(name for name in (self.id, self.group, self.order) if name)]


class _Piece(NamedTuple):
    """Some rows of a table, with what was chosen for them."""

    table: Table
    texts: list[str]
    key: str | None  # the column of ids, or of threads
    ids: list[str]


def reports_of(table: Table, asked: Columns, prefix: str, notify: Notify) -> list[Document]:
    return list(reports_in([table], asked, prefix, notify))


def comments_of(table: Table, asked: Columns, prefix: str, notify: Notify) -> list[Comment]:
    return list(comments_in([table], asked, prefix, notify))


def reports_in(
    tables: Iterable[Table], asked: Columns, prefix: str, notify: Notify
) -> Iterator[Document]:
    """A report for each row. `prefix` goes before row numbers that stand in for ids."""
    for table, texts, key, ids in _pieces(tables, asked._replace(group=None), prefix, notify):
        taken = [*texts, key] if key else texts
        for index, row in enumerate(table.rows):
            metadata = table.without(row, taken)
            if _is_cut(texts) and isinstance(row.get(_SENTENCES), list):
                yield Document.from_sentences(_sentences(table, index), ids[index], metadata)
            else:
                cells = [as_text(table.value(row, column)) for column in texts]
                text = cells[0] if len(cells) == 1 else join_paragraphs(cells)
                yield Document(text, ids[index], metadata)


def comments_in(
    tables: Iterable[Table], asked: Columns, prefix: str, notify: Notify
) -> Iterator[Comment]:
    """A comment for each row of a table that has threads."""
    order = None
    for table, texts, key, ids in _pieces(tables, asked, prefix, notify):
        group = key or ""
        order = order or (asked.order and table.find(asked.order, "--order-by"))
        for index, row in enumerate(table.rows):
            yield Comment(
                thread=as_key(table.value(row, group)),
                fallback_id=ids[index],
                texts=[as_text(table.value(row, column)) for column in texts],
                when=as_key(table.value(row, order)) if order else "",
                metadata=table.without(row, [*texts, group]),
                place=table.place(index),
            )


def _pieces(
    tables: Iterable[Table], asked: Columns, prefix: str, notify: Notify
) -> Iterator[_Piece]:
    """The first piece of a table settles its columns."""
    done = 0
    for table in tables:
        if not done:
            texts, key = _choose_columns(table, asked)
            source_of_ids = repr(key) if key else "row numbers"
            notify(f"{table.name}: text from {listing(texts)}, ids from {source_of_ids}")
        elif not asked.text and {*texts} <= {_SENTENCES, "text"}:  # each row may have either
            texts = _cut_columns(table) or ["text"]
        _report_absent_text(table, texts, notify)
        yield _Piece(table, texts, key, _ids(table, key, prefix, done + 1))
        done += len(table.rows)


def _choose_columns(table: Table, asked: Columns) -> tuple[list[str], str | None]:
    group = table.find(asked.group, "--group-by") if asked.group else None
    texts = list(dict.fromkeys(table.find(name, "--text-column") for name in asked.text))
    texts = texts or _cut_columns(table) or [choose_text_column(table)]
    if group:
        return texts, group
    return texts, table.find(asked.id, "--id-column") if asked.id else choose_id_column(
        table, texts
    )


def _cut_columns(table: Table) -> list[str]:
    """The text columns of a table in which rows come cut into sentences."""
    if any(isinstance(row.get(_SENTENCES), list) for row in table.rows):
        return [_SENTENCES, "text"] if "text" in table.columns else [_SENTENCES]
    return []


def _is_cut(texts: list[str]) -> bool:
    """Whether a row's sentences are all of its text."""
    return texts in ([_SENTENCES], [_SENTENCES, "text"])


def _sentences(table: Table, index: int) -> list[str]:
    units: list[str] = table.rows[index][_SENTENCES]
    if not set(map(type, units)) <= {str}:
        raise InputError(
            f"{table.place(index)}: 'sentences' holds more than text; list only strings"
        )
    return units


def _report_absent_text(table: Table, texts: list[str], notify: Notify) -> None:
    keys = {table.nested.get(column, (column,))[0] for column in texts}
    if absent := [index for index, row in enumerate(table.rows) if keys.isdisjoint(row)]:
        notify(
            f"{table.place(absent[0])}: no {listing(texts)} (rows like it: {len(absent):,}); "
            "such reports are empty"
        )


def _ids(table: Table, column: str | None, prefix: str, first: int) -> list[str]:
    """A row without an id gets its number, unless another row has that as its id."""
    given = [as_key(value) for value in table.values(column)] if column else [""] * len(table.rows)
    taken = set(given)
    return [
        key or (f"{prefix}row {number}" if f"{prefix}{number}" in taken else f"{prefix}{number}")
        for number, key in enumerate(given, first)
    ]
