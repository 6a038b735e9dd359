"""Fields of an export's records, any of which may be missing."""

from collections.abc import Mapping
from typing import Any

from textseam.io.tables.cells import as_key
from textseam.io.tables.table import Row


def at(record: Any, *path: str) -> Any:
    """What stands at a path of keys; None wherever an export lacks a field."""
    for key in path:
        record = record.get(key) if isinstance(record, dict) else None
    return record


def records_at(record: Any, *path: str) -> list[Row]:
    items = at(record, *path)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def name_of(value: Any) -> str:
    """A person or a status, which an export gives as text or as an object."""
    if isinstance(value, Mapping):
        keys = "login", "username", "displayName", "display_value", "name", "email", "value", "id"
        value = next((value[key] for key in keys if value.get(key)), None)
    return as_key(value)


def without(record: Any, *keys: str) -> Row:
    fields = record if isinstance(record, Mapping) else {}
    return {key: value for key, value in fields.items() if key not in keys}


def filled(**fields: Any) -> Row:
    return {name: value for name, value in fields.items() if value}
