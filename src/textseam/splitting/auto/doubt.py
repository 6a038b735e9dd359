"""How far `auto` should believe what it has taught itself, and what to tell the user."""

import numpy as np

from textseam.splitting.auto.seams import Seams

_SHARP = 0.78  # the mean confidence of EM in a corpus with a clear seam,
_SOFT = 0.6  # and in one whose parts shade into each other
_HALFWAY_REPORTS = 30  # fewer are unsure anyway, for want of counts
_LEAST_TRUST = 0.75
_MOST_SOFTNESS = 0.25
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
    if seams.trust < _LEAST_TRUST:
        is_unknown = len(seams.distinct()) == 1
        return (
            "are unlike any that textseam knows" if is_unknown else "have several plausible seams"
        )
    return "have no sharp seam" if softness_of(seams) > _MOST_SOFTNESS else ""
