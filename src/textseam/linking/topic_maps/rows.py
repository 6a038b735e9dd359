"""A topic a row: of a CSV file, a sheet, JSON, or a caller's list."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from textseam._core.errors import InputError
from textseam.io.tables.names import words_of
from textseam.linking.topic_maps.topic import Topic

# What each field may be called, the best name first.
COLUMNS = {
    "id": ("id", "topicid", "uri", "identifier"),
    "label": ("label", "preflabel", "topic", "term", "name", "title", "query", "question", "text"),
    "synonyms": ("synonyms", "synonym", "altlabels", "altlabel", "alternativelabels", "aliases"),
    "definition": ("definition", "description", "scopenote"),
    "parents": ("parent", "parents", "parentid", "broader"),
}


def topics_from_rows(rows: Iterable[tuple[str, Mapping[str, Any]]]) -> list[Topic]:
    """Each row comes with its place, for messages. A parent is named by its id or its label."""
    topics: dict[str, Topic] = {}
    for place, row in rows:
        if not any(map(_text, row.values())):
            continue
        topic = _topic(row, place)
        if topics.setdefault(topic.id, topic) != topic:
            raise InputError(f"{place}: a second topic {topic.id!r:.60}; give each its own 'id'")
    return _with_parents(topics)


def _topic(row: Mapping[str, Any], place: str) -> Topic:
    cells = {"".join(words_of(str(name))): value for name, value in row.items()}
    field = {
        key: next((cells[name] for name in names if name in cells), None)
        for key, names in COLUMNS.items()
    }
    if not (label := _text(field["label"])) or isinstance(field["label"], dict | list):
        raise InputError(f"{place}: no label; give each topic its text in a field named 'label'")
    synonyms, parents = _list(field["synonyms"]), _list(field["parents"])
    id_ = _text(field["id"]) or " > ".join([*parents[:1], label])
    return Topic(id_, label, synonyms, _text(field["definition"]), parents)


def _with_parents(topics: dict[str, Topic]) -> list[Topic]:
    """A parent that has no row of its own becomes a topic too."""
    id_of = {topic.label: topic.id for topic in reversed(topics.values())}
    id_of |= {id_: id_ for id_ in topics}
    linked = []
    for topic in topics.values():
        for name in topic.parents:
            if name not in id_of:
                id_of[name] = name
                linked.append(Topic(name, name))
        linked.append(replace(topic, parents=tuple(id_of[name] for name in topic.parents)))
    return linked


def _list(value: Any) -> tuple[str, ...]:
    items = value if isinstance(value, list | tuple) else re.split(r"[|;\n]", _cell(value))
    return tuple(filter(None, map(_text, items)))


def _text(value: Any) -> str:
    return " ".join(_cell(value).split())


def _cell(value: Any) -> str:
    """Where a column has gaps, pandas gives NaN for them, and 7.0 for 7."""
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None else str(value)
