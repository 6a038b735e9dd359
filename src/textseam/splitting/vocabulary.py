"""The words that a model knows, and other reports in those words."""

from dataclasses import replace
from itertools import compress

import numpy as np

from textseam._core.arrays import offsets_of
from textseam.splitting.corpus import Corpus
from textseam.text.terms import TermSequences, content_mask


def words_of(corpus: Corpus, *, keep_stop_words: bool) -> list[str]:
    """The terms that occur, without punctuation."""
    terms = corpus.terms.compact().vocabulary
    if keep_stop_words:
        return [term for term in terms if any(map(str.isalnum, term))]
    return list(compress(terms, content_mask(terms, corpus.language)))


def in_vocabulary(corpus: Corpus, vocabulary: list[str]) -> Corpus:
    """The corpus with its terms numbered by this vocabulary, and other terms dropped."""
    number = {term: index for index, term in enumerate(vocabulary)}
    terms = corpus.terms
    ids = np.array([number.get(term, -1) for term in terms.vocabulary], dtype=np.int32)[terms.ids]
    offsets = offsets_of(ids >= 0)[terms.offsets]
    return replace(corpus, terms=TermSequences(vocabulary, ids[ids >= 0], offsets))
