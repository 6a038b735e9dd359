"""A case base: what fixed this last time?"""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from scipy import sparse

from textseam._core.checks import (
    check_choice,
    check_keywords,
    check_path,
    check_switches,
    check_texts,
    check_type,
    check_whole,
    keywords_of,
    suggesting,
)
from textseam._core.database import ERASE, Database
from textseam._core.errors import ConflictError, InputError
from textseam._core.values import storable
from textseam.cases import features, revising
from textseam.cases.changes import log_changes
from textseam.cases.database import CASE_BASE
from textseam.cases.encoders import Encoders
from textseam.cases.filters import Where
from textseam.cases.index import Index
from textseam.cases.index_cache import IndexCache
from textseam.cases.intake.items import drafts_from
from textseam.cases.methods import METHODS
from textseam.cases.queries import queries_from
from textseam.cases.redaction import revision_for, shared_cases, shared_themes
from textseam.cases.result import Case, CaseMatch, Matches
from textseam.cases.searching import Searcher
from textseam.cases.selecting import filter_of, selected
from textseam.cases.store import Store
from textseam.cases.themes.result import Theme
from textseam.cases.usability import usability
from textseam.io.inputs import REPORT_OPTIONS
from textseam.io.output.notebook import Results
from textseam.text.encoder import Encoder, EncoderChoice
from textseam.text.languages import language_code
from textseam.text.redaction.sharing import KeptColumns, Sharing
from textseam.text.terms import Analyzer

if TYPE_CHECKING:
    from textseam.splitting.splitter import Splitter

_OUTCOMES = "added", "updated", "unchanged", "kept", "empty", "unsolved"


