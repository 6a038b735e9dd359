"""What `split` and `cases export` wrote, read back from any of their formats."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from textseam._core.errors import InputError
from textseam.cases.intake.cells import with_nested_values
from textseam.cases.intake.draft import Draft
from textseam.cases.intake.split_rows import from_split_row
from textseam.io.output.table import looks_like_formula
from textseam.io.reports.ids import looks_made_up
from textseam.io.tables.cells import as_key
from textseam.io.tables.table import Row, Table
from textseam.io.threads.fields import message_of
from textseam.io.threads.thread import without
from textseam.io.threads.transcript import read_transcript

_OWN_FIELDS = ("id", "problem", "solution", "revised")
_SPLIT_FIELDS = ("confidence", "flags")
_FIX_FIELDS = ("fix", "solved")
_THREAD_FIELDS = ("messages", "fix_message")
_THREAD, _MADE_UP_ID = "thread", "made_up_id"
_CONTINUED = re.compile(r"(.*) \(continued\)(?: \(\d+\))?", re.DOTALL)


def read_own_output(table: Table, id_column: str | None) -> list[Draft]:
    """Nothing, unless the table is what `split` or `cases export` wrote."""
    if not (rows := _own_rows(table)):
        return []
    drafts = [from_row(row, table.place(index)) for index, row in enumerate(rows)]
    if id_column:
        ids = map(as_key, table.values(table.find(id_column, "--id-column")))
        return [replace(d, id=id, has_own_id=bool(id)) for d, id in zip(drafts, ids, strict=True)]
    return drafts


def from_row(row: Mapping[str, Any], place: str) -> Draft:
    """From a row that `split` or `cases export` writes as JSON, or one in that shape."""
    id, metadata = as_key(row.get("id")), row.get("metadata")
    if not isinstance(metadata, Mapping):
        own = (*_OWN_FIELDS, *(_THREAD_FIELDS if _has_messages(row) else ()))
        metadata = {key: value for key, value in row.items() if key not in own}
    if "parts" in row:
        # Earlier releases did not say which ids they had made up, so any that could be may be.
        says = as_key(row.get(_MADE_UP_ID))
        is_made_up = _is_true(says) if says else looks_made_up(id)
        draft = from_split_row(row, place)
        return replace(draft, id=id, metadata=metadata, has_own_id=bool(id) and not is_made_up)
    draft = Draft(
        id, *_texts(row, place), metadata, revised=_is_true(row.get("revised")), has_own_id=bool(id)
    )
    if not _has_messages(row):
        return draft
    source = row.get("fix_message")
    messages = list(map(message_of, row["messages"]))
    return replace(
        draft, messages=messages, fix_message=source if isinstance(source, int) else None
    )


def _has_messages(row: Mapping[str, Any]) -> bool:
    return isinstance(row.get("messages"), list) and "fix_message" in row


def _is_true(cell: Any) -> bool:
    return as_key(cell).lower() in ("true", "1", "wahr", "vrai", "verdadero")


def _texts(row: Mapping[str, Any], place: str) -> tuple[str, str]:
    problem, solution = row.get("problem"), row.get("solution")
    if "problem" not in row or not all(isinstance(t, str | None) for t in (problem, solution)):
        raise InputError(f"{place}: a case needs 'problem' and 'solution'; give both as text")
    return (problem or "").strip(), (solution or "").strip()


def _own_rows(table: Table) -> list[Row]:
    """The rows as JSON would have had them."""
    columns = table.columns
    if {"parts", "boundaries"} <= set(columns) or "parts.role" in columns:
        return table.rows
    if "metadata" in columns and isinstance(table.rows[0].get("metadata"), dict):
        return table.rows if set(_OWN_FIELDS) <= set(columns) else []
    columns = list(map(_own_name, columns))
    if set(_OWN_FIELDS) <= set(columns):
        return [_case_row(_as_written(row, table)) for row in table.rows]
    roles = _roles(columns) if {"id", *_SPLIT_FIELDS} <= set(columns) else []
    return [_split_row(_as_written(row, table), roles) for row in table.rows if len(roles) > 1]


def _own_name(name: str) -> str:
    folded = name.casefold()
    return folded if folded in (*_OWN_FIELDS, *_SPLIT_FIELDS) else name


def _roles(columns: list[str]) -> list[str]:
    """`split` writes them between the id and the confidence, but people move columns."""
    between = columns[columns.index("id") + 1 : columns.index("confidence")]
    of_threads = _FIX_FIELDS if set(_FIX_FIELDS) <= set(between) else ()
    roles = [name for name in between if not _CONTINUED.fullmatch(name) and name not in of_threads]
    usual = ["problem", "solution"]
    is_moved = len(roles) < 2 or "problem" in roles[1:]
    return usual if is_moved and set(usual) <= set(columns) else roles


def _as_written(row: Row, table: Table) -> Row:
    """Without the apostrophes that protect text in CSV, and with long texts in one piece again."""
    is_protected = table.unit == "line"
    whole: Row = {}
    for name, cell in row.items():
        if is_protected:
            name, cell = _unprotected(name), _unprotected(cell)
        continued = _CONTINUED.fullmatch(name)
        if continued and isinstance(whole.get(continued[1]), str):
            whole[continued[1]] += cell or ""
        else:
            whole[name if _own_name(name) in whole else _own_name(name)] = cell
    return whole


def _unprotected(cell: Any) -> Any:
    is_protected = isinstance(cell, str) and cell.startswith("'") and looks_like_formula(cell[1:])
    return cell[1:] if is_protected else cell


def _case_row(row: Row) -> Row:
    thread = _thread_fields(row)
    row = without(row, _THREAD) if thread or (_THREAD in row and not row[_THREAD]) else row
    return row | with_nested_values(without(row, *_OWN_FIELDS)) | thread


def _split_row(row: Row, roles: list[str]) -> Row:
    """The columns are in the order of the roles, whatever order the text had."""
    parts = [{"role": role, "text": as_key(row.get(role))} for role in roles]
    own = {"id": row.get("id"), "parts": parts, _MADE_UP_ID: row.get(_MADE_UP_ID)}
    taken = ["id", _MADE_UP_ID, *_SPLIT_FIELDS, *roles]
    if {*_FIX_FIELDS} <= row.keys() - roles:
        taken += [*_FIX_FIELDS, _THREAD]
        # Whoever types in a solution won't think of the flag.
        is_open = "no_solution" in as_key(row.get("flags")) and not parts[-1]["text"]
        own |= {
            "fix": as_key(row["fix"]),
            "flags": ["no_solution"] * is_open,
            **_thread_fields(row),
        }
        if len(roles) > 2 or (not is_open and "no_solution" in as_key(row.get("flags"))):
            del own["fix"]
    return own | {"metadata": with_nested_values(without(row, *taken))}


def _thread_fields(row: Row) -> Row:
    messages, source = read_transcript(as_key(row.get(_THREAD)))
    return {"messages": [m.to_dict() for m in messages], "fix_message": source} if messages else {}
