"""The rows of one table to reports, or to comments that wait to be joined."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count
from typing import NamedTuple

from textseam._core.observer import current_observer
from textseam.io.reports.ids import Id, ids_for
from textseam.io.rows import SENTENCES, document_of, sentences_of
from textseam.io.tables.cells import as_key, as_text, join_paragraphs
from textseam.io.tables.columns import choose_id_column, choose_text_column
from textseam.io.tables.names import names_title
from textseam.io.tables.table import Table, TableOptions, listing
from textseam.io.threads.chain import with_mails
from textseam.io.threads.fields import is_public, message_of
from textseam.io.threads.github import with_loose_comments
from textseam.io.threads.grouping import Comment
from textseam.io.threads.nested import nested_thread
from textseam.io.threads.privacy import public_fields
from textseam.io.threads.records import name_of, without
from textseam.io.threads.trackers import ADAPTERS, layout_of, unpaged
from textseam.text.document import Document


class Columns(NamedTuple):
    """The columns that the user named."""

    text: Sequence[str] = ()
    id: str | None = None
    group: str | None = None
    order: str | None = None
    author: str | None = None

    def names(self) -> list[str]:
        return [*self.text, *filter(None, (self.id, self.group, self.order, self.author))]


class _Piece(NamedTuple):
    """Some rows of a table, with what was chosen for them."""

    table: Table
    texts: list[str]
    key: str | None  # the column of ids, or of threads
    ids: list[Id]


def reports_in(
    tables: Iterable[Table], asked: Columns, prefix: str, options: TableOptions
) -> Iterator[Document]:
    """A report or a thread for each row. `prefix` goes before row numbers that stand in for ids."""
    rest = iter(tables if asked.text else map(unpaged, tables))
    if (first := next(rest, None)) is None:
        return iter(())
    layout = None if asked.text else layout_of(first)
    tables = chain([first], rest)
    if layout:
        return _threads(map(with_loose_comments, tables), layout, asked.id, prefix, options)
    return rows_in(tables, asked, prefix, options)


def rows_in(
    tables: Iterable[Table], asked: Columns, prefix: str, options: TableOptions
) -> Iterator[Document]:
    """The same by the text columns alone, whichever tracker wrote the table."""
    pieces = _pieces(tables, asked, prefix, options)
    return (report for piece in pieces for report in _reports(piece, asked.author, options))


def comments_in(
    tables: Iterable[Table], asked: Columns, prefix: str, options: TableOptions
) -> Iterator[Comment]:
    """A comment for each row of a table that has threads."""
    order = author = None
    for table, texts, key, ids in _pieces(tables, asked, prefix, options):
        group = key or ""
        order = order or (asked.order and table.find(asked.order, "order_by"))
        author = author or (asked.author and table.find(asked.author, "author_column"))
        descriptions = frozenset(i for i, name in enumerate(texts[:-1]) if not names_title(name))
        for index, row in enumerate(table.rows):
            metadata = table.without(row, [*texts, group])
            named = {"author": name_of(table.value(row, author))} if author else {}
            yield Comment(
                thread=as_key(table.value(row, group)),
                fallback_id=ids[index].name,
                texts=[as_text(table.value(row, column)) for column in texts],
                descriptions=descriptions,
                message=message_of(metadata, text="", **named),
                when=as_key(table.value(row, order)) if order else "",
                metadata=metadata,
                place=table.place(index),
            )


def _reports(piece: _Piece, author: str | None, options: TableOptions) -> Iterator[Document]:
    table, texts, key, ids = piece
    taken = [*texts, key] if key else texts
    author = author and table.find(author, "author_column")
    may_be_thread = any(column in table.nested for column in texts)
    for index, row in enumerate(table.rows):
        if options.public_only and not is_public(row):
            continue
        shown = public_fields(row) if options.public_only else row
        metadata, (id, is_made_up) = table.without(shown, taken), ids[index]
        place = table.place(index)
        is_cut = _is_cut(texts) and isinstance(row.get(SENTENCES), list)
        if is_cut and (sentences := sentences_of(row, place)) is not None:
            report = document_of(sentences, id, metadata, place)
        elif may_be_thread and (thread := nested_thread(table, row, texts, author)):
            metadata = without(thread.metadata, key or "")
            report = replace(thread, id=id, metadata=metadata).document(options.public_only)
        else:
            cells = [as_text(table.value(shown, column)) for column in texts]
            text = cells[0] if len(cells) == 1 else join_paragraphs(cells)
            report = with_mails(document_of(text, id, metadata, place))
        yield replace(report, made_up_id=True) if is_made_up else report


def _threads(
    tables: Iterable[Table], layout: str, id_column: str | None, prefix: str, options: TableOptions
) -> Iterator[Document]:
    done, key = 0, None
    for table in tables:
        threads = list(ADAPTERS[layout].threads(table, options))
        if not done:
            if id_column or not any(thread.id for thread in threads):
                key = _id_column(table, id_column, [])
            current_observer().notice(
                f"{table.name}: read as {layout}" + (f", ids from {key!r}" if key else "")
            )
        given = map(as_key, table.values(key)) if key else (thread.id for thread in threads)
        for thread, id in zip(
            threads, ids_for(list(given), prefix, table.labels or count(done + 1)), strict=True
        ):
            thread = replace(thread, id=id.name, metadata=without(thread.metadata, key or ""))
            yield replace(thread.document(options.public_only), made_up_id=id.is_made_up)
        done += len(table.rows)


def _pieces(
    tables: Iterable[Table], asked: Columns, prefix: str, options: TableOptions
) -> Iterator[_Piece]:
    """The first piece of a table settles its columns."""
    done = 0
    for table in tables:
        if not done:
            texts, key = _choose_columns(table, asked)
            source_of_ids = repr(key) if key else options.made_up_ids
            current_observer().notice(
                f"{table.name}: text from {listing(texts)}, ids from {source_of_ids}"
            )
        elif not asked.text and {*texts} <= {SENTENCES, "text"}:  # each row may have either
            texts = _cut_columns(table) or ["text"]
        _report_absent_text(table, texts)
        given = list(map(as_key, table.values(key))) if key else [""] * len(table.rows)
        yield _Piece(table, texts, key, ids_for(given, prefix, table.labels or count(done + 1)))
        done += len(table.rows)


def _choose_columns(table: Table, asked: Columns) -> tuple[list[str], str | None]:
    group = table.find(asked.group, "group_by") if asked.group else None
    texts = list(dict.fromkeys(table.find(name, "text_column") for name in asked.text))
    texts = texts or _cut_columns(table) or [choose_text_column(table)]
    return texts, group or _id_column(table, asked.id, texts)


def _id_column(table: Table, asked: str | None, texts: list[str]) -> str | None:
    return table.find(asked, "id_column") if asked else choose_id_column(table, texts)


def _cut_columns(table: Table) -> list[str]:
    """The text columns of a table in which rows come cut into sentences."""
    if any(isinstance(row.get(SENTENCES), list) for row in table.rows):
        return [SENTENCES, "text"] if "text" in table.columns else [SENTENCES]
    return []


def _is_cut(texts: list[str]) -> bool:
    """Whether a row's sentences are all of its text."""
    return texts in ([SENTENCES], [SENTENCES, "text"])


def _report_absent_text(table: Table, texts: list[str]) -> None:
    keys = {table.nested.get(column, (column,))[0] for column in texts}
    if absent := [index for index, row in enumerate(table.rows) if keys.isdisjoint(row)]:
        current_observer().notice(
            f"{table.place(absent[0])}: no {listing(texts)} (rows like it: {len(absent):,}); "
            "such reports are empty"
        )
