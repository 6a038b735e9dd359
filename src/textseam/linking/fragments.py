"""Text fragments: a few words by which a browser finds a passage on its published page.

A browser opens their first match, whatever the anchor says. It ignores case and accents, and a
match can't leave its paragraph, list item or cell.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import product
from urllib.parse import quote

from textseam.segmenting.layout import PROSE, Layout
from textseam.text.document import Block, Span

_FEWEST_WORDS = 3  # fewer may well stand in a page's menus too, which we never see
_LENGTHS = (8, 16, 40)  # words, tried in turn
_CONTEXT_WORDS = 8
_CONTEXT_CHARS = 200  # searched for the words before a passage

# Words with no markup among them read the same in the source and on the published page.
_WORD = r"[^\W_]{1,40}(?:-[^\W_]{1,40}){0,3}"
_PLAIN_WORDS = re.compile(rf"(?<![^\s(]){_WORD}(?:,?\s+{_WORD})*(?=\)?[.,;:?!]?(?:\s|$))")
# Where the text is already what a page shows, only what a reader of ours has added is not on it.
_SHOWN_AS_READ = ("html", "text")
_SHOWN_WORD = r"(?<!\S)(?!\S*(?:[\^_]\(|~~|\[unreadable)|[-|](?!\S))[^\s\0]{1,40}(?!\S)"
_SHOWN_WORDS = re.compile(rf"{_SHOWN_WORD}(?:\s+{_SHOWN_WORD})*")
_FORMULA = r"\\\(.{0,2000}?\\\) | \\\[.{0,2000}?\\\]"
_ADDED = re.compile(_FORMULA, re.DOTALL | re.VERBOSE)
_REWRITTEN = re.compile(
    r"""</?[a-z!][^<>]{0,1000}> | \{\{[^{}]{0,200}\}\} | !\[[^][]{0,500}\]  # tags and images
    | \$[^$]{1,500}\$ | \\begin\{.{0,2000}?\\end\{ |"""
    + _FORMULA,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
# A browser draws an item's number itself, and in code a wider gap does not match a space.
_SPACED_EVENLY = re.compile(r"(?:^ *\w{1,4}[.)] )?(\S+(?: \S+)*)", re.MULTILINE)
_SEARCHED_WORD = re.compile(r"[^\W_]+")


class Fragments:
    """Those of one document."""

    def __init__(self, layout: Layout) -> None:
        document, self._layout = layout.document, layout
        is_shown = self._is_shown = document.format in _SHOWN_AS_READ
        unseen, self._words = (_ADDED, _SHOWN_WORDS) if is_shown else (_REWRITTEN, _PLAIN_WORDS)
        self._text = unseen.sub(lambda match: "\0" * len(match[0]), document.text)
        self._searched = _as_searched(document.text)

    def directive(self, span: Span) -> str:
        """Words that stand only in this passage, as early in it as may be. Empty if it has none."""
        for run in (run for piece in self._pieces(span) for run in self._runs(piece)):
            words = run[0].split()
            for before, count in product(([], self._words_before(run.start())), _LENGTHS):
                if self._is_unique(before + words[:count]):
                    prefix = f"{_escaped(before)}-," if before else ""
                    return f"text={prefix}{_escaped(words[:count])}"
        return ""

    def _runs(self, piece: Span) -> list[re.Match[str]]:
        return list(self._words.finditer(self._text, *piece))

    def _words_before(self, offset: int) -> list[str]:
        """The words that lead up to an offset, with the punctuation after them."""
        pieces = self._pieces(Span(max(offset - _CONTEXT_CHARS, 0), offset))
        runs = [run for piece in pieces for run in self._runs(piece)]
        if not runs or self._text[runs[-1].end() : offset].strip().strip(".,;:?!"):
            return []
        return self._text[runs[-1].start() : offset].split()[-_CONTEXT_WORDS:]

    def _pieces(self, span: Span) -> Iterator[Span]:
        """The stretches that a match may lie in. A table of contents would repeat a heading."""
        for block in self._layout.blocks_in(span) or [Block("paragraph", *span)]:
            start, end = max(block.start, span.start), min(block.end, span.end)
            if block.kind in PROSE and not self._is_shown:  # its lines are run together
                yield Span(start, end)
            elif block.kind not in ("heading", "front_matter", "formula"):
                stretches = _SPACED_EVENLY.finditer(self._text, start, end)
                yield from (Span(*stretch.span(1)) for stretch in stretches)

    def _is_unique(self, words: list[str]) -> bool:
        searched = _as_searched(" ".join(words))
        return len(searched.split()) >= _FEWEST_WORDS and self._searched.count(searched) == 1


def _as_searched(text: str) -> str:
    """Only its words, so that two phrases which differ here differ in any browser."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()
    return f" {' '.join(_SEARCHED_WORD.findall(bare))} "


def _escaped(words: list[str]) -> str:
    return quote(" ".join(words), safe="", errors="replace").replace("-", "%2D")