class CaseBase:
    """Problems and their solutions in one SQLite file, which the first `add` creates.

    Threads may share an instance, and processes a file. `encoder` is "auto", "none", a hub model,
    a folder or an object; "auto" is the case base's own, once it has one.
    """

    @suggesting
    def __init__(self, path: str | os.PathLike[str], *, encoder: EncoderChoice = "auto") -> None:
        self._database = Database(path, CASE_BASE)
        self._encoders = Encoders(encoder)
        self._cache = IndexCache()
        self._opening = threading.Lock()

    def __repr__(self) -> str:
        return f"CaseBase({self._database.name!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the index that searches keep in memory. Every change is on disk already."""
        self._cache = IndexCache()

    def __len__(self) -> int:
        with self._reading() as store:
            return store.size()

    def __iter__(self) -> Iterator[Case]:
        """Every case, in the order in which they were first added."""
        with self._reading() as store:
            return iter(store.cases())

    def __contains__(self, id: object) -> bool:
        return self.get(str(id)) is not None

    def get(self, id: str) -> Case | None:
        with self._reading() as store:
            number = store.look_up(_id(id))
            return None if number is None else store.case(number)

    def add(
        self,
        items: Any,
        *,
        splitter: "Splitter | None" = None,
        language: str | None = None,
        redact: bool = False,
        keep_column: KeptColumns = None,
        **reading: Any,
    ) -> dict[str, int]:
        """Store all of the items or none, updating by id, and count what became of them.

        An item is a report (a string, or a row with `text` or `messages`), which gets split; a
        `Split`; a `Case` or a row with `problem` and `solution`; or a dataframe, an open file or a
        `Path` with any of those. A `splitter` is kept for later reports too. `reading` has the
        keywords of `split`, such as `text_column`, and `problem_column` and `solution_column`.
        `redact` masks what is private, now and from now on; `keep_column` chooses the metadata.
        """
        # Searching needs no splitter.
        from textseam.cases.intake.adding import add_drafts
        from textseam.splitting.splitter import model_of

        check_texts(language=language)
        language = language and language_code(language)
        model = None if splitter is None else model_of(splitter)
        sharing = Sharing(redact, keep_column)
        drafts = drafts_from(items, **reading)
        self._encoders.check()
        with self._writing(may_create=True) as store:
            outcomes = add_drafts(store, drafts, model, language, sharing)
            self._index(store)
        return {outcome: outcomes[outcome] for outcome in _OUTCOMES}

    @suggesting
    def search(
        self,
        query: str,
        *,
        top: int = 5,
        where: Where = None,
        method: str = "auto",
        group: bool = True,
        date_order: str | None = None,
        redact: bool = False,
        keep_column: KeptColumns = None,
    ) -> list[CaseMatch]:
        """The nearest cases that have a solution, best first.

        `where` maps names in the metadata to a value, or to a list of which any will do; or it is
        one or more comparisons, like "team=ops" and "created>=2026-01". With `group`, matches
        with near-identical solutions become one.
        """
        if not isinstance(query, str) or not query.strip():
            raise InputError("the query has no text; describe the problem in a few words")
        settings = top, where, method, group, date_order
        return Results(self._search([(None, query)], Sharing(redact, keep_column), *settings))

    def search_many(
        self,
        queries: Any,
        *,
        top: int = 5,
        where: Where = None,
        method: str = "auto",
        group: bool = True,
        date_order: str | None = None,
        redact: bool = False,
        keep_column: KeptColumns = None,
        **reading: Any,
    ) -> Matches:
        """The matches of each query in turn, with its id as their `query`.

        `queries` and `reading` are as the reports of `split`. Of a thread, the opening counts.
        """
        check_keywords(reading, [*keywords_of(self.search_many), *REPORT_OPTIONS])
        sharing = Sharing(redact, keep_column)
        asked, shown = queries_from(queries, sharing, date_order=date_order, **reading)
        matches = Matches(self._search(asked, sharing, top, where, method, group, date_order))
        matches.queries = shown
        return matches

    @suggesting
    def themes(
        self,
        *,
        where: Where = None,
        date_column: str | None = None,
        date_order: str | None = None,
        redact: bool = False,
        keep_column: KeptColumns = None,
    ) -> list[Theme]:
        """The recurring problems, largest first. Every case is in one, if need be by itself.

        `date_column` names the metadata by which each theme is counted over time. `date_order` is
        "dmy" or "mdy".
        """
        from textseam.cases.themes.assemble import themes_of
        from textseam.cases.themes.dates import days_of
        from textseam.cases.themes.vectors import problem_vectors

        check_texts(date_column=date_column)
        sharing = Sharing(redact, keep_column)
        query = "SELECT id, vector FROM cases JOIN features USING (number) WHERE vector NOT NULL"
        with self._reading() as store:
            is_chosen = selected(filter_of(where, date_order, store), store)
            cases, language = list(compress(store.cases(), is_chosen)), store.setting("language")
            encoder = self._encoders.for_search(store)
            stored = dict(store.sql.execute(query)) if encoder else {}
        days = {} if date_column is None else days_of(cases, date_column, date_order)
        vectors = problem_vectors(cases, stored, encoder) if encoder else None
        return Results(shared_themes(themes_of(cases, vectors, language, days), sharing))

    @suggesting
    def revise(
        self,
        id: str,
        *,
        problem: str | None = None,
        solution: str | None = None,
        revised: bool = True,
        version: str | None = None,
    ) -> Case:
        """Correct a case. From now on `add` updates only its metadata, and a missing solution.

        What is taken out is erased from the file. To undo a first revision, give the old texts and
        `revised=False`. With the `version` of the case as you saw it, a later change is an error.
        """
        check_switches(revised=revised)
        check_texts(version=version)
        given = {"problem": problem, "solution": solution}
        check_texts(**given)
        texts = {name: storable(text.strip()) for name, text in given.items() if text is not None}
        if not texts or texts.get("problem") == "":
            raise InputError(f"case {id!r}: give the text of a new problem, a new solution or both")
        with self._writing() as store:
            number = store.require(_id(id))
            if version and version != store.case(number).version:
                raise ConflictError(f"case {id!r} was changed meanwhile; look at it again")
            case = revising.revise(store, number, revision_for(store, number, texts), bool(revised))
            self._index(store)
        return case

    def remove(self, *ids: str) -> None:
        """Delete these cases; none of them, if any is unknown."""
        with self._writing() as store:
            for number in [store.require(_id(id)) for id in ids]:
                revising.remove(store, number)

    @suggesting
    def export(
        self, path: str | os.PathLike[str], *, redact: bool = False, keep_column: KeptColumns = None
    ) -> None:
        """Write every case in the format that the path's ending names. `add` reads it back."""
        from textseam.cases.views import write_cases

        check_path("path", path)
        if os.path.realpath(path) == os.path.realpath(self._database.name):
            raise InputError(f"{path}: this is the case base itself; give another name")
        write_cases(shared_cases(self, Sharing(redact, keep_column)), Path(path))

    @suggesting
    def evaluate(
        self, method: str = "auto", *, k: int = 3, gold: "CaseBase | None" = None
    ) -> dict[str, Any]:
        """`tot` and `max`: how like each case's solution are those of its k nearest other cases.

        `gold` has the true solutions under the same ids. At most 1,000 cases serve as queries.
        """
        check_choice("method", method, METHODS)
        check_whole("k", k, 1)
        check_type("gold", gold, CaseBase | None, "a CaseBase")
        with self._reading() as store:
            encoder = self._encoders.for_search(store) if method == "auto" else None
            index = IndexCache().get(store, encoder)
            if index.size < 2:
                raise InputError(f"{store.name}: has too few solved cases to evaluate; add more")
            ids = list(map(store.id_of, index.numbers.tolist()))
        solutions = (self if gold is None else gold)._solutions(ids)
        return {"method": method, "k": k, **usability(index, method, k, solutions, bool(encoder))}

    def _solutions(self, ids: list[str]) -> sparse.csr_array:
        with self._reading() as store:
            texts = [store.case(store.require(id)).solution for id in ids]
            return (
                Analyzer(store.setting("language"), drop_stop_words=True).sequences(texts).counts()
            )

    def _search(
        self,
        queries: Sequence[tuple[str | None, str]],
        sharing: Sharing,
        top: int,
        where: Where,
        method: str,
        group: bool,
        date_order: str | None,
    ) -> list[CaseMatch]:
        check_choice("method", method, METHODS)
        check_whole("top", top, 1)
        check_switches(group=group)
        with self._searching(method) as (store, index, encoder):
            searcher = Searcher(
                store, index, filter_of(where, date_order, store), method, top, group
            )
            found = searcher.search_each([storable(text) for _, text in queries], encoder)
            matches = [
                replace(match, query=id)
                for (id, _), own in zip(queries, found, strict=True)
                for match in own
            ]
            return shared_cases(matches, sharing, store)

    def _index(self, store: Store) -> None:
        features.fill_terms(store)
        if encoder := self._encoders.for_writing(store):
            features.fill_vectors(store, encoder)

    @contextmanager
    def _searching(self, method: str) -> Iterator[tuple[Store, Index, Encoder | None]]:
        with ExitStack() as stack:
            with self._opening:  # so that the cache sees the file's states in their order
                store = stack.enter_context(self._reading())
                encoder = self._encoders.for_search(store) if method == "auto" else None
                index = self._cache.get(store, encoder)
            yield store, index, encoder

    @contextmanager
    def _reading(self) -> Iterator[Store]:
        with self._database.reading() as connection:
            yield Store(connection, self._database.name)

    @contextmanager
    def _writing(self, *, may_create: bool = False) -> Iterator[Store]:
        with self._database.writing(may_create=may_create) as connection:
            yield (store := Store(connection, self._database.name))
            if store.setting(ERASE):
                features.forget_unused_terms(store)
            log_changes(store)


def _id(id: object) -> str:
    return str(storable(str(id)))
