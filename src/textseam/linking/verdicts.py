"""Which decisions stand, in documents that may have changed since."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PureWindowsPath

from textseam._core.observer import current_observer
from textseam.linking.passages import Place
from textseam.linking.topic_maps import Topic
from textseam.linking.topic_maps.decisions import Decision, TopicDecision, TopicVerdict, Verdict
from textseam.text.document import Document


@dataclass
class Ruling:
    """What all the decisions on one topic come to."""

    verdict: TopicVerdict | None = None  # either kind allows no undecided target
    standing: dict[Place, Decision] = field(default_factory=dict)  # the oldest first
    left_out: dict[Decision, str] = field(default_factory=dict)  # each with the reason

    def places(self, *verdicts: Verdict) -> list[Place]:
        return [place for place, own in self.standing.items() if own.verdict in verdicts]

    def judge_passage(self, decision: Decision, place: Place) -> None:
        """Targets never overlap, so of two that do, a pinned one stays, or else the later."""
        self.standing.pop(place, None)
        if decision.verdict == "accepted" and any(map(place.shared, self.places("pinned"))):
            self.left_out[decision] = "it overlaps a pinned passage"
            return
        if decision.verdict != "rejected":
            overlapped = filter(place.shared, self.places("accepted", "pinned"))
            self.overrule(overlapped, f"it overlaps a passage that was {decision.verdict} later")
        self.standing[place] = decision

    def overrule(self, places: Iterable[Place], reason: str) -> None:
        for place in places:
            self.left_out[self.standing.pop(place)] = reason


def rulings_of(
    decisions: Iterable[Decision | TopicDecision], documents: Sequence[Document]
) -> dict[str, Ruling]:
    """By topic, with an empty one for any other."""
    rulings: dict[str, Ruling] = defaultdict(Ruling)
    for decision in decisions:
        ruling = rulings[decision.topic]
        if isinstance(decision, TopicDecision):
            ruling.verdict = decision.verdict
        elif place := locate(decision, documents):
            ruling.judge_passage(decision, place)
        else:
            ruling.left_out[decision] = "the text is not in that document"
    for ruling in rulings.values():
        if ruling.verdict == "not covered":
            ruling.overrule(ruling.places("accepted", "pinned"), 'the topic is "not covered"')
    return rulings


def report_left_out(rulings: dict[str, Ruling], topics: Sequence[Topic]) -> None:
    known, lost = {topic.id for topic in topics}, defaultdict(list)
    for topic, ruling in rulings.items():
        if topic not in known:
            lost["the map has no such topic"].append(repr(topic))
            continue
        for decision, reason in ruling.left_out.items():
            lost[reason].append(f"{topic!r} in {decision.document}")
    for reason, (first, *more) in lost.items():
        others = f" and {len(more):,} more" if more else ""
        current_observer().warn(f"left out the decision on {first}{others}: {reason}")


def locate(decision: Decision, documents: Sequence[Document]) -> Place | None:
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
