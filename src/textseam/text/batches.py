"""Streams of documents, in batches of bounded size."""

from collections.abc import Iterable, Iterator

from textseam.text.document import Document

_OVERHEAD = 200  # what a document weighs besides its text, in characters


def batches(documents: Iterable[Document], characters: int) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + _OVERHEAD
        if size >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
