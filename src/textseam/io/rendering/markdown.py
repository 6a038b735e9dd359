"""Markdown. Its parser gives no offsets, so each piece of text is followed through the source."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from textseam.io.documents.assembly import line_starts
from textseam.io.documents.markdown.markup import is_bare
from textseam.io.documents.markdown.syntax import block_tokens
from textseam.io.rendering.formulas import typeset
from textseam.io.rendering.raw_html import RawHtml
from textseam.io.rendering.shapes import PROSE, code, heading_tag, link, picture
from textseam.io.rendering.tree import Builder
from textseam.io.rendering.writer import escaped
from textseam.text.document import Block, Document

_LONGEST_PARSED = 20_000  # characters of a paragraph; inline parsing is quadratic at worst
_DEEPEST = 19  # the level from which the parser leaves text out
_DEFINITION = re.compile(
    r"""^[ ]{0,3}\[([^\[\]\n^][^\[\]\n]*)\]:[ \t]*<?([^\s<>]+)>?(?:[ \t]+["'(].*)?[ \t\r]*$""",
    re.MULTILINE,
)
_FORMULA = re.compile(
    r"""\$\$(?P<displayed>.{1,5000}?)\$\$
    | \$`(?P<quoted>[^`]+)`\$
    | \$(?!\s)(?P<inline>(?:[^$\\`]|\\.)+)(?<!\s)\$(?!\w)   # not from one price to the next
    # Brackets are also escaped to keep them from making links.
    | \\\[(?=[^\]]{0,200}[\\^_=](?!\]))(?P<bracketed>.{1,5000}?)\\\]
    | \\\((?=\s?\w\s?\\|[^)]{0,200}[\\^_=(+](?!\)))(?P<parenthesized>.{1,1000}?)\\\)
    | (?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.{1,5000}?\\end\{(?P=name)\})""",
    re.DOTALL | re.VERBOSE | re.ASCII,
)
_NOTE = re.compile(r"\[\^([^\s\[\]]{1,40})\]:?")
_AFTER_TITLE = re.compile(r"\{[:#/][^{}]*\}\s*$")


class Markdown:
    def __init__(self, tree: Builder, document: Document) -> None:
        self._tree, self._end = tree, 0
        self._anchors = {block.anchor for block in document.blocks}
        start = sum(block.end for block in document.blocks[:1] if block.kind == "front_matter")
        self._tokens = deque(block_tokens(document.text[start:]))
        self._lines = [start + offset for offset in line_starts(document.text[start:])]
        definitions = reversed(_DEFINITION.findall(document.text))
        self._environment: dict[str, Any] = {
            "references": {
                normalizeReference(label): {"href": address, "title": ""}
                for label, address in definitions
            }
        }

    def block(self, block: Block) -> None:
        tree, self._end = self._tree, block.end
        tokens = list(self._tokens_before(block.end))
        if block.kind == "front_matter":
            code(tree, block.start, block.end, "front-matter")
        elif block.kind == "heading":
            self._heading(block, tokens)
        elif any(token.level >= _DEEPEST for token in tokens):
            code(tree, block.start, block.end)
        else:
            depth, html = tree.depth, RawHtml(tree, self._anchors)
            for token in tokens:
                self._token(token, html)
            tree.close_to(depth)

    def _tokens_before(self, end: int) -> Iterator[Token]:
        while self._tokens:
            if (lines := self._tokens[0].map) and self._lines[lines[0]] >= end:
                break
            yield self._tokens.popleft()

    def _heading(self, block: Block, tokens: Sequence[Token]) -> None:
        with self._tree.element(heading_tag(block), {"id": block.anchor, **PROSE}):
            if [token.type for token in tokens[:2]] == ["heading_open", "inline"]:
                self._inline(_AFTER_TITLE.sub("", tokens[1].content).rstrip())
            else:
                self._tree.add(block.start, block.end, escaped(block.title))

    def _token(self, token: Token, html: RawHtml) -> None:
        tree = self._tree
        if token.map:
            tree.at = max(tree.at, self._lines[token.map[0]])
        if token.type in ("inline", "formula"):
            self._inline(_without_unseen(token.content))
        elif token.type in ("html_block", "components"):
            self._raw(token.content, html, is_inline=False)
        elif token.type in ("fence", "code_block"):
            self._code(token)
        elif token.type == "hr":
            self._replace(token.markup[0], "<hr>")
        elif token.hidden:
            return
        elif token.nesting > 0:
            if token.tag == "table":
                tree.open("div", {"class": "scrolling"})
            tree.open(token.tag, _attributes(token))
        elif token.nesting < 0:
            tree.close_to(tree.depth - (2 if token.tag == "table" else 1))

    def _code(self, token: Token) -> None:
        self._pass(token.markup + token.info)
        if token.info.strip() in ("math", "{math}"):
            self._replace(token.content, typeset(token.content, True))
            return
        with self._tree.element("pre"), self._tree.element("code"):
            for number, line in enumerate(token.content.rstrip("\n").split("\n")):
                self._replace("", "\n" if number else "")
                self._text(line)

    def _inline(self, content: str) -> None:
        if len(content) > _LONGEST_PARSED:
            for line in content.split("\n"):
                self._text(line)
                self._replace("", "\n")
            return
        tokens: list[Token] = []
        _parser().inline.parse(content, _parser(), self._environment, tokens)
        tree = self._tree
        depths, html = [tree.depth], RawHtml(tree, self._anchors)
        for token in tokens:
            if token.nesting > 0:
                depths.append(tree.depth)
                is_link = token.tag == "a"
                tree.open(
                    token.tag, link(str(token.attrs["href"]), self._anchors) if is_link else {}
                )
            elif token.nesting < 0:
                tree.close_to(depths.pop())
            else:
                self._span(token, html)
        tree.close_to(depths[0])

    def _span(self, token: Token, html: RawHtml) -> None:
        match token.type:
            case "html_inline":
                self._raw(token.content, html, is_inline=True)
            case _ if html.is_hiding:
                self._pass(token.content)
            case "softbreak" | "hardbreak":
                self._replace("", "<br>" if token.type == "hardbreak" else "\n")
            case "code_inline":
                with self._tree.element("code"):
                    self._text(token.content)
            case "image":
                self._replace(f"![{token.content}]", picture(token.content))
            case "text_special":
                self._replace(token.markup, escaped(token.content))
            case "typeset":
                self._replace(token.markup, token.content)
            case _:
                self._text(token.content)

    def _text(self, text: str) -> None:
        """Text that the parser changed, as when a tab became spaces, goes word by word."""
        if (start := self._tree.find(text, self._end)) >= 0:
            self._tree.add(start, start + len(text))
            return
        for word in re.findall(r"\s+|\S+", text):
            self._replace("" if word.isspace() else word, escaped(word))

    def _replace(self, source: str, html: str) -> None:
        self._tree.add(*self._pass(source), html)

    def _raw(self, source: str, html: RawHtml, *, is_inline: bool) -> None:
        html.feed(source, self._pass, self._text, is_inline=is_inline)

    def _pass(self, source: str) -> tuple[int, int]:
        """Move past some source, whose lines may have lost an indent or a quotation's mark."""
        tree, starts = self._tree, []
        for line in filter(None, map(str.strip, source.split("\n"))):
            if (start := tree.find(line, self._end)) >= 0:
                starts.append(start)
                tree.at = start + len(line)
        return starts[0] if starts else tree.at, tree.at


def _without_unseen(content: str) -> str:
    """The addresses of links are known already. MDX has imports and comments too."""
    if content.startswith(("import ", "export ", "{/*")) and is_bare(content):
        return ""
    return _DEFINITION.sub("", content).strip() if _DEFINITION.match(content) else content


def _attributes(token: Token) -> dict[str, str]:
    if token.tag == "ol":
        return {"start": str(token.attrs.get("start", 1)), **PROSE}
    if alignment := token.attrs.get("style"):
        return {"class": str(alignment).removeprefix("text-align:")}
    return PROSE if token.tag in ("p", "ul", "blockquote", "table") else {}


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough")
    parser.inline.ruler.before("escape", "typeset", _formula_or_note)
    return parser


def _formula_or_note(state: StateInline, silent: bool) -> bool:
    if match := _FORMULA.match(state.src, state.pos, state.posMax):
        kind = match.lastgroup or ""
        html = typeset(match[kind], kind in ("displayed", "bracketed", "environment"))
    elif match := _NOTE.match(state.src, state.pos, state.posMax):
        html = f"<sup>[{escaped(match[1])}]</sup>"
    else:
        return False
    if not silent:
        token = state.push("typeset", "", 0)
        token.markup, token.content = match[0], html
    state.pos = match.end()
    return True
