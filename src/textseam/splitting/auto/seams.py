"""A corpus may have several seams, such as before a cause and after it. EM finds one from each
start; the prior and the labels tell how plausible each is.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.special import softmax

from textseam._core.arrays import Floats, Ints
from textseam.splitting.auto import chain
from textseam.splitting.auto.em import EM, Start
from textseam.splitting.auto.features import features_of, hash_names
from textseam.splitting.auto.prior import built_in_prior
from textseam.splitting.corpus import Corpus
from textseam.splitting.decisions import Hints

_PROBE_SENTENCES = 5000  # are enough to tell the seams apart
_PRIOR_SHARPNESS = 0.7  # of its scores, where it judges cuts
_PRIOR_REPORTS = 6.0  # its mean verdict on a seam counts like so many labels
_USUAL_KNOWN_SHARE = 0.35  # of the words of a corpus, in a language that it has learnt
_NONE_IF_FAMILIAR = -2.4  # the plausibility of a seam that no start has found
_NONE_IF_UNFAMILIAR = -1.0
_LABEL_TEMPERATURE = 3.0  # of a model's scores, where labels judge it
_SHAPE_WEIGHT = 2.0  # the shape can't learn a few labels by heart, so its fit to them says most
_LABELS_HANDICAP = 2.0  # in log-odds, of the start that has heard least of the corpus
_LEAST_CHANCE = 0.02  # of a seam that is worth showing,
_MOST_AGREEMENT = 0.5  # with those shown before it
_LIKENESS_POWER = 4  # of the share of equal cuts: how far two starts have found one seam


class Seam(NamedTuple):
    start: Start
    cuts: Ints  # per report: the first sentence after the seam, within the report
    confidence: Floats  # per report
    plausibility: float  # in log-odds against cutting at random


@dataclass(frozen=True)
class Seams:
    """As found in the first reports of a corpus, and the labelled ones.

    The first is the one to follow: that of the prior's start, unless labels choose another.
    """

    found: list[Seam]
    familiarity: float  # from 0 to 1: how well the prior knows these words, and so may judge

    @classmethod
    def of(cls, corpus: Corpus, hints: Hints) -> Self:
        probe = np.flatnonzero(hints.is_labelled | (corpus.offsets[:-1] < _PROBE_SENTENCES))
        corpus, hints = corpus.take(probe).compact(), hints.take(corpus, probe)
        features = features_of(corpus.terms)
        keys, weights = built_in_prior(corpus, features, hints.roles)
        em = EM(corpus, hints, features, features.weigh(keys, weights))
        familiarity = min(_known_share(corpus, keys) / _USUAL_KNOWN_SHARE, 1)
        found = [_seam(corpus, hints, em, start, familiarity) for start in _starts(hints)]
        if hints.is_labelled.any():
            found.sort(key=lambda s: _LABELS_HANDICAP * (s.start is Start.LABELS) - s.plausibility)
        return cls(found, familiarity)

    @property
    def chances(self) -> Floats:
        """Per seam, that it is the one meant; and last, that none is."""
        copies = (self.agreements**_LIKENESS_POWER).sum(axis=1)
        odds = np.array([seam.plausibility for seam in self.found]) - np.log(copies)
        none = np.interp(self.familiarity, [0, 1], [_NONE_IF_UNFAMILIAR, _NONE_IF_FAMILIAR])
        return np.asarray(softmax([*odds, none]))

    @property
    def agreements(self) -> Floats:
        """Per pair of seams: the share of reports that they cut alike."""
        cuts = np.array([seam.cuts for seam in self.found])
        return np.asarray((cuts[:, None] == cuts).mean(axis=2))

    @property
    def trust(self) -> float:
        """The share of the first seam's cuts that the one meant is expected to have too."""
        return float(self.chances[:-1] @ self.agreements[0])

    def distinct(self) -> list[Seam]:
        """The plausible ones, without those that are much like a better one."""
        kept, agreements = [0], self.agreements
        for index, chance in enumerate(self.chances[:-1]):
            if chance >= _LEAST_CHANCE and agreements[index, kept].max() <= _MOST_AGREEMENT:
                kept.append(index)
        return [self.found[index] for index in kept]


def _known_share(corpus: Corpus, keys: Ints) -> float:
    terms = corpus.terms
    is_word = np.array([term[0].isalpha() for term in terms.vocabulary], dtype=bool)
    is_known = is_word & np.isin(hash_names(terms.vocabulary), keys)
    return float(is_known[terms.ids].sum() / max(is_word[terms.ids].sum(), 1))


def _starts(hints: Hints) -> list[Start]:
    """A place in the report can stand for one seam only."""
    places = [Start.EARLY, Start.MIDDLE, Start.LATE] if len(hints.roles) == 2 else []
    return [Start.PRIOR, *places, *([Start.LABELS] if hints.is_labelled.any() else [])]


def _seam(corpus: Corpus, hints: Hints, em: EM, start: Start, familiarity: float) -> Seam:
    estimate = em.run(start)
    pinned = chain.pin(corpus, estimate.scores, hints.pinned)
    cuts, confidence = chain.best_cuts(corpus, pinned)
    by_prior = em.log_gains(_PRIOR_SHARPNESS * em.prior)
    fit = (chain.marginals(corpus, pinned) * by_prior).sum() / cuts.size
    by_labels = em.log_likelihood(estimate.scores / _LABEL_TEMPERATURE)
    by_labels += _SHAPE_WEIGHT * em.log_likelihood(em.shape_scores(estimate.shape_weights))
    plausibility = _PRIOR_REPORTS * familiarity * fit + by_labels.sum()
    return Seam(start, cuts[:, -1], confidence, float(plausibility))
