"""The many things that callers pass as reports or documents, as Documents."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from textseam._core.checks import check_texts, check_type, keywords_of, suggesting
from textseam._core.errors import InputError
from textseam.io.documents import parse_text, read_documents
from textseam.io.items import Item, sorted_inputs
from textseam.io.reports.contents import Content, contents_of
from textseam.io.reports.reading import reading_options, reports_of, with_warnings
from textseam.io.reports.rows import Columns, rows_in
from textseam.io.rows import Parser, document_of, document_of_row, id_of, with_structure
from textseam.io.sources import Source, is_source, source_name
from textseam.io.tables.json_rows import table_of
from textseam.io.tables.table import Table, TableOptions
from textseam.io.threads.chain import with_mails
from textseam.io.threads.fields import is_public
from textseam.io.threads.records import without
from textseam.io.threads.trackers import adapter_for
from textseam.text.document import Document

Text = Source | Document | Mapping[str, Any]
Texts = Text | Iterable[Text | Iterable[str] | None]


def reports_from(texts: Texts, **reading: Any) -> Iterator[Document]:
    """A string is text and a path is a file. `reading` is as for `reading_options`."""
    columns, options = reading_options(**reading)

    def reports(one: list[Source] | Table | Item) -> Iterable[Document]:
        if isinstance(one, Item):
            return [report_of(one, options.public_only)]
        return reports_of(contents_in(one, options), columns, options)

    found = (report for one in sorted_inputs(texts, columns.names()) for report in reports(one))
    return with_warnings(found, options)


def report_of(item: Item, public_only: bool = False) -> Document:
    """A row or a list of messages, or a text that holds mails, is a thread."""
    row = _as_row(item.value)
    if adapter := adapter_for(row):
        (thread,) = adapter.threads(table_of([row], [1], item.place, "item"), TableOptions())
        own = thread.id or id_of(row)
        thread = replace(thread, id=own or item.id, metadata=without(thread.metadata, "id"))
        return replace(thread.document(public_only), made_up_id=item.is_made_up and not own)
    if public_only and not is_public(row):
        item = item._replace(value={"id": row.get("id"), "text": ""})
    return with_mails(_document_of(item, Document))


@suggesting
def documents_from(
    texts: Texts,
    *,
    format: str | None = None,
    encoding: str | None = None,
    text_column: str | Sequence[str] | None = None,
    id_column: str | None = None,
) -> Iterator[Document]:
    """Long documents, with their structure. With a column named, files are read as tables."""
    check_texts(format=format)
    columns, options = reading_options(
        text_column=text_column, id_column=id_column, encoding=encoding
    )

    def documents(one: list[Source] | Table | Item) -> Iterable[Document]:
        parse = partial(parse_text, format=format)
        if isinstance(one, Item):
            return [_document_of(one, parse)]
        if isinstance(one, list) and not columns.names():
            return read_documents(one, format=format, encoding=encoding)
        return (_parsed(row, parse) for row in _rows(contents_in(one, options), columns, options))

    return (
        document for one in sorted_inputs(texts, columns.names()) for document in documents(one)
    )


REPORT_OPTIONS = keywords_of(reading_options)
DOCUMENT_OPTIONS = keywords_of(documents_from)[1:]


@suggesting
def read_document(
    source: Source, *, format: str | None = None, encoding: str | None = None
) -> Document:
    """The text and structure of one file, given by its name or open."""
    check_texts(format=format, encoding=encoding)
    if not (isinstance(source, str) or is_source(source)):
        raise InputError(
            f"source must be a file's name, a Path or an open file, not {source!r:.80}"
        )
    documents = list(read_documents([source], format=format, encoding=encoding))
    if len(documents) != 1:
        raise InputError(
            f"{source_name(source)}: holds {len(documents):,} documents; name a file that has one, "
            "or pass its Path to segment or link"
        )
    return documents[0]


def contents_in(one: list[Source] | Table, options: TableOptions) -> Iterable[Content]:
    if isinstance(one, Table):
        return [Content(one.name, tables=iter([one]))] if one.rows else []
    return contents_of(one, options)


def _rows(
    contents: Iterable[Content], columns: Columns, options: TableOptions
) -> Iterator[Document]:
    for content in contents:
        if content.tables is None:
            raise InputError(f"{content.name}: is no table, so name none of its columns")
        yield from rows_in(content.tables, columns, content.prefix, options)


def _document_of(item: Item, parse: Parser) -> Document:
    value = item.value
    if isinstance(value, Document):
        check_type(f"{item.place}: a Document's text", value.text, str, "a string")
        has_id = bool(id := id_of({"id": value.id}))
        value = replace(value, id=id or item.id, made_up_id=value.made_up_id or not has_id)
        return _parsed(value, parse)
    if isinstance(value, Mapping):
        document = document_of_row(value, item.id, item.place, parse)
        return replace(document, made_up_id=item.is_made_up and not id_of(value))
    return replace(document_of(value, item.id, {}, item.place, parse), made_up_id=item.is_made_up)


def _parsed(document: Document, parse: Parser) -> Document:
    """With the structure that its text shows, unless it came with any."""
    if document.blocks or document.messages or document.sentences is not None:
        return document
    return with_structure(document, parse(document.text))


def _as_row(value: Any) -> dict[str, Any]:
    """Empty if it is neither a row nor a list of messages."""
    if isinstance(value, Mapping):
        return {str(key): _listed(cell) for key, cell in value.items()}
    value = _listed(value)
    has_messages = isinstance(value, list | tuple) and value and isinstance(value[0], Mapping)
    return {"messages": list(value)} if has_messages else {}


def _listed(value: Any) -> Any:
    """pandas and Arrow hold a cell's list as an array."""
    return value.tolist() if getattr(value, "dtype", None) == "object" else value
