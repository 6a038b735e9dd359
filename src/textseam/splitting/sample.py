"""What a method learns from, gathered batch by batch."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from textseam._core.arrays import Ints, offsets_of
from textseam.splitting.corpus import Corpus
from textseam.splitting.decisions import Hints
from textseam.splitting.threads.sample import Candidate, bounded
from textseam.splitting.training_set import choose_candidates
from textseam.text.terms import TermSequences

_PILE = 16  # samples that wait to be merged


@dataclass(frozen=True)
class Sample:
    """All reports, or for a method that takes hints a bounded choice of them."""

    corpus: Corpus
    hints: Hints
    is_bounded: bool
    threads: Sequence[Candidate] = ()

    def trimmed(self) -> "Sample":
        if not self.is_bounded:
            return self
        kept = choose_candidates(self.corpus, self.hints)
        corpus, hints = self.corpus.take(kept).compact(), self.hints.take(self.corpus, kept)
        return Sample(corpus, hints, True, bounded(self.threads))


def merge(samples: Iterable[Sample]) -> Sample:
    """One sample that gives the same model as all the batches would as one."""
    pile: list[Sample] = []
    for sample in samples:
        pile.append(sample)
        if sample.is_bounded and len(pile) == _PILE:
            pile = [_joined(pile).trimmed()]
    return pile[0] if len(pile) == 1 else _joined(pile)


def _joined(samples: Sequence[Sample]) -> Sample:
    corpora, hints = [sample.corpus for sample in samples], [sample.hints for sample in samples]
    corpus = Corpus(
        corpora[0].language,
        _joined_terms([corpus.terms for corpus in corpora]),
        _joined_offsets([corpus.offsets for corpus in corpora]),
        np.concatenate([corpus.allowed for corpus in corpora]),
        np.concatenate([corpus.breaks for corpus in corpora]),
    )
    vectors = [hint.vectors for hint in hints if hint.vectors is not None]
    joined = Hints(
        hints[0].roles,
        np.concatenate([hint.pinned for hint in hints]),
        np.concatenate([hint.is_labelled for hint in hints]),
        np.concatenate([hint.is_odd for hint in hints]),
        np.concatenate(vectors) if vectors else None,
    )
    threads = [thread for sample in samples for thread in sample.threads]
    return Sample(corpus, joined, samples[0].is_bounded, threads)


def _joined_terms(parts: Sequence[TermSequences]) -> TermSequences:
    numbers: dict[str, int] = {}
    ids = []
    for part in parts:
        renumbered = [numbers.setdefault(term, len(numbers)) for term in part.vocabulary]
        ids.append(np.array(renumbered, dtype=np.int32)[part.ids])
    offsets = _joined_offsets([part.offsets for part in parts])
    return TermSequences(list(numbers), np.concatenate(ids), offsets)


def _joined_offsets(parts: Sequence[Ints]) -> Ints:
    return offsets_of(np.concatenate([np.diff(offsets) for offsets in parts]))
