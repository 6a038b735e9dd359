"""What people decided about link targets."""

import json
from typing import Any

from textseam._core.errors import InputError
from textseam.linking.topic_maps.decisions import decisions_from, read_decisions
from textseam.review.project import NotFoundError, Project, Seen, Tables, check_seen, is_sqlite
from textseam.text.digest import text_hash

Row = dict[str, Any]

_ONE = "FROM decisions WHERE topic = ? AND document = ? AND text_hash = ?"


class Decisions:
    def __init__(self, project: Project) -> None:
        self._project = project

    def rows(self) -> list[Row]:
        """For `link --decisions`, the oldest first."""
        query = "SELECT rowid, decision FROM decisions ORDER BY rowid"
        with self._project.reading() as tables:
            return list(tables.values(query).values())

    def decide(
        self,
        topic: str,
        document: str,
        text: str,
        verdict: str,
        start: int = 0,
        seen: Seen | None = None,
    ) -> None:
        row = dict(topic=topic, document=document, text=text, start=start, verdict=verdict)  # noqa: C408
        decisions_from([row])  # raises for what `link` would refuse
        with self._project.writing() as tables:
            if all(known["id"] != topic for known in tables.setting("topics", [])):
                raise NotFoundError(f"no topic has the id {topic!r:.80}; reload the page")
            if text not in tables.text("documents", document).text:
                raise InputError(f"document {document!r} doesn't hold that text; pick another")
            _check_verdict(tables, topic, document, text, seen)
            values = topic, document, text_hash(text), json.dumps(row)
            tables.execute("REPLACE INTO decisions VALUES (?, ?, ?, ?)", values)

    def undecide(self, topic: str, document: str, text: str, seen: Seen | None = None) -> None:
        with self._project.writing() as tables:
            _check_verdict(tables, topic, document, text, seen)
            tables.execute(f"DELETE {_ONE}", [topic, document, text_hash(text)])


def _check_verdict(tables: Tables, topic: str, document: str, text: str, seen: Seen | None) -> None:
    row = tables.values(f"SELECT topic, decision {_ONE}", topic, document, text_hash(text)).get(
        topic
    )
    check_seen(seen, row and {"verdict": row["verdict"]}, "this verdict")


def decisions_in(path: str) -> list[Row]:
    """Those of a project, or of a file of rows."""
    return Decisions(Project(path)).rows() if is_sqlite(path) else read_decisions(path)
