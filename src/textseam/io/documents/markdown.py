"""Markdown, kept as it is written: CommonMark with tables, formulas and front matter."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from textseam.io.documents.assembly import from_source, line_starts, squeeze
from textseam.io.documents.source import Source
from textseam.text.document import Block, BlockKind, Document

_MAX_FORMULA_LINES = 60
_MAX_MARKED_TITLE = 1000  # inline parsing is quadratic at worst
_KINDS: dict[str, BlockKind] = {
    "heading_open": "heading",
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
_FRONT_MATTER = re.compile(
    r"""(?:---[ \t]*[\r\n]+(?=\#|[\w"'-]+[ ]?:)|\+\+\+[ \t]*[\r\n])
    .*?[\r\n](?:---|\.\.\.|\+\+\+)[ \t]*(?=[\r\n]|\Z)""",
    re.DOTALL | re.VERBOSE,
)
_OWN_ANCHOR = re.compile(r"\{:? ?#([^\s{}]+)[^{}]*\}$")
_TAG = re.compile(r"<[^<>]*>")
_FIRST_TAG = re.compile(r"\s*<(\w+)")
_HTML_HEADING = re.compile(r"<h([1-6])\b[^<>]*>.*</h\1>", re.DOTALL | re.IGNORECASE)
_HTML_ID = re.compile(r"""\s(?:id|name)=["']([^"'<>]+)""")
_LINK_DEFINITION = re.compile(r"\[[^\]^][^\]]*\]:\s*\S+(?:\s+[\"'(].*)?")


def parse(text: str, source: Source) -> Document:
    blocks = _with_slugs(_joined(text, _blocks(text)))
    return from_source(text, blocks, source)


@cache
def _parser() -> MarkdownIt:
    # Reference definitions take quadratic time to parse, and move no block.
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "reference"])
    parser.block.ruler.before("table", "formula", _formula, {"alt": ["paragraph"]})
    return parser


@cache
def _title_parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("strikethrough")


def _formula(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A block rule for $$ formulas, in which a line such as "- x" starts no list."""
    opening = state.bMarks[first] + state.tShift[first]
    if state.is_code_block(first) or not state.src.startswith("$$", opening):
        return False
    for line in range(first, min(end, first + _MAX_FORMULA_LINES)):
        if state.src.find("$$", max(opening + 2, state.bMarks[line]), state.eMarks[line]) >= 0:
            if not silent:
                state.push("formula", "", 0).map = [first, line + 1]
                state.line = line + 1
            return True
    return False


def _blocks(text: str) -> Iterator[Block]:
    front_matter = _FRONT_MATTER.match(text)
    offset = front_matter.end() if front_matter else 0
    if front_matter:
        yield Block("front_matter", 0, offset)
    body = text[offset:]
    starts = [offset + start for start in (*line_starts(body), len(body))]
    tokens = _parser().parse(body)
    for index, token in enumerate(tokens):
        if token.level or not token.map:
            continue
        first, end = token.map
        block = Block(_KINDS.get(token.type, "paragraph"), starts[first], starts[end])
        if block.kind == "heading":
            yield _heading(block, int(token.tag[1]), tokens[index + 1].content)
        else:
            yield _html_block(block, token) if token.type == "html_block" else block


def _heading(block: Block, level: int, content: str) -> Block:
    own_anchor = _OWN_ANCHOR.search(content[-_MAX_MARKED_TITLE:])
    title = _without_markup(content.removesuffix(own_anchor[0]) if own_anchor else content)
    if not title:
        return replace(block, kind="paragraph")
    return replace(block, level=level, title=title, anchor=own_anchor[1] if own_anchor else "")


def _without_markup(content: str) -> str:
    if len(content) > _MAX_MARKED_TITLE:
        return squeeze(content)
    content = re.sub(r"\[([^\[\]]+)\]\[[^\[\]]*\]", r"\1", content)
    children = _title_parser().parseInline(content)[0].children or []
    shown = (child for child in children if child.type not in ("html_inline", "image"))
    return squeeze("".join(" " if "break" in child.type else child.content for child in shown))


def _html_block(block: Block, token: Token) -> Block:
    content = token.content.strip()
    if heading := _HTML_HEADING.fullmatch(content):
        title = squeeze(html.unescape(_TAG.sub("", content)))
        anchor = named[1] if (named := _HTML_ID.search(content)) else ""
        if title:
            return replace(block, kind="heading", level=int(heading[1]), title=title, anchor=anchor)
    tag = _FIRST_TAG.match(content)
    return replace(block, kind=_HTML_KINDS.get(tag[1].lower() if tag else "", "paragraph"))


def _joined(text: str, blocks: Iterator[Block]) -> list[Block]:
    """Keep a formula in its paragraph, and bare markup with the block that it belongs to."""
    joined: list[Block] = []
    before = ""
    for block in blocks:
        content = text[block.start : block.end].strip()
        last = joined[-1] if joined else None
        if last is None or "heading" in (last.kind, block.kind):
            joined.append(block)
        elif last.kind == "paragraph" and _is_opening_tag(before):
            joined[-1] = replace(block, start=last.start)
        elif _continues(last, before, block, content):
            joined[-1] = replace(last, end=block.end)
        else:
            joined.append(block)
        before = content
    return joined


def _is_opening_tag(content: str) -> bool:
    return bool(_TAG.fullmatch(content)) and content[1].isalpha()


def _continues(last: Block, before: str, block: Block, content: str) -> bool:
    if block.kind == "formula":
        return last.kind in ("paragraph", "formula")
    if block.kind != "paragraph":
        return False
    if before.endswith("$$") and content[:1].islower():
        return True
    is_bare = not any(map(str.isalnum, _TAG.sub("", content))) and not _is_opening_tag(content)
    return is_bare or bool(_LINK_DEFINITION.fullmatch(content.partition("\n")[0].strip()))


def _with_slugs(blocks: list[Block]) -> Iterator[Block]:
    """Give headings the anchors that GitHub would."""
    import regex

    uses: Counter[str] = Counter()
    for block in blocks:
        if block.kind == "heading" and not block.anchor:
            slug = regex.sub(r"[^\w\- ]", "", block.title.lower()).replace(" ", "-")
            block = replace(block, anchor=f"{slug}-{uses[slug]}" if uses[slug] else slug)
            uses[slug] += 1
        yield block
