"""Group problems that are alike. How alike they must be depends on how alike their nearest are."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, Ints, unit_rows
from textseam.cases.themes.blocks import blocks_of
from textseam.cases.themes.lexicon import complaints_in
from textseam.cases.themes.linkage import average_linkage
from textseam.cases.themes.points import Points
from textseam.text.terms import Analyzer
from textseam.text.tfidf import TfIdf

_TITLE_WEIGHT = 2  # further times that the words of a first line count
_LONGEST_TITLE = 150  # characters
_LONGEST_READ = 3000  # characters; beyond that come logs
_UNSEEN = 20  # problems
_MEANING_WEIGHT = 0.35  # of the embeddings; words have the rest
_CENTRING_PRIOR = 20  # problems; the mean of fewer is their subject, not what all texts share
_NEIGHBOURS = 10
_LEAST_SCALE = 0.2
_CHANCE_SCALE = 1.0  # divided by the root of the number of terms
_SAME_THEME = 0.47  # mean cosine, among problems that have many copies
_SAME_THEME_BY_MEANING = 0.53  # embeddings find all problems of one subject somewhat alike
_SCALE_POWER = 1.25  # how fast that falls with their scale


def problem_points(problems: Sequence[str], vectors: Floats | None, language: str) -> Points:
    titles = [problem.partition("\n")[0][:_LONGEST_TITLE] for problem in problems]
    texts = [problem[:_LONGEST_READ] for problem in problems]
    counts = _term_counts([*texts, *titles], language)
    counts = counts[: len(texts)] + _TITLE_WEIGHT * counts[len(texts) :]
    words = TfIdf(counts, dampen=True, unseen=_UNSEEN).vectors
    if vectors is None:
        return Points.of_words(words)
    meanings = unit_rows(vectors - vectors.sum(axis=0) / (len(vectors) + _CENTRING_PRIOR))
    return Points(words * (1 - _MEANING_WEIGHT) ** 0.5, meanings * _MEANING_WEIGHT**0.5)


def _term_counts(texts: Sequence[str], language: str) -> sparse.csr_array:
    analyzer = Analyzer(language, drop_stop_words=True)
    terms, complaints = analyzer.sequences(texts), set(map(analyzer.stem, complaints_in(language)))
    is_kept = [is_telling(term) and term not in complaints for term in terms.vocabulary]
    return terms.counts()[:, np.flatnonzero(is_kept)]


def is_telling(term: str) -> bool:
    """Lone letters and small numbers tell which one it was, not what was wrong with it."""
    return len(term) > (2 if term.isdigit() else 1 if term.isascii() else 0)


def group_problems(points: Points, repeats: Ints) -> Ints:
    """A label for each distinct problem, from 0. `repeats` tells how many cases have each."""
    # A problem that is like no other must not join just anything, nor a brief one for one word.
    by_chance = _CHANCE_SCALE / np.sqrt(np.diff(points.words.indptr).clip(min=1))
    scales = np.maximum(_local_scales(points, repeats), by_chance.clip(_LEAST_SCALE, 1))
    threshold = _SAME_THEME_BY_MEANING if points.meanings.size else _SAME_THEME
    return average_linkage(points.scaled(scales ** (-_SCALE_POWER / 2)), threshold)


def _local_scales(points: Points, repeats: Ints) -> Floats:
    """Each point's mean similarity with its nearest (after Zelnik-Manor and Perona 2004).

    Two log entries on one fault share half their words, and two long reports a tenth.
    """
    scales = np.zeros(len(points))
    for rows in blocks_of(points, np.random.default_rng(0)):
        block = points.take(rows)
        similarities = block.similarities(block)
        np.fill_diagonal(similarities, 0)
        copies = np.arange(1, _NEIGHBOURS + 1) < repeats[rows, None]
        nearest = np.partition(np.hstack([similarities, copies]), -_NEIGHBOURS)[:, -_NEIGHBOURS:]
        scales[rows] = nearest.mean(axis=1)
    return scales
