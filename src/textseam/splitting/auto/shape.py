"""Where a corpus tends to put its cuts: position, layout, and words that recur across them."""

import numpy as np

from textseam._core.arrays import Floats, Ints, owners_of, previous
from textseam.splitting import log_linear
from textseam.splitting.corpus import Break, Corpus
from textseam.text.terms import content_mask

_BREAKS = {Break.LINE: 0.4, Break.PARAGRAPH: 1.2, Break.MESSAGE: 3.0}
_POSITION_COLUMNS = 6
_COHESION_COLUMNS = 7

# A writer's layout counts from the start; what position and cohesion mean is left to the corpus.
PRIOR_WEIGHTS = np.array([*_BREAKS.values(), *[0.0] * (_POSITION_COLUMNS + _COHESION_COLUMNS)])

_PRIOR_PRECISION = 3.0


def shape_of(corpus: Corpus) -> Floats:
    """Per sentence: what the cut before it looks like, whatever the words mean."""
    before = corpus.position
    after = corpus.lengths[corpus.report_of] - before
    # A title stands apart from its text, yet both tell the problem.
    breaks = np.where((before == 1) & (corpus.breaks < Break.MESSAGE), Break.SPACE, corpus.breaks)
    layout = [breaks == kind for kind in _BREAKS]
    position = [before == 1, before == 2, after == 1, after == 2]
    return np.column_stack(
        [*layout, *position, np.log(before.clip(min=1)), np.log(after), 2 * _cohesion(corpus)]
    )


def refit(
    corpus: Corpus, shape: Floats, posterior: Floats, sample_weight: Floats, weights: Floats
) -> Floats:
    return log_linear.refit(
        corpus, shape, posterior, sample_weight, weights, PRIOR_WEIGHTS, _PRIOR_PRECISION
    )


def _cohesion(corpus: Corpus) -> Floats:
    """How the content words around each cut recur in the rest of their report."""
    size = len(corpus.allowed)
    is_content = content_mask(corpus.terms.vocabulary, corpus.language)[corpus.terms.ids]
    terms = corpus.terms.ids[is_content].astype(np.int64)
    # Sorted by term and then by sentence, a term's uses in one report stand side by side.
    keys = np.sort(terms * size + owners_of(corpus.terms.offsets)[is_content])
    term, sentence = np.divmod(keys[np.diff(keys, prepend=-1) > 0], size)
    is_repeat = np.diff(term * len(corpus) + corpus.report_of[sentence], prepend=-1) == 0
    first_use = np.maximum.accumulate(np.where(is_repeat, 0, np.arange(len(term))))[is_repeat]
    later, earlier = sentence[is_repeat], np.roll(sentence, 1)[is_repeat]

    def count(sentences: Ints) -> Floats:
        return np.bincount(sentences, minlength=size)[:size].astype(float)

    words = count(sentence) + 1
    adjacent = count(later[later == earlier + 1])
    looks_back, looks_ahead = count(later) / words, count(earlier) / words
    return np.column_stack(
        [
            adjacent / np.sqrt(words * previous(words).clip(min=1)),
            looks_back - adjacent / words,
            count(later[corpus.position[sentence[first_use]] == 0]) / words,
            looks_ahead,
            previous(looks_back),
            previous(looks_ahead),
            np.log1p(np.cumsum(count(earlier + 1) - count(later + 1))),
        ]
    )
