"""What a topic map holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Topic:
    id: str
    label: str
    synonyms: tuple[str, ...] = ()
    definition: str = ""
    parents: tuple[str, ...] = ()  # ids of topics in the same map

    @property
    def names(self) -> tuple[str, ...]:
        return self.label, *self.synonyms


def in_tree_order(topics: Sequence[Topic]) -> Iterator[tuple[Topic, int]]:
    """Each topic once, with its depth, below the first parent that reaches it. Cycles are cut."""
    children: dict[str, list[Topic]] = {}
    for topic in topics:
        for parent in topic.parents:
            children.setdefault(parent, []).append(topic)
    roots_first = sorted(topics, key=lambda topic: bool(topic.parents))
    waiting = [(topic, 0) for topic in reversed(roots_first)]
    seen = set()
    while waiting:
        topic, depth = waiting.pop()
        if topic.id not in seen:
            seen.add(topic.id)
            yield topic, depth
            waiting += [(child, depth + 1) for child in reversed(children.get(topic.id, []))]
