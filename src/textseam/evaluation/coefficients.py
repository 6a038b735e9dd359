"""Agreement beyond chance, from comparisons of two coders on one document."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple, Self

from textseam.evaluation.metrics import Boundaries, similarity_parts


class Comparison(NamedTuple):
    """Counts that can be summed over documents, and over pairs of coders."""

    gaps: float
    disputed: float  # gaps that just one of the two cuts
    first_cuts: float
    second_cuts: float
    credit: float  # boundary similarity's numerator
    attempts: float  # and its denominator

    @classmethod
    def of(cls, units: int, first: Boundaries, second: Boundaries) -> Self:
        disputed = len({*first} ^ {*second})
        return cls(units - 1, disputed, len(first), len(second), *similarity_parts(first, second))

    @classmethod
    def total(cls, comparisons: Sequence[Self]) -> Self:
        return cls(*map(sum, zip(*comparisons, strict=True)))

    @property
    def gap_agreement(self) -> float:
        return 1 - self.disputed / self.gaps

    @property
    def similarity(self) -> float:
        return self.credit / self.attempts if self.attempts else 1.0

    @property
    def pooled_rate(self) -> float:
        return (self.first_cuts + self.second_cuts) / (2 * self.gaps)

    @property
    def chance_of_two_cuts(self) -> float:
        return self.first_cuts * self.second_cuts / self.gaps**2

    @property
    def chance_of_no_cut(self) -> float:
        return (self.gaps - self.first_cuts) * (self.gaps - self.second_cuts) / self.gaps**2


def coefficients(pairs: Sequence[Sequence[Comparison]]) -> dict[str, float | None]:
    """From each pair of coders' comparisons. For one pair, the kappa per gap is Cohen's."""
    totals = [Comparison.total(pair) for pair in pairs]
    whole, weights = Comparison.total(totals), [total.gaps for total in totals]
    both_cut = fmean([total.chance_of_two_cuts for total in totals], weights)
    neither_cuts = fmean([total.chance_of_no_cut for total in totals], weights)
    rate = whole.pooled_rate
    # As segeval does, the pi over boundary similarity gives each document the same weight.
    mean_rate = fmean(comparison.pooled_rate for pair in pairs for comparison in pair)
    return {
        "gap_agreement": whole.gap_agreement,
        "gap_kappa": _beyond_chance(whole.gap_agreement, both_cut + neither_cuts),
        "gap_pi": _beyond_chance(whole.gap_agreement, rate**2 + (1 - rate) ** 2),
        "boundary_similarity": whole.similarity,
        "multi_kappa": _beyond_chance(whole.similarity, both_cut),
        "multi_pi": _beyond_chance(whole.similarity, mean_rate**2),
    }


def _beyond_chance(observed: float, chance: float) -> float | None:
    return (observed - chance) / (1 - chance) if chance < 1 else None
