"""Documents that are read once, and then give targets for any topics."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam._core.values import counted
from textseam.linking.assemble import targets_of
from textseam.linking.choice import Choice, choose
from textseam.linking.passages import Passages
from textseam.linking.result import Linked
from textseam.linking.scoring import Scorer
from textseam.linking.topic_maps import Topic
from textseam.linking.topic_maps.decisions import Decision, TopicDecision
from textseam.linking.verdicts import Ruling, report_left_out, rulings_of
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
        self.documents = _distinct(documents)
        self.language = language or detect_language([one.text for one in self.documents])
        self._encoder, self._segmenter = encoder, segmenter
        self._scorer: Scorer | None = None

    def build(self) -> Scorer | None:
        """None if the documents have no text."""
        if self._scorer is None and self.passages.items:
            encoder = choose_encoder(self._encoder, self.language)
            self._scorer = Scorer(self.passages, self.language, encoder)
        return self._scorer

    def link(
        self,
        topics: Sequence[Topic],
        decisions: Iterable[Decision | TopicDecision],
        top: int,
        base_url: str | None,
    ) -> Linked:
        rulings = rulings_of(decisions, self.documents)
        report_left_out(rulings, topics)
        if not (topics and (built := self.build())):
            return Linked(self.documents, topics, [])
        scorer, passages = built.for_topics(topics), self.passages
        choices: dict[Topic, list[Choice]] = {}
        stand_ins = 0
        with current_observer().task("Linking", len(topics)) as advance:
            for topic in topics:
                fit, ruling = scorer.fit(topic), rulings[topic.id]
                choices[topic] = choose(passages, fit, ruling, top)
                if ruling.standing:
                    stand_ins += _count_new(choices[topic], choose(passages, fit, Ruling(), top))
                advance(1)
        if stand_ins:
            current_observer().warn(
                f"{counted(stand_ins, 'target')} moved up by decisions, with no verdict yet; "
                'to publish only what you accept, give a topic the verdict "only these"'
            )
        return Linked(self.documents, topics, targets_of(choices, passages, self.layouts, base_url))

    @cached_property
    def layouts(self) -> list[Layout]:
        return [Layout.of(document, self.language) for document in self.documents]

    @cached_property
    def passages(self) -> Passages:
        spans = None
        if self._segmenter:
            results = self._segmenter.run(self.documents)
            spans = [[Span(one.start, one.end) for one in result.segments] for result in results]
        return Passages.of(self.documents, self.language, spans)


def _count_new(choices: list[Choice], former: list[Choice]) -> int:
    return sum(
        not (choice.verdict or any(choice.place.shared(old.place) for old in former))
        for choice in choices
    )


def _distinct(documents: Iterable[Document]) -> list[Document]:
    """A target names its document, so no two may share a name."""
    by_id: dict[str, Document] = {}
    for document in documents:
        if by_id.setdefault(document.id, document).text != document.text:
            raise InputError(f"two documents are called {document.id!r}: give each its own 'id'")
    return list(by_id.values())
