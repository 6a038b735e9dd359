"""IBM Model 1, from problem words to solution words, for all cuts of many reports at once."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, Ints, offsets_of, owners_of, ranges
from textseam.splitting.corpus import Corpus


@dataclass(frozen=True)
class TranslationTable:
    """T(solution word | problem word). A pair that is not listed has probability zero."""

    size: int  # of the vocabulary
    pairs: Ints  # ascending; each is solution word * size + problem word
    probabilities: Floats

    def over(self, pairs: Ints) -> "TranslationTable":
        """The same probabilities, listed for other pairs."""
        slots = np.searchsorted(self.pairs, pairs)
        is_listed = np.append(self.pairs, -1)[slots] == pairs
        return TranslationTable(
            self.size, pairs, np.append(self.probabilities, 0)[slots] * is_listed
        )

    def given(self, problem_word: int) -> Floats:
        """Per word: its probability in the solution."""
        pairs = np.arange(self.size) * self.size + problem_word
        return self.over(pairs).probabilities


class Cells:
    """A cell for each word of a report and each cut that leaves that word in the solution.

    The cells of one word in one report form a run, in the order of their cuts. Sums along the runs
    carry each cut's totals on to the next, so all cuts cost about as much as one.
    """

    def __init__(self, corpus: Corpus) -> None:
        self._terms = corpus.terms
        found = corpus.terms.counts().tocsc()
        words, sentences = owners_of(found.indptr), found.indices
        positions, reports = corpus.position[sentences], corpus.report_of[sentences]
        is_last = np.diff(words * len(corpus) + reports, append=-1) != 0
        lengths = positions[is_last]
        starts = offsets_of(lengths)

        self.words = np.repeat(words[is_last], lengths)
        self.cuts = ranges(corpus.offsets[reports[is_last]] + 1, lengths)
        self._levels = _levels(starts)

        run = np.cumsum(is_last) - is_last
        counts = np.zeros(starts[-1])
        counts[(starts[run] + positions - 1)[positions > 0]] = found.data[positions > 0]
        self.counts = self.sum_from(counts)  # how often the word occurs from the cut on

    def sum_up_to(self, values: Floats) -> Floats:
        """Running sums along each run, in place."""
        # Differences of one long cumulative sum would lose small probabilities among large ones.
        for cells in self._levels:
            values[cells + 1] += values[cells]
        return values

    def sum_from(self, values: Floats) -> Floats:
        """Running sums backwards along each run, in place."""
        for cells in reversed(self._levels):
            values[cells] += values[cells + 1]
        return values

    def pairs(self) -> sparse.csr_array:
        """Whether some cut parts two words, shape (solution words, problem words)."""
        entries = np.ones(len(self.cuts), dtype=bool), (self.words, self.cuts - 1)
        shape = len(self._terms.vocabulary), len(self._terms)
        return sparse.csr_array(entries, shape=shape) @ self._terms.counts().astype(bool)


class Alignments:
    """Ties each cell to the table's pairs for the words of the sentence just before its cut."""

    def __init__(self, corpus: Corpus, pairs: Ints) -> None:
        self.cells = cells = Cells(corpus)
        lengths = np.diff(corpus.terms.offsets)
        self._per_problem_word = 1 / np.maximum(corpus.sum_before(lengths * 1.0), 1)[cells.cuts]
        sources = corpus.terms.take(cells.cuts - 1)
        keys = np.repeat(cells.words * len(sources.vocabulary), np.diff(sources.offsets))
        keys += sources.ids
        self._slots = np.searchsorted(pairs, keys).astype(np.int32)
        self._offsets = sources.offsets.astype(np.int32)
        self._shape = len(cells.cuts), len(pairs)

    @property
    def nbytes(self) -> int:
        """Roughly: the links, and five arrays with one value per cell."""
        return self._slots.nbytes + 5 * self.cells.counts.nbytes

    def translate(self, probabilities: Floats) -> Floats:
        """Per cell: the mean of T(its word | p) over the words p before its cut."""
        return self.cells.sum_up_to(self._links() @ probabilities) * self._per_problem_word

    def count(self, probabilities: Floats, weights: Floats) -> Floats:
        """Per pair: its share of `weights * translate(probabilities)`, summed over the cells."""
        counts: Floats = self._links().T @ self.cells.sum_from(weights * self._per_problem_word)
        counts *= probabilities
        return counts

    def _links(self) -> sparse.csr_array:
        # The ones would be two thirds of the memory, so all shards share them.
        ones = _ones(1 << len(self._slots).bit_length())[: len(self._slots)]
        return sparse.csr_array((ones, self._slots, self._offsets), shape=self._shape)


@lru_cache(maxsize=2)
def _ones(size: int) -> Floats:
    return np.ones(size)


def _levels(starts: Ints) -> list[Ints]:
    """The first cell of every run, then the second, and so on, leaving out each run's last."""
    levels = []
    cells, last = starts[:-1], starts[1:] - 1
    while (goes_on := cells < last).any():
        levels.append(cells[goes_on])
        cells, last = levels[-1] + 1, last[goes_on]
    return levels
