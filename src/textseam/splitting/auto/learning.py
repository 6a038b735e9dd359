"""EM over the cuts: guess them, count what the guesses imply, and guess again."""

from dataclasses import dataclass

import numpy as np

from textseam._core.arrays import Floats
from textseam.splitting.auto import chain, forms, prior, shape
from textseam.splitting.auto.evidence import OPENING, Contrast, contrasts, cut_scores
from textseam.splitting.auto.features import Features
from textseam.splitting.auto.meaning import Meanings
from textseam.splitting.auto.wording import WordingCounts
from textseam.splitting.corpus import Corpus
from textseam.splitting.decisions import Form, Hints
from textseam.splitting.log_linear import scores_of

_ROUNDS = 8
_LABEL_SAY = 3.0  # a labelled report against an unlabelled one
_CROWD_SAY = 2.0  # all unlabelled reports against all labelled ones, when the labels lead
_LEAD_MARGIN = 3.0  # in log-likelihood: the labels lead only if that explains them clearly better
_TRUST_FIRMNESS = 5.0
_LABEL_DOUBT = 1e-3  # one odd label must not decide


@dataclass
class Lesson:
    """Where EM stands."""

    prior_trust: Floats  # per seam
    shape_weights: Floats  # per seam
    form_shares: Floats
    contrasts: list[Contrast]
    evidence: Floats  # learnt, with each report held out
    scores: Floats  # of all cuts, before any is pinned


class Learner:
    def __init__(self, corpus: Corpus, hints: Hints, features: Features, built_in: Floats) -> None:
        """`built_in` is the prior's evidence."""
        self._corpus = corpus
        self._hints = hints
        self._built_in = built_in
        self._prior = prior.prior_scores(corpus, built_in)
        self._shapes = shape.shape_of(corpus)
        self.wording = WordingCounts(corpus, features)
        self.meanings = None if hints.vectors is None else Meanings(corpus, hints.vectors)

    def learn(self) -> Lesson:
        """Follow the corpus, unless the labels ask for another seam than it finds by itself."""
        lesson = self._run(labels_lead=False)
        if self._hints.is_labelled.any():
            led = self._run(labels_lead=True)
            if (
                self._label_fit(led.scores).sum()
                > self._label_fit(lesson.scores).sum() + _LEAD_MARGIN
            ):
                return led
        return lesson

    def _run(self, labels_lead: bool) -> Lesson:
        lesson = self._start(labels_lead)
        for round_ in range(_ROUNDS):
            say = self._say(lesson, labels_lead, round_)
            lesson.contrasts = list(contrasts(self._corpus, self._posterior(lesson.scores), say))
            lesson.evidence = self.wording.held_out_evidence(lesson.contrasts)
            if self.meanings:
                lesson.evidence += self.meanings.held_out_evidence(lesson.contrasts)
            knows_cuts = round_ > 0 or labels_lead
            if not knows_cuts:
                lesson.evidence[..., OPENING:] = 0
            by_words = lesson.prior_trust[:, None] * self._prior
            by_words += cut_scores(self._corpus, lesson.evidence)
            if knows_cuts and len(self._corpus) > 1:
                self._refit_shapes(lesson, by_words, say)
            lesson.scores = by_words + scores_of(self._shapes, lesson.shape_weights)
        return lesson

    def _start(self, labels_lead: bool) -> Lesson:
        seams = len(self._prior)
        trust = self._trust_by_labels() if labels_lead else np.full(seams, prior.TRUST)
        weights = np.tile(shape.PRIOR_WEIGHTS, (seams, 1))
        scores = trust[:, None] * self._prior + scores_of(self._shapes, weights)
        evidence = np.zeros_like(self._built_in)
        return Lesson(trust, weights, forms.USUAL_SHARES, [], evidence, scores)

    def _say(self, lesson: Lesson, labels_lead: bool, round_: int) -> Floats:
        """Per sentence: how much it teaches. Also updates the shares of the forms."""
        is_labelled = self._hints.is_labelled
        crowd = np.ones(len(self._corpus))
        if labels_lead:
            room = _CROWD_SAY * _LABEL_SAY * is_labelled.sum() / max((~is_labelled).sum(), 1)
            crowd *= min(room, 1) if round_ else 0
        if len(self._prior) == 1 and round_ > 1:
            evidence = lesson.prior_trust[:, None] * self._built_in + lesson.evidence
            scores = forms.form_scores(
                self._corpus, evidence, scores_of(self._shapes, lesson.shape_weights[0])
            )
            posterior = forms.form_posterior(
                scores, lesson.form_shares, self._hints.pinned[:, 0] > 0
            )
            lesson.form_shares = forms.shares_of(posterior)
            crowd *= posterior[:, Form.ORDINARY]
        return np.where(is_labelled, _LABEL_SAY, crowd)[self._corpus.report_of]

    def _refit_shapes(self, lesson: Lesson, by_words: Floats, say: Floats) -> None:
        # Fitted to what the words say, so that the shape can't talk itself into a habit.
        for seam, posterior in enumerate(self._posterior(by_words)):
            lesson.shape_weights[seam] = shape.refit(
                self._corpus, self._shapes, posterior, say.clip(max=1), lesson.shape_weights[seam]
            )

    def _trust_by_labels(self) -> Floats:
        """Per seam: how far the labels bear the prior out."""
        choices = np.linspace(0, prior.TRUST, 6)
        fits = [
            self._label_fit(trust * self._prior) - _TRUST_FIRMNESS * (prior.TRUST - trust) ** 2
            for trust in choices
        ]
        return np.asarray(choices[np.argmax(fits, axis=0)])

    def _label_fit(self, scores: Floats) -> Floats:
        """Per seam: the log-likelihood of the labels."""
        corpus, hints = self._corpus, self._hints
        posterior = chain.marginals(corpus, np.where(corpus.allowed, scores, -np.inf))
        labelled = (corpus.offsets[:-1] + hints.pinned.T)[:, hints.is_labelled]
        chances = np.take_along_axis(posterior, labelled, axis=1)
        return np.asarray(np.log(chances + _LABEL_DOUBT).sum(axis=1))

    def _posterior(self, scores: Floats) -> Floats:
        return chain.marginals(self._corpus, chain.pin(self._corpus, scores, self._hints.pinned))
