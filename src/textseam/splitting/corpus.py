"""Reports as the methods see them: sentences of terms, in flat arrays."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from textseam._core.arrays import Bools, Floats, Ints, offsets_of, owners_of, ranges
from textseam.text.terms import TermSequences


class Break(IntEnum):
    """What parts a sentence from the one before."""

    SPACE = 0
    LINE = 1
    PARAGRAPH = 2
    MESSAGE = 3  # the next comment of a thread, or the next mail


@dataclass(frozen=True)
class Corpus:
    """Reports of two or more sentences each.

    A cut is named by the sentence that opens the solution, so one value per sentence is also one
    value per cut.
    """

    language: str
    terms: TermSequences  # one sequence per sentence, with stop words and punctuation
    offsets: Ints  # report r has sentences offsets[r] to offsets[r + 1]
    allowed: Bools  # per sentence: whether the solution may open here; never a report's first
    breaks: Ints  # per sentence: the `Break` that stands before it

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def report_of(self) -> Ints:
        """Per sentence: its report."""
        return owners_of(self.offsets)

    @cached_property
    def position(self) -> Ints:
        """Per sentence: its index within its report."""
        return np.arange(self.offsets[-1]) - self.offsets[self.report_of]

    @cached_property
    def lengths(self) -> Ints:
        """Per report: its number of sentences."""
        return np.diff(self.offsets)

    def take(self, reports: Ints) -> "Corpus":
        """Only these reports."""
        lengths = self.lengths[reports]
        kept = ranges(self.offsets[reports], lengths)
        terms = self.terms.take(kept)
        return Corpus(
            self.language, terms, offsets_of(lengths), self.allowed[kept], self.breaks[kept]
        )

    def compact(self) -> "Corpus":
        """The same reports, over only the terms that they use."""
        return replace(self, terms=self.terms.compact())

    def sum_before(self, values: Floats) -> Floats:
        """Per sentence: the sum of the values of the earlier sentences in its report."""
        before = np.cumsum(values, axis=0) - values
        return np.asarray(before - before[self.offsets[self.report_of]])

    def report_sums(self, values: Floats) -> Floats:
        """Per report: the sum of its sentences' values."""
        return np.add.reduceat(values, self.offsets[:-1], axis=0)

    def log_total(self, scores: Floats) -> Floats:
        """Per report: the log of the summed exponentials of its allowed cuts' scores."""
        scores = np.where(self.allowed, scores, -np.inf)
        top = np.maximum.reduceat(scores, self.offsets[:-1])
        total = self.report_sums(np.exp(scores - top[self.report_of]))
        return np.asarray(top + np.log(total))

    def posterior(self, scores: Floats) -> Floats:
        """Per sentence: the probability of its cut, given log scores."""
        relative = scores - self.log_total(scores)[self.report_of]
        return np.exp(np.where(self.allowed, relative, -np.inf))

    def best(self, scores: Floats) -> Ints:
        """Per report: its allowed cut with the highest score; the first of equals."""
        order = np.lexsort((-scores, ~self.allowed, self.report_of))
        return np.asarray(order[self.offsets[:-1]])
