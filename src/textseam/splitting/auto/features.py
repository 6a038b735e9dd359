"""What `auto` reads in a sentence: its terms, its term pairs, how it opens and how long it is.

A feature is known by a 64-bit hash, so any corpus can be matched against stored weights. Saved
models hold these hashes: changing them needs a new model format.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from math import prod

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, Ints, look_up, owners_of
from textseam.text.terms import TermSequences

_EDGE, _OPENING, _FIRST_PAIR, _LENGTH, _NUMBER = "<edge>", "<opening>", "<first>", "<length>", "<0>"
_OPENING_TERMS = 3
_LENGTH_CLASSES = 8  # by doubling; longer sentences are too rare to learn from
_MIXER = np.int64(0x2545F4914F6CDD1D)

# A long sentence has more features, but they repeat each other: it says little more about its role.
_USUAL_FEATURES = 20
_LENGTH_DAMPING = 0.75


@dataclass(frozen=True)
class Features:
    keys: Ints  # sorted hashes
    present: sparse.csr_array  # shape (sentences, keys), 1 where a sentence has the feature
    scale: Floats  # per sentence: how much each of its features counts

    def weigh(self, keys: Ints, weights: Floats) -> Floats:
        """Per sentence: the scaled sum of its features' weights. Unknown features weigh nothing."""
        known = look_up(keys, weights, self.keys).reshape(len(self.keys), prod(weights.shape[1:]))
        sums = self.present @ known * self.scale[:, None]
        return np.asarray(sums).reshape(len(sums), *weights.shape[1:])


def features_of(terms: TermSequences) -> Features:
    names = (_NUMBER if term[0].isdigit() else term for term in terms.vocabulary)
    hashes = hash_names(names)[terms.ids]
    sentence = owners_of(terms.offsets)
    place = np.arange(len(hashes)) - terms.offsets[sentence]
    lengths = np.diff(terms.offsets)
    edge, opening, first_pair, length = hash_names([_EDGE, _OPENING, _FIRST_PAIR, _LENGTH])

    pairs = pair(np.where(place == 0, edge, np.roll(hashes, 1)), hashes)
    is_last, is_early, is_second = (
        place == lengths[sentence] - 1,
        place < _OPENING_TERMS,
        place == 1,
    )
    groups = [
        (sentence, hashes),
        (sentence, pairs),
        (sentence[is_last], pair(hashes[is_last], edge)),
        (sentence[is_early], pair(opening, hashes[is_early])),
        (sentence[is_second], pair(first_pair, pairs[is_second])),
        (np.arange(len(terms)), pair(length, np.log2(lengths + 1).astype(np.int64))),
    ]
    rows, keys = map(np.concatenate, zip(*groups, strict=True))
    keys, columns = np.unique(keys, return_inverse=True)
    entries = (
        np.ones(len(rows), dtype=np.float32),
        (rows.astype(np.int32), columns.astype(np.int32)),
    )
    present = sparse.csr_array(entries, shape=(len(terms), len(keys)))
    present.data[:] = 1
    return Features(keys, present, (np.diff(present.indptr) / _USUAL_FEATURES) ** -_LENGTH_DAMPING)


def punctuation_keys() -> Ints:
    """Features that mean the same in any language: a question mark, and how a sentence ends."""
    marks = hash_names("?!:,")
    return np.append(pair(marks, hash_names([_EDGE])), marks[0])


def length_keys() -> Ints:
    return pair(hash_names([_LENGTH]), np.arange(_LENGTH_CLASSES))


def hash_names(names: Iterable[str]) -> Ints:
    return np.frombuffer(b"".join(map(_digest, names)), dtype="<i8")


@lru_cache(maxsize=1 << 16)  # each batch asks for much the same words
def _digest(name: str) -> bytes:
    return blake2b(name.encode(errors="replace"), digest_size=8).digest()


def pair(left: Ints, right: Ints) -> Ints:
    """The hash of two hashes in order."""
    mixed = np.atleast_1d(left) * _MIXER
    return np.asarray((mixed ^ (mixed >> 29)) + right)
