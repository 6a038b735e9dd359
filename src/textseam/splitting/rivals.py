"""The seams of a corpus side by side, on a few reports, for a person to choose from."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from textseam._core.arrays import Floats
from textseam.splitting.auto.seams import Seam, Seams
from textseam.splitting.reports import Preparation
from textseam.splitting.training_set import choose_training_set, fingerprints_of
from textseam.text.document import Document

_SHOWN_REPORTS = 5  # as labels, so many settle the seam
_COMFORTABLE_CHARACTERS = 800


class Rivals(NamedTuple):
    reports: list[Document]
    offsets: list[list[int]]  # per seam and report: where the solution starts


def rival_seams(documents: Sequence[Document], preparation: Preparation) -> Rivals | None:
    """The one that the model follows comes first. None unless the reports have several."""
    reports = preparation.reports(documents)
    chosen = choose_training_set(reports.corpus, fingerprints_of(reports.corpus), reports.hints)
    if len(preparation.roles) > 2 or len(chosen) < 2 * _SHOWN_REPORTS:
        return None
    hints = reports.hints.take(reports.corpus, chosen)
    every = Seams.of(reports.corpus.take(chosen), hints)
    if len(seams := every.distinct()) < 2:
        return None
    cuttable = [own for own, marks in zip(reports.outlines, reports.marks, strict=True) if marks]
    outlines = [cuttable[index] for index in chosen[: len(seams[0].cuts)]]
    # The best to show are short, and each seam is sure to cut them in a place of its own.
    # Telling a seam from its near copies too lets the labels bring back the very one shown.
    differences = _differences(seams) + _differences(every.found) / len(every.found) ** 2
    sizes = np.array([len(own.document.text) for own in outlines])
    worth = np.prod([seam.confidence for seam in seams], axis=0)
    worth /= np.maximum(sizes / _COMFORTABLE_CHARACTERS, 1)
    shown = np.lexsort((-worth, -differences))[:_SHOWN_REPORTS]
    offsets = [
        [outlines[at].sentences[outlines[at].starts[seam.cuts[at]]].start for at in shown]
        for seam in seams
    ]
    return Rivals([outlines[at].document for at in shown], offsets)


def _differences(seams: Sequence[Seam]) -> Floats:
    """Per report: how many pairs of the seams cut it differently."""
    return np.asarray(sum(one.cuts != other.cuts for one, other in combinations(seams, 2)))
