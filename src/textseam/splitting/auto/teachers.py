"""Which reports `auto` learns from, and how it knows them again."""

import numpy as np

from textseam._core.arrays import Ints, offsets_of, owners_of
from textseam.splitting.auto.features import hash_names, pair
from textseam.splitting.corpus import Corpus
from textseam.splitting.decisions import Hints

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
    ranked, sentences = _ranked(corpus, fingerprints, hints)
    return ranked[hints.is_labelled[ranked] | (sentences <= _SAMPLE_SENTENCES)]


def choose_candidates(corpus: Corpus, hints: Hints) -> Ints:
    """The reports of a batch that decide who teaches, whatever other batches hold.

    Those are its teachers and the first that finds no room, which shuts out all later ones.
    """
    ranked, sentences = _ranked(corpus, fingerprints_of(corpus), hints)
    before = sentences - corpus.lengths[ranked]
    return ranked[hints.is_labelled[ranked] | (before <= _SAMPLE_SENTENCES)]


def _ranked(corpus: Corpus, fingerprints: Ints, hints: Hints) -> tuple[Ints, Ints]:
    """The reports that can teach, in the order of choice, and their running sum of sentences."""
    order = np.lexsort((fingerprints, ~hints.is_labelled))
    usual = order[(corpus.lengths[order] <= _LONGEST_TEACHER) & ~hints.is_odd[order]]
    distinct = usual[np.sort(np.unique(fingerprints[usual], return_index=True)[1])]
    return distinct, np.cumsum(corpus.lengths[distinct])
