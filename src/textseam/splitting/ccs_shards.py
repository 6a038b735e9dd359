"""The E-step of CCS: a pure function from a shard of reports to counts that add up."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from textseam._core.arrays import Bools, Floats, Ints, owners_of, ranges
from textseam.splitting.corpus import Corpus
from textseam.splitting.model1 import Alignments, Cells, TranslationTable

# Word pairs grow with the square of a report's length, so longer reports go without translation.
MAX_WORDS = 2000
MAX_SENTENCES = 500

_SHARD_PAIRS = 2**23
_KEPT_BYTES = 2**30  # shards past this are built anew on every pass
_TINY = 1e-100  # stands in for zero, which a solution weight of 0 can give


@dataclass(frozen=True)
class Models:
    """The paper's P, S, T and lambda."""

    problem: Floats
    solution: Floats
    translation: TranslationTable
    solution_weight: float


@dataclass(frozen=True)
class Counts:
    """How often each word, and each pair of the table, is expected to have been drawn."""

    problem: Floats
    solution: Floats
    translation: Floats | float
    log_likelihood: float

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.problem + other.problem,
            self.solution + other.solution,
            self.translation + other.translation,
            self.log_likelihood + other.log_likelihood,
        )


class Shard:
    """Some reports, whose solutions are drawn from the solution model alone."""

    def __init__(self, corpus: Corpus, reports: Ints) -> None:
        self.corpus = corpus.take(reports)
        self.sentences = ranges(corpus.offsets[reports], np.diff(corpus.offsets)[reports])
        self._counts = self.corpus.terms.counts()

    def posterior(self, models: Models) -> Floats:
        """Per sentence: the probability of its cut."""
        return self.corpus.posterior(self._scores(models))

    def expect(self, models: Models, posterior: Floats | None, table: Floats | None) -> Counts:
        """The E-step. A `posterior` over the cuts takes the place of the models' own.

        With a `table`, the models still say which words were translated, and it says from what.
        """
        scores = self._scores(models)
        posterior = self.corpus.posterior(scores) if posterior is None else posterior
        problem, solution = self._words_by_side(posterior)
        return Counts(problem, solution, 0.0, self.corpus.log_total(scores).sum())

    def _scores(self, models: Models) -> Floats:
        """Per sentence: log p(report, cut)."""
        solution = self._counts @ np.log(models.solution)
        whole = np.add.reduceat(solution, self.corpus.offsets[:-1])[self.corpus.report_of]
        return np.asarray(self._problem_scores(models) + whole - self.corpus.sum_before(solution))

    def _problem_scores(self, models: Models) -> Floats:
        return self.corpus.sum_before(self._counts @ np.log(models.problem))

    def _words_by_side(self, posterior: Floats) -> tuple[Floats, Floats]:
        in_solution = np.clip(self.corpus.sum_before(posterior) + posterior, 0, 1)
        return self._counts.T @ (1 - in_solution), self._counts.T @ in_solution


class TranslatedShard(Shard):
    """Some reports, whose solutions mix the solution model with translations of the problem."""

    def __init__(self, corpus: Corpus, reports: Ints, pairs: Ints) -> None:
        super().__init__(corpus, reports)
        self.alignments = Alignments(self.corpus, pairs)

    def expect(self, models: Models, posterior: Floats | None, table: Floats | None) -> Counts:
        cells, weight = self.alignments.cells, models.solution_weight
        mixture = self._mixture(models)
        scores = self._scores_given(models, mixture)
        posterior = self.corpus.posterior(scores) if posterior is None else posterior
        # Times a source's part of the mixture, this is the number of words it accounts for.
        draws = posterior[cells.cuts] * cells.counts / mixture
        problem, _ = self._words_by_side(posterior)
        solution = weight * models.solution * np.bincount(cells.words, draws, len(problem))
        translation = self._align(models.translation.probabilities, (1 - weight) * draws, table)
        return Counts(problem, solution, translation, self.corpus.log_total(scores).sum())

    def _align(self, own: Floats, draws: Floats, table: Floats | None) -> Floats:
        """Per pair: its share of the translated words, under `table` or else the models' own."""
        if table is None:
            return self.alignments.count(own, draws)
        words = draws * self.alignments.translate(own)
        chances = np.maximum(self.alignments.translate(table), _TINY)
        return self.alignments.count(table, words / chances)

    def _scores(self, models: Models) -> Floats:
        return self._scores_given(models, self._mixture(models))

    def _mixture(self, models: Models) -> Floats:
        """Per cell: the probability of its word in the solution."""
        weight = models.solution_weight
        own = (weight * models.solution)[self.alignments.cells.words]
        translated = self.alignments.translate(models.translation.probabilities)
        return np.asarray(np.maximum(own + (1 - weight) * translated, _TINY))

    def _scores_given(self, models: Models, mixture: Floats) -> Floats:
        cells = self.alignments.cells
        solution = np.bincount(cells.cuts, cells.counts * np.log(mixture), len(self.sentences))
        return self._problem_scores(models) + solution


class Shards:
    """A corpus in shards of bounded size, for any number of passes.

    With `keep`, as many shards as fit in memory are kept from one pass to the next.
    """

    def __init__(self, corpus: Corpus, *, translate: bool, keep: bool) -> None:
        self._corpus = corpus
        words = np.diff(corpus.terms.offsets[corpus.offsets])
        sentences = np.diff(corpus.offsets)
        is_translated = translate & (words <= MAX_WORDS) & (sentences <= MAX_SENTENCES)
        self._groups = _groups(is_translated, words * (words + sentences) // 2)
        self._plain = [] if is_translated.all() else [Shard(corpus, np.flatnonzero(~is_translated))]
        self._kept: dict[int, TranslatedShard] = {}
        self._room = _KEPT_BYTES if keep else 0
        self.pairs = self._possible_pairs()  # what a table for these shards must list

    @cached_property
    def sources(self) -> Ints:
        """Per pair: its problem word."""
        return self.pairs % len(self._corpus.terms.vocabulary)

    def __iter__(self) -> Iterator[Shard]:
        yield from self._plain
        for index, reports in enumerate(self._groups):
            shard = self._kept.get(index) or TranslatedShard(self._corpus, reports, self.pairs)
            if sum(kept.alignments.nbytes for kept in self._kept.values()) < self._room:
                self._kept[index] = shard
            yield shard

    def _possible_pairs(self) -> Ints:
        size = len(self._corpus.terms.vocabulary)
        found = sparse.csr_array((size, size), dtype=bool)
        for reports in self._groups:
            found += Cells(self._corpus.take(reports)).pairs()
        found.sort_indices()
        return np.asarray(owners_of(found.indptr) * size + found.indices)


def _groups(is_chosen: Bools, pairs: Ints) -> list[Ints]:
    """The chosen reports, in groups with about equally many word pairs."""
    reports = np.flatnonzero(is_chosen)
    group = np.cumsum(pairs[reports]) // _SHARD_PAIRS
    return np.split(reports, np.flatnonzero(np.diff(group)) + 1) if len(reports) else []
