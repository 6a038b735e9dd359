"""What `split` and `cases export` wrote, read back from any of their formats."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from textseam._core.errors import InputError
from textseam.cases.intake.cells import with_nested_values
from textseam.cases.intake.draft import Draft
from textseam.cases.intake.split_rows import from_split_row
from textseam.io.reports.ids import looks_made_up
from textseam.io.tables.cells import as_key
from textseam.io.tables.own_cells import CONTINUED, as_written
from textseam.io.tables.table import Row, Table
from textseam.io.threads.fields import message_of
from textseam.io.threads.records import without
from textseam.io.threads.transcript import read_transcript

_OWN_FIELDS = ("id", "problem", "solution", "revised")
_SPLIT_FIELDS = ("confidence", "flags", "made_up_id")
_THREAD_COLUMNS = ("fix", "solved", "thread")
_THREAD_FIELDS = ("messages", "fix_message")


def read_own_output(table: Table, id_column: str | None) -> list[Draft]:
    """Nothing, unless the table is what `split` or `cases export` wrote."""
    if not (rows := _own_rows(table)):
        return []
    drafts = [from_row(row, table.place(index)) for index, row in enumerate(rows)]
    if id_column:
        ids = map(as_key, table.values(table.find(id_column, "id_column")))
        return [replace(d, id=id, has_own_id=bool(id)) for d, id in zip(drafts, ids, strict=True)]
    return drafts


def from_row(row: Mapping[str, Any], place: str) -> Draft:
    """From a row that `split` or `cases export` writes as JSON, or one in that shape."""
    if "parts" not in row and {"problem", "confidence", "flags"} <= row.keys():  # of `to_frame`
        row = _split_row(
            without(row, "boundaries"), ["problem", "solution"], _has_own_fix(list(row))
        )
    id, metadata = as_key(row.get("id")), row.get("metadata")
    has_messages = isinstance(row.get("messages"), list) and "fix_message" in row
    if not isinstance(metadata, Mapping):
        metadata = without(row, *_OWN_FIELDS, *_THREAD_FIELDS * has_messages)
    if "parts" in row:
        draft = replace(from_split_row(row, place), id=id, metadata=metadata)
        if says := as_key(row.get("made_up_id")):
            return replace(draft, has_own_id=bool(id) and not _is_true(says))
        # Earlier releases did not say which ids they had made up, so any that could be may be.
        return replace(draft, has_own_id=bool(id) and not looks_made_up(id), may_own_id=True)
    revised, source = _is_true(row.get("revised")), row.get("fix_message")
    draft = Draft(id, *_texts(row, place), metadata, revised=revised, has_own_id=bool(id))
    if not has_messages:
        return draft
    messages = list(map(message_of, row["messages"]))
    return replace(
        draft, messages=messages, fix_message=source if isinstance(source, int) else None
    )


def _is_true(cell: Any) -> bool:
    return as_key(cell).lower() in ("true", "1", "1.0", "wahr", "vrai", "verdadero")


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
    has_threads = any(read_transcript(as_key(row.get("thread")))[0] for row in table.rows[:1])
    has_threads = has_threads or _has_own_fix(columns)
    roles = _roles(columns, has_threads)
    return [_split_row(_as_written(row, table), roles, has_threads) for row in table.rows if roles]


def _own_name(name: str) -> str:
    folded = name.casefold()
    return folded if folded in (*_OWN_FIELDS, *_SPLIT_FIELDS) else name


def _has_own_fix(columns: Sequence[str]) -> bool:
    """Ours follows the problem. An input's own column of that name stands behind all of ours."""
    ours = [name for name in columns if name in ("fix", "solution", *_SPLIT_FIELDS)]
    return ours[:1] == ["fix"] and not {"solved", "thread"}.isdisjoint(columns)


def _roles(columns: list[str], has_threads: bool) -> list[str]:
    """`split` writes them between the id and the confidence, but people move and delete columns.

    There are none if the table is not `split`'s.
    """
    usual, present = ["problem", "solution"], set(columns)
    if not {"id", "confidence", "flags"} <= present:
        is_own = has_threads or {"solution", "made_up_id"} <= present
        return usual if is_own and "problem" in present else []
    between = columns[columns.index("id") + 1 : columns.index("confidence")]
    others = _THREAD_COLUMNS if has_threads else ()
    roles = [name for name in between if not CONTINUED.fullmatch(name) and name not in others]
    is_moved = len(roles) < 2 or "problem" in roles[1:]
    if is_moved and "problem" in present and ("solution" in present or has_threads):
        return usual
    return roles if len(roles) > 1 else []


def _as_written(row: Row, table: Table) -> Row:
    """With our columns under our names, whatever case a person gave them."""
    named: Row = {}
    for name, cell in as_written(row, table).items():
        named[name if _own_name(name) in named else _own_name(name)] = cell
    return named


def _case_row(row: Row) -> Row:
    thread = _thread_fields(row)
    row = without(row, "thread") if thread or not row.get("thread") else row
    return row | with_nested_values(without(row, *_OWN_FIELDS)) | thread


def _split_row(row: Row, roles: list[str], has_threads: bool) -> Row:
    """The columns are in the order of the roles, whatever order the text had."""
    parts = [{"role": role, "text": as_key(row.get(role))} for role in roles]
    taken = ["id", *_SPLIT_FIELDS, *roles, *_THREAD_COLUMNS * has_threads]
    own = {"id": row.get("id"), "parts": parts, "made_up_id": row.get("made_up_id")}
    own["metadata"] = with_nested_values(without(row, *taken))
    if not has_threads:
        return own
    own |= _thread_fields(row)
    fix, side = as_key(row.get("fix", own.get("fix_message"))), parts[-1]["text"]
    is_typed_in = side and not fix and "no_solution" in as_key(row.get("flags"))
    if len(roles) > 2 or is_typed_in:
        return own
    if roles[-1] not in row:  # nothing is left to disagree with the fix
        parts[-1]["text"] = fix
    is_open = not side and "no_solution" in as_key(row.get("flags"))
    is_index = fix.isdecimal() and "messages" in own
    return own | {"fix": int(fix) if is_index else fix, "flags": ["no_solution"] * is_open}


def _thread_fields(row: Row) -> Row:
    messages, source = read_transcript(as_key(row.get("thread")))
    return {"messages": [m.to_dict() for m in messages], "fix_message": source} if messages else {}
