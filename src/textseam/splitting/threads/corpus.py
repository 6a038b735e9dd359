"""Threads as the model sees them, in flat arrays.

Each thread has a row for "no fix", and then one for each message. So a `Corpus`, whose reports
choose among their sentences, serves for threads that choose among their rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textseam._core.arrays import Bools, Floats, Ints, offsets_of, owners_of
from textseam.splitting.corpus import Corpus
from textseam.splitting.threads.acts import Act, act_probabilities, terms_for_acts
from textseam.splitting.threads.opening import told_fix
from textseam.splitting.threads.outline import Sentence, ThreadOutline
from textseam.text.document import Message
from textseam.text.terms import TermSequences

NO_FIX, OPENING = 0, 1  # the first two rows of a thread
_HELPERS_PROBLEMS = 0.25  # how often helpers tell of a problem, against all writers


@dataclass(frozen=True)
class Threads:
    outlines: Sequence[ThreadOutline]
    rows: Corpus  # with each message's terms
    messages: list[Message]  # per row
    sentences: list[Sentence]
    offsets: Ints  # row r has sentences offsets[r] to offsets[r + 1]
    terms: TermSequences  # per sentence
    acts: Floats  # per sentence: the probability of each `Act`

    @classmethod
    def of(cls, outlines: Sequence[ThreadOutline], language: str) -> "Threads":
        nothing = Message(text="")
        messages = [row for one in outlines for row in (nothing, *one.document.messages)]
        bodies = [body for one in outlines for body in ([], *one.bodies)]
        sentences = [sentence for body in bodies for sentence in body]
        offsets = offsets_of(list(map(len, bodies)))
        texts = (sentence.text for sentence in sentences)
        terms = terms_for_acts(texts, language)
        acts = act_probabilities(terms, language)
        acts[[sentence.is_code for sentence in sentences]] = np.eye(len(Act))[Act.CODE]

        starts = offsets_of([1 + len(one.bodies) for one in outlines])
        allowed = np.diff(offsets) > 0
        allowed[starts[:-1]] = True
        by_row = TermSequences(terms.vocabulary, terms.ids, terms.offsets[offsets])
        rows = Corpus(language, by_row, starts, allowed, np.zeros(len(messages), dtype=np.int8))
        threads = cls(outlines, rows, messages, sentences, offsets, terms, acts)
        acts[threads.by_helper[threads.row_of], Act.PROBLEM] *= _HELPERS_PROBLEMS
        acts /= acts.sum(axis=1, keepdims=True)
        return threads

    @cached_property
    def row_of(self) -> Ints:
        """Per sentence: its row."""
        return owners_of(self.offsets)

    @cached_property
    def is_reply(self) -> Bools:
        return (self.rows.position > OPENING) & self.rows.allowed

    @cached_property
    def authors(self) -> Ints:
        """Per row: a number for its author within its thread, or one of its own if it has none."""
        numbers: dict[object, int] = {}
        pairs = zip(self.rows.report_of.tolist(), self.messages, strict=True)
        keys = ((thread, m.author) if m.author else row for row, (thread, m) in enumerate(pairs))
        return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=int)

    @cached_property
    def by_asker(self) -> Bools:
        """Per row: whether it is a reply by the one who opened the thread."""
        askers = self.authors[self.rows.offsets[:-1] + OPENING]
        return np.asarray(self.is_reply & (self.authors == askers[self.rows.report_of]))

    @cached_property
    def by_helper(self) -> Bools:
        return self.is_reply & ~self.by_asker

    @cached_property
    def is_accepted(self) -> Bools:
        return np.array([message.accepted for message in self.messages], dtype=bool)

    @cached_property
    def response(self) -> Ints:
        """Per row: the asker's next reply; see `next_row`."""
        return self.next_row(self.by_asker)

    @cached_property
    def last_reply(self) -> Ints:
        """Per row: that of its thread; see `last_row`."""
        return self.last_row(self.is_reply)

    @cached_property
    def reply_counts(self) -> Floats:
        """Per thread."""
        return self.rows.report_sums(1.0 * self.is_reply)

    @cached_property
    def has_status(self) -> Bools:
        """Per thread."""
        return np.array([bool(outline.document.status) for outline in self.outlines], dtype=bool)

    @cached_property
    def words(self) -> Floats:
        """Per row and act: how many of its terms are in sentences of that act."""
        return self.sums(self.acts * np.diff(self.terms.offsets)[:, None])

    @cached_property
    def told_fixes(self) -> list[tuple[float, int]]:
        """Per thread: the `told_fix` of its opening message."""
        rows = self.rows.offsets[:-1] + OPENING
        owns = map(slice, self.offsets[rows].tolist(), self.offsets[rows + 1].tolist())
        return [told_fix(self.sentences[own], self.acts[own]) for own in owns]

    def sums(self, values: Floats) -> Floats:
        """Per row: the sum of its sentences' values."""
        totals = np.zeros((len(self.messages), *values.shape[1:]))
        np.add.at(totals, self.row_of, values)
        return totals

    def maxima(self, values: Floats) -> Floats:
        """Per row: the largest of its sentences' values; zero if it has none."""
        largest = np.zeros((len(self.messages), *values.shape[1:]), dtype=values.dtype)
        np.maximum.at(largest, self.row_of, values)
        return largest

    def next_row(self, among: Bools) -> Ints:
        """Per row: the nearest later one of these in its thread, or else its thread's empty row."""
        size, empty = len(among), self.rows.offsets[self.rows.report_of]
        later = np.append(np.where(among, np.arange(size), size)[1:], size)
        nearest = np.minimum.accumulate(later[::-1])[::-1][:size]
        return np.where(nearest < self.rows.offsets[self.rows.report_of + 1], nearest, empty)

    def last_row(self, among: Bools) -> Ints:
        """Per row: the last of these in its thread, or else its thread's empty row."""
        rows = np.where(among | (self.rows.position == NO_FIX), np.arange(len(among)), 0)
        return np.asarray(np.maximum.reduceat(rows, self.rows.offsets[:-1])[self.rows.report_of])
