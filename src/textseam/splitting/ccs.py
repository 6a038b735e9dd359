"""Correlation and Cohesion driven Segmentation (Deepak et al. 2012, section 4)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from operator import add
from typing import Any, Literal, Self, get_args

import numpy as np

from textseam._core.arrays import Floats, Ints
from textseam._core.checks import check_number, check_whole
from textseam._core.errors import InputError
from textseam.splitting.aps import APSCut
from textseam.splitting.ccs_shards import Counts, Models, Shards
from textseam.splitting.corpus import Corpus
from textseam.splitting.method import State, UnsupervisedMethod
from textseam.splitting.model1 import TranslationTable
from textseam.splitting.one_cut import TextTilingCut, random_cuts
from textseam.splitting.vocabulary import in_vocabulary, words_of
from textseam.text.terms import Analyzer, content_mask

Start = Literal["aps", "texttiling", "random"]

_TOLERANCE = 1e-9  # a smaller relative gain counts as no change


@dataclass(eq=False)
class CCS(UnsupervisedMethod):
    """Problem and solution language models and a translation table, learnt by EM over the cut.

    `solution_weight` is the paper's lambda: the chance that a solution word comes from the solution
    model rather than from translating the problem. At 1 this is CCS_L.

    EM never lifts a probability off zero. So `pseudo_count` is added to each word in both language
    models, and `start_doubt` of a starting cut's weight is spread over all allowed cuts.

    Each M-step trains Model 1 for `model1_iterations`: from the current table, or with
    `model1_restart` from a uniform one.

    After `fit`, `log_likelihoods_` holds the objective as each iteration found it, which
    `on_iteration` hears too, with the iteration's number from 1.
    """

    solution_weight: float = 0.5
    max_iterations: int = 20
    start: Start = "aps"
    seed: int = 0
    pseudo_count: float = 1.0
    start_doubt: float = 0.01
    keep_stop_words: bool = True
    model1_iterations: int = 1
    model1_restart: bool = False
    on_iteration: Callable[[int, float], None] | None = None

    def __post_init__(self) -> None:
        self._check_settings()

    def fit(self, corpus: Corpus) -> Self:
        self.language_ = corpus.language
        self.vocabulary_ = words_of(corpus, keep_stop_words=self.keep_stop_words)
        self.log_likelihoods_: list[float] = []
        corpus = in_vocabulary(corpus, self.vocabulary_)
        shards = Shards(corpus, translate=self.solution_weight < 1, keep=True)
        self.models_ = _uniform_models(len(self.vocabulary_), shards.pairs, self.solution_weight)
        if not self.vocabulary_:
            return self

        self._iterate(shards, self._starting_posterior(corpus))
        for iteration in range(1, self.max_iterations + 1):
            self.log_likelihoods_.append(self._iterate(shards))
            if self.on_iteration:
                self.on_iteration(iteration, self.log_likelihoods_[-1])
            if self._has_converged():
                break
        return self

    def predict(self, corpus: Corpus) -> Floats:
        """Per sentence: the probability that the solution opens here. Unseen words are ignored."""
        corpus = in_vocabulary(corpus, self.vocabulary_)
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
        for name in ("solution_weight", "start_doubt"):
            check_number(name, share := getattr(self, name))
            if not 0 <= share <= 1:
                raise InputError(f"{name} must be from 0 to 1, not {share}")
        for name in ("keep_stop_words", "model1_restart"):
            if (switch := getattr(self, name)) not in (True, False):
                raise InputError(f"{name} must be true or false, not {switch!r}")
        if self.start not in get_args(Start):
            raise InputError(f"start must be aps, texttiling or random, not {self.start!r}")
        check_whole("max_iterations", self.max_iterations, 0)
        check_whole("seed", self.seed, 0)
        check_number("pseudo_count", self.pseudo_count, 1e-12, 1e6)
        check_whole("model1_iterations", self.model1_iterations, 1)

    def _starting_posterior(self, corpus: Corpus) -> Floats:
        if self.start == "random":
            cuts = random_cuts(corpus, self.seed)
        else:
            cuts = corpus.best((APSCut if self.start == "aps" else TextTilingCut)().predict(corpus))
        posterior = self.start_doubt * corpus.posterior(np.zeros(len(corpus.allowed)))
        posterior[cuts] += 1 - self.start_doubt
        return posterior

    def _iterate(self, shards: Shards, posterior: Floats | None = None) -> float:
        """An E-step and an M-step. Returns the objective as the E-step found it."""
        table: Floats | None = np.ones(len(shards.pairs)) if self.model1_restart else None
        for _ in range(self.model1_iterations if len(shards.pairs) else 1):
            counts = self._e_step(shards, posterior, table)
            table = _translation_model(counts.translation, shards.sources)
        objective = counts.log_likelihood + self._log_prior()
        self.models_ = replace(
            self.models_,
            problem=_language_model(counts.problem + self.pseudo_count),
            solution=_language_model(counts.solution + self.pseudo_count),
            translation=replace(self.models_.translation, probabilities=np.asarray(table)),
        )
        return float(objective)

    def _e_step(self, shards: Shards, posterior: Floats | None, table: Floats | None) -> Counts:
        counts = (
            shard.expect(
                self.models_, None if posterior is None else posterior[shard.sentences], table
            )
            for shard in shards
        )
        return reduce(add, counts)

    def _log_prior(self) -> float:
        """What the pseudo-counts add to the objective."""
        return float(self.pseudo_count * np.log(self.models_.problem * self.models_.solution).sum())

    def _has_converged(self) -> bool:
        history = self.log_likelihoods_
        return len(history) > 1 and abs(history[-1] - history[-2]) <= _TOLERANCE * abs(history[-1])

    def _top(self, probabilities: Floats, top: int) -> list[tuple[str, float]]:
        shown = probabilities * content_mask(self.vocabulary_, self.language_)
        order = np.argsort(-shown, kind="stable")[:top]
        return [(self.vocabulary_[word], float(shown[word])) for word in order if shown[word] > 0]


@dataclass(eq=False)
class CCSL(CCS):
    """The paper's CCS_L: the language models alone."""

    solution_weight: float = 1.0


def _language_model(counts: Floats) -> Floats:
    return np.asarray(counts / counts.sum())


def _translation_model(counts: Floats | float, sources: Ints) -> Floats:
    drawn = np.broadcast_to(counts, sources.shape)
    totals = np.bincount(sources, drawn)
    return np.asarray(drawn / np.where(totals > 0, totals, 1)[sources])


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
