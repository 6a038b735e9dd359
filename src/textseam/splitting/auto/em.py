"""EM over the cuts: guess them, count what the guesses imply, and guess again."""

from dataclasses import dataclass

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
_SUPERVISED_MARGIN = 3.0  # in log-likelihood: how much better that start must explain the labels
_PRIOR_WEIGHT_PENALTY = 5.0  # on the squared distance from `prior.WEIGHT`
_PRIOR_WEIGHT_STEPS = 6
_LABEL_NOISE = 1e-3  # one odd label must not decide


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
        self._prior = prior.prior_scores(corpus, built_in)
        self._shapes = shape.shape_of(corpus)
        self.naive_bayes = NaiveBayes(corpus, features)
        self.discriminant = (
            None if hints.vectors is None else LinearDiscriminant(corpus, hints.vectors)
        )

    def fit(self) -> Estimate:
        """Follow the corpus, unless the labels ask for another seam than it finds by itself."""
        estimate = self._run(is_supervised=False)
        if not self._hints.is_labelled.any():
            return estimate
        supervised = self._run(is_supervised=True)
        gain = self._log_likelihood(supervised.scores) - self._log_likelihood(estimate.scores)
        return supervised if gain.sum() > _SUPERVISED_MARGIN else estimate

    def _run(self, is_supervised: bool) -> Estimate:
        """A supervised run starts from the labels alone, and gives other reports less weight."""
        estimate = self._initialize(is_supervised)
        for iteration in range(_ITERATIONS):
            posterior = self._e_step(estimate.scores)
            sample_weight = self._sample_weight(estimate, is_supervised, iteration)
            self._m_step(estimate, posterior, sample_weight, iteration > 0 or is_supervised)
        return estimate

    def _initialize(self, is_supervised: bool) -> Estimate:
        seams = len(self._prior)
        weight = self._prior_weight_by_labels() if is_supervised else np.full(seams, prior.WEIGHT)
        shape_weights = np.tile(shape.PRIOR_WEIGHTS, (seams, 1))
        scores = weight[:, None] * self._prior + scores_of(self._shapes, shape_weights)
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
        by_words = estimate.prior_weight[:, None] * self._prior
        by_words += cut_scores(self._corpus, estimate.evidence)
        if knows_cuts and len(self._corpus) > 1:
            self._refit_shapes(estimate.shape_weights, by_words, sample_weight.clip(max=1))
        estimate.scores = by_words + scores_of(self._shapes, estimate.shape_weights)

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
        if len(self._prior) == 1 and iteration > 1:
            unlabelled *= self._update_forms(estimate)[:, Form.ORDINARY]
        return np.where(is_labelled, _LABEL_WEIGHT, unlabelled)[self._corpus.report_of]

    def _update_forms(self, estimate: Estimate) -> Floats:
        """Re-estimates how common each form is, and returns their posterior per report."""
        evidence = estimate.prior_weight[:, None] * self._built_in + estimate.evidence
        shapes = scores_of(self._shapes, estimate.shape_weights[0])
        scores = forms.form_scores(self._corpus, evidence, shapes)
        posterior = forms.form_posterior(scores, estimate.form_shares, self._hints.pinned[:, 0] > 0)
        estimate.form_shares = forms.shares_of(posterior)
        return posterior

    def _prior_weight_by_labels(self) -> Floats:
        """Per seam: how far the labels bear the prior out."""
        weights = np.linspace(0, prior.WEIGHT, _PRIOR_WEIGHT_STEPS)
        fits = [
            self._log_likelihood(weight * self._prior)
            - _PRIOR_WEIGHT_PENALTY * (prior.WEIGHT - weight) ** 2
            for weight in weights
        ]
        return np.asarray(weights[np.argmax(fits, axis=0)])

    def _log_likelihood(self, scores: Floats) -> Floats:
        """Per seam: that of the labels."""
        corpus, hints = self._corpus, self._hints
        posterior = chain.marginals(corpus, np.where(corpus.allowed, scores, -np.inf))
        labelled = (corpus.offsets[:-1] + hints.pinned.T)[:, hints.is_labelled]
        chances = np.take_along_axis(posterior, labelled, axis=1)
        return np.asarray(np.log(chances + _LABEL_NOISE).sum(axis=1))
