"""What is measured of a document: per unit, and per span. None of it depends on its language."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, Ints, owners_of
from textseam.segmenting.auto import bands
from textseam.segmenting.method import Units
from textseam.segmenting.openings import leans_back
from textseam.text.tfidf import TfIdf

_WINDOWS = 1, 2, 4, 8, 16  # units on each side of a gap
_LOPSIDED_WINDOWS = (4, 1), (1, 4), (12, 1), (1, 12)  # a unit beside its neighbours
_SHOWN_WINDOW = 4
_CHAIN_BREAKS = 2, 6, 20  # units without a term, after which it counts as new
_MOST_WORDS = 60  # that add to a unit's weight
_USUAL_BYTES = 130  # of a unit
_LEAST_SPREAD = 0.02  # of cosines, so that noise in a uniform text is not blown up
_FARTHEST = 30  # units from a section's edge that make a difference


@dataclass(frozen=True)
class Sections:
    """The runs of units between headings, which no segment crosses."""

    offsets: Ints
    before: Ints  # per unit: how many of its section come before it
    after: Ints  # and how many from it on

    @classmethod
    def of(cls, units: Units) -> Self:
        offsets = np.unique([0, *np.flatnonzero(units.heading_levels), len(units)])
        section, place = owners_of(offsets), np.arange(len(units))
        return cls(offsets, place - offsets[section], offsets[section + 1] - place)

    @property
    def lengths(self) -> Ints:
        """Per unit: that of its section."""
        return np.asarray(self.before + self.after)


@dataclass(frozen=True)
class View:
    """The units as one kind of vector."""

    gaps: Floats  # per unit: features of the gap before it
    cosines: Floats  # per unit: across that gap
    pair_sums: Floats  # a span table, of the centred vectors

    @classmethod
    def of(cls, vectors: bands.Vectors, weights: Floats, sections: Sections, width: int) -> Self:
        reach = 2 * max(_WINDOWS)
        band = bands.similarity_band(vectors, max(width, reach))
        centred = bands.pair_sums(bands.centred_band(band, vectors, weights))
        raw = bands.pair_sums(band[:reach])

        def cosines(sums: Floats, left: int, right: int) -> Floats:
            return bands.gap_cosines(
                sums, np.minimum(sections.before, left), np.minimum(sections.after, right)
            )

        across = np.array([cosines(raw, window, window) for window in _WINDOWS])
        windows = [*zip(_WINDOWS, _WINDOWS, strict=True), *_LOPSIDED_WINDOWS]
        opening = np.arange(len(weights)) == 0  # which tends to name the subject
        typical = np.array(
            [vectors @ (part @ vectors) for part in (weights / len(weights), opening)]
        )
        gaps = [
            *across,
            *np.log(across.clip(min=0) + _LEAST_SPREAD) / 2 + 1,
            *_overall(across[::2], sections.before > 0),
            *_standard_scores(across, sections.before > 0),
            *(2 * cosines(centred, *window) for window in windows),
            *_standard_scores(typical, ~opening),
        ]
        return cls(np.array(gaps).T, across[_WINDOWS.index(_SHOWN_WINDOW)], centred[:, : width + 1])


@dataclass(frozen=True)
class Features:
    units: Floats  # shape (units, features)
    views: dict[str, View]  # "words", and with an encoder "meanings"
    weights: Floats  # per unit: how much it says about its topic
    sizes: Floats  # per unit: its bytes, of which a sentence has about as many in any script

    @classmethod
    def of(cls, units: Units, sections: Sections, width: int) -> Self:
        terms = TfIdf(units.terms.counts().log1p()).vectors  # its units are the collection
        weights = _unit_weights(units)
        views = {"words": View.of(terms, weights, sections, width)}
        if units.vectors is not None:
            views["meanings"] = View.of(units.vectors, weights, sections, width)
        sizes = np.array([len(text.encode(errors="replace")) for text in units.texts], dtype=float)
        own = [*_chains(terms), *_forms(units, _log_sizes(sizes)), *_places(sections)]
        return cls(np.array(own).T, views, weights, sizes)

    @property
    def unit_size(self) -> float:
        """0 for ordinary sentences."""
        return float(_log_sizes(self.sizes).mean())

    def of_gaps(self) -> Floats:
        """Per unit. The columns of the embeddings come last, and are zero without any."""
        words, meanings = self.views["words"].gaps, self.views.get("meanings")
        last = meanings.gaps if meanings else np.zeros_like(words)
        return np.hstack([self.units, words, last], dtype=np.float32)


def _standard_scores(rows: Floats, counted: np.ndarray) -> Floats:
    if not counted.any():
        return np.zeros_like(rows)
    own = rows[:, counted]
    scores = (rows - own.mean(axis=1)[:, None]) / (own.std(axis=1)[:, None] + _LEAST_SPREAD)
    return np.asarray(scores.clip(-4, 4) * counted)


def _overall(rows: Floats, counted: np.ndarray) -> Floats:
    """The mean and the spread of each row, repeated for every unit."""
    own = rows[:, counted] if counted.any() else rows
    return np.outer([*2 * own.mean(axis=1), *4 * own.std(axis=1)], np.ones(len(counted)))


def _unit_weights(units: Units) -> Floats:
    """A short unit says less about its topic. Terms are counted where no spaces part words."""
    words = [len(text.split(maxsplit=_MOST_WORDS)) for text in units.texts]
    weights = np.sqrt(np.maximum(words, np.diff(units.terms.offsets)).clip(1, _MOST_WORDS))
    return np.asarray(weights / weights.mean())


def _chains(terms: sparse.csr_array) -> list[Floats]:
    """Per unit: the share of its weight in terms that are new, last used, or start or end a run."""
    size, by_term = terms.shape[0], terms.tocsc()
    owners, shares = by_term.indices, by_term.data**2
    steps = np.diff(owners, prepend=0).astype(float)
    steps[by_term.indptr[:-1][np.diff(by_term.indptr) > 0]] = np.inf
    since, until = steps, np.roll(steps, -1)
    near, far = _CHAIN_BREAKS[1:]
    kinds = [
        *(distances > most for distances in (since, until) for most in _CHAIN_BREAKS),
        (since > far) & (until <= near),
        (until > far) & (since <= near),
        np.isinf(since) & np.isinf(until),
    ]
    sums = [np.bincount(owners, shares * kind, size) for kind in kinds]
    return [4 * (values - values.mean()) for values in sums]


def _log_sizes(sizes: Floats) -> Floats:
    return np.asarray(np.log(np.maximum(sizes, 1) / _USUAL_BYTES))


def _forms(units: Units, log_sizes: Floats) -> list[np.ndarray]:
    is_lower = np.array([text[:1].islower() for text in units.texts])
    return [
        log_sizes - log_sizes.mean(),
        np.full(len(units), log_sizes.mean()),
        is_lower - is_lower.mean(),
        leans_back(units.texts, units.language),
        2 * (units.opens_paragraph - 1.0) * units.opens_paragraph[1:].any(),
        np.full(len(units), 0 < units.opens_paragraph[1:].sum() < len(units) - 1),
    ]


def _places(sections: Sections) -> list[np.ndarray]:
    return [
        sections.before == 0,
        np.log(np.minimum(sections.before + 1, _FARTHEST) / _FARTHEST),
        np.log(np.minimum(sections.after, _FARTHEST) / _FARTHEST),
        sections.before / sections.lengths,
    ]
