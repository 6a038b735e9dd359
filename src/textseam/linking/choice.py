"""From scores, and from what people decided, to one topic's targets."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from textseam._core.arrays import Floats
from textseam.linking.passages import Passage, Place
from textseam.linking.topic_maps.decisions import Verdict

_WEAKEST = 0.3  # of the best score: anything weaker would only fill the list
_STRONG = 0.7  # of the best score
_CARRIES_ON = 0.7  # of a target's score: the next part of its paragraph joins it
_LONGEST_GROWN = 1200  # characters


class Choice(NamedTuple):
    place: Place
    score: float
    verdict: Verdict | None = None
    is_weak: bool = False


def choose(
    passages: Sequence[Passage],
    scores: Floats,
    verdicts: Mapping[Place, Verdict],
    top: int,
    is_covered: bool,
) -> list[Choice]:
    """Pinned places, then the rest by score. Pinned and accepted ones stay, even beyond `top`."""
    chosen = _kept(passages, scores, verdicts)
    rejected = [place for place, verdict in verdicts.items() if verdict == "rejected"]

    def is_free(place: Place) -> bool:
        is_taken = any(place.shared(choice.place) for choice in chosen)
        return not is_taken and not any(_mostly_overlap(place, other) for other in rejected)

    strong = np.flatnonzero(scores > _WEAKEST * scores.max()) if is_covered else np.arange(0)
    for index in strong[np.argsort(-scores[strong], kind="stable")].tolist():
        if len(chosen) >= top:
            break
        if extents := list(takewhile(is_free, _extents(passages, scores, index))):
            is_weak = bool(scores[index] < _STRONG * scores.max())
            chosen.append(Choice(extents[-1], float(scores[index]), is_weak=is_weak))
    return sorted(chosen, key=lambda c: (0, 0) if c.verdict == "pinned" else (1, -c.score))


def _kept(
    passages: Sequence[Passage], scores: Floats, verdicts: Mapping[Place, Verdict]
) -> list[Choice]:
    """Of two that overlap, a pinned one wins, or else the one that was decided first."""
    kept: list[Choice] = []
    for place, verdict in sorted(verdicts.items(), key=lambda item: item[1] != "pinned"):
        if verdict != "rejected" and not any(place.shared(choice.place) for choice in kept):
            touched = [bool(place.shared(passage.place)) for passage in passages]
            kept.append(Choice(place, float(scores[touched].max(initial=0)), verdict))
    return kept


def _extents(passages: Sequence[Passage], scores: Floats, first: int) -> Iterator[Place]:
    """A passage, then ever more of its paragraph for as long as that keeps to the topic."""
    place = passages[first].place
    yield place
    for index in range(first + 1, len(passages)):
        following = passages[index]
        if following.opens_paragraph or scores[index] < _CARRIES_ON * scores[first]:
            return
        if following.place.end - place.start > _LONGEST_GROWN:
            return
        yield place._replace(end=following.place.end)


def _mostly_overlap(one: Place, other: Place) -> bool:
    return 2 * one.shared(other) > min(one.end - one.start, other.end - other.start)
