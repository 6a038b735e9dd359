"""From the text of a query to matches."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import compress
from math import inf

import numpy as np

from textseam._core.arrays import Floats
from textseam._core.observer import Observer, current_observer
from textseam.cases.features import term_numbers
from textseam.cases.fields import Bag
from textseam.cases.index import Index
from textseam.cases.ranking import Hit, hits_for, scores_by
from textseam.cases.result import CaseMatch
from textseam.cases.selecting import Filter, allowed_by
from textseam.cases.store import Store
from textseam.cases.terms import CaseAnalyzer, title_of
from textseam.splitting.plain_fix import fixes_of_texts
from textseam.text.encoder import Encoder

_ENCODED_AT_ONCE = 64
_SPARE = 10  # matches, which may take the places of those that tell no fix
_LONGEST_NON_FIX = 300  # characters
_DOUBTFUL = 0.3  # as the chance that a solution tells a fix
_JUST_BELOW = 0.99


class Searcher:
    """Searches one state of a case base, in one way."""

    def __init__(
        self, store: Store, index: Index, where: Filter, method: str, top: int, group: bool
    ) -> None:
        self._store, self._index = store, index
        self._method, self._top, self._group = method, top, group
        self._analyzer = CaseAnalyzer(store.setting("language"))
        meeting = partial(index.meeting, store=store)
        self._allowed = allowed_by(where, meeting, index.size) & index.is_current

    def search_each(self, texts: Sequence[str], encoder: Encoder | None) -> list[list[CaseMatch]]:
        found = []
        observer = current_observer() if len(texts) > 1 else Observer()  # one needs no bar
        with observer.task("Searching", len(texts)) as advance:
            for start in range(0, len(texts), _ENCODED_AT_ONCE):
                batch = texts[start : start + _ENCODED_AT_ONCE]
                vectors = encoder.encode(batch) if encoder else [None] * len(batch)
                found += list(map(self._search, batch, vectors))
                advance(len(batch))
        return found

    def _search(self, text: str, vector: Floats | None) -> list[CaseMatch]:
        if not self._index.size:
            return []
        terms = self._analyzer.terms(text)
        title = self._bag(self._analyzer.terms(title_of(text)))
        query = self._index.query(self._bag(terms), title, vector)
        scores = scores_by(self._method, self._index, query) * self._allowed
        if self._method == "auto":
            hits = hits_for(self._index, query, scores, self._top + _SPARE, self._group)
            hits = self._fixes_first(hits)
        else:
            hits = hits_for(self._index, query, scores, self._top, self._group)
        hits = self._named_first(text.strip(), hits)[: self._top]
        return [self._match(hit, rank, set(terms)) for rank, hit in enumerate(hits, 1)]

    def _bag(self, terms: Sequence[str]) -> Bag:
        counts, known = Counter(terms), self._index.vocabulary
        numbers = (
            term_numbers(self._store, list(counts))
            if known is None
            else np.array([known.get(term, 0) for term in counts], dtype=np.int32)
        )
        return Bag(numbers, np.array(list(counts.values()), dtype=np.float32))

    def _named_first(self, text: str, hits: list[Hit]) -> list[Hit]:
        """The case whose id is the query. A word is no id, nor is a number that a case mentions."""
        is_code = text.isdecimal() and any(hit.is_close for hit in hits)
        if is_code or text.isalpha() or len(text.split(maxsplit=1)) > 1:
            return hits
        number = self._store.look_up(text) or self._store.look_up(text.removeprefix("#"))
        rows = np.flatnonzero((self._index.numbers == number) & self._allowed).tolist()
        score = max([1.0, *(hit.score for hit in hits)])
        return [Hit(row, score, True, []) for row in rows] + [h for h in hits if h.row not in rows]

    def _fixes_first(self, hits: list[Hit]) -> list[Hit]:
        """A ready solution may be "still low" or "duplicate". Those go behind close fixes."""
        query = (
            "SELECT solution FROM cases WHERE number = ? AND NOT revised AND length(solution) < ?"
        )
        numbers = self._index.numbers[[hit.row for hit in hits]].tolist()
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

    def _match(self, hit: Hit, rank: int, terms: set[str]) -> CaseMatch:
        case = self._store.case(int(self._index.numbers[hit.row]))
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
            same_solution=tuple(
                map(self._store.id_of, self._index.numbers[hit.same_solution].tolist())
            ),
        )
