"""A heading's title without its markup, and the anchor that GitHub gives it."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

import regex
from markdown_it import MarkdownIt

from textseam.io.documents.assembly import squeeze
from textseam.io.documents.markdown.markup import without_tags
from textseam.io.documents.scripts import lowered, raised, struck
from textseam.text.document import Block

_LONGEST_MARKED_TITLE = 1000  # inline parsing is quadratic at worst
_OWN_ANCHOR = re.compile(r"\\?\{(?::|/\*)? *#([^\s{}*\\]+)[^{}]*\}$")
_COMMENT = re.compile(r"\{/\*.*?\*/\}")
_REFERENCE_LINK = re.compile(r"\[([^\[\]]+)\]\[[^\[\]]*\]")
_CODE_OR_FORMULA = re.compile(r"(`+).*?\1|(\$+)(?=\S)[^$]+(?<=\S)\2(?!\d)")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_MEANINGFUL = re.compile(r"<(sup|sub|s|del)>([^<>]*)</\1>", re.IGNORECASE)
_WRITERS = {"sup": raised, "sub": lowered, "s": struck, "del": struck}
_HTML_HEADING = re.compile(r"<h([1-6])\b[^<>]*>.*</h\1>", re.DOTALL | re.IGNORECASE)
_HTML_ID = re.compile(r"""\s(?:id|name)=["']([^"'<>]+)""")
_NOT_IN_SLUG = regex.compile(r"[^\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\- ]")


class Headings:
    """Those of one document, in order, since a repeated title gets a number."""

    def __init__(self) -> None:
        self._repeats: Counter[str] = Counter()

    def of_markdown(self, block: Block, level: int, content: str) -> Block:
        if len(content) > _LONGEST_MARKED_TITLE:
            return self._heading(block, level, content.replace("<", "&lt;"), "")
        own = _OWN_ANCHOR.search(content)
        content = _COMMENT.sub("", content[: own.start()] if own else content).strip()
        content = _CODE_OR_FORMULA.sub(_literal, _REFERENCE_LINK.sub(r"\1", content))
        rendered = _inline_parser().renderInline(content)
        return self._heading(block, level, rendered, own[1] if own else "")

    def of_html(self, block: Block, content: str) -> Block | None:
        if not (heading := _HTML_HEADING.fullmatch(content)):
            return None
        own = _HTML_ID.search(content)
        return self._heading(block, int(heading[1]), content, own[1] if own else "")

    def _heading(self, block: Block, level: int, markup: str, anchor: str) -> Block:
        anchor = anchor or self._slug(without_tags(markup))
        shown = _MEANINGFUL.sub(lambda tag: _WRITERS[tag[1].lower()](tag[2]), markup)
        if not (title := squeeze(without_tags(shown))):
            return replace(block, kind="paragraph")
        return replace(block, kind="heading", level=level, title=title, anchor=anchor)

    def _slug(self, text: str) -> str:
        slug = base = _NOT_IN_SLUG.sub("", text.lower()).replace(" ", "-")
        while slug in self._repeats:
            self._repeats[base] += 1
            slug = f"{base}-{self._repeats[base]}"
        self._repeats[slug] = 0
        return slug


@cache
def _inline_parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("strikethrough")


def _literal(found: re.Match[str]) -> str:
    """In a formula, a star is no emphasis and a backslash no escape."""
    return found[0] if found[1] else _PUNCTUATION.sub(r"\\\g<0>", found[0])
