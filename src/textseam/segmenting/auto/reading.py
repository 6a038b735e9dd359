"""What a cut costs a reader, whatever the topics are. The training text, all prose, can't tell."""

import numpy as np

from textseam._core.arrays import Floats, previous
from textseam.segmenting.method import Units
from textseam.segmenting.openings import follows_colon, refers_back

# In log-odds.
_AFTER_COLON = 5.0
_BEFORE_DISPLAY = 3.0  # code, a list or a table belongs to the words that lead to it,
_AFTER_DISPLAY = 0.5  # and is often explained after it
_BEFORE_ANNOUNCED_DISPLAY = 30.0  # after a colon, no change of topic may part the two
_BEFORE_ANAPHOR = 0.7
_UNDER_HEADINGS = 0.35  # their author has marked the larger changes of topic already


def reading_costs(units: Units) -> Floats:
    """Per unit: of a cut before it."""
    is_display = np.zeros(len(units)) if units.is_display is None else units.is_display * 1.0
    is_announced = follows_colon(units.texts)
    return np.asarray(
        _AFTER_COLON * is_announced
        + _BEFORE_ANNOUNCED_DISPLAY * is_announced * is_display
        + _BEFORE_DISPLAY * is_display
        + _AFTER_DISPLAY * previous(is_display)
        + _BEFORE_ANAPHOR * refers_back(units.texts, units.language)
        + _UNDER_HEADINGS * units.heading_levels[1:].any()
    )
