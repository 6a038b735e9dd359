"""What people decided about link targets, and about topics as a whole."""

import json
from typing import Any, get_args

from textseam._core.checks import check_choice
from textseam._core.errors import InputError
from textseam.linking.topic_maps.decisions import Decision, TopicVerdict, Verdict, decisions_from
from textseam.linking.verdicts import locate
from textseam.review.project import NotFoundError, Project, Seen, Tables, check_seen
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

    def decide(
        self,
        topic: str,
        document: str,
        text: str,
        verdict: str,
        start: int = 0,
        seen: Seen | None = None,
    ) -> None:
        check_choice("verdict", verdict, get_args(Verdict))
        row = dict(topic=topic, document=document, text=text, start=start, verdict=verdict)  # noqa: C408
        decisions_from([row])  # raises for what `link` would refuse
        with self._project.writing() as tables:
            _check_topic(tables, topic)
            if text not in tables.text("documents", document).text:
                raise InputError(f"document {document!r} doesn't hold that text; pick another")
            _remove(tables, topic, document, text, start, seen)
            _store(tables, row, document, text_hash(f"{start}\0{text}"))

    def undecide(
        self,
        topic: str,
        document: str,
        text: str,
        start: int | None = None,
        seen: Seen | None = None,
    ) -> None:
        """Without `start`, on every repeat of the text."""
        with self._project.writing() as tables:
            _remove(tables, topic, document, text, start, seen)

    def decide_topic(self, topic: str, verdict: str, seen: Seen | None = None) -> None:
        check_choice("verdict", verdict, get_args(TopicVerdict))
        with self._project.writing() as tables:
            _check_topic(tables, topic)
            _remove(tables, topic, "", "", None, seen)
            _store(tables, {"topic": topic, "verdict": verdict}, "", "")

    def undecide_topic(self, topic: str, seen: Seen | None = None) -> None:
        self.undecide(topic, "", "", seen=seen)


def _check_topic(tables: Tables, topic: str) -> None:
    if all(known["id"] != topic for known in tables.setting("topics", [])):
        raise NotFoundError(f"no topic has the id {topic!r:.80}; reload the page")


def _store(tables: Tables, row: Row, document: str, key: str) -> None:
    values = row["topic"], document, key, json.dumps(row)
    tables.execute("REPLACE INTO decisions VALUES (?, ?, ?, ?)", values)


def _remove(
    tables: Tables, topic: str, document: str, text: str, start: int | None, seen: Seen | None
) -> None:
    """The decisions on a passage, which an import may have moved or wrapped anew since."""
    query = "SELECT rowid, decision FROM decisions WHERE topic = ? AND document = ? ORDER BY rowid"
    stored = tables.values(query, topic, document)
    own = {key: row for key, row in stored.items() if row.get("text", "").split() == text.split()}
    if own and text and start is not None:
        documents = [tables.text("documents", document)]

        def place_near(offset: int) -> object:
            return locate(Decision(topic, document, text, offset, "accepted"), documents)

        own = {
            key: row for key, row in own.items() if place_near(row["start"]) == place_near(start)
        }
    verdicts = [{"verdict": row["verdict"]} for row in own.values()]
    check_seen(seen, verdicts[-1] if verdicts else None, "this verdict")
    for key in own:
        tables.execute("DELETE FROM decisions WHERE rowid = ?", [key])
