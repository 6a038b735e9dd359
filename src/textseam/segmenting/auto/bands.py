"""Similarities between nearby units, and their sums over every short span.

A band has shape (width, units): `band[lag, i]` compares unit i with unit i - lag.
A span table has shape (units + 1, width + 1): `table[end, length]` is about that span of units.
Both grow linearly with the document.
"""

from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import sparse

from textseam._core.arrays import Floats, Ints

Vectors: TypeAlias = Floats | sparse.csr_array

_CHUNK = 256  # units compared in one matrix product
_NO_SPREAD = 1e-4  # a unit this close to the mean has no direction of its own


def similarity_band(vectors: Vectors, width: int) -> Floats:
    """Dot products; zero where the lag reaches before the first unit."""
    size = vectors.shape[0]
    band = np.zeros((width, size))
    for start in range(0, size, _CHUNK):
        first, end = max(0, start - width + 1), min(size, start + _CHUNK)
        products = vectors[start:end] @ vectors[first:end].T
        products = products.toarray() if isinstance(products, sparse.sparray) else products
        rows = np.arange(end - start)
        columns = rows + (start - first) - np.arange(width)[:, None]
        band[:, start:end] = np.where(columns >= 0, products[rows, columns.clip(min=0)], 0)
    return band


def centred_band(band: Floats, vectors: Vectors, weights: Floats) -> Floats:
    """The band of the vectors as they lie around their weighted mean, each of length `weight`."""
    mean = weights @ vectors / weights.sum()
    offset = vectors @ mean - mean @ mean / 2
    spread = band[0] - 2 * offset
    scale = np.where(spread > _NO_SPREAD, weights / np.sqrt(spread.clip(min=_NO_SPREAD)), 0)
    centred = np.zeros_like(band)
    for lag in range(min(len(band), len(scale))):
        later, earlier = slice(lag, None), slice(len(scale) - lag)
        products = band[lag, later] - offset[later] - offset[earlier]
        centred[lag, later] = products * scale[later] * scale[earlier]
    return centred


def pair_sums(band: Floats) -> Floats:
    """Per span: the sum over all its ordered pairs, which is the squared length of its sum."""
    width, size = band.shape
    table = np.zeros((width + 1, size + 1))
    with_earlier = -band[0]
    for length in range(1, width + 1):
        with_earlier = with_earlier + 2 * band[length - 1]
        table[length, 1:] = table[length - 1, :-1] + with_earlier
    return table.T


def span_sums(values: Floats, width: int) -> Floats:
    """Per span: the sum of its units' values."""
    totals = np.concatenate([[0], np.cumsum(values)])
    return np.asarray(totals[:, None] - at_starts(totals, width))


def at_starts(values: Floats, width: int) -> Floats:
    """Per span: the value at its start, from one per edge between units. A read-only view."""
    return sliding_window_view(np.pad(values, (width, 0), mode="edge"), width + 1)[:, ::-1]


def mirrored(table: Floats) -> Floats:
    """The span table of the document read backwards."""
    backwards = np.zeros_like(table)
    for length in range(1, table.shape[1]):
        backwards[length:, length] = table[length:, length][::-1]
    return backwards


def gap_cosines(sums: Floats, before: Ints, after: Ints) -> Floats:
    """Per unit: the cosine between so many units before it, and so many from it on.

    `sums` are the `pair_sums`.
    """
    gaps = np.arange(len(before))
    left, right = sums[gaps, before], sums[gaps + after, after]
    across = (sums[gaps + after, before + after] - left - right) / 2
    return np.asarray(across / np.sqrt((left * right).clip(min=1e-9)))
