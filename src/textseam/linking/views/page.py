"""The documents as one page, with the topic tree beside them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from textseam.io.output.page import Page
from textseam.io.rendering import Rendering, title_html
from textseam.linking.result import Linked, Target
from textseam.linking.topic_maps import Topic, in_tree_order
from textseam.segmenting.views import whereabouts
from textseam.text.document import Span

_DEEPEST = 8  # any deeper, and indenting would leave no room for a label
_PREVIEW = 120  # characters
_LONGEST_SLUG = 60


class _Link(NamedTuple):
    target: Target
    address: str  # what follows the "#"
    caption: str  # HTML
    preview: str  # HTML


def handbook(linked: Linked) -> Page:
    renderings = {document.id: Rendering(document) for document in linked.documents}
    passages: dict[str, dict[str, Span]] = {id: {} for id in renderings}
    links: dict[str, list[_Link]] = {topic.id: [] for topic in linked.topics}
    slugs = dict(_slugs(linked.topics))
    for target in linked.targets:
        address = f"{slugs[target.topic]}/{target.rank}"
        passages[target.document][address] = Span(target.start, target.end)
        preview = renderings[target.document].opening(target.start, target.end, _PREVIEW)
        links[target.topic].append(_Link(target, address, _caption(target), preview))
    return Page(
        "linking/views/page.html",
        title=linked.documents[0].id if len(linked.documents) == 1 else "Handbook",
        summary=f"{len(linked.topics) - len(linked.uncovered):,} of {len(linked.topics):,} covered",
        topics=(
            (topic, min(depth, _DEEPEST), links[topic.id])
            for topic, depth in in_tree_order(linked.topics)
        ),
        documents=(
            (id, rendering.with_passages(passages[id], prefix=f"{number}:"))
            for number, (id, rendering) in enumerate(renderings.items(), 1)
        ),
    )


def _slugs(topics: Iterable[Topic]) -> Iterator[tuple[str, str]]:
    """By topic id. They come from the labels, so an address outlasts changes to the text."""
    uses: Counter[str] = Counter()
    for topic in topics:
        slug = "-".join(re.findall(r"\w+", topic.label.lower()))[:_LONGEST_SLUG] or "topic"
        uses[slug] += 1
        yield topic.id, slug if uses[slug] == 1 else f"{slug}.{uses[slug]}"


def _caption(target: Target) -> str:
    return title_html(target.headings[-1] if target.headings else whereabouts(target))
