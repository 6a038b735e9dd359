"""Scores each cut as built-in prior + the corpus's wording + its shape."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np

from textseam._core.arrays import Floats, Ints, offsets_of, ranges
from textseam.splitting.auto import chain, forms, meaning, prior, shape
from textseam.splitting.auto.evidence import KINDS, cut_scores
from textseam.splitting.auto.features import Features, features_of
from textseam.splitting.auto.learning import Learner
from textseam.splitting.auto.teachers import choose_teachers, fingerprints_of
from textseam.splitting.corpus import Corpus
from textseam.splitting.decisions import Decisions, Form, Hints
from textseam.splitting.log_linear import scores_of
from textseam.splitting.method import State

# The prior alone is too timid, and a corpus that has taught itself is too sure.
_COLDEST, _HOTTEST = 0.5, 1.3
_HALF_HEAT_REPORTS = 3
_SURE_OF_FORM = 0.8  # an ordinary report that loses its solution is the worse mistake


@dataclass(frozen=True)
class Auto:
    """What was learnt. Weights and evidence have shape (..., seams, 3); see `evidence`."""

    prior_keys: Ints
    prior_weights: Floats
    keys: Ints
    weights: Floats
    meaning_weights: Floats  # empty without an encoder
    shape_weights: Floats
    form_shares: Floats
    # The reports that taught the model keep the evidence that they got with themselves held out.
    teachers: Ints
    teacher_lengths: Ints
    teacher_evidence: Floats

    @classmethod
    def learn(cls, corpus: Corpus, hints: Hints, roles: Sequence[str]) -> Self:
        fingerprints = fingerprints_of(corpus)
        teachers = choose_teachers(corpus, fingerprints, hints)
        corpus, hints = corpus.take(teachers).compact(), hints.take(corpus, teachers)
        features = features_of(corpus.terms)
        prior_keys, prior_weights = prior.built_in_prior(corpus.language, roles)
        learner = Learner(corpus, hints, features, features.weigh(prior_keys, prior_weights))
        lesson = learner.learn()
        no_meanings = np.zeros((0, *prior_weights.shape[1:]), dtype=np.float32)
        return cls(
            prior_keys,
            (lesson.prior_trust[:, None] * prior_weights).astype(np.float32),
            learner.wording.keys,
            learner.wording.weights(lesson.contrasts),
            learner.meanings.weights(lesson.contrasts) if learner.meanings else no_meanings,
            lesson.shape_weights,
            lesson.form_shares,
            fingerprints[teachers],
            corpus.lengths,
            lesson.evidence,
        )

    def decide(self, corpus: Corpus, hints: Hints) -> Decisions:
        features = features_of(corpus.terms)
        built_in = features.weigh(self.prior_keys, self.prior_weights)
        learnt = self._learnt_evidence(corpus, hints, features)
        shapes = scores_of(shape.shape_of(corpus), self.shape_weights)
        scores = prior.prior_scores(corpus, built_in) + cut_scores(corpus, learnt) + shapes
        pinned = chain.pin(corpus, scores / self._temperature(), hints.pinned)
        ordinary = np.full(len(corpus), Form.ORDINARY)
        decisions = Decisions(*chain.best_cuts(corpus, pinned), ordinary, np.ones(len(corpus)))
        if len(scores) > 1:
            return decisions
        return self._with_forms(decisions, corpus, hints, built_in + learnt, shapes[0])

    def state(self) -> State:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def restore(cls, state: Mapping[str, Any], seams: int) -> Self:
        """Raises ValueError or KeyError where the arrays don't add up."""
        model = cls(**{field.name: np.asarray(state[field.name]) for field in fields(cls)})
        columns = seams, len(KINDS)
        expected = [
            (model.prior_weights, (*model.prior_keys.shape, *columns)),
            (model.weights, (*model.keys.shape, *columns)),
            (model.meaning_weights, (len(model.meaning_weights), *columns)),
            (model.shape_weights, (seams, len(shape.PRIOR_WEIGHTS))),
            (model.form_shares, (len(Form),)),
            (model.teacher_lengths, model.teachers.shape),
            (model.teacher_evidence, (model.teacher_lengths.sum(), *columns)),
        ]
        if not all(
            array.shape == wanted and np.isfinite(array).all() for array, wanted in expected
        ):
            raise ValueError("the model's arrays don't fit each other")
        return model

    def _learnt_evidence(self, corpus: Corpus, hints: Hints, features: Features) -> Floats:
        evidence = features.weigh(self.keys, self.weights)
        if hints.vectors is not None:
            evidence += meaning.weigh(hints.vectors, self.meaning_weights)
        number = {key: index for index, key in enumerate(self.teachers.tolist())}
        teacher = np.array([number.get(key, -1) for key in fingerprints_of(corpus).tolist()])
        has_taught = teacher >= 0
        starts = offsets_of(self.teacher_lengths)[teacher[has_taught]]
        held_out = self.teacher_evidence[ranges(starts, corpus.lengths[has_taught])]
        evidence[has_taught[corpus.report_of]] = held_out
        return evidence

    def _with_forms(
        self, decisions: Decisions, corpus: Corpus, hints: Hints, evidence: Floats, shapes: Floats
    ) -> Decisions:
        scores = forms.form_scores(corpus, evidence, shapes)
        chances = forms.form_posterior(scores, self.form_shares, hints.pinned[:, 0] > 0)
        form = np.where(chances.max(axis=1) > _SURE_OF_FORM, chances.argmax(axis=1), Form.ORDINARY)
        turned = Decisions.from_posterior(
            corpus, corpus.posterior(forms.turned_scores(corpus, evidence))
        )
        given_form = np.choose(form, [decisions.confidence, np.ones(len(form)), turned.confidence])
        cuts = np.where((form == Form.SOLUTION_FIRST)[:, None], turned.cuts, decisions.cuts)
        confidence = given_form * np.choose(form, chances.T)
        return Decisions(cuts, confidence, form, 1 - chances[:, Form.NO_SOLUTION])

    def _temperature(self) -> float:
        others = max(len(self.teachers) - 1, 0)
        return _COLDEST + (_HOTTEST - _COLDEST) * others / (others + _HALF_HEAT_REPORTS)
