"""Markdown and MDX, kept as written: CommonMark with tables, formulas and front matter."""

import re
from collections.abc import Iterator
from dataclasses import replace

from textseam._core.values import as_text
from textseam.io.documents.assembly import from_source, line_starts, squeeze
from textseam.io.documents.markdown.front_matter import front_matter
from textseam.io.documents.markdown.headings import Headings
from textseam.io.documents.markdown.markup import is_bare, opens
from textseam.io.documents.markdown.syntax import block_tokens
from textseam.io.documents.source import Source
from textseam.text.document import Block, BlockKind, Document

_KINDS: dict[str, BlockKind] = {
    "fence": "code",
    "code_block": "code",
    "table_open": "table",
    "bullet_list_open": "list",
    "ordered_list_open": "list",
    "blockquote_open": "quote",
    "formula": "formula",
}
_HTML_KINDS: dict[str, BlockKind] = {
    "table": "table",
    "pre": "code",
    "ul": "list",
    "ol": "list",
    "dl": "list",
    "blockquote": "quote",
}
_FIRST_TAG = re.compile(r"\s*<(\w+)")
_TABLE_PART = re.compile(r"</?t(?:[rdh]|head|body|foot)\b|</table", re.IGNORECASE)
_LINK_DEFINITION = re.compile(r"\[[^\]^][^\]]*\]:\s*\S+(?:\s+[\"'(].*)?")


def parse(text: str, source: Source) -> Document:
    offset, fields = front_matter(text, source.name)
    title = squeeze(as_text(fields.get("title", fields.get("Title"))))
    first = [Block("front_matter", 0, offset, title=title)] if offset else []
    blocks = [*first, *_joined(text, _blocks(text, offset))]
    return replace(from_source(text, blocks, source), metadata=fields)


def _blocks(text: str, offset: int) -> Iterator[Block]:
    body = text[offset:]
    starts = [offset + start for start in (*line_starts(body), len(body))]
    tokens, headings = block_tokens(body), Headings()
    for index, token in enumerate(tokens):
        if not token.map:
            continue
        first, end = token.map
        block = Block(_KINDS.get(token.type, "paragraph"), starts[first], starts[end])
        # A heading in a list or a quotation starts no section, but it does take an anchor.
        if token.type == "heading_open":
            block = headings.of_markdown(block, int(token.tag[1]), tokens[index + 1].content)
        elif token.type == "html_block":
            content = token.content.strip()
            block = headings.of_html(block, content) or replace(block, kind=_html_kind(content))
        if not token.level:
            yield block


def _html_kind(content: str) -> BlockKind:
    tag = _FIRST_TAG.match(content)
    return _HTML_KINDS.get(tag[1].lower() if tag else "", "paragraph")


def _joined(text: str, blocks: Iterator[Block]) -> list[Block]:
    """Keep bare markup with the block that it belongs to."""
    joined: list[Block] = []
    is_opening = False
    for block in blocks:
        content = text[block.start : block.end].strip()
        last = joined[-1] if joined else None
        if last is None or "heading" in (last.kind, block.kind):
            joined.append(block)
        elif is_opening:
            joined[-1] = replace(block, start=last.start)
        elif block.kind == "paragraph" and _continues(last, content):
            joined[-1] = replace(last, end=block.end)
            continue
        else:
            joined.append(block)
        is_opening = block.kind == "paragraph" and opens(content)
    return joined


def _continues(last: Block, content: str) -> bool:
    if last.kind == "table" and _TABLE_PART.match(content):  # HTML, after a blank line
        return True
    if _LINK_DEFINITION.fullmatch(content.partition("\n")[0].strip()):
        return True
    return is_bare(content) and not opens(content)
