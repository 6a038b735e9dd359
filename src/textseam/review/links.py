"""The candidate targets of each topic: their verdicts, and which of them `link` will publish."""

import threading
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from textseam.io.rendering import Rendering
from textseam.linking.choice import Choice, choose, score_at
from textseam.linking.index import Index
from textseam.linking.linker import Linker, indexer_of
from textseam.linking.passages import Place
from textseam.linking.topic_maps import Topic, in_tree_order, topics_from
from textseam.linking.topic_maps.decisions import Decision, decisions_from
from textseam.linking.verdicts import Ruling, locate, rulings_of
from textseam.review.decisions import Decisions
from textseam.review.project import NotFoundError, Project, Tables

Row = dict[str, Any]

_PUBLISHED = Linker().top
_CANDIDATES = 2 * _PUBLISHED


class Links:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._linking = threading.Lock()
        self._cached: tuple[object, _Handbook] | None = None  # with what it was made from

    def listing(self, topic: str = "") -> list[Row]:
        """The topics in the order of their tree, or the one that has this id."""
        with self._project.reading() as tables:
            handbook = self._handbook(tables)
        listed = [pair for pair in in_tree_order(handbook.topics) if topic in ("", pair[0].id)]
        if topic and not listed:
            raise NotFoundError(f"no topic has the id {topic!r:.80}; reload the page")
        rows = (row for row in Decisions(self._project).rows() if topic in ("", row["topic"]))
        rulings = rulings_of(decisions_from(rows), handbook.index.documents)
        return [
            {
                "id": own.id,
                "label": own.label,
                "definition": own.definition,
                "depth": depth,
                "verdict": rulings[own.id].verdict,
                "targets": handbook.targets(own, rulings[own.id]),
            }
            for own, depth in listed
        ]

    def passages(self, query: str) -> list[Row]:
        """For a topic whose candidates won't do. By words alone, which needs no wait."""
        (topic,) = topics_from([{"label": query}])
        with self._project.reading() as tables:
            rows = _Handbook(_index(tables, "none"), [topic]).targets(topic, Ruling())
        return [row | {"rank": None} for row in rows]

    def _handbook(self, tables: Tables) -> "_Handbook":
        topics, encoder = tables.setting("topics", []), tables.setting("encoder", "auto")
        source = tables.hashes("documents"), topics, encoder, tables.setting("language")
        with self._linking:
            if self._cached is None or self._cached[0] != source:
                self._cached = source, _Handbook(_index(tables, encoder), topics_from(topics))
            return self._cached[1]


def _index(tables: Tables, encoder: str) -> Index:
    linker = Linker(encoder=encoder, language=tables.setting("language"))
    return indexer_of(linker)(tables.texts("documents"))


class _Handbook:
    """Chooses by the very steps that `link` takes."""

    def __init__(self, index: Index, topics: list[Topic]) -> None:
        self.index, self.topics = index, topics
        built = index.build() if topics else None
        self._scorer = built.for_topics(topics) if built else None
        self._candidates: dict[str, list[Choice]] = {}  # before any decision
        self._renderings: dict[int, Rendering] = {}

    def targets(self, topic: Topic, ruling: Ruling) -> list[Row]:
        """Verdicts move no target, so none jumps away. Those that they bring in come last."""
        shown, published = self._choices(topic, ruling)
        ranks = {choice.place: rank for rank, choice in enumerate(published, 1)}
        rows: dict[Place | Decision, Row] = {}
        for choice in shown:
            row = self._row(choice.place) | {"score": round(choice.score, 4)}
            rows.setdefault(choice.place, row | {"weak": choice.is_weak})
        for decision, reason in ruling.left_out.items():
            place = locate(decision, self.index.documents)
            if place not in ruling.standing:
                row = rows.get(place, self._row(place)) if place else _gone(decision)
                rows[place or decision] = row | {"verdict": decision.verdict, "left_out": reason}
        for place, decision in ruling.standing.items():
            rows[place] |= {"verdict": decision.verdict, "weak": False}
        for place, rank in ranks.items():
            rows[place]["rank"] = rank
        return list(rows.values())

    def _choices(self, topic: Topic, ruling: Ruling) -> tuple[Iterable[Choice], list[Choice]]:
        """All that are worth showing, with repeats, and those that are published."""
        if not self._scorer:
            return [], []
        passages = self.index.passages
        if topic.id not in self._candidates:
            fit = self._scorer.fit(topic)
            self._candidates[topic.id] = choose(passages, fit, Ruling(), _CANDIDATES)
        candidates = self._candidates[topic.id]
        if not ruling.standing:
            return candidates, [] if ruling.verdict else candidates[:_PUBLISHED]
        fit = self._scorer.fit(topic)
        published = choose(passages, fit, ruling, _PUBLISHED)
        next_best = choose(passages, fit, replace(ruling, verdict=None), _CANDIDATES)
        decided = [Choice(place, score_at(passages, fit, place)) for place in ruling.standing]
        return [*candidates, *next_best, *decided], published

    def _row(self, place: Place) -> Row:
        layout = self.index.layouts[place.document]
        text = layout.document.text[place.start : place.end]
        if place.document not in self._renderings:
            self._renderings[place.document] = Rendering(layout.document)
        row = _undecided(layout.document.id, place.start, text, layout.headings_at(place.start))
        return row | {"html": self._renderings[place.document].html(place.start, place.end)}


def _gone(decision: Decision) -> Row:
    return _undecided(decision.document, decision.start, decision.text, None)


def _undecided(document: str, start: int, text: str, headings: tuple[str, ...] | None) -> Row:
    unknown = dict.fromkeys(("score", "verdict", "rank", "left_out", "html")) | {"weak": False}
    return {"document": document, "start": start, "text": text, "headings": headings} | unknown
