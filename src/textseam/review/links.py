"""The candidate targets of each topic, with their verdicts."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from textseam.linking.linker import link
from textseam.linking.result import Target
from textseam.linking.topic_maps import in_tree_order, topics_from
from textseam.review.decisions import Decisions
from textseam.review.project import Project, Tables

Row = dict[str, Any]

_CANDIDATES = 6  # twice what `link` keeps, so that those which replace rejected ones show too
_FIELDS = "document", "start", "text", "headings", "score"


class Links:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._linking = threading.Lock()
        self._linked: tuple[object, dict[str, list[Row]]] = None, {}  # the input, and its result

    def listing(self) -> list[Row]:
        """The topics in the order of their tree. Verdicts move no target, so none jumps away."""
        with self._project.reading() as tables:
            topics, candidates = tables.setting("topics", []), self._candidates(tables)
        decided = _by_topic(Decisions(self._project).rows())
        return [
            {
                "id": topic.id,
                "label": topic.label,
                "definition": topic.definition,
                "depth": depth,
                "targets": _with_verdicts(candidates.get(topic.id, []), decided[topic.id]),
            }
            for topic, depth in in_tree_order(topics_from(topics))
        ]

    def passages(self, query: str) -> list[Row]:
        """For a topic whose candidates won't do. By words alone, which needs no wait."""
        with self._project.reading() as tables:
            return [_shown(target.to_dict()) for target in _link(tables, [query], "none")]

    def _candidates(self, tables: Tables) -> dict[str, list[Row]]:
        source = tables.hashes("documents"), (topics := tables.setting("topics", []))
        with self._linking:
            if self._linked[0] != source:
                targets = _link(tables, topics, tables.setting("encoder", "auto"))
                self._linked = source, _by_topic(target.to_dict() for target in targets)
            return self._linked[1]


def _link(tables: Tables, topics: list[Any], encoder: str) -> list[Target]:
    documents, language = tables.texts("documents"), tables.setting("language")
    return link(documents, topics, top=_CANDIDATES, encoder=encoder, language=language)


def _by_topic(rows: Iterable[Row]) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row["topic"]].append(row)
    return groups


def _with_verdicts(candidates: list[Row], decisions: list[Row]) -> list[Row]:
    """A passage that was decided on stays, even if it is no candidate."""
    targets: dict[tuple[str, str], Row] = {}
    for row in [*candidates, *decisions]:
        target = targets.setdefault((row["document"], row["text"]), _shown(row))
        target["verdict"] = row.get("verdict")
    return list(targets.values())


def _shown(row: Row) -> Row:
    return {field: row.get(field) for field in (*_FIELDS, "verdict")}
