"""The documents as one page, with the topic tree beside them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from textseam.io.output.page import Page
from textseam.linking.result import Linked, Target
from textseam.linking.topic_maps import in_tree_order
from textseam.segmenting.views import whereabouts
from textseam.text.document import Block, Document

_TAGS = dict.fromkeys(("code", "table", "formula", "front_matter"), "pre") | {"quote": "blockquote"}
_DEEPEST = 8  # any deeper, and indenting would leave no room for a label
_PREVIEW = 90  # characters


Pieces = Iterator[tuple[int, str]]  # each with its offset


def handbook(linked: Linked) -> Page:
    edges: dict[str, set[int]] = defaultdict(set)
    for target in linked.targets:
        edges[target.document] |= {target.start, target.end}
    return Page(
        "linking/views/page.html",
        title=linked.documents[0].id if len(linked.documents) == 1 else "Handbook",
        summary=f"{len(linked.topics) - len(linked.uncovered):,} of {len(linked.topics):,} covered",
        topics=(
            (topic, min(depth, _DEEPEST), linked.by_topic[topic.id])
            for topic, depth in in_tree_order(linked.topics)
        ),
        documents=((doc.id, _blocks(doc, sorted(edges[doc.id]))) for doc in linked.documents),
        numbers={document.id: number for number, document in enumerate(linked.documents)},
        caption_of=_caption,
        preview_of=_preview,
    )


def _caption(target: Target) -> str:
    place = target.headings[-1] if target.headings else whereabouts(target)
    return " · ".join(filter(None, [f"{target.rank}. {place}", target.verdict]))


def _preview(target: Target) -> str:
    return " ".join(target.text[:_PREVIEW].lstrip("#").split())


def _blocks(document: Document, edges: list[int]) -> Iterator[tuple[str, Pieces]]:
    """Each one's tag and text."""
    for block in document.blocks or [Block("paragraph", 0, len(document.text))]:
        is_heading = block.kind == "heading"
        tag = f"h{min(block.level + 1, 6)}" if is_heading else _TAGS.get(block.kind, "p")
        yield tag, _pieces(document.text, block, edges)


def _pieces(text: str, block: Block, edges: list[int]) -> Pieces:
    """A block's text, cut wherever a target starts or ends, so that any of them can be lit."""
    inner = edges[bisect_right(edges, block.start) : bisect_left(edges, block.end)]
    if block.kind == "heading" and not inner:
        yield block.start, block.title
        return
    for start, end in pairwise([block.start, *inner, block.end]):
        yield start, text[start:end]
