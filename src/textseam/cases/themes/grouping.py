"""Group problems that are alike. How alike they must be depends on how alike their nearest are."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, Ints, unit_rows
from textseam.cases.themes.blocks import blocks_of
from textseam.cases.themes.linkage import average_linkage
from textseam.cases.themes.points import Points
from textseam.text.terms import Analyzer
from textseam.text.tfidf import TfIdf

_TITLE_WEIGHT = 2  # further times that the words of a first line count
_LONGEST_TITLE = 150  # characters
_LONGEST_READ = 3000  # characters; beyond that come logs
_MEANING_WEIGHT = 0.4  # of the embeddings; words have the rest
_CENTRING_PRIOR = 20  # problems; the mean of fewer is their subject, not what all texts share
_NEIGHBOURS = 5
_LEAST_SCALE = 0.25  # or a problem that is like no other would join anything
_SAME_THEME = 0.33  # mean similarity, as a share of that with the nearest neighbours


def problem_points(problems: Sequence[str], vectors: Floats | None, language: str) -> Points:
    titles = [problem.partition("\n")[0][:_LONGEST_TITLE] for problem in problems]
    texts = [problem[:_LONGEST_READ] for problem in problems]
    counts = term_counts([*texts, *titles], language)
    counts = counts[: len(texts)] + _TITLE_WEIGHT * counts[len(texts) :]
    words = TfIdf(counts, dampen=True).vectors
    if vectors is None:
        return Points.of_words(words)
    meanings = unit_rows(vectors - vectors.sum(axis=0) / (len(vectors) + _CENTRING_PRIOR))
    return Points(words * (1 - _MEANING_WEIGHT) ** 0.5, meanings * _MEANING_WEIGHT**0.5)


def term_counts(texts: Sequence[str], language: str) -> sparse.csr_array:
    terms = Analyzer(language, drop_stop_words=True).sequences(texts)
    return terms.counts()[:, np.flatnonzero(list(map(is_telling, terms.vocabulary)))]


def is_telling(term: str) -> bool:
    """Lone letters and small numbers tell which one it was, not what was wrong with it."""
    return len(term) > (2 if term.isdigit() else 1 if term.isascii() else 0)


def group_problems(points: Points) -> Ints:
    """A label for each problem, from 0."""
    scaled = points.scaled(_local_scales(points) ** -0.5)
    return average_linkage(scaled, _SAME_THEME)


def _local_scales(points: Points) -> Floats:
    """Each point's mean similarity with its nearest (after Zelnik-Manor and Perona 2004).

    Two log entries on one fault share half their words, and two long reports a tenth.
    """
    scales = np.zeros(len(points))
    for rows in blocks_of(points, np.random.default_rng(0)):
        block = points.take(rows)
        similarities = block.similarities(block)
        np.fill_diagonal(similarities, 0)
        count = min(_NEIGHBOURS, len(rows))
        scales[rows] = np.partition(similarities, -count)[:, -count:].mean(axis=1)
    return scales.clip(min=_LEAST_SCALE)
