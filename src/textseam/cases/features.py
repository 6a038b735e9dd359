"""What searches compare, kept beside each case: its terms, and its problem's embedding."""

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
from textseam.cases.index import Index
from textseam.cases.store import Store
from textseam.text.encoder import Encoder
from textseam.text.languages import STEMMED
from textseam.text.terms import Analyzer

_BATCH = 5000  # cases at a time, which bounds the memory
_TERM = np.dtype("<i4")


def analyzer_for(language: str) -> Analyzer:
    return Analyzer(language, drop_stop_words=True)


def query_terms(store: Store, index: Index, terms: Sequence[str]) -> Ints:
    """The columns of the index. 0 stands for a term that no case has had."""
    if index.vocabulary is None:
        return _term_numbers(store, terms)
    return np.array([index.vocabulary.get(term, 0) for term in terms], dtype=_TERM)


def _term_numbers(store: Store, terms: Sequence[str]) -> Ints:
    query = "SELECT number FROM terms WHERE term = ?"
    return np.array([store.value(query, term) or 0 for term in terms], dtype=_TERM)


def forget_terms(store: Store) -> None:
    store.sql.execute("UPDATE features SET problem = NULL, solution = NULL")
    store.sql.execute("DELETE FROM terms")


def fill_terms(store: Store) -> None:
    if store.setting("stemmer") != (stemmer := _stemmer_of(store)):
        forget_terms(store)
        store.set(stemmer=stemmer)
    for numbers, problems, solutions in _lacking(store, "problem", "Indexing"):
        terms = analyzer_for(store.setting("language")).sequences(problems + solutions)
        store.sql.executemany("INSERT OR IGNORE INTO terms VALUES (NULL, ?)", zip(terms.vocabulary))
        ids = _term_numbers(store, terms.vocabulary)[terms.ids]
        blobs = [np.sort(ids[start:end]).tobytes() for start, end in pairwise(terms.offsets)]
        rows = zip(blobs[: len(numbers)], blobs[len(numbers) :], numbers, strict=True)
        store.sql.executemany("UPDATE features SET problem=?, solution=? WHERE number=?", rows)


def _stemmer_of(store: Store) -> str:
    """What stems its language today. Releases differ in their stems, and in their languages."""
    algorithm = STEMMED.get(store.setting("language"))
    return f"{algorithm} {_stemmer_release()}" if algorithm in Stemmer.algorithms() else "none"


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
    with decoding():
        if store.setting("stemmer") == _stemmer_of(store):
            width = 1 + (store.value("SELECT max(number) FROM terms") or 0)
            index = Index(_counts(problems, width), _counts(solutions, width), _vectors(vectors))
        else:
            index = _index_anew(store, _vectors(vectors))
    return np.array(numbers, dtype=np.int64), index


def _index_anew(store: Store, vectors: Floats | None) -> Index:
    """For terms that another stemmer made. Reading changes no file, so this stays in memory."""
    query = "SELECT cases.{} FROM features CROSS JOIN cases USING (number) ORDER BY number"
    columns = (store.sql.execute(query.format(column)) for column in ("problem", "solution"))
    with current_observer().task("Indexing", None):
        texts = (text for column in columns for (text,) in column)
        terms = analyzer_for(store.setting("language")).sequences(texts)
    size = len(terms) // 2
    if size > _BATCH:
        current_observer().notice(f"{store.name}: is indexed anew for searches until the next add")
    unknown = sparse.csr_array((len(terms), 1))
    counts = sparse.hstack([unknown, terms.counts()], format="csr", dtype=np.float32)
    vocabulary = {term: column for column, term in enumerate(terms.vocabulary, 1)}
    return Index(counts[:size], counts[size:], vectors, vocabulary)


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
