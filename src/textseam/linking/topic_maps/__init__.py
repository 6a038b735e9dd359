"""Topic maps: SKOS, tables and outlines, to topics."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from textseam._core.checks import check_type
from textseam._core.errors import InputError
from textseam._core.observer import notices_as_warnings
from textseam.io.decoding import decode
from textseam.io.items import file_named_by, refuse_file_name
from textseam.io.sources import Source, ending_of, is_source, read_bytes, source_name
from textseam.io.tables.formats import read_table
from textseam.io.tables.frames import frame_table, is_table
from textseam.io.tables.json_rows import looks_like_json, read_json
from textseam.io.tables.table import Table, TableOptions
from textseam.linking.topic_maps.outline import read_outline
from textseam.linking.topic_maps.rows import topics_from_rows
from textseam.linking.topic_maps.skos import SYNTAXES, read_skos
from textseam.linking.topic_maps.topic import Topic, in_tree_order

__all__ = ["Topic", "Topics", "in_tree_order", "read_topics", "topics_from"]

Topics = str | os.PathLike[str] | Mapping[str, Any] | Iterable[str | Mapping[str, Any]]

_OUTLINES = ("", ".txt", ".text", ".md")
_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".ndjson")


def topics_from(topics: Topics, language: str = "en") -> list[Topic]:
    """What callers pass: a path is a map, a string is a label, and a mapping is a row."""
    if is_source(topics):
        return read_topics(topics, language)
    if is_table(topics):
        return _from_table(frame_table(topics))
    check_type("topics", topics, Iterable, "a Path, a label, or a list of labels or rows")
    refuse_file_name(file_named_by(topics), "label")
    is_many = not isinstance(topics, str | bytes | Mapping)
    items: Any = topics if is_many else [topics]
    rows = (item if isinstance(item, Mapping) else {"label": item} for item in items)
    return topics_from_rows((f"topic {number}", row) for number, row in enumerate(rows, 1))


def read_topics(source: Source, language: str = "en") -> list[Topic]:
    """Read a file, or standard input for "-". `language` picks among a map's translations."""
    with notices_as_warnings():
        topics = _read(source, language)
    if not topics:
        raise InputError(
            f"{source_name(source)}: no topics; list one a line, or one a row under 'label'"
        )
    return topics


def _read(source: Source, language: str) -> list[Topic]:
    name, ending = source_name(source), ending_of(source)
    if ending in SYNTAXES:
        return read_skos(read_bytes(source), name, SYNTAXES[ending], language)
    if ending in _TABLES:
        return _from_table(read_table(source, expected=["label"]))
    if ending in _OUTLINES:
        return _from_text(decode(read_bytes(source), name), name)
    raise InputError(f"{name}: not a topic map; use .ttl, .rdf, .csv, .xlsx, .jsonl or .txt")


def _from_text(text: str, name: str) -> list[Topic]:
    if looks_like_json(text):
        return _from_table(read_json(text, name, TableOptions()))
    return read_outline(text)


def _from_table(table: Table) -> list[Topic]:
    return topics_from_rows((table.place(index), row) for index, row in enumerate(table.rows))
