"""From scores, and from what people decided, to one topic's targets."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from textseam.linking.passages import LONGEST_WHOLE, Passage, Passages, Place
from textseam.linking.scoring import Fit
from textseam.linking.topic_maps.decisions import Verdict
from textseam.linking.verdicts import Ruling

_WEAKEST = 0.3  # of the best score: anything weaker would only fill the list
_STRONG = 0.7  # of the best score: anything less is marked as weak
_CARRIES_ON = 0.7  # of a target's score: the next part of its paragraph joins it
_ENTERS = 0.7  # of the score of a passage's best sentence: a target opens at the first such


class Choice(NamedTuple):
    place: Place
    score: float
    verdict: Verdict | None = None
    is_weak: bool = False


def choose(passages: Passages, fit: Fit, ruling: Ruling, top: int) -> list[Choice]:
    """Pinned places, then the rest by score. Pinned and accepted ones stay, even beyond `top`."""
    chosen = [
        Choice(place, score_at(passages, fit, place), ruling.standing[place].verdict)
        for place in ruling.places("pinned", "accepted")
    ]
    rejected = ruling.places("rejected")

    def is_free(place: Place) -> bool:
        is_taken = any(place.shared(choice.place) for choice in chosen)
        return not is_taken and not any(_mostly_overlap(place, other) for other in rejected)

    best = float(fit.scores.max())
    for index in [] if ruling.verdict else _candidates(fit):
        if len(chosen) >= top:
            break
        if extents := list(takewhile(is_free, _extents(passages, fit, index))):
            score = float(fit.scores[index])
            is_weak = score < best and not (fit.is_enough[index] and score >= _STRONG * best)
            chosen.append(Choice(extents[-1], score, is_weak=is_weak))
    return sorted(chosen, key=lambda c: (0, 0) if c.verdict == "pinned" else (1, -c.score))


def score_at(passages: Passages, fit: Fit, place: Place) -> float:
    """That of the best passage that it touches."""
    touched = [bool(place.shared(passage.place)) for passage in passages.items]
    return float(fit.scores[touched].max(initial=0))


def _candidates(fit: Fit) -> list[int]:
    """The passages worth a look, best first."""
    if not fit.is_enough.any():
        return []
    found = np.flatnonzero(fit.scores > _WEAKEST * fit.scores.max())
    return list(found[np.argsort(-fit.scores[found], kind="stable")].tolist())


def _extents(passages: Passages, fit: Fit, first: int) -> Iterator[Place]:
    """A passage's paragraph. Failing that: from where it comes to the topic, ever further."""
    items, extents = passages.items, passages.extents
    if whole := items[first].whole:
        yield whole
        return
    opening = _opening(passages, fit, items[first])
    yield opening._replace(end=extents[items[first].last - 1].end)
    for index in range(first + 1, len(items)):
        if items[index].opens_paragraph or fit.scores[index] < _CARRIES_ON * fit.scores[first]:
            return
        if (end := extents[items[index].last - 1].end) - opening.start > LONGEST_WHOLE:
            return
        yield opening._replace(end=end)


def _opening(passages: Passages, fit: Fit, passage: Passage) -> Place:
    """The first sentence on the topic; if possible, one that needs no text before the passage."""
    scores = fit.sentence_scores[passage.first : passage.last]
    on_topic = passage.first + np.flatnonzero(scores >= _ENTERS * scores.max())
    extents = [passages.extents[sentence] for sentence in on_topic]
    return min(extents, key=lambda extent: extent.start < passage.place.start)


def _mostly_overlap(one: Place, other: Place) -> bool:
    return 2 * one.shared(other) > min(one.end - one.start, other.end - other.start)
