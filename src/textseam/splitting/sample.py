"""What a method learns from, gathered batch by batch."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from textseam._core.arrays import joined_offsets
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


Samples = Mapping[str, Sample]  # by language


def merge(batches: Iterable[Samples]) -> Samples:
    """Samples that give the same model as all the batches would as one."""
    pile: list[Samples] = []
    for samples in batches:
        pile.append(samples)
        if len(pile) == _PILE and all(sample.is_bounded for sample in samples.values()):
            pile = [_merged(pile)]
    return pile[0] if len(pile) == 1 else _merged(pile)


def _merged(pile: Sequence[Samples]) -> Samples:
    return {code: _joined([samples[code] for samples in pile]).trimmed() for code in pile[0]}


def _joined(samples: Sequence[Sample]) -> Sample:
    corpora, hints = [sample.corpus for sample in samples], [sample.hints for sample in samples]
    corpus = Corpus(
        corpora[0].language,
        TermSequences.joined([corpus.terms for corpus in corpora]),
        joined_offsets([corpus.offsets for corpus in corpora]),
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
