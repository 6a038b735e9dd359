"""A web page: its blocks and their places, without navigation."""

import re
from dataclasses import replace

from textseam.io.documents.assembly import Piece, from_pieces, tidy_lines, with_formulas
from textseam.io.documents.source import Source, TooComplexError
from textseam.io.html import (
    HEADINGS,
    KEPT_SPACE,
    Element,
    Extractor,
    NestingError,
    names,
    paragraphs_in,
    parse_html,
)
from textseam.text.document import BlockKind, Document

_UNSEEN = names("title script style template noscript nav svg iframe select annotation rp")
_UNSEEN_ROLES = names("navigation search menu menubar banner contentinfo doc-toc")
_UNSEEN_CLASSES = names(
    "nav navbar navigation navheader navfooter breadcrumb breadcrumbs toc headerlink "
    "mw-editsection skip-link katex-html"
)
_WHOLE: dict[str, BlockKind] = {
    "pre": "code",
    "table": "table",
    "ul": "list",
    "ol": "list",
    "dl": "list",
    "blockquote": "quote",
    **dict.fromkeys(HEADINGS, "heading"),
}
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_AFTER_MARKER = "\ud800"  # a stand-in like KEPT_SPACE
_MIN_CONTENTS_LINKS = 3


def parse(text: str, source: Source) -> Document:
    try:
        root = parse_html(text)
    except NestingError as error:
        raise TooComplexError(
            f"{source.name}, line {error}: elements nest too deeply; close the open tags"
        ) from None
    (page := _Page(root, source)).walk(root)
    return from_pieces(with_formulas(page.pieces), source.id)


class _Page(Extractor):
    def __init__(self, root: Element, source: Source) -> None:
        super().__init__()
        self.source = source
        self.with_headings = _ancestors_of(root, *HEADINGS)
        self.content = _ancestors_of(root, "h1", "main", "article")
        self.pieces: list[Piece] = []
        self.piece = Piece("paragraph", "")
        self.whole: Element | None = None  # the open list, table or the like
        self.lists: list[int | None] = []  # the next number of each open list; None for bullets
        self.cells = self.articles = 0  # how many are open
        self.anchor = ""  # the last id seen since any text
        self.line = 1

    def is_unseen(self, element: Element) -> bool:
        if element.tag in _UNSEEN:
            return True
        if element in self.content or element.tag in ("html", "body", "main", "article"):
            return False
        is_page_frame = element.tag in ("header", "footer") and not self.articles
        return (
            is_page_frame
            or element.get("hidden") not in (None, "until-found")
            or element.get("role") in _UNSEEN_ROLES
            or bool(_HIDING_STYLE.search(element.get("style", "")))
            or not _UNSEEN_CLASSES.isdisjoint(element.get("class", "").split())
            or (self.whole is None and _is_table_of_contents(element))
        )

    def open(self, element: Element) -> None:
        tag = str(element.tag)
        self.line = max(self.line, element.sourceline or 0)
        super().open(element)
        self._note_anchor(element)
        # A table or list with headings in it only lays out the page.
        if self.whole is None and element not in self.with_headings and (kind := _kind(element)):
            self.whole, self.piece.kind = element, kind
            self.piece.level = int(tag[1]) if tag in HEADINGS else 0
        if tag in ("ul", "ol"):
            start = element.get("start", "1")[:9]
            self.lists.append(int(start) if tag == "ol" and start.isdecimal() else None)
        self._count(tag, 1)
        self.texts.append(self._lead_in(element))

    def _lead_in(self, element: Element) -> str:
        """What an element shows before its text."""
        if element.tag == "br":
            return " " if self.cells and self.whole is not None else "\n"
        if element.tag in ("td", "th") and element.getprevious() is not None:
            return " | " if self.whole is not None else "\n"
        if element.tag == "li" and self.lists and self.whole is not None:
            if (number := self.lists[-1]) is None:
                return f"-{_AFTER_MARKER}"
            self.lists[-1] = number + 1
            return f"{number}.{_AFTER_MARKER}"
        return ""

    def close(self, element: Element) -> None:
        self._count(str(element.tag), -1)
        if element.tag in ("ul", "ol"):
            self.lists.pop()
        if element is self.whole:
            self.whole = None
        super().close(element)

    def _count(self, tag: str, step: int) -> None:
        self.cells += step * (tag in ("td", "th"))
        self.articles += step * (tag in ("article", "main", "section", "blockquote", "figure"))

    def _note_anchor(self, element: Element) -> None:
        name = element.get("id") or (element.get("name") if element.tag == "a" else None)
        if name and self.piece.kind == "heading" and self.whole is not None:
            self.piece.anchor = self.whole.get("id") or self.piece.anchor or name
        elif name:
            self.anchor = name

    def write(self, text: str) -> None:
        if text.strip():
            if not self.piece.source:
                blank_lines = text.count("\n", 0, len(text) - len(text.lstrip()))
                self.piece.source = self.source.place(self.line + blank_lines)
                self.piece.anchor = self.piece.anchor or self.anchor
            self.anchor = ""
        self.line += text.count("\n")
        super().write(text)

    def at_edge(self, tag: str) -> None:
        if self.whole is None:
            self._end_block()
        else:
            self.texts.append(" " if self.cells and self.piece.kind == "table" else "\n")

    def _end_block(self) -> None:
        text = self.take()
        if self.piece.source and self.piece.kind == "paragraph":
            self.pieces += [replace(self.piece, text=_tidy(part)) for part in paragraphs_in(text)]
        elif self.piece.source:
            self.piece.text = _restore(text) if self.piece.kind == "code" else _tidy(text)
            self.pieces.append(self.piece)
        self.piece = Piece("paragraph", "")


def _kind(element: Element) -> BlockKind | None:
    """The kind of block, if this element must be kept whole."""
    if element.tag == "div" and {"math", "equation"} & set(element.get("class", "").split()):
        return "formula"
    return _WHOLE.get(str(element.tag))


def _tidy(text: str) -> str:
    return _restore(tidy_lines(text))


def _restore(text: str) -> str:
    return re.sub(rf"{_AFTER_MARKER}\s*", " ", text).replace(KEPT_SPACE, " ")


def _ancestors_of(root: Element, *tags: str) -> set[Element]:
    found: set[Element] = set()
    for element in root.iter(*tags):
        for ancestor in element.iterancestors():
            if ancestor in found:
                break
            found.add(ancestor)
    return found


def _is_table_of_contents(element: Element) -> bool:
    """Whether this is a list of nothing but links into the page."""
    if element.tag not in ("ul", "ol"):
        return False
    links = [link for link in element.iter("a") if link.get("href", "").startswith("#")]
    return len(links) >= _MIN_CONTENTS_LINKS and sum(map(_size, links)) >= _size(element)


def _size(element: Element) -> int:
    return sum(len(text.strip()) for text in element.itertext())
