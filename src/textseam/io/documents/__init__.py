"""Long documents: files, folders and strings to text with headings, paragraphs and places."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from textseam._core.errors import InputError
from textseam._core.observer import current_observer, silenced
from textseam.io.documents.folders import document_files
from textseam.io.documents.formats import (
    FORMATS,
    TEXT_FORMATS,
    format_by_ending,
    format_by_name,
    looks_like_markdown,
    parse_as,
    read_as,
)
from textseam.io.documents.source import Source
from textseam.io.limits import STANDARD_INPUT, read_bytes, source_name
from textseam.text.document import Document

__all__ = ["FORMATS", "TEXT_FORMATS", "parse_text", "read_documents"]

_TABLE_ENDINGS = ".csv", ".tsv", ".xlsx", ".xls", ".parquet"


def parse_text(text: str, format: str | None = "text", id: str = "") -> Document:
    """Find the structure of any string, in one of `TEXT_FORMATS`. No file is opened.

    Without a format it is Markdown or plain text, so that offsets count in the string itself.
    """
    format = format or ("markdown" if looks_like_markdown(text) else "text")
    with silenced():
        return parse_as(format_by_name(format, TEXT_FORMATS), text, Source(id, id))


def read_documents(
    sources: Sequence[str | os.PathLike[str]],
    *,
    format: str | None = None,
    encoding: str | None = None,
) -> Iterator[Document]:
    """Read files, folders and standard input ("-"). What is left out gets a warning."""
    format = format_by_name(format) if format else None
    for source in sources:
        name = os.fspath(source)
        is_folder = name not in (STANDARD_INPUT, "") and os.path.isdir(name)  # noqa: PTH112
        yield from (_read_folder if is_folder else _read_file)(name, format, encoding)


def _read_file(name: str, format: str | None, encoding: str | None) -> Iterator[Document]:
    if not format and Path(name).suffix.lower() in _TABLE_ENDINGS:
        raise InputError(
            f"{name}: a table, not a document; save its rows as JSONL with a 'text' field"
        )
    path = None if name == STANDARD_INPUT else Path(name)
    source = Source(source_name(name), name, path, encoding)
    has_text = False
    for document in read_as(format or format_by_ending(Path(name)), read_bytes(name), source):
        has_text = has_text or bool(document.text.strip())
        yield document
    if not has_text:
        current_observer().warn(f"{source.name}: no text found; check that this is the right file")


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
