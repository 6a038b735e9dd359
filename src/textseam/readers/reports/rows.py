"""The rows of one table to reports, or to comments that wait to be joined."""

from collections.abc import Sequence
from typing import NamedTuple

from textseam.errors import InputError
from textseam.readers.reports.cells import as_key, as_text, join_paragraphs
from textseam.readers.reports.columns import choose_id_column, choose_text_column
from textseam.readers.reports.table import Notify, Table, listing
from textseam.readers.reports.threads import Comment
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


def reports_of(table: Table, asked: Columns, prefix: str, notify: Notify) -> list[Document]:
    """A report for each row. `prefix` goes before row numbers that stand in for ids."""
    texts = _text_columns(table, asked)
    id_column = table.find(asked.id, "--id-column") if asked.id else choose_id_column(table, texts)
    source_of_ids = repr(id_column) if id_column else "row numbers"
    notify(f"{table.name}: text from {listing(texts)}, ids from {source_of_ids}")
    _report_absent_text(table, texts, notify)
    ids = _ids(table, id_column, prefix)
    taken = [*texts, id_column] if id_column else texts
    reports = []
    for index, row in enumerate(table.rows):
        metadata = table.without(row, taken)
        if texts[0] == _SENTENCES and isinstance(row.get(_SENTENCES), list) and _is_cut(texts):
            reports.append(Document.from_sentences(_sentences(table, index), ids[index], metadata))
        else:
            cells = [as_text(table.value(row, column)) for column in texts]
            text = cells[0] if len(cells) == 1 else join_paragraphs(cells)
            reports.append(Document(text, ids[index], metadata))
    return reports


def comments_of(table: Table, asked: Columns, prefix: str, notify: Notify) -> list[Comment]:
    """A comment for each row of a table that has threads."""
    group = table.find(asked.group or "", "--group-by")
    order = table.find(asked.order, "--order-by") if asked.order else None
    texts = _text_columns(table, asked)
    notify(f"{table.name}: text from {listing(texts)}, ids from {group!r}")
    _report_absent_text(table, texts, notify)
    ids = _ids(table, group, prefix)
    return [
        Comment(
            thread=as_key(table.value(row, group)),
            fallback_id=ids[index],
            texts=[as_text(table.value(row, column)) for column in texts],
            when=as_key(table.value(row, order)) if order else "",
            metadata=table.without(row, [*texts, group]),
            place=table.place(index),
        )
        for index, row in enumerate(table.rows)
    ]


def _text_columns(table: Table, asked: Columns) -> list[str]:
    if asked.text:
        return list(dict.fromkeys(table.find(name, "--text-column") for name in asked.text))
    if any(isinstance(row.get(_SENTENCES), list) for row in table.rows):
        return [_SENTENCES, "text"] if "text" in table.columns else [_SENTENCES]
    return [choose_text_column(table)]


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


def _ids(table: Table, column: str | None, prefix: str) -> list[str]:
    """A row without an id gets its number, unless another row has that as its id."""
    given = [as_key(value) for value in table.values(column)] if column else [""] * len(table.rows)
    taken = set(given)
    return [
        key or (f"{prefix}row {number}" if f"{prefix}{number}" in taken else f"{prefix}{number}")
        for number, key in enumerate(given, 1)
    ]
