"""Smoothing and searching along one row of numbers."""

import numpy as np
from numpy.typing import ArrayLike

from textseam._core.arrays import Floats, Ints


def moving_average(values: Floats, weights: ArrayLike) -> Floats:
    """A centred, weighted mean. Near an end it is over the values that exist."""
    mask = np.asarray(weights, dtype=float)
    centred = slice(len(mask) // 2, len(mask) // 2 + len(values))
    return np.asarray(np.convolve(values, mask) / np.convolve(np.ones(len(values)), mask))[centred]


def moving_median(values: Floats, width: int) -> Floats:
    """A centred median over an odd width, with the end values repeated outwards."""
    padded = np.pad(values, width // 2, mode="edge")
    return np.asarray(np.median(np.lib.stride_tricks.sliding_window_view(padded, width), axis=1))


def nearest(places: Ints, wanted: Ints | Floats) -> Ints:
    """Per wanted position: the index of the nearest of the sorted places; the earlier on a tie."""
    return np.searchsorted((places[:-1] + places[1:]) / 2, wanted)
