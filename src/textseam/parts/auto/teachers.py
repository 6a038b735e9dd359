"""Which reports `auto` learns from, and how it knows them again."""

import numpy as np

from textseam.arrays import Ints, offsets_of, owners_of
from textseam.parts.auto.features import hash_names, pair
from textseam.parts.corpus import Corpus

_SAMPLE_SENTENCES = 20_000  # more than this teach next to nothing more
_LONGEST_TEACHER = 200  # sentences; a longer report would drown the others' counts


def fingerprints_of(corpus: Corpus) -> Ints:
    """Per report: a hash of all that the method sees of it."""
    terms = corpus.terms
    place = np.arange(len(terms.ids)) - terms.offsets[owners_of(terms.offsets)]
    hashed = pair(hash_names(terms.vocabulary)[terms.ids] + place, place)
    sentences = np.diff(offsets_of(hashed)[terms.offsets])
    layout = 8 * corpus.position + 2 * corpus.breaks + corpus.allowed
    return np.diff(offsets_of(pair(pair(sentences + layout, layout), layout))[corpus.offsets])


def choose_teachers(corpus: Corpus, fingerprints: Ints) -> Ints:
    """A bounded sample of distinct reports. It goes by their hashes, not by their order."""
    _, distinct = np.unique(fingerprints, return_index=True)
    usual = distinct[corpus.lengths[distinct] <= _LONGEST_TEACHER]
    return usual[np.cumsum(corpus.lengths[usual]) <= _SAMPLE_SENTENCES]
