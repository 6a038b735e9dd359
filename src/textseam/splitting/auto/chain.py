"""Probabilities of several cuts that must come in order.

Scores have shape (seams, sentences): the log score of each seam at each cut.
"""

import numpy as np

from textseam._core.arrays import Floats, Ints
from textseam.splitting.corpus import Corpus

# Two seams at one cut leave out the part between them. Only markers or a short report force that.
_SKIP_COST = 1000.0


def pin(corpus: Corpus, scores: Floats, pinned: Ints) -> Floats:
    """The scores with every cut ruled out that contradicts a marker or a label."""
    wanted = pinned[corpus.report_of].T
    return np.where(corpus.allowed & ((wanted == 0) | (wanted == corpus.position)), scores, -np.inf)


def marginals(corpus: Corpus, scores: Floats) -> Floats:
    """Per seam and cut: its probability, over all placings of the other seams."""
    forward = _sweep(corpus, scores, np.logaddexp, backwards=False)
    backward = _sweep(corpus, scores[::-1], np.logaddexp, backwards=True)[::-1]
    return np.array([corpus.posterior(seam) for seam in forward + scores + backward])


def best_cuts(corpus: Corpus, scores: Floats) -> tuple[Ints, Floats]:
    """Per report: its best cuts, shape (reports, seams), and their joint probability."""
    best_before = _sweep(corpus, scores, np.maximum, backwards=False) + scores
    cuts = [corpus.best(best_before[-1])]
    total = _sweep(corpus, scores, np.logaddexp, backwards=False)[-1] + scores[-1]
    probability = np.exp(best_before[-1][cuts[0]] - corpus.log_total(total))
    for seam in best_before[-2::-1]:
        room = cuts[0][corpus.report_of] - np.arange(len(seam))
        cuts.insert(0, corpus.best(np.where(room < 0, -np.inf, seam - _SKIP_COST * (room == 0))))
    return corpus.position[np.column_stack(cuts)], probability


def probability_of(corpus: Corpus, scores: Floats, cuts: Ints) -> Floats:
    """Per report: about that of these cuts together, as if each were made by itself."""
    chances = np.take_along_axis(marginals(corpus, scores), corpus.offsets[:-1] + cuts.T, axis=1)
    return np.asarray(chances.prod(axis=0))


def _sweep(corpus: Corpus, scores: Floats, combine: np.ufunc, backwards: bool) -> Floats:
    """Per seam and cut: the combined score of all ways to place the seams listed before it."""
    step = -1 if backwards else 1
    place = corpus.lengths[corpus.report_of] - 1 - corpus.position if backwards else corpus.position
    totals = [np.zeros(scores.shape[1])]
    for seam in scores[:-1]:
        here = totals[-1] + seam
        earlier = _combine_earlier(here[::step], place[::step], combine)[::step]
        totals.append(combine(earlier, here - _SKIP_COST))
    return np.array(totals)


def _combine_earlier(values: Floats, place: Ints, combine: np.ufunc) -> Floats:
    """Per item: the earlier ones of its report combined, looking twice as far back each time."""
    combined = np.where(place > 0, np.roll(values, 1), -np.inf)
    reach = 1
    while reach < place.max(initial=0):
        combined = combine(combined, np.where(place >= reach, np.roll(combined, reach), -np.inf))
        reach *= 2
    return combined
