"""The three things that a sentence can say about a seam.

Evidence has shape (sentences, seams, 3). For each seam it tells how much the sentence reads like
the later part rather than the earlier, like the later part's opening, and like the earlier's close.
"""

from collections.abc import Iterator

import numpy as np

from textseam._core.arrays import Floats, following, previous
from textseam.splitting.corpus import Corpus

ROLE, OPENING, CLOSING = KINDS = range(3)

# Per sentence: how much it counts for a class, and for the class that is set against it.
Contrast = tuple[Floats, Floats]


def cut_scores(corpus: Corpus, evidence: Floats) -> Floats:
    """Per seam and sentence: the log score of cutting before it."""
    role, opening, closing = np.moveaxis(evidence, -1, 0)
    return np.asarray(opening + previous(closing) - corpus.sum_before(role)).T


def contrasts(corpus: Corpus, posterior: Floats, say: Floats) -> Iterator[Contrast]:
    """What each column of evidence is learnt from. `say` is each sentence's weight as a teacher."""
    past_seam = corpus.sum_before(posterior.T).T + posterior
    in_part = -np.diff(past_seam, axis=0, prepend=1, append=0)
    for opens, earlier, later in zip(posterior, in_part, in_part[1:], strict=False):
        closes = following(opens)
        for inside, outside in (later, earlier), (opens, later - opens), (closes, earlier - closes):
            yield say * inside.clip(min=0), say * outside.clip(min=0)


def as_evidence(columns: list[Floats], trust: tuple[float, float, float]) -> Floats:
    """From one column for each contrast, each scaled by the trust in its kind."""
    shape = len(columns[0]), len(columns) // len(KINDS), len(KINDS)
    return np.asarray(np.column_stack(columns).reshape(shape) * trust, dtype=np.float32)
