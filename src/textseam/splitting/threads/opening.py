"""A fix that the opening message tells itself, as its writer found it or added it later."""

import re
from collections.abc import Sequence

import numpy as np

from textseam._core.arrays import Floats
from textseam.splitting.markers import opens_solution
from textseam.splitting.threads.acts import TELLS_FIX, Act
from textseam.splitting.threads.outline import Sentence

_UPDATE = re.compile(r"\W{0,4}(?:edit|update|upd)\b\W{0,2}\d?\W{0,3}(?:[:-]|$)", re.IGNORECASE)
_WISH = re.compile(r"\W{0,8}(?:proposed|suggested|recommend|impression|assessment)", re.IGNORECASE)
_MARKED_CHANCE = 0.9
_UNMARKED_SENTENCES = 4  # at the end
_UNMARKED_TRUST = 0.75  # what the writer has tried in vain reads much like a fix


def told_fix(sentences: Sequence[Sentence], acts: Floats) -> tuple[float, int]:
    """The chance that an opening message tells the fix, and the sentence that would start it."""
    update = 0
    for start, (_, text, is_code) in enumerate(sentences[1:], 1):
        if not is_code and opens_solution(text) and not _WISH.match(text):
            has_more = start + 1 < len(sentences) or len(text.split()) > 2
            doubt = acts[start : start + 2, [Act.QUESTION, Act.REJECTION]].sum(axis=1).max()
            return has_more * _MARKED_CHANCE * float(1 - doubt / 2), start
        update = start if _UPDATE.match(text) else update
    if update:
        return _MARKED_CHANCE * _success(acts[update:]), update
    tail = max(1, len(sentences) - _UNMARKED_SENTENCES)
    if len(sentences) <= tail or acts[tail:, Act.CONFIRMATION].max() < 0.5:
        return 0.0, 0
    start = tail + int(
        np.argmax(acts[tail:, [Act.ANSWER, Act.EXPLANATION, Act.CONFIRMATION]].sum(axis=1) > 0.5)
    )
    return _UNMARKED_TRUST * _success(acts[start:]) * float(
        acts[start:, TELLS_FIX].sum(axis=1).max()
    ), start


def _success(acts: Floats) -> float:
    """The chance that these sentences report one, and then no further trouble."""
    good = acts[:, Act.CONFIRMATION] + acts[:, Act.ANSWER] / 2
    trouble = acts[np.argmax(good) + 1 :, [Act.PROBLEM, Act.QUESTION, Act.REJECTION]].sum(axis=1)
    return float((1 - np.prod(1 - good)) * (1 - trouble[-1:].sum()))
