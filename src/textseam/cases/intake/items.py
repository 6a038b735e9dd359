"""The many things that callers add to a case base, as drafts."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from textseam._core.errors import InputError
from textseam._core.values import plain, without_surrogates
from textseam.cases.intake.draft import (
    Draft,
    check_ids,
    fingerprinted,
    from_report,
    without_private_notes,
)
from textseam.cases.intake.own_output import from_row
from textseam.cases.intake.sources import read_cases
from textseam.cases.result import Case
from textseam.io.inputs import is_missing, reports_from
from textseam.io.tables.cells import as_key
from textseam.io.threads.records import without
from textseam.io.threads.trackers import adapter_for
from textseam.splitting.result import Split
from textseam.text.document import Document


def drafts_from(items: Any, public_only: bool = False) -> list[Draft]:
    if hasattr(items, "columns"):  # a pandas table
        items = items.to_dict("records")
    if isinstance(items, str | bytes | os.PathLike | Mapping) or not isinstance(items, Iterable):
        items = [items]
    read: list[Draft] = []
    made: list[Draft] = []
    for number, item in enumerate(items, 1):
        if isinstance(item, Draft):
            read.append(item)
        elif isinstance(item, os.PathLike):
            read += read_cases([item], public_only=public_only)
        else:
            made.append(_draft(item, f"item {number}", public_only))
    made = list(map(without_private_notes, made)) if public_only else made
    check_ids(made, "the items", "join the rows of a thread, or give each its own id")
    return read + fingerprinted(made)


def storable(value: Any) -> Any:
    """In JSON's types, and without the halves of surrogate pairs that UTF-8 can't hold."""
    return json.loads(without_surrogates(json.dumps(plain(value), ensure_ascii=False)))


def _draft(item: Any, place: str, public_only: bool) -> Draft:
    if isinstance(item, Document):
        item = {**item.metadata, "id": item.id, "text": item.text}
    elif isinstance(item, Split | Case):
        item = item.to_dict()
    elif isinstance(item, bytes):
        raise InputError(f"{place}: expected a string, not bytes; decode it first")
    elif isinstance(item, Mapping) and is_missing(item.get("id")):
        item = without(item, "id")
    row = storable(item if isinstance(item, Mapping) else {"text": item})
    is_thread = adapter_for(row) is not None and "solution" not in row
    if "parts" in row or ("problem" in row and not is_thread):
        return from_row(row, place)
    if not (is_thread or {"text", "sentences"} & set(row)):
        raise InputError(
            f"{place}: a row needs 'text', or 'problem' and 'solution', and has {list(row)[:20]}"
        )
    content = {"messages": row["text"]} if _lists_messages(row.get("text")) else row
    if not is_thread:  # errors name a row without an id by its number
        content = {"id": place.removeprefix("item ")} | content
    (report,) = reports_from(content, lambda path: (), public_only)
    id = report.id if is_thread and not report.made_up_id else as_key(row.get("id"))
    return from_report(replace(report, id=id, made_up_id=not id))


def _lists_messages(content: Any) -> bool:
    return isinstance(content, list) and any(isinstance(item, Mapping) for item in content)
