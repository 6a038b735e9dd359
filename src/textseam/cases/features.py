"""What searches compare, kept beside each case: its terms, and its problem's embedding."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import version
from itertools import pairwise

import numpy as np
import Stemmer
from scipy import sparse

from textseam._core.arrays import Floats, Ints, offsets_of
from textseam._core.database import decoding
from textseam._core.observer import current_observer
from textseam.cases.changes import forget_changes
from textseam.cases.index import Features
from textseam.cases.store import Store
from textseam.cases.terms import CaseAnalyzer, title_of
from textseam.text.encoder import Encoder
from textseam.text.languages import STEMMED

_BATCH = 5000  # cases at a time, which bounds the memory
_TERM = np.dtype("<i4")
_TERMS_VERSION = 2  # raise it whenever the same text would give other terms, or other blobs
_SPARE_COLUMNS = 0.25  # for the terms of cases that are added while an index is in memory


def term_numbers(store: Store, terms: Sequence[str]) -> Ints:
    """0 stands for a term that no case has."""
    query = "SELECT number FROM terms WHERE term = ?"
    return np.array([store.value(query, term) or 0 for term in terms], dtype=_TERM)


def highest_term(store: Store) -> int:
    return int(store.value("SELECT max(number) FROM terms") or 0)


def forget_terms(store: Store) -> None:
    store.sql.execute("UPDATE features SET problem = NULL, solution = NULL")
    store.sql.execute("DELETE FROM terms")
    forget_changes(store)


def forget_unused_terms(store: Store) -> None:
    is_used = np.zeros(highest_term(store) + 1, dtype=bool)
    rows = store.sql.execute("SELECT problem, solution FROM features WHERE problem NOT NULL")
    while batch := rows.fetchmany(_BATCH):
        with decoding():
            is_used[np.frombuffer(b"".join(map(b"".join, batch)), _TERM).clip(min=0)] = True
    unused = np.flatnonzero(~is_used).tolist()
    store.sql.executemany("DELETE FROM terms WHERE number = ?", zip(unused))


def fill_terms(store: Store) -> None:
    """In a problem's blob, the negated numbers are the terms of its title."""
    if store.setting("stemmer") != (stemmer := _stemmer_of(store)):
        forget_terms(store)
        store.set(stemmer=stemmer)
    for numbers, problems, solutions in _lacking(store, "problem", "Indexing"):
        terms = CaseAnalyzer(store.setting("language")).sequences(_texts(problems, solutions))
        store.sql.executemany("INSERT OR IGNORE INTO terms VALUES (NULL, ?)", zip(terms.vocabulary))
        ids = term_numbers(store, terms.vocabulary)[terms.ids]
        runs = [np.sort(ids[start:end]) for start, end in pairwise(terms.offsets)]
        rows = (
            (np.concatenate([-title, problem]).tobytes(), solution.tobytes(), number)
            for title, problem, solution, number in zip(
                runs[0::3], runs[1::3], runs[2::3], numbers, strict=True
            )
        )
        store.sql.executemany("UPDATE features SET problem=?, solution=? WHERE number=?", rows)


def _texts(problems: Sequence[str], solutions: Sequence[str]) -> Iterator[str]:
    for problem, solution in zip(problems, solutions, strict=True):
        yield from (title_of(problem), problem, solution)


def _stemmer_of(store: Store) -> str:
    """What stems its language today. Releases differ in their stems, and in their languages."""
    algorithm = STEMMED.get(store.setting("language"))
    stemmer = f"{algorithm} {_stemmer_release()}" if algorithm in Stemmer.algorithms() else "none"
    return f"{stemmer}, terms {_TERMS_VERSION}"


@cache
def _stemmer_release() -> str:
    return version("PyStemmer")  # Stemmer.version() is the same in several releases


def fill_vectors(store: Store, encoder: Encoder) -> None:
    for numbers, problems, _ in _lacking(store, "vector", "Encoding", _BATCH // 10):
        vectors = encoder.encode(problems)
        # A byte a dimension loads several times faster than floats, and moves a cosine by 0.001.
        scale = 127 / np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)
        rows = zip(map(bytes, np.rint(vectors * scale).astype(np.int8)), numbers, strict=True)
        store.sql.executemany("UPDATE features SET vector = ? WHERE number = ?", rows)
        store.changed.update(numbers)


