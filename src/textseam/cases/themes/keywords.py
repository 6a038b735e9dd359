"""A few words that most of a theme's problems have, and few others."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from textseam._core.arrays import Ints
from textseam.segmenting.keywords import names_topic
from textseam.text.redaction.masks import blanked
from textseam.text.terms import Analyzer
from textseam.text.tfidf import TfIdf

_KEYWORDS = 5
_LEAST_SCORE = 0.3  # as a share of the best keyword's
_LONGEST_READ = 1000  # characters


def keywords_of(problems: Sequence[str], labels: Ints, language: str) -> list[tuple[str, ...]]:
    """Per label: the stems with the highest summed tf-idf, each in its commonest form there."""
    analyzer = Analyzer(language, stem=False, drop_stop_words=True)
    words = analyzer.sequences(blanked(problem[:_LONGEST_READ]) for problem in problems)
    topical = np.flatnonzero(list(map(_is_topical, words.vocabulary)))
    forms = [words.vocabulary[word] for word in topical.tolist()]
    stems = np.unique(list(map(Analyzer(language).stem, forms)), return_inverse=True)[1]
    counts, by_label = words.counts()[:, topical], _one_hot(labels).T.tocsr()
    weights = TfIdf(counts @ _one_hot(stems), dampen=True).vectors
    scores = (by_label @ weights) * (by_label @ weights.sign()).sqrt()
    uses = by_label @ counts
    uses.sort_indices()
    keywords = []
    for label, (start, end) in enumerate(pairwise(uses.indptr.tolist())):
        commonest_last = uses.indices[start:end][np.argsort(uses.data[start:end], kind="stable")]
        form_of = dict(zip(stems[commonest_last].tolist(), commonest_last.tolist(), strict=True))
        keywords.append(tuple(forms[form_of[stem]] for stem in _best_columns(scores, label)))
    return keywords


def _is_topical(word: str) -> bool:
    """An error code names a problem, though it names no topic of a handbook."""
    return names_topic(word) or (word[0].isdigit() and 2 < len(word) <= len("0x80070005"))


def _best_columns(scores: sparse.csr_array, row: int) -> list[int]:
    own = slice(*scores.indptr[row : row + 2])
    values, columns = scores.data[own], scores.indices[own]
    best = np.lexsort([columns, -values])[:_KEYWORDS]
    return list(columns[best[values[best] >= _LEAST_SCORE * values.max(initial=0)]].tolist())


def _one_hot(labels: Ints) -> sparse.csr_array:
    entries = np.ones(len(labels)), (np.arange(len(labels)), labels)
    return sparse.csr_array(entries, shape=(len(labels), labels.max(initial=-1) + 1))
