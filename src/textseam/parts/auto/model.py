"""EM over the cut, with three sources of evidence: the prior, the wording and the shape."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from textseam.arrays import Bools, Floats, offsets_of, ranges
from textseam.parts.auto import shape
from textseam.parts.auto.features import Features, features_of
from textseam.parts.auto.prior import built_in_prior, cut_scores, prior_scores
from textseam.parts.auto.teachers import choose_teachers, fingerprints_of
from textseam.parts.auto.wording import WordingCounts
from textseam.parts.corpus import Corpus
from textseam.parts.method import State

_ROUNDS = 8
_PRIOR_TRUST = 0.5
# The prior alone is too timid at that trust, and a corpus that has taught itself is too sure.
_COLDEST, _HOTTEST = 0.5, 1.3
_HALF_HEAT_REPORTS = 3
_STATE = {
    "prior_keys": np.int64,
    "prior_weights": np.float32,
    "keys": np.int64,
    "weights": np.float32,
    "shape_weights": np.float64,
    "teachers": np.int64,
    "teacher_lengths": np.int64,
    "teacher_scores": np.float64,
}


class Auto:
    """Scores each cut as prior + wording + shape, and learns the last two without labels."""

    def fit(self, corpus: Corpus) -> Self:
        self.prior_keys_, self.prior_weights_ = built_in_prior(corpus.language)
        fingerprints = fingerprints_of(corpus)
        teachers = choose_teachers(corpus, fingerprints)
        corpus = corpus.take(teachers).compact()
        features, shapes = features_of(corpus.terms), shape.shape_of(corpus)
        counts = WordingCounts(corpus, features)
        prior = self._prior(corpus, features)

        self.shape_weights_ = shape.PRIOR_WEIGHTS
        scores = prior + shapes @ self.shape_weights_
        for round_ in range(_ROUNDS if len(corpus) > 1 else 0):
            evidence = counts.held_out_evidence(corpus.posterior(scores))
            if round_ == 0:
                evidence[:, 1:] = 0  # openings can't be told before the cuts are roughly known
            by_words = prior + cut_scores(corpus, evidence)
            if round_ > 0:
                # Fitted to what the words say, so that the shape can't talk itself into a habit.
                posterior = corpus.posterior(by_words)
                self.shape_weights_ = shape.refit(corpus, shapes, posterior, self.shape_weights_)
            scores = by_words + shapes @ self.shape_weights_

        self.keys_, self.weights_ = counts.keys, counts.weights(corpus.posterior(scores))
        self.teachers_, self.teacher_lengths_ = fingerprints[teachers], corpus.lengths
        self.teacher_scores_ = scores
        return self

    def predict(self, corpus: Corpus) -> Floats:
        """Per sentence: the probability that the solution opens here."""
        scores = np.zeros(len(corpus.allowed))
        is_new = self._recall_teachers(corpus, scores)
        if is_new.any():
            scores[is_new[corpus.report_of]] = self._scores(corpus.take(np.flatnonzero(is_new)))
        return corpus.posterior(scores / self._temperature())

    def state(self) -> State:
        return {name: getattr(self, f"{name}_") for name in _STATE}

    def restore(self, state: Mapping[str, Any]) -> Self:
        for name, dtype in _STATE.items():
            setattr(self, f"{name}_", np.asarray(state[name], dtype=dtype))
        shapes = {
            "prior_weights": (len(self.prior_keys_), 3),
            "weights": (len(self.keys_), 3),
            "shape_weights": shape.PRIOR_WEIGHTS.shape,
            "teacher_lengths": self.teachers_.shape,
            "teacher_scores": (self.teacher_lengths_.sum(),),
        }
        for name, expected in shapes.items():
            if np.shape(state[name]) != expected or not np.isfinite(state[name]).all():
                raise ValueError(f"{name} doesn't fit the rest of the model")
        return self

    def _temperature(self) -> float:
        others = max(len(self.teachers_) - 1, 0)
        return _COLDEST + (_HOTTEST - _COLDEST) * others / (others + _HALF_HEAT_REPORTS)

    def _prior(self, corpus: Corpus, features: Features) -> Floats:
        evidence = features.weigh(self.prior_keys_, self.prior_weights_)
        return _PRIOR_TRUST * prior_scores(corpus, evidence)

    def _scores(self, corpus: Corpus) -> Floats:
        features = features_of(corpus.terms)
        wording = cut_scores(corpus, features.weigh(self.keys_, self.weights_))
        shapes = shape.shape_of(corpus) @ self.shape_weights_
        return np.asarray(self._prior(corpus, features) + wording + shapes)

    def _recall_teachers(self, corpus: Corpus, scores: Floats) -> Bools:
        """Fill in the held-out scores of reports that taught the model; return which did not."""
        number = {key: index for index, key in enumerate(self.teachers_.tolist())}
        teacher = np.array([number.get(key, -1) for key in fingerprints_of(corpus).tolist()])
        is_known = teacher >= 0
        starts = offsets_of(self.teacher_lengths_)[teacher[is_known]]
        recalled = ranges(starts, corpus.lengths[is_known])
        scores[is_known[corpus.report_of]] = self.teacher_scores_[recalled]
        return ~is_known
