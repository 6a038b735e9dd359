"""The many things that callers pass as reports or documents, as Documents."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, cast

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.io.tables.json_rows import table_of
from textseam.io.tables.table import TableOptions
from textseam.io.threads.chain import with_mails
from textseam.io.threads.fields import is_public
from textseam.io.threads.records import without
from textseam.io.threads.trackers import adapter_for
from textseam.text.document import Document

Text = str | os.PathLike[str] | Document | Mapping[str, Any]
Texts = Text | Iterable[Text | Iterable[str] | None]
Reader = Callable[[os.PathLike[str]], Iterable[Document]]
Parser = Callable[[str], Document]


def documents_from(texts: Texts, read: Reader, parse: Parser = Document) -> Iterator[Document]:
    """A string is text and a path is a file. Ids count from 1, or are a pandas column's index."""
    for id_, is_made_up, item in _numbered(texts):
        yield from _documents(item, id_, is_made_up, read, parse)


def reports_from(texts: Texts, read: Reader, public_only: bool = False) -> Iterator[Document]:
    """The same, where a row or a list of messages, or a text that holds mails, is a thread."""
    if "messages" in getattr(texts, "columns", ()):
        texts = cast("Any", texts).to_dict("records")
    for id_, is_made_up, item in _numbered(texts):
        row = _as_row(item)
        if adapter := adapter_for(row):
            (thread,) = adapter.threads(table_of([row], [1], f"item {id_}", "item"), TableOptions())
            own = thread.id or _own_id(row)
            thread = replace(thread, id=own or id_, metadata=without(thread.metadata, "id"))
            yield replace(thread.document(public_only), made_up_id=is_made_up and not own)
        elif public_only and not is_public(row):
            yield Document("", _own_id(row) or id_, made_up_id=is_made_up and not _own_id(row))
        else:
            yield from map(with_mails, _documents(item, id_, is_made_up, read, Document))


def _documents(
    item: Any, id_: str, is_made_up: bool, read: Reader, parse: Parser
) -> Iterable[Document]:
    if isinstance(item, os.PathLike):
        return read(item)
    if isinstance(item, Document):
        return [item]
    if isinstance(item, Mapping):
        return [_from_row(item, id_, is_made_up, parse)]
    return [replace(_from_content(item, id_, {}, parse), made_up_id=is_made_up)]


def _as_row(item: Any) -> dict[str, Any]:
    """Empty if it is neither a row nor a list of messages."""
    if isinstance(item, Mapping):
        return {str(key): _listed(value) for key, value in item.items()}
    item = _listed(item)
    has_messages = isinstance(item, list | tuple) and item and isinstance(item[0], Mapping)
    return {"messages": list(item)} if has_messages else {}


def _listed(value: Any) -> Any:
    """pandas and Arrow hold a cell's list as an array."""
    return value.tolist() if getattr(value, "dtype", None) == "object" else value


def _numbered(texts: Any) -> Iterator[tuple[str, bool, Any]]:
    """Each item with its id, and whether that merely counts the items."""
    if hasattr(texts, "columns"):
        raise InputError("got a whole table: pass its text column, as in frame['text']")
    if isinstance(texts, str) and "." in texts[-7:] and os.path.isfile(texts):  # noqa: PTH113
        current_observer().warn(f"{texts!r} is taken as text; to read that file, pass a Path")
    if isinstance(texts, str | bytes | os.PathLike | Document | Mapping):
        texts = [texts]
    if not isinstance(texts, Iterable):
        raise InputError(f"expected text, a path or a list of them, not {type(texts).__name__}")
    if not hasattr(texts, "items"):
        return ((str(number), True, item) for number, item in enumerate(texts, 1))
    is_named = getattr(getattr(texts, "index", None), "name", None) is not None
    return ((str(key), not is_named and isinstance(key, int), item) for key, item in texts.items())


def _from_row(row: Mapping[str, Any], id_: str, is_made_up: bool, parse: Parser) -> Document:
    field = "sentences" if "sentences" in row else "text"
    if field not in row:
        raise InputError(f"item {id_}: a row needs 'text' or 'sentences', and has {list(row)[:20]}")
    own = _own_id(row)
    document = _from_content(row[field], own or id_, without(row, "id", field), parse)
    return replace(document, made_up_id=is_made_up and not own)


def _own_id(row: Mapping[str, Any]) -> str:
    return "" if is_missing(row.get("id")) else str(row["id"])


def _from_content(content: Any, id_: str, metadata: Mapping[str, Any], parse: Parser) -> Document:
    if is_missing(content):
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


def is_missing(value: Any) -> bool:
    """None, or what pandas has for an empty cell."""
    return value is None or (not isinstance(value, Iterable) and str(value) in ("nan", "<NA>"))
