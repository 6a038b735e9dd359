"""The best cuts for any span table of scores (see `bands`), by dynamic programming."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from textseam._core.arrays import Floats
from textseam.segmenting.auto.bands import mirrored


def best_cuts(scores: Floats) -> list[int]:
    """The cuts whose segments have the highest total score."""
    _, lengths = _best_totals(scores)
    cuts = [len(scores) - 1]
    while cuts[-1]:
        cuts.append(cuts[-1] - lengths[cuts[-1]])
    return cuts[-2:0:-1]


def cut_margins(scores: Floats) -> Floats:
    """Per gap: the best total with a cut there, less the best without. Positive at `best_cuts`."""
    size, width = scores.shape[0] - 1, scores.shape[1] - 1
    before, after = _best_totals(scores)[0], _best_totals(mirrored(scores))[0][::-1]
    uncut = np.full(size + 1, -np.inf)
    by_start = np.full(size + 1, -np.inf)  # the best total with a segment this long or longer
    for length in range(min(width, size), 1, -1):
        totals = before[:-length] + scores[length:, length] + after[length:]
        by_start[:-length] = np.maximum(by_start[:-length], totals)
        uncut[length - 1 : -1] = np.maximum(uncut[length - 1 : -1], by_start[:-length])
    return np.asarray(before + after - uncut)[1:-1]


def _best_totals(scores: Floats) -> tuple[Floats, list[int]]:
    """Per end: the best total up to there, and the length of its last segment."""
    size, width = scores.shape[0] - 1, scores.shape[1] - 1
    best = np.zeros(size + 1)
    lengths = [0] * (size + 1)
    for end in range(1, size + 1):
        longest = min(end, width)
        totals = best[end - longest : end] + scores[end, longest:0:-1]
        choice = int(totals.argmax())
        best[end], lengths[end] = totals[choice], longest - choice
    return best, lengths


def best_cuts_for_count(scores: Floats, count: int) -> list[int]:
    """The same for exactly `count` segments, which the table's width must allow."""
    size, width = scores.shape[0] - 1, scores.shape[1] - 1
    longest_first = np.ascontiguousarray(scores[:, :0:-1])
    best = np.concatenate([[0], np.full(size, -np.inf)])
    choices = []
    for _ in range(count):
        padded = np.concatenate([np.full(width, -np.inf), best[:-1]])
        totals = sliding_window_view(padded, width) + longest_first
        choice = totals.argmax(axis=1)
        best = totals[np.arange(size + 1), choice]
        choices.append(choice.astype(np.int32))
    cuts = [size]
    for choice in reversed(choices):
        cuts.append(cuts[-1] - (width - int(choice[cuts[-1]])))
    return cuts[-2:0:-1]
