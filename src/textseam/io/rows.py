"""A row to a `Document`, whether it came from a file or from a caller."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from textseam._core.errors import InputError
from textseam._core.values import is_missing
from textseam.io.tables.cells import as_key
from textseam.io.tables.table import listing
from textseam.text.document import Document

SENTENCES = "sentences"
Parser = Callable[[str], Document]


def document_of_row(
    row: Mapping[str, Any], fallback_id: str, place: str, parse: Parser = Document
) -> Document:
    """From its `sentences`, or else its `text`. The other fields but `id` are metadata."""
    if "text" not in row and SENTENCES not in row:
        raise InputError(
            f"{place}: no text; a row needs 'text' or 'sentences', "
            f"and this has {listing(list(map(str, row))) or 'nothing'}"
        )
    metadata = {key: value for key, value in row.items() if key not in ("id", "text", SENTENCES)}
    sentences = sentences_of(row, place)
    content = row.get("text") if sentences is None else sentences
    return document_of(content, id_of(row) or fallback_id, metadata, place, parse)


def document_of(
    content: Any, id: str, metadata: Mapping[str, Any], place: str, parse: Parser = Document
) -> Document:
    """From a text, whose structure `parse` finds, or from a list of sentences."""
    if isinstance(content, str) or is_missing(content):
        text = content if isinstance(content, str) else ""
        return with_structure(Document(text, id, metadata), parse(text))
    if (sentences := _strings(content)) is None:
        kind = type(content).__name__
        raise InputError(f"{place}: expected a string or a list of strings, not {kind}")
    return Document.from_sentences(sentences, id, metadata)


def with_structure(document: Document, parsed: Document) -> Document:
    """With what a reader found in its text. Its own metadata outranks front matter."""
    metadata = {**parsed.metadata, **document.metadata} if parsed.metadata else document.metadata
    return replace(
        document, text=parsed.text, metadata=metadata, blocks=parsed.blocks, format=parsed.format
    )


def sentences_of(row: Mapping[str, Any], place: str) -> list[str] | None:
    """None if the row does not come cut."""
    if is_missing(cell := row.get(SENTENCES)):
        return None
    if (sentences := _strings(cell)) is None:
        raise InputError(f"{place}: 'sentences' is not a list of strings; correct the row")
    has_text = isinstance(row.get("text"), str) and row["text"]
    return None if has_text and not sentences else sentences


def id_of(row: Mapping[str, Any], field: str = "id") -> str:
    """Empty if it has none."""
    if is_missing(value := row.get(field)):
        return ""
    return as_key(value if isinstance(value, float) else str(value))


def _strings(value: Any) -> list[str] | None:
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping):
        return None
    items = list(value)
    return items if all(isinstance(item, str) for item in items) else None
