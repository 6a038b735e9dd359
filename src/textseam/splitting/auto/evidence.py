"""The three things that a sentence can say about a seam.

Evidence has shape (sentences, seams, 3). For each seam it tells how much the sentence reads like
the later part rather than the earlier, like the later part's opening, and like the earlier's close.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from textseam._core.arrays import Floats, following, previous
from textseam.splitting.corpus import Corpus

ROLE, OPENING, CLOSING = KINDS = range(3)

# Per sentence: how much it counts for a class, and for the class that is set against it.
Contrast = tuple[Floats, Floats]


class Scale(NamedTuple):
    """How much each kind of evidence counts."""

    role: float
    opening: float
    closing: float


def cut_scores(corpus: Corpus, evidence: Floats) -> Floats:
    """Per seam and sentence: the log score of cutting before it."""
    role, opening, closing = np.moveaxis(evidence, -1, 0)
    return np.asarray(opening + previous(closing) - corpus.sum_before(role)).T


def contrasts(corpus: Corpus, posterior: Floats, sample_weight: Floats) -> Iterator[Contrast]:
    """What each column of evidence is learnt from. `sample_weight` is per sentence."""
    past_seam = corpus.sum_before(posterior.T).T + posterior
    in_part = -np.diff(past_seam, axis=0, prepend=1, append=0)
    for opens, earlier, later in zip(posterior, in_part, in_part[1:], strict=False):
        closes = following(opens)
        for inside, outside in (later, earlier), (opens, later - opens), (closes, earlier - closes):
            yield sample_weight * inside.clip(min=0), sample_weight * outside.clip(min=0)


def as_evidence(columns: list[Floats], scale: Scale) -> Floats:
    """From one column for each contrast, each scaled as its kind is."""
    shape = len(columns[0]), len(columns) // len(KINDS), len(KINDS)
    return np.asarray(np.column_stack(columns).reshape(shape) * scale, dtype=np.float32)
