"""What a segmenting method is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from textseam._core.arrays import Bools, Floats, Ints
from textseam.segmenting.result import CutReason
from textseam.text.terms import Analyzer, TermSequences


@dataclass(frozen=True)
class Units:
    """A document as the pieces that stay whole: sentences, or paragraphs and other blocks.

    There is at least one. A heading is joined to the unit that follows it.
    """

    language: str
    texts: Sequence[str]
    opens_paragraph: Bools  # per unit
    heading_levels: Ints  # per unit: the level of the highest heading that it opens with, or 0
    vectors: Floats | None = None  # per unit: its embedding, if an encoder is in use
    is_display: Bools | None = None  # per unit: whether it is code, a list or a table, if known

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def tokens(self) -> TermSequences:
        """Per unit: its words and punctuation."""
        return Analyzer(self.language, stem=False, keep_punctuation=True).sequences(self.texts)

    @cached_property
    def terms(self) -> TermSequences:
        """Per unit: its stems, without stop words."""
        return Analyzer(self.language, drop_stop_words=True).terms_in(self.tokens)


class Curve(NamedTuple):
    """What a method chose its cuts by. It dips at a seam."""

    measure: str  # in a reader's words, to follow "The curve shows"
    values: Floats  # per unit but the first
    threshold: float | None = None  # below which the method cuts, if one value decides that


@dataclass(frozen=True)
class Segmentation:
    """Half-open ranges of units, in order. Together they cover all; only `window` overlaps."""

    ranges: list[tuple[int, int]]
    cohesion: Floats | None = None  # per unit but the first: how well it follows on, if measured
    curve: Curve | None = None
    reason: CutReason = "topic"
    keeps_sections: bool = False  # whether a heading is reason enough for a cut

    @classmethod
    def from_cuts(
        cls, cuts: Sequence[int], size: int, cohesion: Floats | None = None, **why: Any
    ) -> "Segmentation":
        """A cut is the index of a unit that opens a segment, other than the first."""
        return cls(list(pairwise([0, *sorted(map(int, cuts)), size])), cohesion, **why)


class Method(Protocol):
    def segment(self, units: Units, count: int | None = None) -> Segmentation:
        """Exactly `count` segments if that is given; it is from 1 to the number of units."""
