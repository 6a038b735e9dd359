"""Documents that are read once, and then give targets for any topics."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.linking.assemble import targets_of
from textseam.linking.choice import Choice, choose
from textseam.linking.passages import Passages
from textseam.linking.result import Linked
from textseam.linking.scoring import Scorer
from textseam.linking.topic_maps import Topic
from textseam.linking.topic_maps.decisions import Decision
from textseam.linking.verdicts import verdicts_by_topic
from textseam.segmenting.layout import Layout
from textseam.segmenting.pipeline import Pipeline
from textseam.text.document import Document, Span
from textseam.text.encoder import Encoder, choose_encoder
from textseam.text.languages import detect_language


class Index:
    """The slow part waits for `build` or the first topic, so that a bad map is refused at once."""

    def __init__(
        self,
        documents: Iterable[Document],
        language: str | None,
        encoder: str | Encoder,
        segmenter: Pipeline | None,
    ) -> None:
        """With a `segmenter`, its segments are the passages."""
        self._documents = _distinct(documents)
        self.language = language or detect_language([one.text for one in self._documents])
        self._encoder, self._segmenter = encoder, segmenter
        self._scorer: Scorer | None = None

    def build(self) -> Scorer | None:
        """None if the documents have no text."""
        if self._scorer is None and self._passages.items:
            encoder = choose_encoder(self._encoder, self.language)
            self._scorer = Scorer(self._passages, self.language, encoder)
        return self._scorer

    def link(
        self, topics: Sequence[Topic], decisions: Iterable[Decision], top: int, base_url: str | None
    ) -> Linked:
        verdicts = verdicts_by_topic(decisions, topics, self._documents)
        if not (topics and (built := self.build())):
            return Linked(self._documents, topics, [])
        scorer, passages = built.for_topics(topics), self._passages
        choices: dict[Topic, list[Choice]] = {}
        with current_observer().task("Linking", len(topics)) as advance:
            for topic in topics:
                scores, is_covered = scorer.scores(topic), scorer.covers(topic)
                choices[topic] = choose(passages.items, scores, verdicts[topic.id], top, is_covered)
                advance(1)
        return Linked(
            self._documents, topics, targets_of(choices, passages, self._layouts, base_url)
        )

    @cached_property
    def _layouts(self) -> list[Layout]:
        return [Layout.of(document, self.language) for document in self._documents]

    @cached_property
    def _passages(self) -> Passages:
        spans = None
        if self._segmenter:
            results = self._segmenter.run(self._documents)
            spans = [[Span(one.start, one.end) for one in result.segments] for result in results]
        return Passages.of(self._documents, self.language, spans)


def _distinct(documents: Iterable[Document]) -> list[Document]:
    """A target names its document, so no two may share a name."""
    by_id: dict[str, Document] = {}
    for document in documents:
        if by_id.setdefault(document.id, document).text != document.text:
            raise InputError(f"two documents are called {document.id!r}: give each its own 'id'")
    return list(by_id.values())
