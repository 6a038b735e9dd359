"""The cases that have a solution, in memory."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from textseam._core.arrays import Bools, Floats, Ints
from textseam.cases.fields import Bag, Embeddings, Field
from textseam.cases.filters import Condition
from textseam.cases.selecting import Columns
from textseam.cases.store import Store
from textseam.cases.translation import Translation
from textseam.text.encoder.calibration import Calibration

_MOST_CONDITIONS = 256  # whose rows are kept


class Features(NamedTuple):
    """A row for each of some cases. Term counts have the shape (cases, vocabulary)."""

    numbers: Ints
    titles: sparse.csr_array
    problems: sparse.csr_array  # with their titles
    solutions: sparse.csr_array
    vectors: Floats
    vocabulary: dict[str, int] | None = None  # only if it is not the stored one


@dataclass(frozen=True)
class Query:
    words: Bag
    title: Bag
    cosines: Floats | None = None  # per case: of embeddings, or NaN if it has none


class Index:
    """With a `base`, it holds the cases that `changed` since that was loaded, in further rows."""

    def __init__(
        self,
        features: Features,
        calibration: Calibration,
        base: Self | None = None,
        changed: Ints | None = None,
    ) -> None:
        self._base, self._own_numbers = base, features.numbers
        self.calibration, self.vocabulary = calibration, features.vocabulary
        self.titles: Field = Field(features.titles, base.titles if base else None)
        self.problems: Field = Field(features.problems, base.problems if base else None)
        self.solutions: Field = Field(features.solutions, base.solutions if base else None)
        self.embeddings: Embeddings = Embeddings(
            features.vectors, calibration, base.embeddings if base else None
        )
        self.numbers: Ints = features.numbers
        self.is_current: Bools = np.ones(len(features.numbers), dtype=bool)
        if base and changed is not None:
            self.numbers = np.concatenate([base.numbers, self.numbers])
            self.is_current = np.concatenate([~np.isin(base.numbers, changed), self.is_current])
        self._columns: Columns = Columns(
            base._columns if base else None, features.numbers if base else None
        )
        self._meeting: dict[Condition, Bools] = {}

    @property
    def size(self) -> int:
        return len(self.numbers)

    @property
    def width(self) -> int:
        return int(self.problems.counts.shape[1])

    def query(self, words: Bag, title: Bag, vector: Floats | None) -> Query:
        return Query(words, title, None if vector is None else self.embeddings.cosines(vector))

    def query_of(self, row: int, has_encoder: bool) -> Query:
        """A case's own problem as a query."""
        vector = self.embeddings.vector(row) if has_encoder else None
        return self.query(self.problems.bag(row), self.titles.bag(row), vector)

    def meeting(self, condition: Condition, store: Store) -> Bools:
        """Per row. Each condition is kept, because filters combine the same few in many ways."""
        if (own := self._meeting.get(condition)) is None:
            if len(self._meeting) >= _MOST_CONDITIONS:
                self._meeting.clear()
            own = self._columns.meeting(condition, store, self._own_numbers)
            self._meeting[condition] = own
        return np.concatenate([self._base.meeting(condition, store), own]) if self._base else own

    def translation_scores(self, words: Bag) -> Floats:
        own = self._translation.scores(*words)
        return np.concatenate([self._base.translation_scores(words), own]) if self._base else own

    @cached_property
    def _translation(self) -> Translation:
        counts = self.problems.counts, self.solutions.counts
        if self._base:
            return self._base._translation.over(*counts)
        return Translation(*counts, np.ones(self.size, dtype=bool))
