"""Correlation and Cohesion driven Segmentation (Deepak et al. 2012, section 4)."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import reduce
from operator import add
from typing import Any, Literal, Self

import numpy as np

from textseam.arrays import Bools, Floats, Ints, offsets_of
from textseam.errors import InputError
from textseam.parts.ccs_shards import Counts, Models, Shards
from textseam.parts.corpus import Corpus
from textseam.parts.method import State
from textseam.parts.model1 import TranslationTable
from textseam.parts.one_cut import random_cuts, texttiling_cuts
from textseam.text.terms import Analyzer, TermSequences, content_mask

# EM never lifts a probability off zero, so without these no cut could leave its start.
PSEUDO_COUNT = 1.0  # added to each word in both language models
START_DOUBT = 0.01  # the share of a starting cut's weight that is spread over all allowed cuts

_TOLERANCE = 1e-9  # a smaller relative gain counts as no change


class CCS:
    """Problem and solution language models and a translation table, learnt by EM over the cut.

    `solution_weight` is the paper's lambda: the chance that a solution word comes from the solution
    model rather than from translating the problem. At 1 this is CCS_L.

    After `fit`, `log_likelihoods_` holds the objective as each iteration found it, which
    `on_iteration` hears too, with the iteration's number from 1.
    """

    def __init__(
        self,
        solution_weight: float = 0.5,
        max_iterations: int = 20,
        start: Literal["texttiling", "random"] = "texttiling",
        seed: int = 0,
        on_iteration: Callable[[int, float], None] | None = None,
    ) -> None:
        self.solution_weight = solution_weight
        self.max_iterations = max_iterations
        self.start = start
        self.seed = seed
        self.on_iteration = on_iteration

    def fit(self, corpus: Corpus) -> Self:
        self._check_settings()
        self.language_ = corpus.language
        self.vocabulary_ = _words_of(corpus.terms)
        self.log_likelihoods_: list[float] = []
        corpus = _in_vocabulary(corpus, self.vocabulary_)
        shards = Shards(corpus, translate=self.solution_weight < 1, keep=True)
        self.models_ = _uniform_models(len(self.vocabulary_), shards.pairs, self.solution_weight)
        if not self.vocabulary_:
            return self

        sources = shards.pairs % len(self.vocabulary_)
        self._m_step(self._e_step(shards, self._starting_posterior(corpus)), sources)
        for iteration in range(1, self.max_iterations + 1):
            counts = self._e_step(shards)
            self.log_likelihoods_.append(float(counts.log_likelihood + self._log_prior()))
            if self.on_iteration:
                self.on_iteration(iteration, self.log_likelihoods_[-1])
            self._m_step(counts, sources)
            if self._has_converged():
                break
        return self

    def predict(self, corpus: Corpus) -> Floats:
        """Per sentence: the probability that the solution opens here. Unseen words are ignored."""
        corpus = _in_vocabulary(corpus, self.vocabulary_)
        shards = Shards(corpus, translate=self.models_.solution_weight < 1, keep=False)
        models = replace(self.models_, translation=self.models_.translation.over(shards.pairs))
        posterior = np.zeros(len(corpus.allowed))
        for shard in shards:
            posterior[shard.sentences] = shard.posterior(models)
        return posterior

    def associations(self, term: str, top: int = 10) -> list[tuple[str, float]]:
        """The solution terms with the highest T(. | term), stop words aside.

        `term` is a stem or a word as written. An unknown one has no associations.
        """
        for form in (term, *Analyzer(self.language_).terms(term)):
            if form in self.vocabulary_:
                return self._top(self.models_.translation.given(self.vocabulary_.index(form)), top)
        return []

    def common_problem_terms(self, top: int = 10) -> list[str]:
        """The likeliest terms of the problem model, stop words aside."""
        return [term for term, _ in self._top(self.models_.problem, top)]

    def state(self) -> State:
        table = self.models_.translation
        is_possible = table.probabilities > 0
        return {
            "language": self.language_,
            "vocabulary": self.vocabulary_,
            "solution_weight": self.models_.solution_weight,
            "log_likelihoods": self.log_likelihoods_,
            "problem": self.models_.problem,
            "solution": self.models_.solution,
            "pairs": table.pairs[is_possible],
            "translation": table.probabilities[is_possible],
        }

    def restore(self, state: Mapping[str, Any]) -> Self:
        try:
            self.language_ = str(state["language"])
            self.vocabulary_ = [str(term) for term in state["vocabulary"]]
            self.solution_weight = float(state["solution_weight"])
            self.log_likelihoods_ = [float(value) for value in state["log_likelihoods"]]
            self.models_ = _restored_models(state, len(self.vocabulary_), self.solution_weight)
        except TypeError as error:
            raise ValueError("a field of the model has the wrong type") from error
        self._check_settings()
        return self

    def _check_settings(self) -> None:
        if not 0 <= self.solution_weight <= 1:
            raise InputError(f"solution_weight must be from 0 to 1, not {self.solution_weight}")
        if self.start not in ("texttiling", "random"):
            raise InputError(f"start must be 'texttiling' or 'random', not {self.start!r}")

    def _starting_posterior(self, corpus: Corpus) -> Floats:
        if self.start == "random":
            cuts = random_cuts(corpus, self.seed)
        else:
            cuts = texttiling_cuts(corpus, corpus.terms.counts()[:, self._is_content()])
        posterior = START_DOUBT * corpus.posterior(np.zeros(len(corpus.allowed)))
        posterior[cuts] += 1 - START_DOUBT
        return posterior

    def _e_step(self, shards: Shards, posterior: Floats | None = None) -> Counts:
        counts = (
            shard.expect(self.models_, None if posterior is None else posterior[shard.sentences])
            for shard in shards
        )
        return reduce(add, counts)

    def _m_step(self, counts: Counts, sources: Ints) -> None:
        """`sources` holds the problem word of each pair."""
        drawn = np.broadcast_to(counts.translation, sources.shape)
        totals = np.bincount(sources, drawn)
        translation = drawn / np.where(totals > 0, totals, 1)[sources]
        self.models_ = replace(
            self.models_,
            problem=_language_model(counts.problem),
            solution=_language_model(counts.solution),
            translation=replace(self.models_.translation, probabilities=translation),
        )

    def _log_prior(self) -> float:
        """What the pseudo-counts add to the objective."""
        return float(PSEUDO_COUNT * np.log(self.models_.problem * self.models_.solution).sum())

    def _has_converged(self) -> bool:
        history = self.log_likelihoods_
        return len(history) > 1 and history[-1] - history[-2] <= _TOLERANCE * abs(history[-1])

    def _is_content(self) -> Bools:
        return content_mask(self.vocabulary_, self.language_)

    def _top(self, probabilities: Floats, top: int) -> list[tuple[str, float]]:
        shown = probabilities * self._is_content()
        order = np.argsort(-shown, kind="stable")[:top]
        return [(self.vocabulary_[word], float(shown[word])) for word in order if shown[word] > 0]


def _words_of(terms: TermSequences) -> list[str]:
    """The terms that occur, without punctuation."""
    occurring = (terms.vocabulary[term] for term in np.flatnonzero(np.bincount(terms.ids)))
    return [term for term in occurring if any(map(str.isalnum, term))]


def _in_vocabulary(corpus: Corpus, vocabulary: list[str]) -> Corpus:
    """The corpus with its terms numbered by this vocabulary, and other terms dropped."""
    number = {term: index for index, term in enumerate(vocabulary)}
    terms = corpus.terms
    ids = np.array([number.get(term, -1) for term in terms.vocabulary], dtype=np.int32)[terms.ids]
    offsets = offsets_of(ids >= 0)[terms.offsets]
    return replace(corpus, terms=TermSequences(vocabulary, ids[ids >= 0], offsets))


def _language_model(counts: Floats) -> Floats:
    smoothed = counts + PSEUDO_COUNT
    return np.asarray(smoothed / smoothed.sum())


def _uniform_models(size: int, pairs: Ints, solution_weight: float) -> Models:
    uniform = np.ones(size) / size
    table = TranslationTable(size, pairs, np.ones(len(pairs)) / size)
    return Models(uniform, uniform, table, solution_weight)


def _restored_models(state: Mapping[str, Any], size: int, solution_weight: float) -> Models:
    pairs = np.asarray(state["pairs"], dtype=np.int64)
    if pairs.ndim != 1 or np.any(np.diff(pairs, prepend=-1, append=size * size) <= 0):
        raise ValueError("the word pairs don't fit the vocabulary")
    problem, solution = (_probabilities(state[name], size) for name in ("problem", "solution"))
    table = TranslationTable(size, pairs, _probabilities(state["translation"], len(pairs)))
    return Models(problem, solution, table, solution_weight)


def _probabilities(values: Any, size: int) -> Floats:
    array = np.asarray(values, dtype=np.float64)
    if array.shape != (size,) or not np.all((array > 0) & (array <= 1)):
        raise ValueError(f"expected {size} probabilities")
    return array
