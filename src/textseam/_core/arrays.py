"""Array types, and helpers for ragged data: a flat array, and the offsets where its runs start."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Bools = NDArray[np.bool_]
Floats = NDArray[np.floating]
Ints = NDArray[np.integer]


def offsets_of(lengths: ArrayLike) -> Ints:
    """Where each run starts, and where the last one ends: [2, 3] gives [0, 2, 5]."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def joined_offsets(parts: Sequence[Ints]) -> Ints:
    """The offsets of the groups of all parts, one part after another."""
    return offsets_of(np.concatenate([np.diff(offsets) for offsets in parts]))


def owners_of(offsets: Ints) -> Ints:
    """The run that each item belongs to: [0, 2, 5] gives [0, 0, 1, 1, 1]."""
    return np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Several ranges in one array: starts [5, 0] with lengths [2, 3] give [5, 6, 0, 1, 2]."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def unit_rows(vectors: Floats) -> Floats:
    """Each row scaled to length 1; a row of zeros stays as it is."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12))


def previous(values: Floats) -> Floats:
    """Each item's predecessor; zero for the first."""
    return np.concatenate([np.zeros_like(values[:1]), values[:-1]])


def following(values: Floats) -> Floats:
    """Each item's successor; zero for the last."""
    return np.concatenate([values[1:], np.zeros_like(values[:1])])


def look_up(keys: Ints, values: Floats, wanted: Ints) -> Floats:
    """The values of the wanted keys, and zeros for those that the sorted `keys` lack."""
    found = np.zeros((len(wanted), *values.shape[1:]), dtype=values.dtype)
    if len(keys):
        places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        is_known = keys[places] == wanted
        found[is_known] = values[places[is_known]]
    return found
