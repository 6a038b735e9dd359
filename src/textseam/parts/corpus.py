"""Reports as the methods see them: sentences of terms, in flat arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textseam.arrays import Bools, Floats, Ints, offsets_of, owners_of, ranges
from textseam.text.terms import TermSequences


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
    breaks: Ints  # per sentence: what stands before it; 0 a space, 1 a line end, 2 a blank line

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

    def take(self, reports: Ints) -> "Corpus":
        """Only these reports."""
        lengths = np.diff(self.offsets)[reports]
        kept = ranges(self.offsets[reports], lengths)
        terms = self.terms.take(kept)
        return Corpus(
            self.language, terms, offsets_of(lengths), self.allowed[kept], self.breaks[kept]
        )

    def sum_before(self, values: Floats) -> Floats:
        """Per sentence: the sum of the values of the earlier sentences in its report."""
        before = np.cumsum(values, axis=0) - values
        return np.asarray(before - before[self.offsets[self.report_of]])

    def log_total(self, scores: Floats) -> Floats:
        """Per report: the log of the summed exponentials of its allowed cuts' scores."""
        scores = np.where(self.allowed, scores, -np.inf)
        top = np.maximum.reduceat(scores, self.offsets[:-1])
        total = np.add.reduceat(np.exp(scores - top[self.report_of]), self.offsets[:-1])
        return np.asarray(top + np.log(total))

    def posterior(self, scores: Floats) -> Floats:
        """Per sentence: the probability of its cut, given log scores."""
        relative = scores - self.log_total(scores)[self.report_of]
        return np.exp(np.where(self.allowed, relative, -np.inf))

    def best(self, scores: Floats) -> Ints:
        """Per report: its allowed cut with the highest score; the first of equals."""
        order = np.lexsort((-scores, ~self.allowed, self.report_of))
        return np.asarray(order[self.offsets[:-1]])
