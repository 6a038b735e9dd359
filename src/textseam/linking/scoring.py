"""How well each passage explains a topic, and whether any does."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from textseam._core.arrays import Bools, Floats, Ints, unit_rows
from textseam._core.observer import current_observer
from textseam.linking.passages import Passages
from textseam.linking.topic_maps import Topic
from textseam.linking.words import Query, WordIndex
from textseam.text.encoder import Encoder
from textseam.text.fusion import fuse, scaled_to_best

_REACH = 6  # passages on each side, which are a passage's context
_FADING = 0.7  # what each of those counts, beside the one that is a step nearer
_CUE = 0.4  # what any other sign counts, beside a passage's own words
_CONTEXT = 1.5  # what its context's words count, beside them
_FIRST_MENTION = (
    0.2  # the gain of the first passage that has a topic's words; of the nth, 1/n of it
)
_COVERING_COSINE = 0.5  # on the default model's scale
_COVERING_SHARE = 0.25  # low, because a question rewords its answer
_ROUNDING = 1e-6


class Fit(NamedTuple):
    """How each passage suits one topic."""

    scores: Floats  # from 0 to 1; they only compare passages
    is_enough: Bools  # whether it covers the topic, by measures with a fixed scale
    sentence_scores: Floats  # by words alone


class Scorer:
    """Reads the passages once, and then scores them for any topics."""

    def __init__(self, passages: Passages, language: str, encoder: Encoder | None) -> None:
        around = _neighbours(passages.sections)
        self._sections = passages.sections
        self._words = WordIndex(passages, around, language)
        self._meanings = _Meanings(passages, around, encoder) if encoder else None

    def for_topics(self, topics: Sequence[Topic]) -> "TopicScorer":
        """`topics` must include the parents of each."""
        return TopicScorer(topics, self._sections, self._words, self._meanings)


class TopicScorer:
    """Reads the topics' names and definitions all at once, and scores for any of those topics."""

    def __init__(
        self,
        topics: Sequence[Topic],
        sections: Ints,
        words: WordIndex,
        meanings: "_Meanings | None",
    ) -> None:
        texts = (text for topic in topics for text in (*topic.names, topic.definition))
        phrases = list(dict.fromkeys(filter(None, texts)))
        self._topics = {topic.id: topic for topic in topics}
        self._sections, self._words, self._meanings = sections, words, meanings
        self._query_of = dict(zip(phrases, words.queries(phrases), strict=True))
        self._vector_of = meanings.vectors(phrases) if meanings else {}

    def fit(self, topic: Topic) -> Fit:
        queries = [self._query_of[name] for name in topic.names]
        evidence = np.max([self._evidence(name) for name in topic.names], axis=0)
        return Fit(
            self._scores(topic) * self._earliness(queries),
            evidence >= 1 - _ROUNDING,
            self._words.scores(self._words.sentences, queries),
        )

    def _earliness(self, names: list[Query]) -> Floats:
        """A text tends to explain a term where it first uses or defines it, under its heading."""
        words = self._words
        used, defined, is_named = (
            np.max([words.shares(view, name) for name in names], axis=0) >= 1 - _ROUNDING
            for view in (words.text, words.defining, words.heading)
        )
        mentions = np.array([used, defined]) & (is_named if is_named.any() else True)
        gains = _FIRST_MENTION * (mentions / mentions.cumsum(axis=1).clip(min=1)).max(axis=0)
        return np.asarray((1 + gains) / (1 + _FIRST_MENTION))

    def _scores(self, topic: Topic) -> Floats:
        """Sections that suit a parent topic hold the intended sense."""
        scores = self._own_scores(topic)
        if not topic.parents:
            return scores
        suits = np.zeros(self._sections[-1] + 1)
        for parent in topic.parents:
            np.maximum.at(suits, self._sections, self._own_scores(self._topics[parent]))
        return np.asarray(scores * (1 + _CUE * scaled_to_best(suits)[self._sections]) / (1 + _CUE))

    def _evidence(self, name: str) -> Floats:
        """Per passage: 1 or more where it is enough."""
        query = self._query_of[name]
        shares = self._words.shares(self._words.text, query)
        if self._meanings:  # all of the words will do, or the cosine, or some of each
            cosines = self._meanings.alone(self._vector_of[name])
            return np.asarray(shares + cosines.clip(min=0) / _COVERING_COSINE)
        average_word = 1 / max(len(query.content_terms), 1)
        return np.asarray(shares / max(_COVERING_SHARE, average_word))

    def _own_scores(self, topic: Topic) -> Floats:
        cosines = self._meanings.in_context(self._vector(topic)) if self._meanings else None
        return fuse(self._lexical(topic), cosines).clip(min=0)

    def _vector(self, topic: Topic) -> Floats:
        vector = np.mean([self._vector_of[name] for name in topic.names], axis=0)
        if topic.definition:
            vector += self._vector_of[topic.definition]
        return np.asarray(unit_rows(vector[None])[0])

    def _lexical(self, topic: Topic) -> Floats:
        words, names = self._words, [self._query_of[name] for name in topic.names]
        text, context, heading, defining = (
            words.scores(view, names)
            for view in (words.text, words.context, words.heading, words.defining)
        )
        cues = heading + defining + _rises(text, self._sections)
        scores = _CONTEXT * scaled_to_best(context) + (text + _CUE * cues) / (text.max() or 1)
        if topic.definition:
            scores += scaled_to_best(words.scores(words.text, [self._query_of[topic.definition]]))
        return np.asarray(scores)


class _Meanings:
    """Cosines. Each sentence is encoded once, and a passage is the mean of its sentences."""

    def __init__(self, passages: Passages, around: sparse.csr_array, encoder: Encoder) -> None:
        self._encoder, self._calibration = encoder, encoder.calibration
        with current_observer().task("Encoding", len(passages.sentences)) as advance:
            sentences = self._calibration.vectors(encoder.encode(passages.sentences, advance))
        lengths = np.array(list(map(len, passages.sentences)), np.float32)
        self._alone = unit_rows(passages.members @ (sentences * lengths[:, None]))
        self._in_context = (self._alone + unit_rows(around @ self._alone)) / 2

    def vectors(self, phrases: list[str]) -> dict[str, Floats]:
        vectors = self._calibration.vectors(self._encoder.encode(phrases))
        return dict(zip(phrases, vectors, strict=True))

    def alone(self, vector: Floats) -> Floats:
        return self._calibration.cosines(self._alone @ vector)

    def in_context(self, vector: Floats) -> Floats:
        return self._calibration.cosines(self._in_context @ vector)


def _neighbours(sections: Ints) -> sparse.csr_array:
    """What each passage counts in another's context. Context ends where a section does."""
    size = len(sections)
    steps = [step for step in range(-_REACH, _REACH + 1) if abs(step) < size]
    bands = [_FADING**far * (sections[far:] == sections[: size - far]) for far in map(abs, steps)]
    return sparse.diags_array(bands, offsets=steps, format="csr", dtype=np.float32)


def _rises(scores: Floats, sections: Ints) -> Floats:
    """By how much each passage beats all before it in its section: there a topic is introduced."""
    floors = sections * (scores.max() + 1)  # lifts each section above those before it
    best_so_far = np.maximum.accumulate(scores + floors)
    best_before = np.maximum(np.concatenate([[0], best_so_far[:-1]]), floors)
    return np.asarray(best_so_far - best_before)
