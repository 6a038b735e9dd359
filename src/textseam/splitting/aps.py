"""APS on each report, reduced to one cut (Deepak et al. 2012, section 5.3)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from textseam._core.arrays import Bools, Floats, Ints
from textseam._core.checks import check_number, check_whole
from textseam.segmenting.aps import cosine_band
from textseam.segmenting.aps_search import cuts_between, find_centres
from textseam.splitting.corpus import Corpus
from textseam.splitting.one_cut import TextTilingCut, content_counts

MAX_SENTENCES = 100  # the work grows with the square, so a longer report is left to TextTiling

_BATCH_CELLS = 2**14  # small enough for the processor's cache
_APART = -1e4  # the similarity between two reports' sentences, which no segment can afford
_JITTER = 1e-5  # breaks ties the same way wherever a report stands in its batch


@dataclass(frozen=True, kw_only=True)
class APSCut(TextTilingCut):
    """Of the cuts that APS makes, keeps the deepest; of all cuts, if APS makes none."""

    preference: float = 0.1
    damping: float = 0.7
    iterations: int = 100

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("preference", self.preference, -10, 10)
        check_number("damping", self.damping, 0.5, 1)
        check_whole("iterations", self.iterations, 1)

    def predict(self, corpus: Corpus) -> Floats:
        return self.choose(corpus, self.opens_segment(corpus))

    def opens_segment(self, corpus: Corpus) -> Bools:
        """Per sentence: whether APS cuts before it."""
        counts = content_counts(corpus)
        opens = np.zeros(len(corpus.allowed), dtype=bool)
        for length, sentences in _batches(corpus):
            band = self._band(counts[sentences], length)
            # No early stop: it would make a report's cuts depend on the others in its batch.
            centres = find_centres(band, self.damping, self.iterations, self.iterations + 1)
            cuts = np.array(cuts_between(band, centres), dtype=int)
            opens[sentences[cuts[np.diff(centres // length) == 0]]] = True
        return opens

    def _band(self, counts: sparse.csr_array, length: int) -> Floats:
        """The similarities of reports of one length, as those of one document."""
        reach = length - 1
        others = np.arange(length)[:, None] + np.arange(-reach, length)
        band = cosine_band(counts, reach).reshape(-1, *others.shape)
        band[..., reach] = self.preference
        band += _JITTER * np.random.default_rng(0).random(others.shape)
        band[:, (others < 0) | (others > reach)] = _APART
        return band.reshape(counts.shape[0], -1)


def _batches(corpus: Corpus) -> Iterator[tuple[int, Ints]]:
    """A length, and the sentences of some reports of that length. Two sentences leave no choice."""
    lengths = corpus.lengths
    for length in np.unique(lengths[(lengths > 2) & (lengths <= MAX_SENTENCES)]).tolist():
        sentences = corpus.offsets[:-1][lengths == length, None] + np.arange(length)
        size = max(1, _BATCH_CELLS // (2 * length**2))
        for first in range(0, len(sentences), size):
            yield length, sentences[first : first + size].ravel()
