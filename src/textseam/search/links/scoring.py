"""How well each passage explains a topic, and whether any does."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from textseam.arrays import Floats, Ints, unit_rows
from textseam.observer import current_observer
from textseam.search.fusion import fuse, scaled_to_best
from textseam.search.links.passages import Passages
from textseam.search.links.words import WordIndex
from textseam.text.encoder import Encoder

_REACH, _FADING = 6, 0.7  # a passage's context: so many on each side, each counting less
_CUE = 0.4  # what a heading, a definition, a first mention or a hint counts, beside the text
_EMBEDDING_WEIGHT = 0.6
# A topic is covered by all of its words, by a cosine of 0.5, or by a mix that comes to as much.
_COVERING_COSINE = 0.5
_COVERING_SHARE = 0.25  # without an encoder, only words can vouch for a question that rephrases


class Query(NamedTuple):
    names: tuple[str, ...]  # a passage should hold one of these
    hints: tuple[str, ...]  # these only tell senses apart


class Scorer:
    """Reads the passages once, and then scores any of the queries."""

    def __init__(
        self, passages: Passages, queries: Sequence[Query], language: str, encoder: Encoder | None
    ) -> None:
        phrases = list(dict.fromkeys(text for query in queries for part in query for text in part))
        around = _neighbours(passages.sections)
        self._sections = passages.sections
        self._words = WordIndex(passages, around, phrases, language)
        self._meanings = _Meanings(passages, around, phrases, encoder) if encoder else None

    def scores(self, query: Query) -> Floats:
        """Per passage: from 0 to 1."""
        cosines = self._meanings.in_context(query) if self._meanings else None
        return fuse(self._lexical(query), cosines, _EMBEDDING_WEIGHT).clip(min=0)

    def covers(self, query: Query) -> bool:
        """Scores only compare passages, so this is judged on measures with a fixed scale."""
        shares = self._words.shares(query.names)
        if not self._meanings:
            return bool(shares.max() >= _COVERING_SHARE)
        evidence = shares + self._meanings.alone(query).clip(min=0) / _COVERING_COSINE
        return bool(evidence.max().round(6) >= 1)

    def _lexical(self, query: Query) -> Floats:
        words = self._words
        text, context, heading, definitions = (
            words.scores(view, query.names)
            for view in (words.text, words.context, words.heading, words.definitions)
        )
        cues = heading + definitions + _rises(text, self._sections)
        scores = (text + _CUE * cues) / (text.max() or 1) + scaled_to_best(context)
        if query.hints:
            scores *= 1 + _CUE * scaled_to_best(words.scores(words.context, query.hints))
        return scores


class _Meanings:
    """Cosines. Each sentence is encoded once, and a passage is the mean of its sentences."""

    def __init__(
        self, passages: Passages, around: sparse.csr_array, phrases: list[str], encoder: Encoder
    ) -> None:
        texts = [*passages.sentences, *phrases]
        with current_observer().task("Encoding", len(texts)) as advance:
            sentences, asked = np.split(encoder.encode(texts, advance), [len(passages.sentences)])
        lengths = np.array(list(map(len, passages.sentences)), np.float32)
        self._vector_of = dict(zip(phrases, asked, strict=True))
        self._alone = unit_rows(passages.members @ (sentences * lengths[:, None]))
        self._in_context = (self._alone + unit_rows(around @ self._alone)) / 2

    def alone(self, query: Query) -> Floats:
        names = np.array([self._vector_of[name] for name in query.names])
        return np.asarray((self._alone @ names.T).max(axis=1))

    def in_context(self, query: Query) -> Floats:
        vector = self._mean(query.names)
        if query.hints:
            vector = vector + _CUE * self._mean(query.hints)
        return np.asarray(self._in_context @ unit_rows(vector[None])[0])

    def _mean(self, phrases: Sequence[str]) -> Floats:
        return np.asarray(np.mean([self._vector_of[phrase] for phrase in phrases], axis=0))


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
