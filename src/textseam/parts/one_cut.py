"""One cut per report, from that report alone: the places that CCS can start from."""

import numpy as np
from scipy import sparse

from textseam.arrays import Bools, Floats, Ints, offsets_of, ranges
from textseam.parts.corpus import Corpus

_BLOCK_SENTENCES = 3


def random_cuts(corpus: Corpus, seed: int) -> Ints:
    """Per report: one of its allowed cuts, each as likely as another."""
    return corpus.best(np.random.default_rng(seed).random(len(corpus.allowed)))


def texttiling_cuts(corpus: Corpus, counts: sparse.csr_array) -> Ints:
    """Per report: the allowed cut in the deepest dip of similarity between the two sides.

    `counts` holds the words to compare, shape (sentences, vocabulary).
    """
    similarity = _block_similarity(corpus, counts)
    is_last = np.roll(corpus.position == 0, -1)
    left = _peak_before(similarity, corpus.position <= 1)
    right = _peak_before(similarity[::-1], is_last[::-1])[::-1]
    return corpus.best(left + right - 2 * similarity)


def _block_similarity(corpus: Corpus, counts: sparse.csr_array) -> Floats:
    """Per cut: the cosine between the blocks of sentences before and after it."""
    cuts = np.arange(len(corpus.position))
    first = cuts - np.minimum(corpus.position, _BLOCK_SENTENCES)
    end = np.minimum(cuts + _BLOCK_SENTENCES, corpus.offsets[corpus.report_of + 1])
    before, after = _sum_rows(counts, first, cuts), _sum_rows(counts, cuts, end)
    lengths = np.sqrt((before * before).sum(axis=1) * (after * after).sum(axis=1))
    return np.asarray((before * after).sum(axis=1) / np.maximum(lengths, 1))


def _sum_rows(counts: sparse.csr_array, starts: Ints, ends: Ints) -> sparse.csr_array:
    rows = ranges(starts, ends - starts)
    entries = np.ones(len(rows)), rows, offsets_of(ends - starts)
    return sparse.csr_array(entries, shape=(len(starts), counts.shape[0])) @ counts


def _peak_before(values: Floats, is_edge: Bools) -> Floats:
    """Per value: the highest reached by climbing backwards, at most as far as an edge."""
    is_peak = is_edge | (np.roll(values, 1) < values)
    return values[np.maximum.accumulate(np.where(is_peak, np.arange(len(values)), 0))]
