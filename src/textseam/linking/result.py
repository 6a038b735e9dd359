"""What linking gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from textseam.io.output.notebook import Results, card
from textseam.linking.topic_maps import Topic
from textseam.segmenting.result import Segment
from textseam.text.document import Document


@dataclass(frozen=True, slots=True, kw_only=True)
class Target(Segment):
    """A passage that explains a topic, with all the fields of a `Segment`.

    `rank` counts from 1 within the topic, and `score` compares only targets of the same topic.
    A `weak` target is far behind its topic's best, and may only mention it.
    """

    topic: str
    label: str
    rank: int
    score: float
    weak: bool = False
    url: str | None = None  # if a base URL was given
    verdict: str | None = None  # "accepted" or "pinned", if someone decided so

    def to_dict(self) -> dict[str, Any]:
        """The row that `textseam link` writes as JSON."""
        own = {name: getattr(self, name) for name in ("topic", "label", "rank", "score", "weak")}
        optional = {"url": self.url, "verdict": self.verdict}
        return own | Segment.to_dict(self) | {key: text for key, text in optional.items() if text}

    def _repr_html_(self) -> str:
        notes = self._place(), " > ".join(self.headings), self.verdict or "weak" * self.weak
        return card(f"{self.label} ({self.rank})", notes, [("", self.text)])


@dataclass(frozen=True)
class Linked:
    """Targets, with the map and the documents that a page shows around them."""

    documents: Sequence[Document]
    topics: Sequence[Topic]
    targets: list[Target]

    @cached_property
    def by_topic(self) -> dict[str, list[Target]]:
        groups: dict[str, list[Target]] = {topic.id: [] for topic in self.topics}
        for target in self.targets:
            groups[target.topic].append(target)
        return groups

    @property
    def uncovered(self) -> list[Topic]:
        return [topic for topic in self.topics if not self.by_topic[topic.id]]


class Targets(Results[Target]):
    """With what `write` needs for a page."""

    linked: Linked
