"""A fix that the opening message tells itself, as its writer found it or added it later."""

import re
from collections.abc import Sequence

import numpy as np

from textseam._core.arrays import Floats
from textseam.splitting.markers import opens_solution
from textseam.splitting.threads.acts import SOLVES, Act
from textseam.splitting.threads.outline import Sentence

_UPDATE = re.compile(r"\W{0,4}(?:edit|update|upd)\b\W{0,2}\d?\W{0,3}(?:[:-]|$)", re.IGNORECASE)
_WISH = re.compile(r"\W{0,8}(?:proposed|suggested|recommend|impression|assessment)", re.IGNORECASE)
_MARKED_CHANCE = 0.9
_UNMARKED_SENTENCES = 4  # at the end
_LEAST_SUCCESS = 0.3
_DOUBTS = [Act.QUESTION, Act.REJECTION]


def told_fix(sentences: Sequence[Sentence], acts: Floats) -> tuple[float, int]:
    """The chance that an opening message tells the fix, and the sentence that would start it."""
    update = 0
    for start, (_, text, is_code) in enumerate(sentences[1:], 1):
        if not is_code and opens_solution(text) and not _WISH.match(text):
            has_more = start + 1 < len(sentences) or len(text.split()) > 2
            return has_more * _MARKED_CHANCE * _none(acts[start : start + 2], _DOUBTS), start
        update = start if _UPDATE.match(text) else update
    if update:
        success = _any(acts[update:], [Act.CONFIRMATION, *SOLVES])
        return _MARKED_CHANCE * success * _none(acts[-1:], _DOUBTS), update
    # What the writer has tried in vain reads like a repair, so one counts only with its success.
    tail = max(1, len(sentences) - _UNMARKED_SENTENCES)
    if len(sentences) < 3 or acts[tail:, Act.CONFIRMATION].max() < _LEAST_SUCCESS:
        return 0.0, 0
    start = tail + int(acts[tail:, Act.REPAIR].argmax())
    success = _any(acts[start:], [Act.CONFIRMATION]) * _any(acts[start:], [Act.REPAIR]) ** 0.5
    return _MARKED_CHANCE * success * _none(acts[start:], [*_DOUBTS, Act.PROBLEM]), start


def _any(acts: Floats, kinds: list[Act]) -> float:
    """The chance that any of the sentences is of these kinds."""
    return 1 - _none(acts, kinds)


def _none(acts: Floats, kinds: list[Act]) -> float:
    return float(np.prod(1 - acts[:, kinds].sum(axis=1)))
