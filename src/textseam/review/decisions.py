"""What people decided about link targets."""

import json
from typing import Any

from textseam._core.errors import InputError
from textseam.linking.topic_maps.decisions import decisions_from, read_decisions
from textseam.review.project import NotFoundError, Project, is_sqlite
from textseam.text.digest import text_hash

Row = dict[str, Any]


class Decisions:
    def __init__(self, project: Project) -> None:
        self._project = project

    def rows(self) -> list[Row]:
        """For `link --decisions`, the oldest first."""
        query = "SELECT rowid, decision FROM decisions ORDER BY rowid"
        with self._project.reading() as tables:
            return list(tables.values(query).values())

    def decide(self, topic: str, document: str, text: str, verdict: str, start: int = 0) -> None:
        row = dict(topic=topic, document=document, text=text, start=start, verdict=verdict)  # noqa: C408
        decisions_from([row])  # raises for what `link` would refuse
        with self._project.writing() as tables:
            if all(known["id"] != topic for known in tables.setting("topics", [])):
                raise NotFoundError(f"no topic has the id {topic!r:.80}; see /api/links")
            if text not in tables.text("documents", document).text:
                raise InputError(f"document {document!r} doesn't hold that text; pick another")
            values = topic, document, text_hash(text), json.dumps(row)
            tables.execute("REPLACE INTO decisions VALUES (?, ?, ?, ?)", values)

    def undecide(self, topic: str, document: str, text: str) -> None:
        query = "DELETE FROM decisions WHERE topic = ? AND document = ? AND text_hash = ?"
        with self._project.writing() as tables:
            tables.execute(query, [topic, document, text_hash(text)])


def decisions_in(path: str) -> list[Row]:
    """Those of a project, or of a file of rows."""
    return Decisions(Project(path)).rows() if is_sqlite(path) else read_decisions(path)
