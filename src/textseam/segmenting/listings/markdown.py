"""The fences, tables and formulas of Markdown, however deep in lists and quotations."""

import re
from collections.abc import Iterator
from itertools import compress, count, pairwise

from markdown_it.token import Token

from textseam.io.documents.assembly import line_starts
from textseam.io.documents.markdown.syntax import block_tokens
from textseam.segmenting.listings.listing import Listing, listing

_LIST_MARKER = re.compile(r"[^>\s]")
_TABLE_TAG = re.compile(r"<(/?table|tr)\b[^<>]*>", re.IGNORECASE)
_DATA_CELL = re.compile(r"<td\b", re.IGNORECASE)
_SIGNS = re.compile(r"```|-:? ?\||\| ?:?-")


def listings_in(text: str) -> Iterator[Listing]:
    tags: list[re.Match[str]] = []
    for token, edges in _blocks(text):
        if token.type == "html_block":
            tags += _TABLE_TAG.finditer(text, edges[0], edges[-1])
        elif token.type in ("table_open", "fence", "formula", "code_block"):
            yield _listing(text, token, edges)
    yield from _html_tables(text, tags)


def listings_in_plain(text: str) -> Iterator[Listing]:
    """Only pipe tables and closed fences of backticks leave no doubt there."""
    for token, edges in _blocks(text) if _SIGNS.search(text) else ():
        is_fenced = token.markup.startswith("```") and _is_closed(token, edges)
        if is_fenced or token.type == "table_open":
            yield _listing(text, token, edges)


def _blocks(text: str) -> Iterator[tuple[Token, list[int]]]:
    """Each with the offsets of its lines, and of the line after."""
    starts = [*line_starts(text), len(text)]
    for token in block_tokens(text):
        if token.map:
            yield token, starts[token.map[0] : token.map[1] + 1]


def _listing(text: str, token: Token, edges: list[int]) -> Listing:
    start, end = edges[0], edges[-1]
    if token.type in ("table_open", "code_block"):
        return listing(text, start, edges[2:] if token.type == "table_open" else edges, end)
    fence = token.markup or "$$"
    margin = _LIST_MARKER.sub(" ", text[start : edges[1]].partition(fence)[0])
    rows = edges[1:-1] if token.type == "formula" or _is_closed(token, edges) else edges[1:]
    return listing(text, start, rows, end, margin + fence)


def _is_closed(fence: Token, edges: list[int]) -> bool:
    """Then it takes two lines more than its code."""
    return len(edges) - 1 == len(line_starts(fence.content.removesuffix("\n"))) + 2


def _html_tables(text: str, tags: list[re.Match[str]]) -> Iterator[Listing]:
    """The outermost ones. Their header is the first rows that hold no data."""
    depth, start, edges = 0, 0, list[int]()
    for tag in tags:
        name = tag[1].lower()
        if name == "table" and not depth:
            start, edges = tag.start(), []
        elif name != "table" and depth == 1:
            edges.append(tag.start())
        if name == "/table" and depth == 1:
            has_data = (bool(_DATA_CELL.search(text, *row)) for row in pairwise(edges))
            first = next(compress(count(), has_data), 0)
            yield listing(text, start, edges[first:], tag.end(), "</table>")
        depth = max(depth + (name == "table") - (name == "/table"), 0)
