"""How far `auto` should believe what it has taught itself, and what to tell the user."""

import numpy as np

from textseam.splitting.auto.seams import Seams

_SHARP = 0.78  # the mean confidence of EM in a corpus with a clear seam,
_SOFT = 0.6  # and in one whose parts shade into each other
_HALFWAY_REPORTS = 30  # fewer are unsure anyway, for want of counts
_LEAST_RIGHT = 0.75  # the expected share of right cuts that needs no warning
_FEWEST_REPORTS = 20  # so few are soon checked without being told
_ENOUGH_LABELS = 10


def softness_of(seams: Seams) -> float:
    """From 0 to 1. Where it is high, EM learns how a story drifts rather than where it breaks."""
    confidence = seams.found[0].confidence
    share = np.clip((_SHARP - confidence.mean()) / (_SHARP - _SOFT), 0, 1)
    return float(share * len(confidence) / (len(confidence) + _HALFWAY_REPORTS))


def doubt_about(seams: Seams, labels: int) -> str:
    """Why the cuts should be checked, to follow "the reports"; or nothing."""
    if len(seams.found[0].cuts) < _FEWEST_REPORTS or labels >= _ENOUGH_LABELS:
        return ""
    trust, confidence = seams.trust, float(seams.found[0].confidence.mean())
    if trust * confidence >= _LEAST_RIGHT:  # a right cut needs the right seam, and to hit it
        return ""
    if trust >= max(confidence, _LEAST_RIGHT):
        return "have no sharp seam"
    if len(seams.distinct()) > 1:
        return "have several plausible seams"
    return "are unlike any that textseam knows"
