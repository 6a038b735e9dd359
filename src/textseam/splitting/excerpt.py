"""The sentences of a message or a solution that tell the fix, as spans."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from textseam._core.arrays import Bools, Floats
from textseam.splitting.asides import greeting_end
from textseam.splitting.threads.acts import SOLVES, Act
from textseam.splitting.threads.outline import Sentence
from textseam.text.document import Span
from textseam.text.lines import LIST_MARKER

_AROUND_A_FIX = [Act.QUESTION, Act.DISMISSAL, Act.HOLDING, Act.COURTESY]
SURE_AT_EDGE = 0.7
_SURE_WITHIN = 0.85  # that a sentence is mere courtesy
_STEP = re.compile(rf"{LIST_MARKER}\s")


def telling(sentences: Sequence[Sentence], acts: Floats, is_template: Bools) -> list[Sentence]:
    """Without the chatter at their edges and the courtesies between; never none of them."""
    is_held = np.array(list(_held(sentences)), dtype=bool)
    is_chatter = acts[:, _AROUND_A_FIX].sum(axis=1) > SURE_AT_EDGE
    is_frame = is_template & (acts[:, SOLVES].sum(axis=1) < 0.5)
    is_courtesy = (acts[:, Act.COURTESY] > _SURE_WITHIN) & ~is_held
    core = np.flatnonzero(is_held | ~(is_chatter | is_frame))
    if not len(core):
        return (
            [sentences[int(acts[:, _AROUND_A_FIX].sum(axis=1).argmin())]]
            if is_courtesy.any()
            else list(sentences)
        )
    return [sentences[i] for i in range(core[0], core[-1] + 1) if not is_courtesy[i]]


def _held(sentences: Sequence[Sentence]) -> Iterator[bool]:
    """Code and steps belong to the fix, however they read, and so does what follows a colon."""
    before = ""
    for _, text, is_code in sentences:
        yield is_code or before.endswith(":") or bool(_STEP.match(text))
        before = text


def spans_of(sentences: Sequence[Sentence], text: str, spans: Sequence[Span]) -> list[Span]:
    """One for each run of neighbours. The first starts behind any "Hi there,"."""
    runs: list[Span] = []
    previous = -2
    for number, _, _ in sentences:
        start = runs.pop().start if number == previous + 1 else spans[number].start
        runs.append(Span(start, spans[number].end))
        previous = number
    if runs and not sentences[0].is_code:
        first = spans[sentences[0].number]
        start = first.end - len(text[slice(*first)].lstrip("> "))  # a mail known only as quoted
        runs[0] = Span(greeting_end(text, Span(start, first.end)), runs[0].end)
    return runs
