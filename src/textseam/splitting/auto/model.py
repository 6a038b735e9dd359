"""Scores each cut as built-in prior + the corpus's wording + its shape."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

import numpy as np

from textseam._core.arrays import Floats
from textseam.splitting.auto import chain, discriminant, forms, prior, shape
from textseam.splitting.auto.doubt import doubt_about, softness_of
from textseam.splitting.auto.em import EM, Start
from textseam.splitting.auto.evidence import KINDS, Scale, cut_scores
from textseam.splitting.auto.features import Features, features_of
from textseam.splitting.auto.seams import Seams
from textseam.splitting.corpus import Corpus
from textseam.splitting.decisions import Decisions, Form, Hints
from textseam.splitting.log_linear import scores_of
from textseam.splitting.method import State, check_shapes
from textseam.splitting.training_set import HeldOut, choose_training_set, fingerprints_of

_PRIOR_TEMPERATURE = 0.5  # the prior alone is too timid,
_CORPUS_TEMPERATURE = 1.3  # and a self-trained model is too sure
_SOFT_TEMPERATURE = 1.1  # more so where the seam is soft
_LOST_IF_SOFT = Scale(role=1.0, opening=0.5, closing=0.5)  # of the evidence that it taught itself
_HALFWAY_REPORTS = 3  # from the one temperature to the other
_FEWEST_FOR_SEAMS = 5  # reports; fewer teach too little to have a seam of their own
_SURE_OF_FORM = 0.8  # an ordinary report that loses its solution is the worse mistake
_HELD_OUT_FIELDS = "teachers", "teacher_lengths", "teacher_evidence"  # as the model file has them


class Auto:
    """Its weights and evidence have shape (..., seams, 3); see `evidence`."""

    takes_hints: ClassVar[bool] = True
    doubt_ = ""

    def learn(self, corpus: Corpus, hints: Hints) -> Self:
        fingerprints = fingerprints_of(corpus)
        chosen = choose_training_set(corpus, fingerprints, hints)
        corpus, hints = corpus.take(chosen).compact(), hints.take(corpus, chosen)
        has_choice = len(corpus) >= _FEWEST_FOR_SEAMS or hints.is_labelled.any()
        seams = Seams.of(corpus, hints) if has_choice else None
        features = features_of(corpus.terms)
        self.prior_keys_, built_in = prior.built_in_prior(corpus, features, hints.roles)
        em = EM(corpus, hints, features, features.weigh(self.prior_keys_, built_in))
        estimate = em.run(seams.found[0].start if seams else Start.PRIOR)
        self.trust_, self.softness_ = (seams.trust, softness_of(seams)) if seams else (1.0, 0.0)
        self.doubt_ = doubt_about(seams, hints.is_labelled.sum()) if seams else ""
        self.prior_weights_ = (estimate.prior_weight[:, None] * built_in).astype(np.float32)
        self.keys_ = em.naive_bayes.keys
        self.weights_ = em.naive_bayes.weights(estimate.contrasts)
        self.embedding_weights_ = (
            em.discriminant.weights(estimate.contrasts) if em.discriminant else built_in[:0]
        )
        self.shape_weights_ = estimate.shape_weights
        self.form_shares_ = estimate.form_shares
        self.held_out_ = HeldOut(fingerprints[chosen], corpus.lengths, estimate.evidence)
        return self

    def decide(self, corpus: Corpus, hints: Hints) -> Decisions:
        features = features_of(corpus.terms)
        built_in = features.weigh(self.prior_keys_, self.prior_weights_)
        learnt = self._learnt_evidence(corpus, hints, features)
        shapes = scores_of(shape.shape_of(corpus), self.shape_weights_)
        by_prior = prior.prior_scores(corpus, built_in)
        kept = 1 - self.softness_ * np.array(_LOST_IF_SOFT)
        scores = by_prior + cut_scores(corpus, learnt * kept) + shapes
        pinned = chain.pin(corpus, scores / self._temperature(), hints.pinned)
        cuts, confidence = chain.best_cuts(corpus, pinned)
        # Should the seam be the wrong one, only the prior still speaks for a cut.
        otherwise = chain.probability_of(corpus, chain.pin(corpus, by_prior, hints.pinned), cuts)
        confidence = self.trust_ * confidence + (1 - self.trust_) * otherwise
        ordinary = np.full(len(corpus), Form.ORDINARY)
        decisions = Decisions(cuts, confidence, ordinary, np.ones(len(corpus)))
        if len(scores) > 1:
            return decisions
        return self._with_forms(decisions, corpus, hints, built_in + learnt, shapes[0])

    def state(self) -> State:
        return {
            "prior_keys": self.prior_keys_,
            "prior_weights": self.prior_weights_,
            "keys": self.keys_,
            "weights": self.weights_,
            "meaning_weights": self.embedding_weights_,
            "shape_weights": self.shape_weights_,
            "form_shares": self.form_shares_,
            "trust": self.trust_,
            "softness": self.softness_,
            "doubt": self.doubt_,
            **dict(zip(_HELD_OUT_FIELDS, self.held_out_, strict=True)),
        }

    def restore(self, state: Mapping[str, Any]) -> Self:
        self.prior_keys_, self.prior_weights_ = state["prior_keys"], state["prior_weights"]
        self.keys_, self.weights_ = state["keys"], state["weights"]
        self.embedding_weights_ = state["meaning_weights"]
        self.shape_weights_, self.form_shares_ = state["shape_weights"], state["form_shares"]
        self.held_out_ = HeldOut(*(state[name] for name in _HELD_OUT_FIELDS))
        self.trust_, self.softness_ = float(state.get("trust", 1)), float(state.get("softness", 0))
        self.doubt_ = str(state.get("doubt", ""))
        seams = len(state["parts"]) - 1
        columns = seams, len(KINDS)
        check_shapes(
            [
                (self.prior_weights_, (*self.prior_keys_.shape, *columns)),
                (self.weights_, (*self.keys_.shape, *columns)),
                (self.embedding_weights_, (len(self.embedding_weights_), *columns)),
                (self.shape_weights_, (seams, len(shape.PRIOR_WEIGHTS))),
                (self.form_shares_, (len(Form),)),
                (np.array([self.trust_, self.softness_]), (2,)),
                *self.held_out_.expected_shapes(*columns),
            ]
        )
        return self

    def _learnt_evidence(self, corpus: Corpus, hints: Hints, features: Features) -> Floats:
        evidence = features.weigh(self.keys_, self.weights_)
        if hints.vectors is not None:
            evidence += discriminant.weigh(hints.vectors, self.embedding_weights_)
        is_known, held_out = self.held_out_.look_up(corpus)
        evidence[is_known] = held_out
        return evidence

    def _with_forms(
        self, decisions: Decisions, corpus: Corpus, hints: Hints, evidence: Floats, shapes: Floats
    ) -> Decisions:
        scores = forms.form_scores(corpus, evidence, shapes)
        chances = forms.form_posterior(scores, self.form_shares_, hints.pinned[:, 0] > 0)
        form = np.where(chances.max(axis=1) > _SURE_OF_FORM, chances.argmax(axis=1), Form.ORDINARY)
        turned = Decisions.from_posterior(
            corpus, corpus.posterior(forms.turned_scores(corpus, evidence))
        )
        given_form = np.choose(form, [decisions.confidence, np.ones(len(form)), turned.confidence])
        cuts = np.where((form == Form.SOLUTION_FIRST)[:, None], turned.cuts, decisions.cuts)
        confidence = given_form * np.choose(form, chances.T)
        return Decisions(cuts, confidence, form, 1 - chances[:, Form.NO_SOLUTION])

    def _temperature(self) -> float:
        others = max(len(self.held_out_.lengths) - 1, 0)
        share = others / (others + _HALFWAY_REPORTS)
        usual = _PRIOR_TEMPERATURE + (_CORPUS_TEMPERATURE - _PRIOR_TEMPERATURE) * share
        return usual + _SOFT_TEMPERATURE * self.softness_
