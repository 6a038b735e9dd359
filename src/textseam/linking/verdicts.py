"""Find the passages that people decided on, in documents that may have changed since."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PureWindowsPath

from textseam._core.observer import current_observer
from textseam.linking.passages import Place
from textseam.linking.topic_maps import Topic
from textseam.linking.topic_maps.decisions import Decision, Verdict
from textseam.text.document import Document


def verdicts_by_topic(
    decisions: Iterable[Decision], topics: Sequence[Topic], documents: Sequence[Document]
) -> dict[str, dict[Place, Verdict]]:
    """A later decision on the same passage replaces an earlier one."""
    verdicts: dict[str, dict[Place, Verdict]] = {topic.id: {} for topic in topics}
    lost = defaultdict(list)
    for decision in decisions:
        if decision.topic not in verdicts:
            lost["the map has no such topic"].append(decision)
        elif place := _locate(decision, documents):
            verdicts[decision.topic][place] = decision.verdict
        else:
            lost["the text is not in that document"].append(decision)
    for reason, (first, *more) in lost.items():
        others = f" and {len(more):,} more" if more else ""
        current_observer().warn(
            f"left out the decision on {first.topic!r} in {first.document}{others}: {reason}"
        )
    return verdicts


def _locate(decision: Decision, documents: Sequence[Document]) -> Place | None:
    """The repeat of the text that is nearest to where it was. Lines may have been wrapped anew."""
    pattern = re.compile(r"\s+".join(map(re.escape, decision.text.split())))
    places = [
        Place(number, *match.span())
        for number in _numbers_of(decision.document, documents)
        for match in pattern.finditer(documents[number].text)
    ]
    return min(places, key=lambda place: abs(place.start - decision.start), default=None)


def _numbers_of(name: str, documents: Sequence[Document]) -> list[int]:
    """The document of that name; or, as when run from another folder, those of that file name."""
    exact = [number for number, document in enumerate(documents) if document.id == name]
    file = PureWindowsPath(name).name  # which takes either kind of slash
    return exact or [
        n for n, other in enumerate(documents) if PureWindowsPath(other.id).name == file
    ]
