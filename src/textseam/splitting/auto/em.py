"""EM over the cuts: guess them, count what the guesses imply, and guess again."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from textseam._core.arrays import Floats
from textseam.splitting.auto import chain, forms, prior, shape
from textseam.splitting.auto.discriminant import LinearDiscriminant
from textseam.splitting.auto.evidence import OPENING, Contrast, contrasts, cut_scores
from textseam.splitting.auto.features import Features
from textseam.splitting.auto.naive_bayes import NaiveBayes
from textseam.splitting.corpus import Corpus
from textseam.splitting.decisions import Form, Hints
from textseam.splitting.log_linear import scores_of

_ITERATIONS = 8
_LABEL_WEIGHT = 3.0  # a labelled report against an unlabelled one
_UNLABELLED_WEIGHT = 2.0  # all unlabelled reports against all labelled ones, in a supervised start
_PRIOR_WEIGHT_PENALTY = 5.0  # on the squared distance from `prior.WEIGHT`
_PRIOR_WEIGHT_STEPS = 6
_ODD_CUTS = 0.1  # the share that no model foresees: one odd label must not decide


class Start(Enum):
    """What makes the first guess."""

    PRIOR = auto()
    EARLY = auto()
    MIDDLE = auto()
    LATE = auto()
    LABELS = auto()


_PLACES = {Start.EARLY: 0.0, Start.MIDDLE: 0.5, Start.LATE: 1.0}  # as a share of the report
_PULL_TO_PLACE = 12.0


@dataclass
class Estimate:
    """Where EM stands."""

    prior_weight: Floats  # per seam
    shape_weights: Floats  # per seam
    form_shares: Floats
    contrasts: list[Contrast]
    evidence: Floats  # learnt, with each report held out
    scores: Floats  # of all cuts, before any is pinned


class EM:
    def __init__(self, corpus: Corpus, hints: Hints, features: Features, built_in: Floats) -> None:
        """`built_in` is the prior's evidence."""
        self._corpus = corpus
        self._hints = hints
        self._built_in = built_in
        self.prior = prior.prior_scores(corpus, built_in)
        self._shapes = shape.shape_of(corpus)
        self.naive_bayes = NaiveBayes(corpus, features)
        self.discriminant = (
            None if hints.vectors is None else LinearDiscriminant(corpus, hints.vectors)
        )

    def run(self, start: Start) -> Estimate:
        """A run from the labels alone gives the other reports less weight."""
        is_supervised = start is Start.LABELS
        estimate = self._initialize(start)
        for iteration in range(_ITERATIONS):
            posterior = self._e_step(estimate.scores)
            sample_weight = self._sample_weight(estimate, is_supervised, iteration)
            knows_cuts = iteration > 0 or start is not Start.PRIOR
            self._m_step(estimate, posterior, sample_weight, knows_cuts)
        return estimate

    def _initialize(self, start: Start) -> Estimate:
        corpus, seams = self._corpus, len(self.prior)
        weight = np.full(seams, prior.WEIGHT)
        if start is Start.LABELS:
            weight = self._prior_weight_by_labels()
        shape_weights = np.tile(shape.PRIOR_WEIGHTS, (seams, 1))
        scores = weight[:, None] * self.prior + self.shape_scores(shape_weights)
        if start in _PLACES:
            place = (corpus.position - 0.5) / (corpus.lengths[corpus.report_of] - 1)
            scores -= _PULL_TO_PLACE * np.abs(place - _PLACES[start])
        evidence = np.zeros_like(self._built_in)
        return Estimate(weight, shape_weights, forms.USUAL_SHARES, [], evidence, scores)

    def _e_step(self, scores: Floats) -> Floats:
        """Per seam and cut: its posterior."""
        return chain.marginals(self._corpus, chain.pin(self._corpus, scores, self._hints.pinned))

    def _m_step(
        self, estimate: Estimate, posterior: Floats, sample_weight: Floats, knows_cuts: bool
    ) -> None:
        """Until the cuts are roughly known, only the sentences' roles are learnt."""
        estimate.contrasts = list(contrasts(self._corpus, posterior, sample_weight))
        estimate.evidence = self.naive_bayes.held_out_evidence(estimate.contrasts)
        if self.discriminant:
            estimate.evidence += self.discriminant.held_out_evidence(estimate.contrasts)
        if not knows_cuts:
            estimate.evidence[..., OPENING:] = 0
        by_words = estimate.prior_weight[:, None] * self.prior
        by_words += cut_scores(self._corpus, estimate.evidence)
        if knows_cuts and len(self._corpus) > 1:
            self._refit_shapes(estimate.shape_weights, by_words, sample_weight.clip(max=1))
        estimate.scores = by_words + self.shape_scores(estimate.shape_weights)

    def _refit_shapes(self, weights: Floats, by_words: Floats, sample_weight: Floats) -> None:
        # Fitted to the posterior of the words alone, so that the shape can't reinforce itself.
        for seam, posterior in enumerate(self._e_step(by_words)):
            weights[seam] = shape.refit(
                self._corpus, self._shapes, posterior, sample_weight, weights[seam]
            )

    def _sample_weight(self, estimate: Estimate, is_supervised: bool, iteration: int) -> Floats:
        """Per sentence."""
        is_labelled = self._hints.is_labelled
        unlabelled = np.ones(len(self._corpus))
        if is_supervised:
            total = _UNLABELLED_WEIGHT * _LABEL_WEIGHT * is_labelled.sum()
            unlabelled *= min(total / max((~is_labelled).sum(), 1), 1) if iteration else 0
        if len(self.prior) == 1 and iteration > 1:
            unlabelled *= self._update_forms(estimate)[:, Form.ORDINARY]
        return np.where(is_labelled, _LABEL_WEIGHT, unlabelled)[self._corpus.report_of]

    def _update_forms(self, estimate: Estimate) -> Floats:
        """Re-estimates how common each form is, and returns their posterior per report."""
        evidence = estimate.prior_weight[:, None] * self._built_in + estimate.evidence
        shapes = self.shape_scores(estimate.shape_weights[0])
        scores = forms.form_scores(self._corpus, evidence, shapes)
        posterior = forms.form_posterior(scores, estimate.form_shares, self._hints.pinned[:, 0] > 0)
        estimate.form_shares = forms.shares_of(posterior)
        return posterior

    def _prior_weight_by_labels(self) -> Floats:
        """Per seam: how far the labels bear the prior out."""
        weights = np.linspace(0, prior.WEIGHT, _PRIOR_WEIGHT_STEPS)
        fits = [
            self.log_likelihood(weight * self.prior)
            - _PRIOR_WEIGHT_PENALTY * (prior.WEIGHT - weight) ** 2
            for weight in weights
        ]
        return np.asarray(weights[np.argmax(fits, axis=0)])

    def shape_scores(self, weights: Floats) -> Floats:
        return scores_of(self._shapes, weights)

    def log_likelihood(self, scores: Floats) -> Floats:
        """Per seam: that of the labels, against cutting at random."""
        labelled = (self._corpus.offsets[:-1] + self._hints.pinned.T)[:, self._hints.is_labelled]
        return np.asarray(np.take_along_axis(self.log_gains(scores), labelled, axis=1).sum(axis=1))

    def log_gains(self, scores: Floats) -> Floats:
        """Per seam and cut: the log of how much likelier it is than by chance."""
        corpus = self._corpus
        posterior = chain.marginals(corpus, np.where(corpus.allowed, scores, -np.inf))
        gains = posterior * (corpus.lengths - 1)[corpus.report_of]
        return np.log((1 - _ODD_CUTS) * gains + _ODD_CUTS)
