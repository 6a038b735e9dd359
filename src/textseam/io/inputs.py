"""The many things that callers pass as reports or documents, as Documents."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.text.document import Document

Text = str | os.PathLike[str] | Document | Mapping[str, Any]
Texts = Text | Iterable[Text | Iterable[str] | None]
Reader = Callable[[os.PathLike[str]], Iterable[Document]]
Parser = Callable[[str], Document]


def documents_from(texts: Texts, read: Reader, parse: Parser = Document) -> Iterator[Document]:
    """A string is text and a path is a file. Ids count from 1, or are a pandas column's index."""
    for id_, item in _numbered(texts):
        if isinstance(item, os.PathLike):
            yield from read(item)
        elif isinstance(item, Document):
            yield item
        elif isinstance(item, Mapping):
            yield _from_row(item, id_, parse)
        else:
            yield _from_content(item, id_, {}, parse)


def _numbered(texts: Any) -> Iterator[tuple[str, Any]]:
    if hasattr(texts, "columns"):
        raise InputError("got a whole table: pass its text column, as in frame['text']")
    if isinstance(texts, str) and "." in texts[-7:] and os.path.isfile(texts):  # noqa: PTH113
        current_observer().warn(f"{texts!r} is taken as text; to read that file, pass a Path")
    if isinstance(texts, str | bytes | os.PathLike | Document | Mapping):
        texts = [texts]
    if not isinstance(texts, Iterable):
        raise InputError(f"expected text, a path or a list of them, not {type(texts).__name__}")
    items = texts.items() if hasattr(texts, "items") else enumerate(texts, 1)
    return ((str(key), item) for key, item in items)


def _from_row(row: Mapping[str, Any], id_: str, parse: Parser) -> Document:
    field = "sentences" if "sentences" in row else "text"
    if field not in row:
        raise InputError(f"item {id_}: a row needs 'text' or 'sentences', and has {list(row)[:20]}")
    metadata = {key: value for key, value in row.items() if key not in ("id", field)}
    return _from_content(row[field], str(row.get("id", id_)), metadata, parse)


def _from_content(content: Any, id_: str, metadata: Mapping[str, Any], parse: Parser) -> Document:
    if _is_missing(content):
        content = ""
    if isinstance(content, str):
        parsed = parse(content)
        return Document(parsed.text, id_, metadata, blocks=parsed.blocks)
    if isinstance(content, Iterable) and not isinstance(content, bytes):
        units = list(content)
        if all(isinstance(unit, str) for unit in units):
            return Document.from_sentences(units, id_, metadata)
    kind = type(content).__name__
    raise InputError(f"item {id_}: expected a string or a list of strings, not {kind}")


def _is_missing(value: Any) -> bool:
    """None, or what pandas has for an empty cell."""
    return value is None or (not isinstance(value, Iterable) and str(value) in ("nan", "<NA>"))
