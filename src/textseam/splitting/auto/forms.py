"""Reports that have no solution, or that give it first. The same evidence tells them apart."""

import numpy as np

from textseam._core.arrays import Bools, Floats
from textseam.splitting.auto.evidence import CLOSING, OPENING, ROLE, cut_scores
from textseam.splitting.corpus import Corpus
from textseam.splitting.decisions import Form

# How common each `Form` is taken to be, and how many reports that belief is worth.
USUAL_SHARES = np.array([0.98, 0.017, 0.003])
_PSEUDO_REPORTS = 20
_CLEAR_POSTERIOR = 0.9


def form_scores(corpus: Corpus, evidence: Floats, shape: Floats) -> Floats:
    """Per report: the log score of each `Form`. `shape` holds the scores of the cuts' shapes."""
    role, last = evidence[:, 0, ROLE], corpus.offsets[1:] - 1
    ordinary = corpus.log_total(cut_scores(corpus, evidence)[0] + shape) - corpus.log_total(shape)
    all_problem = evidence[last, 0, CLOSING] - corpus.report_sums(role)
    turned = corpus.log_total(turned_scores(corpus, evidence)) - np.log(corpus.lengths - 1)
    first_opens = evidence[corpus.offsets[:-1], 0, OPENING]
    return np.column_stack([ordinary, all_problem, all_problem + first_opens + turned])


def turned_scores(corpus: Corpus, evidence: Floats) -> Floats:
    """Per sentence: the log score of a problem that starts here, after its solution."""
    return corpus.sum_before(evidence[:, 0, ROLE])


def form_posterior(scores: Floats, shares: Floats, is_pinned: Bools) -> Floats:
    """Per report: the probability of each `Form`. A pinned cut makes it ordinary."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True)) * shares
    odds[is_pinned] = np.eye(len(Form))[Form.ORDINARY]
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def shares_of(posterior: Floats) -> Floats:
    """Only clear cases count, or a corpus that is merely hard would seem to be full of odd ones."""
    counts = (posterior > _CLEAR_POSTERIOR).sum(axis=0)
    counts[Form.ORDINARY] = len(posterior) - counts[1:].sum()
    return np.asarray(
        (counts + _PSEUDO_REPORTS * USUAL_SHARES) / (len(posterior) + _PSEUDO_REPORTS)
    )
