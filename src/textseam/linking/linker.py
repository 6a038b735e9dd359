"""Give each topic of a map the passages that explain it best."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from textseam._core.checks import check_whole
from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.io.inputs import Texts
from textseam.io.output.notebook import Results
from textseam.linking.addresses import check_base_url
from textseam.linking.assemble import targets_of
from textseam.linking.choice import choose
from textseam.linking.passages import Passages
from textseam.linking.result import Linked, Target
from textseam.linking.scoring import Scorer
from textseam.linking.topic_maps import Topics, topics_from
from textseam.linking.topic_maps.decisions import Decisions, decisions_from
from textseam.linking.verdicts import verdicts_by_topic
from textseam.segmenting.methods import METHODS
from textseam.segmenting.segmenter import Segmenter, as_documents
from textseam.text.document import Document, Span
from textseam.text.encoder import choose_encoder
from textseam.text.languages import detect_language, language_code


def link(
    documents: Texts,
    topics: Topics,
    *,
    top: int = 3,
    method: str = "auto",
    decisions: Decisions = (),
    base_url: str | None = None,
    encoder: str = "auto",
    language: str | None = None,
    format: str | None = None,
    **options: Any,
) -> list[Target]:
    """Up to `top` targets for each topic, topic by topic and best first; none if it is uncovered.

    Documents are as for `segment`. `topics` is the `Path` of a map, a label, or a list of labels
    or of rows with `label` and any of `id`, `synonyms`, `definition` and `parent`. `decisions` are
    records with `topic`, `document`, `text`, `start` and a `verdict`: "accepted", "rejected" or
    "pinned". `options` go to the method.
    """
    linker = Linker(top, method, options, base_url, encoder, language)
    return Results(linker.run(as_documents(documents, format), topics, decisions).targets)


@dataclass
class Linker:
    """The settings of `link`, checked before any document is read."""

    top: int = 3
    method: str = "auto"
    options: Mapping[str, Any] = field(default_factory=dict)
    base_url: str | None = None
    encoder: str = "auto"
    language: str | None = None

    def __post_init__(self) -> None:
        check_whole("top", self.top, 1)
        if self.method not in (methods := [*METHODS, "segments"]):
            raise InputError(f"unknown method {self.method!r}: use one of {', '.join(methods)}")
        if self.method == "auto" and self.options:
            raise InputError(f"auto has no option {next(iter(self.options))!r}: name a method")
        if self.base_url:
            check_base_url(self.base_url)
        self.language = language_code(self.language) if self.language else None
        self._segmenter: Segmenter = Segmenter(
            "auto" if self.method == "segments" else self.method,
            self.options,
            encoder=self.encoder,
            language=self.language,
        )

    def run(self, texts: Iterable[Document], map_: Topics, decisions: Decisions = ()) -> Linked:
        documents = _distinct(texts)
        language = self.language or detect_language([document.text for document in documents])
        topics = topics_from(map_, language)
        verdicts = verdicts_by_topic(decisions_from(decisions), topics, documents)
        passages = Passages.of(documents, language, self._segments(documents))
        if not (topics and passages.items):
            return Linked(documents, topics, [])
        scorer = Scorer(passages, language, choose_encoder(self.encoder, language)).for_topics(
            topics
        )
        choices = {}
        with current_observer().task("Linking", len(topics)) as advance:
            for topic in topics:
                scores, is_covered = scorer.scores(topic), scorer.covers(topic)
                choices[topic] = choose(
                    passages.items, scores, verdicts[topic.id], self.top, is_covered
                )
                advance(1)
        targets = targets_of(choices, passages, documents, language, self.base_url)
        return Linked(documents, topics, targets)

    def _segments(self, documents: Sequence[Document]) -> list[list[Span]] | None:
        if self.method == "auto":
            return None
        results = self._segmenter.run(documents)
        return [[Span(piece.start, piece.end) for piece in result.segments] for result in results]


def _distinct(documents: Iterable[Document]) -> list[Document]:
    """A target names its document, so no two may share a name."""
    by_id: dict[str, Document] = {}
    for document in documents:
        if by_id.setdefault(document.id, document).text != document.text:
            raise InputError(f"two documents are called {document.id!r}: give each its own 'id'")
    return list(by_id.values())
