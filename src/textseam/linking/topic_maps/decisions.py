"""What people decided about a topic's targets."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from textseam._core.checks import check_type
from textseam._core.errors import InputError
from textseam.io.sources import is_source
from textseam.io.tables.formats import read_table
from textseam.io.tables.frames import is_table, rows_of

Verdict = Literal["accepted", "rejected", "pinned"]
Decisions = str | os.PathLike[str] | Iterable[Mapping[str, Any]]


@dataclass(frozen=True, slots=True)
class Decision:
    topic: str
    document: str
    text: str
    start: int  # where the text stood then, which tells its repeats apart
    verdict: Verdict


def read_decisions(source: str | os.PathLike[str]) -> list[dict[str, Any]]:
    """The records of a file. Rows without a verdict are skipped, so edited output can be read."""
    table = read_table(source)
    if table.rows and "verdict" not in table.columns:
        raise InputError(f"{table.name}: no row has a 'verdict'; add accepted, rejected or pinned")
    decided = [(index, row) for index, row in enumerate(table.rows) if row.get("verdict")]
    for index, row in decided:
        _decision(row, table.place(index))  # here, where the line is known
    return [row for _, row in decided]


def decisions_from(decisions: Decisions) -> list[Decision]:
    """What callers pass: records, or the path of a file of them."""
    check_type("decisions", decisions, Iterable | os.PathLike | None, "a file or a list of records")
    records: Any = decisions if decisions is not None else ()
    if isinstance(decisions, str) or is_source(decisions):
        records = read_decisions(records)
    elif is_table(decisions):
        records = [row for row in rows_of(decisions) if row.get("verdict", True)]
    return [_decision(record, f"decision {number}") for number, record in enumerate(records, 1)]


def _decision(record: Any, place: str) -> Decision:
    if not isinstance(record, Mapping):
        raise InputError(f"{place}: not a record; give topic, document, text and verdict")
    for name in ("topic", "document", "text", "verdict"):
        if record.get(name) is None or not str(record[name]).strip():
            raise InputError(f"{place}: no {name!r}; give topic, document, text and verdict")
    if (verdict := record["verdict"]) not in get_args(Verdict):
        raise InputError(
            f"{place}: unknown verdict {verdict!r:.40}; use accepted, rejected or pinned"
        )
    start = str(record.get("start") or 0)
    if not (start.isdecimal() and len(start) < 19):
        raise InputError(f"{place}: 'start' is {start!r:.40}; give a whole number from 0")
    topic, document, text = (str(record[name]) for name in ("topic", "document", "text"))
    return Decision(topic, document, text.strip(), int(start), verdict)
