"""From the text of a query to matches."""

import threading
from collections import Counter
from collections.abc import Mapping
from itertools import compress
from math import inf
from typing import Any, NamedTuple

import numpy as np

from textseam._core.arrays import Bools, Ints
from textseam.cases.features import analyzer_for, load_index, query_terms
from textseam.cases.index import Hit, Index
from textseam.cases.result import CaseMatch
from textseam.cases.store import Store, fields_of
from textseam.splitting.plain_fix import fixes_of_texts
from textseam.text.encoder import Encoder

_MOST_FILTERS = 256
_SPARE = 10  # matches, which may take the places of those that tell no fix
_LONGEST_NON_FIX = 300  # characters
_DOUBTFUL = 0.3  # as the chance that a solution tells a fix
_JUST_BELOW = 0.99


class Loaded(NamedTuple):
    numbers: Ints  # of the case in each row of the index
    cases: Index
    filters: dict[tuple[str, str], Ints]  # the rows that have a recent filter's name and value


class IndexCache:
    """Keeps the index in memory until the file changes, whoever changes it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loaded: dict[str, Loaded] = {}

    def get(self, store: Store, encoder: Encoder | None) -> Loaded:
        edition = store.setting("edition")
        with self._lock:
            if edition not in self._loaded:
                self._loaded.clear()
                self._loaded[edition] = Loaded(*load_index(store), {})
            if encoder:
                self._loaded[edition].cases.calibrate(encoder.calibration)
            return self._loaded[edition]


class Searcher:
    """Searches one state of a case base."""

    def __init__(self, store: Store, cache: IndexCache, encoder: Encoder | None) -> None:
        self._store, self._encoder = store, encoder
        self._numbers, self._index, self._filters = cache.get(store, encoder)
        self._analyzer = analyzer_for(store.setting("language"))

    def search(
        self, text: str, method: str, where: Mapping[str, Any], top: int, group: bool
    ) -> list[CaseMatch]:
        if not len(self._index):
            return []
        allowed = np.ones(len(self._index), dtype=bool)
        for name, wanted in where.items():
            allowed &= self._having(name, wanted)
        terms = Counter(self._analyzer.terms(text))
        query = self._index.query(
            query_terms(self._store, self._index, list(terms)),
            np.array(list(terms.values()), dtype=np.float32),
            self._encoder.encode([text])[0] if self._encoder else None,
        )
        if method == "auto":
            hits = self._fixes_first(
                self._index.search(query, method, allowed, top + _SPARE, group)
            )
        else:
            hits = self._index.search(query, method, allowed, top, group)
        return [self._match(hit, rank, terms) for rank, hit in enumerate(hits[:top], 1)]

    def _fixes_first(self, hits: list[Hit]) -> list[Hit]:
        """A ready solution may be "still low" or "duplicate". Those go behind close fixes."""
        query = (
            "SELECT solution FROM cases WHERE number = ? AND NOT revised AND length(solution) < ?"
        )
        numbers = self._numbers[[hit.row for hit in hits]].tolist()
        solutions = [self._store.value(query, number, _LONGEST_NON_FIX) or "" for number in numbers]
        fixes = fixes_of_texts(solutions, self._store.setting("language"))
        is_fix = [
            not text or chance >= _DOUBTFUL
            for text, (_, chance) in zip(solutions, fixes, strict=True)
        ]
        close_fixes = (hit.score for hit in compress(hits, is_fix) if hit.is_close)
        ceiling = _JUST_BELOW * min(close_fixes, default=inf)
        weighed = [
            hit if is_kept else hit._replace(score=min(hit.score, ceiling))
            for hit, is_kept in zip(hits, is_fix, strict=True)
        ]
        return sorted(weighed, key=lambda hit: -hit.score)

    def _having(self, name: str, wanted: Any) -> Bools:
        self._store.check_field(name)
        has = np.zeros(len(self._index), dtype=bool)
        for field in fields_of({name: wanted}):
            has[self._rows_with(field)] = True
        return has

    def _rows_with(self, field: tuple[str, str]) -> Ints:
        """Kept by single value, because filters combine the same few in many ways."""
        if (rows := self._filters.get(field)) is None:
            if len(self._filters) >= _MOST_FILTERS:
                self._filters.clear()
            has = np.isin(self._numbers, self._store.having(*field))
            rows = self._filters[field] = np.flatnonzero(has)
        return rows

    def _match(self, hit: Hit, rank: int, terms: Counter[str]) -> CaseMatch:
        case = self._store.case(int(self._numbers[hit.row]))
        words = dict.fromkeys(self._analyzer.words(f"{case.problem} {case.solution}"))
        return CaseMatch(
            id=case.id,
            problem=case.problem,
            solution=case.solution,
            revised=case.revised,
            metadata=case.metadata,
            messages=case.messages,
            fix_message=case.fix_message,
            rank=rank,
            score=round(hit.score, 4),
            close=hit.is_close,
            matched_words=tuple(word for word in words if self._analyzer.stem(word) in terms),
            same_solution=tuple(map(self._store.id_of, self._numbers[hit.same_solution].tolist())),
        )
