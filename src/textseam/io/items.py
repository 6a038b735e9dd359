"""What callers pass as texts, sorted into files, tables and single items."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.io.sources import Source, is_source
from textseam.io.tables.frames import frame_table, is_table, rows_table
from textseam.io.tables.table import Table, listing

_FILE_NAME = re.compile(r"\S+\.(?:csv|tsv|xlsx|jsonl?|parquet|mbox|txt|md|pdf|docx|ttl)", re.I)
_LONGEST_PATH = 4096


class Item(NamedTuple):
    """A string, a list of sentences or messages, a row or a result."""

    value: Any
    id: str  # its number from 1, or its label in a pandas column
    is_made_up: bool  # whether that merely counts

    @property
    def place(self) -> str:
        return f"item {self.id}"


def sorted_inputs(texts: Any, columns: Sequence[str]) -> Iterator[list[Source] | Table | Item]:
    """Neighbouring files go together, and so do rows, if the caller named `columns`."""
    if is_table(texts):
        yield frame_table(texts, columns)
        return
    if name := file_named_by(texts, may_be_absent=True):
        current_observer().warn(f"{name!r} is taken as text; to read that file, pass a Path")
    for are_files, run in groupby(_items(texts), lambda item: is_source(item.value)):
        if are_files:
            yield [item.value for item in run]
        elif columns:
            yield rows_table((_row(item, columns) for item in run), "the rows")
        else:
            yield from run


def file_named_by(texts: Any, *, may_be_absent: bool = False) -> str | None:
    """The first of some strings that were surely meant as paths. To read them would be a risk."""
    if may_be_absent and isinstance(texts, str) and _FILE_NAME.fullmatch(texts):
        return texts
    names = texts if isinstance(texts, list | tuple) else [texts]
    return names[0] if names and all(map(_names_a_file, names)) else None


def refuse_file_name(name: str | None, field: str) -> None:
    if name:
        raise InputError(
            f"{name!r} names a file, but a string is taken as text: "
            f"pass Path({name!r}), or {{{field!r}: {name!r}}} if it is the text"
        )


def _names_a_file(text: Any) -> bool:
    if not isinstance(text, str) or len(text) > _LONGEST_PATH:
        return False
    has_ending = "." in text[-9:]
    is_folder = any(map(str.isalnum, text)) and text.endswith(("/", os.sep))
    return os.path.isfile(text) if has_ending else is_folder and os.path.isdir(text)  # noqa: PTH112, PTH113


def _items(texts: Any) -> Iterator[Item]:
    if (
        isinstance(texts, str | bytes | Mapping)
        or is_source(texts)
        or not isinstance(texts, Iterable)
    ):
        if texts is None:
            raise InputError("expected text, a path or a list of them, not None")
        texts = [texts]
    if not hasattr(texts, "items"):
        return (Item(value, str(number), True) for number, value in enumerate(texts, 1))
    is_named = getattr(getattr(texts, "index", None), "name", None) is not None
    return (
        Item(value, str(key), not is_named and isinstance(key, int)) for key, value in texts.items()
    )


def _row(item: Item, columns: Sequence[str]) -> Mapping[Any, Any]:
    if not isinstance(item.value, Mapping):
        raise InputError(
            f"{item.place}: a {type(item.value).__name__} has no column "
            f"{listing(columns, 1)}; pass rows, a dataframe or a Path"
        )
    return item.value
