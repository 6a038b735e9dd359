"""Which reports `auto` is trained on, and how a model knows them again."""

from typing import NamedTuple

import numpy as np

from textseam._core.arrays import Bools, Floats, Ints, offsets_of, owners_of, ranges
from textseam.splitting.auto.features import hash_names, pair
from textseam.splitting.corpus import Corpus
from textseam.splitting.decisions import Hints

_SAMPLE_SENTENCES = 20_000  # a larger sample adds next to nothing
_LONGEST_REPORT = 200  # sentences; a longer report would drown the others' counts


class HeldOut(NamedTuple):
    """The scores that each training report got with itself left out.

    A model gives it those again, so that it is never scored with its own counts.
    """

    fingerprints: Ints
    lengths: Ints
    scores: Floats  # per sentence, of any shape

    def look_up(self, corpus: Corpus) -> tuple[Bools, Floats]:
        """Which sentences of the corpus are those of training reports, and their scores."""
        number = {key: index for index, key in enumerate(self.fingerprints.tolist())}
        found = np.array([number.get(key, -1) for key in fingerprints_of(corpus).tolist()], int)
        is_known = found >= 0
        starts = offsets_of(self.lengths)[found[is_known]]
        return is_known[corpus.report_of], self.scores[ranges(starts, corpus.lengths[is_known])]

    def expected_shapes(self, *columns: int) -> list[tuple[Floats | Ints, tuple[int, ...]]]:
        return [
            (self.lengths, self.fingerprints.shape),
            (self.scores, (int(self.lengths.sum()), *columns)),
        ]


def fingerprints_of(corpus: Corpus) -> Ints:
    """Per report: a hash of its terms, sentence by sentence."""
    terms = corpus.terms
    place = np.arange(len(terms.ids)) - terms.offsets[owners_of(terms.offsets)]
    hashed = pair(hash_names(terms.vocabulary)[terms.ids] + place, place)
    sentences = np.diff(offsets_of(hashed)[terms.offsets])
    placed = pair(sentences + corpus.position + 1, corpus.position)
    return np.diff(offsets_of(placed)[corpus.offsets])


def choose_training_set(corpus: Corpus, fingerprints: Ints, hints: Hints) -> Ints:
    """The labelled reports and a bounded sample of the others, without copies.

    The sample goes by the reports' hashes, not by their order.
    """
    ranked, sentences = _ranked(corpus, fingerprints, hints)
    return ranked[hints.is_labelled[ranked] | (sentences <= _SAMPLE_SENTENCES)]


def choose_candidates(corpus: Corpus, hints: Hints) -> Ints:
    """The reports of a batch that decide the training set, whatever other batches hold.

    Those are its own training set and the first that finds no room, which shuts out all later ones.
    """
    ranked, sentences = _ranked(corpus, fingerprints_of(corpus), hints)
    before = sentences - corpus.lengths[ranked]
    return ranked[hints.is_labelled[ranked] | (before <= _SAMPLE_SENTENCES)]


def _ranked(corpus: Corpus, fingerprints: Ints, hints: Hints) -> tuple[Ints, Ints]:
    """The usable reports, in the order of choice, and their running sum of sentences."""
    order = np.lexsort((fingerprints, ~hints.is_labelled))
    usual = order[(corpus.lengths[order] <= _LONGEST_REPORT) & ~hints.is_odd[order]]
    distinct = usual[np.sort(np.unique(fingerprints[usual], return_index=True)[1])]
    return distinct, np.cumsum(corpus.lengths[distinct])
