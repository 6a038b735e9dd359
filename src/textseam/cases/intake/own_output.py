"""What `split` and `cases export` wrote, read back from any of their formats."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from textseam._core.errors import InputError
from textseam.cases.intake.cells import with_nested_values
from textseam.cases.intake.draft import Draft, distrust_made_up_ids
from textseam.io.output.table import looks_like_formula
from textseam.io.tables.cells import as_key, join_paragraphs
from textseam.io.tables.table import Row, Table

_OWN_FIELDS = ("id", "problem", "solution", "revised")
_SPLIT_FIELDS = ("confidence", "flags")
_CONTINUED = re.compile(r"(.*) \(continued\)(?: \(\d+\))?", re.DOTALL)


def read_own_output(table: Table, id_column: str | None) -> list[Draft]:
    """Nothing, unless the table is what `split` or `cases export` wrote."""
    if not (rows := _own_rows(table)):
        return []
    drafts = [from_row(row, table.place(index)) for index, row in enumerate(rows)]
    if id_column:
        ids = map(as_key, table.values(table.find(id_column, "--id-column")))
        return [replace(d, id=id, has_own_id=bool(id)) for d, id in zip(drafts, ids, strict=True)]
    return distrust_made_up_ids(drafts) if "parts" in rows[0] else drafts


def from_row(row: Mapping[str, Any], place: str) -> Draft:
    """From a row that `split` or `cases export` writes as JSON, or one in that shape."""
    problem, solution = _halves(row, place) if "parts" in row else _texts(row, place)
    metadata = row.get("metadata")
    if not isinstance(metadata, Mapping):
        metadata = {key: value for key, value in row.items() if key not in _OWN_FIELDS}
    id, revised = as_key(row.get("id")), as_key(row.get("revised")).lower() in ("true", "1")
    return Draft(id, problem, solution, metadata, revised=revised, has_own_id=bool(id))


def _texts(row: Mapping[str, Any], place: str) -> tuple[str, str]:
    problem, solution = row.get("problem"), row.get("solution")
    if "problem" not in row or not all(isinstance(t, str | None) for t in (problem, solution)):
        raise InputError(f"{place}: a case needs 'problem' and 'solution'; give both as text")
    return (problem or "").strip(), (solution or "").strip()


def _halves(row: Mapping[str, Any], place: str) -> tuple[str, str]:
    """The first part is the problem, and all others are the solution."""
    try:
        parts = [(part["role"], part["text"].strip()) for part in row["parts"]]
        flags = list(row.get("flags") or ())
    except (KeyError, TypeError, AttributeError):
        raise InputError(
            f"{place}: 'parts' must list objects with 'role' and 'text'; run `textseam split` again"
        ) from None
    roles = [role for role, _ in parts]
    if "no_solution" in flags or not parts:
        return join_paragraphs(text for _, text in parts), ""
    first = roles[-1] if "solution_first" in flags else roles[0]
    if all(role in ("problem", "solution") for role in roles):
        first = "problem"
    problem = join_paragraphs(text for role, text in parts if role == first)
    return problem, join_paragraphs(text for role, text in parts if role != first)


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
    roles = [name for name in between if not _CONTINUED.fullmatch(name)]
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
    return row | with_nested_values({name: row[name] for name in row if name not in _OWN_FIELDS})


def _split_row(row: Row, roles: list[str]) -> Row:
    """The columns are in the order of the roles, whatever order the text had."""
    parts = [{"role": role, "text": as_key(row.get(role))} for role in roles]
    taken = {"id", *_SPLIT_FIELDS, *roles}
    metadata = {name: cell for name, cell in row.items() if name not in taken}
    return {"id": row.get("id"), "parts": parts, "metadata": with_nested_values(metadata)}
