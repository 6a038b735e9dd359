"""Plain text, and text that a reader extracted, whose conventions docs/documents.md describes."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from textseam.io.rendering.formulas import typeset
from textseam.io.rendering.shapes import PROSE, Lists, code, heading_tag, indent_at, lines_of, table
from textseam.io.rendering.tree import Builder
from textseam.io.rendering.writer import escaped
from textseam.text.document import Block, Document, Emphasis, Span
from textseam.text.lines import unwrapped_lines

_DISPLAYED = r"\\\[(?P<displayed>(?:(?!\\\[)(?:[^\\]|\\.)){1,10000}?)\\\]"
_MARKUP = rf"""{_DISPLAYED}
    | \\\((?P<inline>(?>\\text\{{[^{{}}]*\}}|(?!\\\()(?:[^\\]|\\.)){{1,3000}}?)\\\)
    | \^\((?P<sup>(?:[^()\n]|\([^()\n]*\))+)\) | _\((?P<sub>(?:[^()\n]|\([^()\n]*\))+)\)
    | ~~(?P<s>[^~\s][^~\n]*)~~ | (?P<unreadable>\[unreadable:[^\[\]\n]*\]) | (?P<bar>\\\|)(?=\s)"""
_FLAGS = re.DOTALL | re.VERBOSE
_IS_DISPLAYED = re.compile(_DISPLAYED, _FLAGS)
_ITEM = re.compile(
    r"([-*+•◦▪‣–●■○]|\(?(?:\d{1,4}(?:\.\d{1,3})*|[a-zA-Z]|[ivx]{1,5}|[IVX]{1,5})[.)])\s+"
)
_BAR = re.compile(r"(?<!\S)\|(?!\S)")
_THEOREM = re.compile(r"[^\s.(]+(?: [^\s.(]+){0,2}?(?: [\dA-Z]+(?:\.\d+)*)?(?= \(|\.(?:\s|$))\.?")


class Extracted:
    def __init__(self, tree: Builder, document: Document) -> None:
        self._tree, self._text = tree, document.text
        self._emphases: Sequence[Emphasis] = ()  # of the current block
        self._is_plain = document.format in ("text", "")
        self._markup = re.compile("(?!)" if self._is_plain else _MARKUP, _FLAGS)

    def block(self, block: Block) -> None:
        tree, start, end = self._tree, block.start, block.end
        self._emphases = block.emphases
        if block.kind == "heading":
            self._heading(block)
        elif block.kind in ("code", "front_matter"):
            code(tree, start, end)
        elif block.kind == "table":
            self._table(start, end)
        elif block.kind == "quote":
            with tree.element("blockquote", PROSE):
                self._flow(block)
        elif block.kind == "theorem":
            kind = "proof" if self._text.startswith("Proof", start) else "theorem"
            with tree.element("div", {"class": kind}):
                self._flow(block)
        else:
            self._flow(block)

    def _heading(self, block: Block) -> None:
        with self._tree.element(heading_tag(block), PROSE):
            if (start := self._text.find(block.title, block.start, block.end)) >= 0:
                self._inline(start, start + len(block.title))
            else:
                self._tree.add(block.start, block.end, escaped(block.title))

    def _flow(self, block: Block) -> None:
        """Each line is a paragraph, an item, or more of the item above."""
        lines, lists = list(self._lines(block.start, block.end)), Lists(self._tree)
        items = [_ITEM.match(self._text, *line) for line in lines]
        has_list = block.kind == "list" or sum(map(bool, items)) > 1
        runs_on = False
        for line, item in zip(lines, items, strict=True):
            start, indent = line.start, indent_at(self._text, line.start)
            is_formula = bool(_IS_DISPLAYED.match(self._text, *line))
            if item and has_list:
                lists.item(indent, item[1])
                start = item.end()
            elif not (is_formula or runs_on or block.kind == "list"):
                lists.leave(indent)
            runs_on = is_formula and self._text[line.end : line.end + 20].lstrip()[:1].islower()
            is_first = line.start == block.start
            kind = "equation" if is_formula else "" if is_first else "run-on"
            with self._tree.element("p", {"class": kind, **PROSE} if kind else PROSE):
                self._inline(
                    self._lead(line) if is_first and block.kind == "theorem" else start, line.end
                )
        lists.leave()

    def _lead(self, line: Span) -> int:
        """Set off "Lemma 2.1", and tell where the rest begins."""
        if not (lead := _THEOREM.match(self._text, *line)):
            return line.start
        with self._tree.element("b"):
            self._inline(*lead.span())
        return lead.end()

    def _lines(self, start: int, end: int) -> Iterator[Span]:
        """A line goes on where it was only wrapped, or a formula does."""
        if self._is_plain:
            yield from unwrapped_lines(self._text, start, end)
            return
        masked = self._masked(start, end)
        for line in lines_of(masked, 0, len(masked)):
            yield Span(start + line.start, start + line.end)

    def _masked(self, start: int, end: int) -> str:
        """The text with its formulas blotted out, since their bars and lines part nothing."""
        return self._markup.sub(lambda match: "x" * len(match[0]), self._text[start:end])

    def _table(self, start: int, end: int) -> None:
        """Lines with no bar, above or below the rows, are its caption."""
        rows = [list(self._cells(line)) for line in self._lines(start, end)]
        full = [index for index, row in enumerate(rows) if len(row) > 1] or [0, len(rows)]
        for is_row, group in groupby(enumerate(rows), lambda row: full[0] <= row[0] <= full[-1]):
            if is_row:
                table(self._tree, [row for _, row in group], self._inline)
                continue
            for _, (line,) in group:
                with self._tree.element("p", {"class": "caption", **PROSE}):
                    self._inline(*line)

    def _cells(self, line: Span) -> Iterator[Span]:
        start = line.start
        for bar in _BAR.finditer(self._masked(*line)):
            yield Span(start, line.start + bar.start())
            start = line.start + bar.end()
        yield Span(start, line.end)

    def _inline(self, start: int, end: int) -> None:
        tree = self._tree
        for match in self._markup.finditer(self._text, start, end):
            if any(
                own.kind == "code" for own in self._emphases_in(match.start(), match.start() + 1)
            ):
                continue
            self._words(start, match.start())
            start, kind = match.end(), match.lastgroup or ""
            if kind in ("sup", "sub", "s"):
                with tree.element(kind):
                    self._inline(*match.span(kind))
            elif kind == "unreadable":
                with tree.element("span", {"class": kind}):
                    tree.add(*match.span())
            elif kind == "bar":
                tree.add(start - 1, start)
            else:
                tree.add(*match.span(), typeset(match[kind], kind != "inline"))
        self._words(start, end)

    def _words(self, start: int, end: int) -> None:
        for emphasis in self._emphases_in(start, end):
            self._tree.add(start, emphasis.start)
            with self._tree.element(emphasis.kind):
                self._tree.add(max(start, emphasis.start), start := min(end, emphasis.end))
        self._tree.add(start, end)

    def _emphases_in(self, start: int, end: int) -> Sequence[Emphasis]:
        first = bisect_right(self._emphases, start, key=attrgetter("end"))
        return self._emphases[
            first : bisect_right(self._emphases, end - 1, key=attrgetter("start"))
        ]
