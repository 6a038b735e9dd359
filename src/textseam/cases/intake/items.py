"""The many things that callers add to a case base, as drafts."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from textseam._core.checks import check_type
from textseam._core.errors import InputError
from textseam._core.values import is_missing, storable
from textseam.cases.intake.draft import (
    Draft,
    check_ids,
    fingerprinted,
    from_report,
    without_private_notes,
)
from textseam.cases.intake.own_output import from_row
from textseam.cases.intake.sources import CaseReader
from textseam.cases.result import Case
from textseam.io.inputs import report_of
from textseam.io.items import Item, file_named_by, refuse_file_name, sorted_inputs
from textseam.io.tables.table import Table
from textseam.io.threads.records import without
from textseam.io.threads.trackers import adapter_for
from textseam.splitting.result import Split
from textseam.text.document import Document

_OWN_COLUMNS = frozenset({"text", "sentences", "problem", "parts"})


def drafts_from(items: Any, **reading: Any) -> list[Draft]:
    """`reading` is as for `CaseReader`."""
    refuse_file_name(file_named_by(items, may_be_absent=True), "text")
    reader = CaseReader(**reading)
    named, public_only = reader.options.expected, reader.options.public_only
    read: list[Draft] = []
    values: list[Any] = []
    for one in sorted_inputs(items, named):
        if isinstance(one, Item):
            values.append(one.value)
        elif isinstance(one, Table) and not named and _OWN_COLUMNS.intersection(one.columns):
            values += one.rows  # as they would be read in a list
        else:
            read += reader.read(one)
    made = [_draft(Item(value, str(n), True), public_only) for n, value in enumerate(values, 1)]
    made = list(map(without_private_notes, made)) if public_only else made
    check_ids(made, "the items", "join the rows of a thread, or give each its own id")
    return read + fingerprinted(made)


def _draft(item: Item, public_only: bool) -> Draft:
    row = storable(_as_row(item))
    if isinstance(row, dict):
        is_thread = adapter_for(row) is not None and "solution" not in row
        if "parts" in row or ("problem" in row and not is_thread):
            return from_row(row, item.place)
        if not (is_thread or {"text", "sentences"} & set(row)):
            raise InputError(
                f"{item.place}: a row needs 'text', or 'problem' and 'solution', "
                f"and has {list(row)[:20]}; or name its columns by text_column="
            )
    return from_report(report_of(item._replace(value=row), public_only))


def _as_row(item: Item) -> Any:
    """A row, or else a text or a list of sentences or messages."""
    value = item.value
    if isinstance(value, Split | Case):
        return value.to_dict()
    if isinstance(value, Document):
        messages = [message.to_dict() for message in value.messages]
        content = {"messages": messages} if messages else {"text": value.text}
        return {**value.metadata, "id": None if value.made_up_id else value.id, **content}
    if is_missing(value):
        return None
    if isinstance(value, Mapping) and is_missing(value.get("id")):
        return without(value, "id")
    check_type(item.place, value, str | Mapping | list | tuple | np.ndarray, "a string or a row")
    return value
