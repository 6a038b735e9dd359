"""EM over the fixes: guess them, count what the guesses imply, and guess again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from textseam._core.arrays import Bools, Floats, Ints
from textseam.splitting.auto.evidence import Contrast
from textseam.splitting.auto.features import features_of
from textseam.splitting.auto.naive_bayes import NaiveBayes
from textseam.splitting.log_linear import refit, scores_of
from textseam.splitting.threads.corpus import NO_FIX, Threads
from textseam.splitting.threads.labels import Verdict
from textseam.splitting.threads.marks import mark_scores

_ITERATIONS = 2
_OWN_WORDING_WEIGHT = 0.65
_RESPONSE_WORDING_WEIGHT = 1.0
_ENDING_WORDING_WEIGHT = 2.0
_LARGEST_ENDING = 2.0  # in log-odds
_HALF_WEIGHT_THREADS = 50  # among a few, any difference in wording is chance
_PRIOR_PRECISION = 30.0  # with which the features' weights are held to the built-in ones
_STATUS_WEIGHT = 0.25  # against a label, since a status does not say where the fix is
_USUAL_SOLVED_SHARE = 0.75  # of the threads with a reply, where the built-in weights were fitted
_PSEUDO_THREADS = 100  # what that share is worth
_SHARE_ITERATIONS = 3
_LEAST_CHANCE = 1e-12
_ANY_REPLY = 0  # the feature that all replies have


class Fitted(NamedTuple):
    feature_weights: Floats
    keys: Ints
    weights: Floats
    held_out_scores: Floats  # per row: by the wording of all other threads


def learn_by_em(
    threads: Threads, verdicts: Sequence[Verdict | None], design: Floats, prior: Floats
) -> Fitted:
    rows, marks = threads.rows, mark_scores(threads, verdicts)
    counts = NaiveBayes(rows, features_of(rows.terms))
    weights, wording = prior, np.zeros_like(marks)
    shrinkage = len(rows) / (len(rows) + _HALF_WEIGHT_THREADS)
    for _ in range(_ITERATIONS):
        posterior = rows.posterior(scores_of(design, weights) + _centred(threads, wording) + marks)
        weights = _refit(threads, verdicts, design, posterior, weights, prior)
        classes = contrasts(threads, posterior)
        wording = wording_scores(threads, shrinkage * counts.held_out_evidence(classes))
    scores = scores_of(design, weights) + _centred(threads, wording) + marks
    shift = _prior_shift(threads, scores) - _bias(threads, wording)
    weights = weights + shift * (np.arange(len(weights)) == _ANY_REPLY)
    return Fitted(weights, counts.keys, shrinkage * counts.weights(classes), wording)


def contrasts(threads: Threads, posterior: Floats) -> list[Contrast]:
    """A fix against other replies; the asker's response to one against other responses; and the
    last reply of a solved thread against that of an open one."""
    rows, is_reply = threads.rows, threads.is_reply
    is_fix = posterior * is_reply
    response = threads.response
    follows_fix = np.bincount(response, is_fix * ~threads.by_asker, len(is_fix)) * threads.by_asker
    is_last = is_reply & (threads.last_reply == np.arange(len(is_fix)))
    is_open = posterior[rows.offsets[rows.report_of] + NO_FIX]
    return [
        (is_fix, is_reply - is_fix),
        (follows_fix * 1.0, (threads.by_asker - follows_fix).clip(min=0)),
        (is_last * (1 - is_open), is_last * is_open),
    ]


def wording_scores(threads: Threads, evidence: Floats) -> Floats:
    """Per row, from each message's evidence for the `contrasts`."""
    rows, is_reply = threads.rows, threads.is_reply
    own, as_response, as_ending = evidence[:, 0].T
    # A whole thread may be worded like a fix, by its subject or its source. That says nothing.
    usual = rows.report_sums(own * is_reply) / threads.reply_counts.clip(min=1)
    scores = _OWN_WORDING_WEIGHT * (own - usual[rows.report_of])
    response = threads.response
    is_answered = ~threads.by_asker & threads.by_asker[response]
    scores += _RESPONSE_WORDING_WEIGHT * as_response[response] * is_answered
    ending = _ENDING_WORDING_WEIGHT * as_ending[threads.last_reply]
    return np.asarray((scores + ending.clip(-_LARGEST_ENDING, _LARGEST_ENDING)) * is_reply)


def _bias(threads: Threads, wording: Floats) -> float:
    """Wording ranks the replies. If it could favour them all, EM would drift to ever more fixes."""
    return float(wording.sum() / max(threads.is_reply.sum(), 1))


def _centred(threads: Threads, wording: Floats) -> Floats:
    return wording - _bias(threads, wording) * threads.is_reply


def _refit(
    threads: Threads,
    verdicts: Sequence[Verdict | None],
    design: Floats,
    posterior: Floats,
    weights: Floats,
    prior: Floats,
) -> Floats:
    """To the threads of which more is known than the features tell."""
    rows = threads.rows
    is_labelled = np.array([verdict is not None for verdict in verdicts])
    is_accepted = _has_accepted(threads)
    is_known = (is_labelled | is_accepted | threads.has_status) & _has_reply(threads)
    if not is_known.any():
        return weights
    # Only solved threads have an accepted answer, so those can't tell how many are solved.
    is_solved = is_known & is_accepted & ~is_labelled
    may_be_open = (rows.position == NO_FIX) & ~is_solved[rows.report_of]
    choices = replace(rows, allowed=threads.is_reply | may_be_open)
    target = choices.posterior(np.log(posterior.clip(min=_LEAST_CHANCE)))
    by_thread = is_known * np.where(is_labelled | is_accepted, 1, _STATUS_WEIGHT)
    sample_weight = by_thread[rows.report_of]
    return refit(choices, design, target, sample_weight, weights, prior, _PRIOR_PRECISION)


def _prior_shift(threads: Threads, scores: Floats) -> float:
    """In log-odds: how much commoner solved threads are than usual, where nothing else tells.

    This is EM for a class prior. Downwards it stops after a step, or it would take a corpus that
    is merely strange for an open one.
    """
    rows = threads.rows
    solved = 1 - rows.posterior(scores)[rows.offsets[:-1] + NO_FIX]
    solved = solved[_has_reply(threads) & ~_has_accepted(threads) & ~threads.has_status]
    log_odds, shift = logit(solved.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)), 0.0
    for _ in range(_SHARE_ITERATIONS):
        expected = expit(log_odds + shift).sum() + _PSEUDO_THREADS * _USUAL_SOLVED_SHARE
        shift = logit(expected / (len(solved) + _PSEUDO_THREADS)) - logit(_USUAL_SOLVED_SHARE)
        if shift < 0:
            break
    return float(shift)


def _has_reply(threads: Threads) -> Bools:
    return threads.reply_counts > 0


def _has_accepted(threads: Threads) -> Bools:
    return threads.rows.report_sums(1.0 * threads.is_accepted) > 0
