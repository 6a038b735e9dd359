"""The documents as one page, with the topic tree beside them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from textseam.io.output.page import asset, digest_of, escape
from textseam.linking.result import Linked, Target
from textseam.linking.topic_maps import Topic, in_tree_order
from textseam.segmenting.views import whereabouts
from textseam.text.document import Block, Document

_TAGS = dict.fromkeys(("code", "table", "formula", "front_matter"), "pre") | {"quote": "blockquote"}
_DEEPEST = 8  # any deeper, and indenting would leave no room for a label
_PREVIEW = 90  # characters


def handbook(linked: Linked) -> str:
    numbers = {document.id: number for number, document in enumerate(linked.documents)}
    edges: dict[str, set[int]] = defaultdict(set)
    for target in linked.targets:
        edges[target.document] |= {target.start, target.end}
    summary = f"{len(linked.topics) - len(linked.uncovered):,} of {len(linked.topics):,} covered"
    script = asset("links.js")
    return asset("links.html").format(
        title=escape(linked.documents[0].id if len(linked.documents) == 1 else "Handbook"),
        summary=summary,
        topics="".join(
            _topic(topic, depth, linked.by_topic[topic.id], numbers)
            for topic, depth in in_tree_order(linked.topics)
        ),
        documents="".join(
            _document(document, numbers[document.id], sorted(edges[document.id]))
            for document in linked.documents
        ),
        style=asset("page.css") + asset("links.css"),
        script=script,
        script_digest=digest_of(script),
    )


def _topic(topic: Topic, depth: int, targets: list[Target], numbers: dict[str, int]) -> str:
    names = escape(" ".join(topic.names))
    label = f'<span dir="auto" title="{escape(topic.definition)}">{escape(topic.label)}</span>'
    if targets:
        links = "".join(_link(target, numbers[target.document]) for target in targets)
        body = f'<details name="topic"><summary>{label}</summary>{links}</details>'
    else:
        body = f'<div class="uncovered">{label} <span class="badge">not covered</span></div>'
    return f'<li style="--depth:{min(depth, _DEEPEST)}" data-names="{names}">{body}</li>\n'


def _link(target: Target, number: int) -> str:
    place = target.headings[-1] if target.headings else whereabouts(target)
    title = " · ".join(filter(None, [f"{target.rank}. {place}", target.verdict]))
    preview = " ".join(target.text[:_PREVIEW].lstrip("#").split())
    published = f'<a class="out" href="{escape(target.url)}">open ↗</a>' if target.url else ""
    return (
        f'<div class="target"><a href="#d{number}-{target.start}" data-end="{target.end}">'
        f'<b>{escape(title)}</b><span dir="auto">{escape(preview)}</span></a>{published}</div>'
    )


def _document(document: Document, number: int, edges: list[int]) -> str:
    blocks = document.blocks or (Block("paragraph", 0, len(document.text)),)
    body = []
    for block in blocks:
        tag = (
            f"h{min(block.level + 1, 6)}" if block.kind == "heading" else _TAGS.get(block.kind, "p")
        )
        pieces = "".join(
            f'<span id="d{number}-{start}">{escape(text)}</span>'
            for start, text in _pieces(document.text, block, edges)
        )
        body.append(f'<{tag} dir="auto">{pieces}</{tag}>\n')
    return f'<div class="document"><header>{escape(document.id)}</header>{"".join(body)}</div>\n'


def _pieces(text: str, block: Block, edges: list[int]) -> Iterator[tuple[int, str]]:
    """A block's text, cut wherever a target starts or ends, so that any of them can be lit."""
    inner = edges[bisect_right(edges, block.start) : bisect_left(edges, block.end)]
    if block.kind == "heading" and not inner:
        yield block.start, block.title
        return
    for start, end in pairwise([block.start, *inner, block.end]):
        yield start, text[start:end]