def _lacking(
    store: Store, column: str, task: str, size: int = _BATCH
) -> Iterator[tuple[tuple[int, ...], tuple[str, ...], tuple[str, ...]]]:
    """Batches of the numbers, problems and solutions of the cases that lack this feature."""
    condition = f"WHERE features.{column} IS NULL"
    query = (
        "SELECT number, cases.problem, cases.solution FROM features CROSS JOIN cases USING (number)"
        f" {condition} LIMIT {size}"
    )
    if total := store.value(f"SELECT count(*) FROM features {condition}"):
        with current_observer().task(task, total) as advance:
            while rows := store.sql.execute(query).fetchall():
                numbers, problems, solutions = zip(*rows, strict=True)
                yield numbers, problems, solutions
                advance(len(rows))


def has_current_terms(store: Store) -> bool:
    return bool(store.setting("stemmer") == _stemmer_of(store))


def load_features(store: Store) -> Features:
    """Of all cases that have a solution."""
    rows = store.sql.execute("SELECT * FROM features ORDER BY number").fetchall()
    if has_current_terms(store):
        return _decoded(rows, 1 + int((1 + _SPARE_COLUMNS) * highest_term(store)))
    return _analysed(store, rows)


def load_changed_features(store: Store, numbers: Ints, width: int) -> Features:
    query = "SELECT * FROM features WHERE number IN (SELECT value FROM json_each(?))"
    return _decoded(store.sql.execute(query, [json.dumps(numbers.tolist())]).fetchall(), width)


def _decoded(rows: list[tuple[int, bytes, bytes, bytes | None]], width: int) -> Features:
    with decoding():
        problems, solutions = [row[1] for row in rows], [row[2] for row in rows]
        counts = _counts(problems, width, -1), _counts(problems, width), _counts(solutions, width)
        numbers = np.array([row[0] for row in rows], dtype=np.int64)
        return Features(numbers, *counts, unpacked_vectors([row[3] for row in rows]))


def _analysed(store: Store, rows: list[tuple[int, bytes, bytes, bytes | None]]) -> Features:
    """For terms that were made another way. Reading changes no file, so these stay in memory."""
    query = "SELECT cases.problem, cases.solution FROM features CROSS JOIN cases USING (number)"
    texts = store.sql.execute(f"{query} ORDER BY number").fetchall()
    if len(texts) > _BATCH:
        current_observer().notice(f"{store.name}: is indexed anew for searches until the next add")
    with current_observer().task("Indexing", None), decoding():
        parts = _texts([row[0] for row in texts], [row[1] for row in texts])
        terms = CaseAnalyzer(store.setting("language")).sequences(parts)
        vectors = unpacked_vectors([row[3] for row in rows])
    unknown = sparse.csr_array((len(terms), 1))
    counts = sparse.hstack([unknown, terms.counts()], format="csr", dtype=np.float32)
    vocabulary = {term: column for column, term in enumerate(terms.vocabulary, 1)}
    numbers = np.array([row[0] for row in rows], dtype=np.int64)
    return Features(numbers, counts[0::3], counts[1::3], counts[2::3], vectors, vocabulary)


def _counts(blobs: list[bytes], width: int, sign: int = 1) -> sparse.csr_array:
    """Of the terms whose numbers have this sign."""
    terms = sign * np.frombuffer(b"".join(blobs), _TERM)
    ends = offsets_of(list(map(len, blobs))) // _TERM.itemsize
    offsets = np.searchsorted(kept := np.flatnonzero(terms > 0), ends).astype(np.int32)
    ones = np.ones(len(kept), np.float32)
    counts = sparse.csr_array((ones, terms[kept], offsets), shape=(len(blobs), width))
    counts.check_format()  # a term out of range would crash SciPy
    counts.sum_duplicates()
    return counts


def unpacked_vectors(blobs: Sequence[bytes | None]) -> Floats:
    """Unit vectors, and zeros for the cases that were added while the encoder was away."""
    blank = bytes(len(next(filter(None, blobs), b"")))
    packed = np.frombuffer(b"".join([blob or blank for blob in blobs]), np.int8)
    vectors = packed.reshape(len(blobs), len(blank)).astype(np.float32)
    # In place, because `unit_rows` would copy a large array twice.
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(min=1)[:, None]
    return vectors
