"""Turn the places chosen for each topic into targets."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace

from textseam.linking.addresses import Addresses, pages_of
from textseam.linking.choice import Choice
from textseam.linking.passages import Passages, Place
from textseam.linking.result import Target
from textseam.linking.topic_maps import Topic
from textseam.segmenting.assemble import segments_at
from textseam.segmenting.layout import Layout
from textseam.segmenting.result import Segment
from textseam.segmenting.sizes import Ruler, Sizes
from textseam.text.document import Span


def targets_of(
    choices: Mapping[Topic, Sequence[Choice]],
    passages: Passages,
    layouts: Sequence[Layout],
    base_url: str | None,
) -> list[Target]:
    chosen = _by_document(choice.place for own in choices.values() for choice in own)
    offered = _by_document(passage.place for passage in passages.items)
    segments = {n: _segments(layouts[n], offered[n], chosen[n]) for n in chosen}
    pages = pages_of([layout.document.id for layout in layouts], base_url) if base_url else None
    addresses = {n: Addresses(pages[n], layouts[n]) for n in chosen} if pages else None

    def target(topic: Topic, rank: int, choice: Choice) -> Target:
        number, span = choice.place.document, Span(choice.place.start, choice.place.end)
        segment = segments[number][span]
        return Target(
            **{field.name: getattr(segment, field.name) for field in fields(segment)},
            topic=topic.id,
            label=topic.label,
            rank=rank,
            score=round(choice.score, 4),
            weak=choice.is_weak,
            url=addresses[number].of(span) if addresses else None,
            verdict=choice.verdict,
        )

    return [
        target(topic, *ranked) for topic, own in choices.items() for ranked in enumerate(own, 1)
    ]


def _by_document(places: Iterable[Place]) -> dict[int, list[Span]]:
    spans = defaultdict(list)
    for document, start, end in places:
        spans[document].append(Span(start, end))
    return spans


def _segments(layout: Layout, offered: list[Span], chosen: list[Span]) -> dict[Span, Segment]:
    """Keywords tell a target from all passages on offer, and `index` counts among those."""
    spans = sorted({*offered, *chosen})
    starts = [span.start for span in offered]
    return {
        span: replace(segment, index=bisect_right(starts, span.start) - 1)
        for span, segment in zip(spans, segments_at(Ruler(layout, Sizes()), spans), strict=True)
    }
