"""Long documents: files, folders and strings to text with headings, paragraphs and places."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from textseam._core.errors import InputError
from textseam._core.observer import current_observer, silenced
from textseam.io.documents.folders import document_files
from textseam.io.documents.foreign import foreign_kind
from textseam.io.documents.formats import (
    BY_ENDING,
    FORMATS,
    TEXT_FORMATS,
    format_by_name,
    format_of,
    looks_like_markdown,
    parse_as,
    read_as,
)
from textseam.io.documents.source import Source as Origin
from textseam.io.rows import with_structure
from textseam.io.sources import (
    Source,
    encoding_of,
    ending_of,
    is_folder,
    is_on_disk,
    path_of,
    read_bytes,
    source_name,
)
from textseam.io.tables.parquet import (
    PARQUET_ENDING,
    PARQUET_SIGNATURE,
    parquet_parts,
    parquet_tables,
    partitioned_tables,
)
from textseam.io.tables.table import Table, TableOptions
from textseam.text.document import Document

__all__ = ["FORMATS", "TEXT_FORMATS", "parse_text", "read_documents"]


def parse_text(text: str, format: str | None = "text", id: str = "") -> Document:
    """Find the structure of any string, in one of `TEXT_FORMATS`. No file is opened.

    Without a format it is Markdown or plain text, so that offsets count in the string itself.
    """
    format = format or ("markdown" if looks_like_markdown(text) else "text")
    with silenced():
        return parse_as(format_by_name(format, TEXT_FORMATS), text, Origin(id, id))


def read_documents(
    sources: Sequence[Source], *, format: str | None = None, encoding: str | None = None
) -> Iterator[Document]:
    """Read files, folders, open files and standard input ("-"). What is left out gets a warning."""
    format = format_by_name(format) if format else None
    for source in sources:
        if not is_folder(source):
            yield from _read_file(source, format, encoding)
        elif parts := parquet_parts(path_of(source), BY_ENDING):
            yield from _read_rows(partitioned_tables(path_of(source), parts), format)
        else:
            yield from _read_folder(path_of(source), format, encoding)


def _read_file(source: Source, format: str | None, encoding: str | None) -> Iterator[Document]:
    name, path, ending = source_name(source), path_of(source), ending_of(source)
    # Refused before it is read, as it may be huge. Many a .doc file is really in another format.
    foreign = None if format or ending == ".doc" else foreign_kind(ending)
    if foreign and not foreign.is_legible and is_on_disk(source):
        raise InputError(foreign.message(source))
    data = b"" if ending == PARQUET_ENDING else read_bytes(source)
    if ending == PARQUET_ENDING or data.startswith(PARQUET_SIGNATURE):
        yield from _read_rows(parquet_tables(source, [data] if data else None), format)
        return
    origin = Origin(
        name, path, Path(path) if is_on_disk(path) else None, encoding_of(source, encoding)
    )
    has_text = False
    for document in read_as(format or format_of(data, source), data, origin):
        has_text = has_text or bool(document.text.strip())
        yield document
    if not has_text:
        current_observer().warn(f"{name}: no text found; check that this is the right file")


def _read_rows(tables: Iterable[Table], format: str | None) -> Iterator[Document]:
    """Each row of a Parquet table is a document."""
    from textseam.io.reports.rows import Columns, rows_in

    for row in rows_in((table for table in tables if table.rows), Columns(), "", TableOptions()):
        parsed = parse_text(row.text, format or "text") if row.sentences is None else row
        yield with_structure(row, parsed)


def _read_folder(folder: str, format: str | None, encoding: str | None) -> Iterator[Document]:
    """One bad file among many is reported, and does not stop the rest."""
    count = 0
    for name in document_files(folder, format, encoding):
        try:
            documents = list(_read_file(name, format, encoding))
        except InputError as error:
            current_observer().warn(f"{error} (skipped)")
            continue
        count += len(documents)
        yield from documents
    if not count:
        raise InputError(
            f"{folder}: holds no readable document; name a folder of {', '.join(FORMATS)} files"
        )
