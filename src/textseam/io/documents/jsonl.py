"""JSON Lines: a document per row."""

from collections.abc import Iterator
from dataclasses import replace

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.io.documents import plain
from textseam.io.documents.source import Source
from textseam.io.tables.cells import as_key
from textseam.io.tables.json_rows import read_json
from textseam.io.tables.table import Row, TableOptions
from textseam.text.document import Document


def parse_rows(text: str, source: Source) -> Iterator[Document]:
    """A row without an id is named by its file and its number."""
    table = read_json(text, source.name, TableOptions(), lines=True)
    if empty := [index for index, row in enumerate(table.rows) if _is_empty(row)]:
        current_observer().warn(
            f"{table.place(empty[0])}: empty text (rows like it: {len(empty):,})"
        )
    for index, row in enumerate(table.rows):
        id = as_key(row.get("id")) or f"{source.id}:{index + 1}"
        yield _document(row, id, table.place(index))


def _is_empty(row: Row) -> bool:
    return "text" in row and row["text"] in (None, "") and not row.get("sentences")


def _document(row: Row, id: str, place: str) -> Document:
    metadata = {key: value for key, value in row.items() if key not in ("id", "text", "sentences")}
    if (units := row.get("sentences")) is not None:
        if not isinstance(units, list) or not all(isinstance(unit, str) for unit in units):
            raise InputError(f"{place}: 'sentences' is not a list of strings; correct the row")
        return Document.from_sentences(units, id, metadata)
    if not isinstance(text := "" if _is_empty(row) else row.get("text"), str):
        raise InputError(f"{place}: no text; give the row a string 'text' or a list 'sentences'")
    return replace(plain.parse(text, Source("", id)), metadata=metadata)
