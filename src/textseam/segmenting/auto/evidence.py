"""The named features of every possible segment. Its score is their weighted sum."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from scipy.special import expit

from textseam._core.arrays import Floats
from textseam.segmenting.auto import bands
from textseam.segmenting.auto.features import Features, Sections
from textseam.segmenting.auto.network import OUTPUTS, boundary_odds
from textseam.segmenting.method import Units

Weights = Mapping[str, float]

_SHRINKAGE = 1  # units, which draw a span's mean to the document's: a lone unit explains little
_FRAGMENT_BYTES = 120  # much less than this is no passage, whatever the training text has
_RARE = 1e-3  # headings a unit
_USUAL_LENGTH = 1.7  # times the root of a section's units
_USUAL_SECTION = 100  # units
_LONGEST_SECTION = 600  # beyond which its segments get no longer


@dataclass(frozen=True)
class Evidence:
    sections: Sections
    features: Features
    odds: Floats  # per unit: the network's outputs
    width: int  # of the span tables
    mean_length: float | None  # of a segment in units, if a count tells it

    @classmethod
    def of(cls, units: Units, width: int, mean_length: float | None = None) -> Self:
        sections = Sections.of(units)
        features = Features.of(units, sections, width)
        return cls(sections, features, boundary_odds(units, features.of_gaps()), width, mean_length)

    def scores(self, weights: Weights) -> Floats:
        """A span table (see `bands`). Spans that would cross a heading are impossible."""
        cuts = np.sum([weights[name] * values for name, values in self.of_cuts()], axis=0)
        scores = bands.at_starts(np.append(cuts, 0), self.width).copy()
        for name, table in self.of_spans():
            scores += weights[name] * table
        scores -= self.fragment_costs()
        room = np.append(0, self.sections.before + 1)[:, None]
        lengths = np.arange(self.width + 1)
        scores[(lengths > room) | (lengths == 0)] = -np.inf
        return scores

    def fragment_costs(self) -> Floats:
        sizes = bands.span_sums(self.features.sizes, self.width).clip(min=1)
        return np.asarray((_FRAGMENT_BYTES / sizes) ** 2)

    def names(self) -> list[str]:
        return [name for name, _ in chain(self.of_cuts(), self.of_spans())]

    def of_cuts(self) -> Iterator[tuple[str, Floats]]:
        """Per unit: about a segment that opens there."""
        is_free = self.sections.before > 0  # at a heading there is nothing to weigh
        columns = {
            **dict(zip(OUTPUTS, self.odds.T, strict=True)),
            f"cut, {self._by}, {self._length_is}": 1,
            f"section length, {self._length_is}": np.log(self._section_lengths / _USUAL_SECTION),
            f"unit size, {self._length_is}": self.features.unit_size,
        }
        if self.mean_length:
            columns["mean length"] = np.log(self.mean_length / np.sqrt(_USUAL_SECTION))
        else:  # in some kinds of text, every gap looks like a boundary
            columns["heading rate"] = np.log(
                expit(self.odds[is_free, 0]).sum() / len(is_free) + _RARE
            )
        for name, view in self.features.views.items():
            columns[f"{name} across, {self._by}"] = view.cosines
            if not self.mean_length:
                columns[f"usual {name} across, {self._by}"] = (view.cosines * is_free).mean()
        return ((name, values * is_free) for name, values in columns.items())

    def of_spans(self) -> Iterator[tuple[str, Floats]]:
        """Span tables, or one row that holds for every end. They are large, so made one by one."""
        lengths = np.arange(self.width + 1, dtype=np.float32).clip(min=1)
        expected = self.mean_length or np.append(1, _USUAL_LENGTH * np.sqrt(self._section_lengths))
        log_ratios = np.log(lengths) - np.log(expected, dtype=np.float32)[..., None]
        yield f"log length, {self._length_is}", log_ratios
        yield f"log length squared, {self._length_is}", log_ratios**2
        yield f"shortness, {self._length_is}", 1 / lengths
        weights = bands.span_sums(self.features.weights, self.width).astype(np.float32)
        for name, view in self.features.views.items():
            squares = view.pair_sums.astype(np.float32).clip(min=0)
            yield f"{name} explained, {self._by}", squares / (weights + _SHRINKAGE)
            yield f"{name} in line, {self._by}", np.sqrt(squares)

    @property
    def _by(self) -> str:
        return "with encoder" if "meanings" in self.features.views else "no encoder"

    @property
    def _length_is(self) -> str:
        return "known" if self.mean_length else "guessed"

    @property
    def _section_lengths(self) -> Floats:
        return self.sections.lengths.clip(max=_LONGEST_SECTION).astype(float)
