"""What people decided about a topic's targets."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from textseam._core.checks import check_type
from textseam._core.errors import InputError
from textseam.io.projects import is_sqlite, stored_decisions
from textseam.io.sources import is_source
from textseam.io.tables.formats import read_table
from textseam.io.tables.frames import is_table, rows_of

Verdict = Literal["accepted", "rejected", "pinned"]
TopicVerdict = Literal["only these", "not covered"]
Decisions = str | os.PathLike[str] | Iterable[Mapping[str, Any]]

_VERDICTS = 'accepted, rejected, pinned, "only these" or "not covered"'


@dataclass(frozen=True, slots=True)
class Decision:
    topic: str
    document: str
    text: str
    start: int  # where the text stood then, which tells its repeats apart
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class TopicDecision:
    topic: str
    verdict: TopicVerdict


def project_named_by(decisions: Decisions) -> str | None:
    if isinstance(decisions, str | os.PathLike) and is_sqlite(decisions):
        return os.fspath(decisions)
    return None


def read_decisions(source: str | os.PathLike[str]) -> list[dict[str, Any]]:
    """The records of a file. Rows without a verdict are skipped, so edited output can be read."""
    table = read_table(source)
    if table.rows and "verdict" not in table.columns:
        raise InputError(f"{table.name}: no row has a 'verdict'; add {_VERDICTS}")
    decided = [(index, row) for index, row in enumerate(table.rows) if row.get("verdict")]
    for index, row in decided:
        _decisions(row, table.place(index))  # here, where the line is known
    return [row for _, row in decided]


def decisions_from(decisions: Decisions) -> list[Decision | TopicDecision]:
    """What callers pass: records, or the path of a file of them or of a review project."""
    check_type("decisions", decisions, Iterable | os.PathLike | None, "a file or a list of records")
    records: Any = decisions if decisions is not None else ()
    if project := project_named_by(decisions):
        records = stored_decisions(project)
    elif isinstance(decisions, str) or is_source(decisions):
        records = read_decisions(records)
    elif is_table(decisions):
        records = [row for row in rows_of(decisions) if row.get("verdict", True)]
    numbered = enumerate(records, 1)
    return [one for number, record in numbered for one in _decisions(record, f"decision {number}")]


def _decisions(record: Any, place: str) -> list[Decision | TopicDecision]:
    """A row of output that is marked "only these" is one of these."""
    if not isinstance(record, Mapping):
        raise InputError(f"{place}: not a record; give topic, document, text and verdict")
    _check_fields(record, place, "topic", "verdict")
    if (verdict := record["verdict"]) in get_args(Verdict):
        return [_on_passage(record, place, verdict)]
    if verdict not in get_args(TopicVerdict):
        raise InputError(f"{place}: unknown verdict {verdict!r:.40}; use {_VERDICTS}")
    is_among_these = verdict == "only these" and record.get("text")
    accepted = [_on_passage(record, place, "accepted")] if is_among_these else []
    return [*accepted, TopicDecision(str(record["topic"]), verdict)]


def _check_fields(record: Mapping[str, Any], place: str, *names: str) -> None:
    for name in names:
        if record.get(name) is None or not str(record[name]).strip():
            raise InputError(f"{place}: no {name!r}; give topic, document, text and verdict")


def _on_passage(record: Mapping[str, Any], place: str, verdict: Verdict) -> Decision:
    _check_fields(record, place, "document", "text")
    start = str(record.get("start") or 0)
    if not (start.isdecimal() and len(start) < 19):
        raise InputError(f"{place}: 'start' is {start!r:.40}; give a whole number from 0")
    topic, document, text = (str(record[name]) for name in ("topic", "document", "text"))
    return Decision(topic, document, text.strip(), int(start), verdict)
