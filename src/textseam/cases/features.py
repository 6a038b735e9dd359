"""What searches compare, kept beside each case: its terms, and its problem's embedding."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, Ints, offsets_of
from textseam._core.database import decoding
from textseam._core.observer import current_observer
from textseam.cases.index import Index
from textseam.cases.store import Store
from textseam.text.encoder import Encoder
from textseam.text.terms import Analyzer

_BATCH = 5000  # cases at a time, which bounds the memory
_TERM = np.dtype("<i4")


def analyzer_for(language: str) -> Analyzer:
    return Analyzer(language, drop_stop_words=True)


def term_numbers(store: Store, terms: Sequence[str]) -> Ints:
    """0 stands for a term that no case has had."""
    query = "SELECT number FROM terms WHERE term = ?"
    return np.array([store.value(query, term) or 0 for term in terms], dtype=_TERM)


def forget_terms(store: Store) -> None:
    store.sql.execute("UPDATE features SET problem = NULL, solution = NULL")
    store.sql.execute("DELETE FROM terms")


def fill_terms(store: Store) -> None:
    for numbers, problems, solutions in _lacking(store, "problem", "Indexing"):
        terms = analyzer_for(store.setting("language")).sequences(problems + solutions)
        store.sql.executemany("INSERT OR IGNORE INTO terms VALUES (NULL, ?)", zip(terms.vocabulary))
        ids = term_numbers(store, terms.vocabulary)[terms.ids]
        blobs = [np.sort(ids[start:end]).tobytes() for start, end in pairwise(terms.offsets)]
        rows = zip(blobs[: len(numbers)], blobs[len(numbers) :], numbers, strict=True)
        store.sql.executemany("UPDATE features SET problem=?, solution=? WHERE number=?", rows)


def fill_vectors(store: Store, encoder: Encoder) -> None:
    for numbers, problems, _ in _lacking(store, "vector", "Encoding", _BATCH // 10):
        vectors = encoder.encode(problems)
        # A byte a dimension loads several times faster than floats, and moves a cosine by 0.001.
        scale = 127 / np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)
        rows = zip(map(bytes, np.rint(vectors * scale).astype(np.int8)), numbers, strict=True)
        store.sql.executemany("UPDATE features SET vector = ? WHERE number = ?", rows)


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


def load_index(store: Store) -> tuple[Ints, Index]:
    """The numbers of the cases that have a solution, ascending, and an index with a row each."""
    rows = store.sql.execute("SELECT * FROM features ORDER BY number").fetchall()
    numbers, problems, solutions, vectors = ([row[i] for row in rows] for i in range(4))
    width = 1 + (store.value("SELECT max(number) FROM terms") or 0)
    with decoding():
        index = Index(_counts(problems, width), _counts(solutions, width), _vectors(vectors))
    return np.array(numbers, dtype=np.int64), index


def _counts(blobs: list[bytes], width: int) -> sparse.csr_array:
    terms = np.frombuffer(bytearray().join(blobs), _TERM)
    offsets = (offsets_of(list(map(len, blobs))) // _TERM.itemsize).astype(np.int32)
    ones = np.ones(len(terms), np.float32)
    counts = sparse.csr_array((ones, terms, offsets), shape=(len(blobs), width))
    counts.check_format()  # a term out of range would crash SciPy
    counts.sum_duplicates()
    return counts


def _vectors(blobs: list[bytes | None]) -> Floats | None:
    """Unit vectors, and zeros for the cases that were added while the encoder was away."""
    if not (blank := bytes(len(next(filter(None, blobs), b"")))):
        return None
    packed = np.frombuffer(b"".join([blob or blank for blob in blobs]), np.int8)
    vectors = packed.reshape(len(blobs), len(blank)).astype(np.float32)
    # In place, because `unit_rows` would copy a large array twice.
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(min=1)[:, None]
    return vectors
