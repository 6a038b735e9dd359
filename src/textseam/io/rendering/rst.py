"""reStructuredText: the common constructs, told apart by their indentation."""

import re
from collections.abc import Sequence

from textseam.io.rendering.formulas import typeset
from textseam.io.rendering.rst_tables import drawn_table, listed_table
from textseam.io.rendering.shapes import (
    PROSE,
    Lists,
    code,
    heading_tag,
    indent_at,
    lines_of,
    link,
    picture,
)
from textseam.io.rendering.tree import Builder
from textseam.text.document import Block, Document, Span

_DEEPEST = 40  # elements; below them, the rest is shown as it is written
_ITEM = re.compile(r"([-*+•]|\(?(?:\d+|#|[a-zA-Z]|[ivx]+)[.)])\s+")
_DIRECTIVE = re.compile(r"\.\. +([\w:-]+?) ?::\s*")
_NOTE = re.compile(r"\.\. +(?=\[)")
_FIELD = re.compile(r":([^:`]+):(?:\s+|$)")
_RULE = re.compile(r"([!-/:-@\[-`{-~])\1{3,}")
_BORDER = re.compile(r"\+[-=+]+\+|=+(?: +=+)+")
_CODE = "code", "code-block", "sourcecode", "doctest", "parsed-literal", "csv-table", "raw"
_INLINE = re.compile(
    r"""``(?P<code>[^`](?:[^`]|`(?!`))*)``
    | :math:`(?P<math>[^`]+)`
    | (?<![\w`])(?::(?P<role>[\w:-]{1,40}):)?`(?P<words>[^`<]+?)
      (?:\s<(?P<address>[^`<>]*)>)?`(?P<link>_{0,2})
    | (?<![\w*])\*\*(?P<strong>[^*\s][^*]*)\*\* | (?<![\w*])\*(?P<em>[^*\s][^*]*)(?<!\s)\*
    | (?P<note>\[[\w\#*.-]{1,40}\])_ | \\(?:\s|(?P<escaped>.))""",
    re.VERBOSE,
)
_ROLES = {"sub": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup", None: "em"}


class Rst:
    def __init__(self, tree: Builder, document: Document) -> None:
        self._tree, self._text = tree, document.text

    def block(self, block: Block) -> None:
        lines = list(lines_of(self._text, block.start, block.end))
        if block.kind == "heading":
            titles = (line for line in lines if any(map(str.isalnum, self._text[slice(*line)])))
            with self._tree.element(heading_tag(block), PROSE):
                self._inline(*[lines[0], *titles][-1])
        elif block.kind == "code" and not self._text.startswith(".. ", block.start):
            code(self._tree, block.start, block.end)
        elif block.kind == "quote":
            with self._tree.element("blockquote", PROSE):
                self._body(lines)
        else:
            self._body(lines)

    def _body(self, lines: Sequence[Span], margin: int | None = None) -> None:
        """`margin` is the first line's column, where a marker stands before it."""
        if lines and self._tree.depth > _DEEPEST:
            code(self._tree, lines[0].start, lines[-1].end)
            return
        indents = [indent_at(self._text, line.start) for line in lines]
        indents[:1] = indents[:1] if margin is None else [margin]
        lists, index = Lists(self._tree), 0
        while index < len(lines):
            line, end = lines[index], _end_of_deeper(indents, index + 1, indents[index])
            if item := _ITEM.match(self._text, *line):
                lists.item(indents[index], item[1])
                inner = [Span(item.end(), line.end), *lines[index + 1 : end]]
                self._body(inner, indents[index] + len(item[0]))
                index = end
                continue
            lists.leave()
            if self._text.startswith(".. ", line.start):
                self._explicit(line, lines[index + 1 : end])
                index = end
            else:
                index = self._paragraph(lines, indents, index)
        lists.leave()

    def _paragraph(self, lines: Sequence[Span], indents: Sequence[int], first: int) -> int:
        """A run of lines, and what is indented below it. Tells which line comes next."""
        tree, text, last = self._tree, self._text, first
        if _BORDER.fullmatch(text, *lines[first]):
            return first + drawn_table(tree, lines[first:], self._inline)
        while last + 1 < len(lines) and self._runs_on(lines, indents, last):
            last += 1
        start, end = lines[first].start, lines[last].end
        after = _end_of_deeper(indents, last + 1, indents[first])
        below, is_literal = lines[last + 1 : after], text.endswith("::", start, end)
        if text.startswith(">>>", start):
            code(tree, start, end)
        elif _RULE.fullmatch(text, start, end):
            tree.add(start, end, "<hr>")
        else:
            unseen = is_literal * (2 if text[max(start, end - 3) : end].strip() == "::" else 1)
            with tree.element("p", PROSE):
                self._inline(start, end - unseen)
        if below and is_literal:
            code(tree, below[0].start, below[-1].end)
        elif below:
            with tree.element("div", {"class": "indented"}):
                self._body(below)
        return after

    def _runs_on(self, lines: Sequence[Span], indents: Sequence[int], index: int) -> bool:
        following = lines[index + 1]
        return (
            indents[index] == indents[index + 1]
            and self._text.count("\n", lines[index].end, following.start) < 2
            and not _FIELD.match(self._text, *following)
        )

    def _explicit(self, line: Span, body: Sequence[Span]) -> None:
        """A directive or a footnote. Comments and the targets of links show nothing."""
        if note := _NOTE.match(self._text, *line):
            with self._tree.element("p", PROSE):
                self._inline(note.end(), [line, *body][-1].end)
        elif directive := _DIRECTIVE.match(self._text, *line):
            options = {}
            for option in body:
                if not (field := _FIELD.match(self._text, *option)):
                    break
                options[field[1]] = self._text[field.end() : option.end]
            self._directive(
                directive[1], Span(directive.end(), line.end), options, body[len(options) :]
            )

    def _directive(
        self, name: str, argument: Span, options: dict[str, str], body: Sequence[Span]
    ) -> None:
        tree, end = self._tree, [argument, *body][-1].end
        if name in _CODE:
            code(tree, body[0].start if body else argument.start, end)
        elif name == "math":
            start = argument.start if argument.start < argument.end or not body else body[0].start
            tree.add(start, end, typeset(self._text[start:end], True))
        elif name in ("image", "figure"):
            tree.add(*argument, picture(options.get("alt", self._text[slice(*argument)])))
            self._body(body)
        elif name in ("table", "list-table"):
            with tree.element("p", {"class": "caption"}):
                self._inline(*argument)
            if name == "table":
                self._body(body)
            else:
                listed_table(tree, body, self._inline, "header-rows" in options)
        else:
            with tree.element("div", {"class": "aside", "data-name": name}):
                with tree.element("p", {"class": "run-on", **PROSE}):
                    self._inline(*argument)
                self._body(body)

    def _inline(self, start: int, end: int) -> None:
        tree = self._tree
        for match in _INLINE.finditer(self._text, start, end):
            tree.add(start, match.start())
            start, kind = match.end(), match.lastgroup
            if kind == "math":
                tree.add(*match.span(), typeset(match[kind], False))
            elif kind == "link":
                self._interpreted(match)
            elif kind:
                with tree.element({"note": "sup", "escaped": "span"}.get(kind, kind)):
                    tree.add(*match.span(kind))
        tree.add(start, end)

    def _interpreted(self, match: re.Match[str]) -> None:
        tag = "a" if match["link"] else _ROLES.get(match["role"], "code")
        with self._tree.element(tag, link(match["address"] or "", ()) if tag == "a" else {}):
            if match["role"] in ("pep", "rfc"):
                self._tree.add(match.start(), match.start("words"), f"{match['role'].upper()} ")
            self._tree.add(*match.span("words"))


def _end_of_deeper(indents: Sequence[int], first: int, indent: int) -> int:
    return next((i for i in range(first, len(indents)) if indents[i] <= indent), len(indents))
