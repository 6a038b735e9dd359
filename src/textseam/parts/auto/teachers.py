"""Which reports `auto` learns from, and how it knows them again."""

import numpy as np

from textseam.arrays import Ints, offsets_of, owners_of
from textseam.parts.auto.features import hash_names, pair
from textseam.parts.corpus import Corpus
from textseam.parts.decisions import Hints

_SAMPLE_SENTENCES = 20_000  # more than this teach next to nothing more
_LONGEST_TEACHER = 200  # sentences; a longer report would drown the others' counts


def fingerprints_of(corpus: Corpus) -> Ints:
    """Per report: a hash of its terms, sentence by sentence."""
    terms = corpus.terms
    place = np.arange(len(terms.ids)) - terms.offsets[owners_of(terms.offsets)]
    hashed = pair(hash_names(terms.vocabulary)[terms.ids] + place, place)
    sentences = np.diff(offsets_of(hashed)[terms.offsets])
    placed = pair(sentences + corpus.position + 1, corpus.position)
    return np.diff(offsets_of(placed)[corpus.offsets])


def choose_teachers(corpus: Corpus, fingerprints: Ints, hints: Hints) -> Ints:
    """The labelled reports and a bounded sample of the others, without copies.

    The sample goes by the reports' hashes, not by their order.
    """
    order = np.lexsort((fingerprints, ~hints.is_labelled))
    distinct = order[np.sort(np.unique(fingerprints[order], return_index=True)[1])]
    usual = distinct[(corpus.lengths[distinct] <= _LONGEST_TEACHER) & ~hints.is_odd[distinct]]
    return usual[hints.is_labelled[usual] | (np.cumsum(corpus.lengths[usual]) <= _SAMPLE_SENTENCES)]
