"""JSON Lines: a document per row."""

from collections.abc import Iterator

from textseam._core.observer import current_observer
from textseam.io.documents.formats import parse_as
from textseam.io.documents.source import Source
from textseam.io.rows import document_of_row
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
        yield document_of_row(row, f"{source.id}:{index + 1}", table.place(index), _parse)


def _parse(text: str) -> Document:
    return parse_as("text", text, Source(""))


def _is_empty(row: Row) -> bool:
    return "text" in row and row["text"] in (None, "") and not row.get("sentences")
