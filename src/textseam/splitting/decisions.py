"""What a method decides about each report, and what it may be told beforehand."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from textseam._core.arrays import Bools, Floats, Ints, ranges
from textseam.splitting.corpus import Corpus


class Form(IntEnum):
    ORDINARY = 0
    NO_SOLUTION = 1
    SOLUTION_FIRST = 2


@dataclass(frozen=True)
class Hints:
    """What is known besides the text. A seam is the cut between one role and the next."""

    roles: tuple[str, ...]
    pinned: Ints  # shape (reports, seams): where a marker or a label puts the cut, or 0
    is_labelled: Bools  # per report
    is_odd: (
        Bools  # per report: known to lack a part or to be out of order, so of no use in training
    )
    vectors: Floats | None = None  # per sentence: its embedding

    def take(self, corpus: Corpus, reports: Ints) -> "Hints":
        """The hints for `corpus.take(reports)`."""
        sentences = ranges(corpus.offsets[reports], corpus.lengths[reports])
        vectors = None if self.vectors is None else self.vectors[sentences]
        per_report = self.pinned[reports], self.is_labelled[reports], self.is_odd[reports]
        return Hints(self.roles, *per_report, vectors)


@dataclass(frozen=True)
class Decisions:
    cuts: Ints  # shape (reports, seams): the sentence, within its report, after each seam
    confidence: Floats  # per report
    forms: Ints  # per report: its `Form`
    solved: Floats  # per report: the chance that it has a solution

    @classmethod
    def from_posterior(cls, corpus: Corpus, posterior: Floats) -> "Decisions":
        """The likeliest cut of each report, for a method that knows only one."""
        best = corpus.best(posterior)
        forms = np.full(len(corpus), Form.ORDINARY)
        return cls(corpus.position[best, None], posterior[best], forms, np.ones(len(corpus)))
