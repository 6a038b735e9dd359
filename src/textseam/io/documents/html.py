"""A web page: its blocks and their places, without navigation."""

import re
from dataclasses import dataclass, replace

from textseam.io.documents.assembly import Piece, from_pieces, tidy_lines, with_formulas
from textseam.io.documents.emphasis import EMPHASES
from textseam.io.documents.markers import INDENT, MAX_DEPTH, numeral
from textseam.io.documents.scripts import Marks, Unreadable
from textseam.io.documents.source import Source, TooComplexError
from textseam.io.html import (
    HEADINGS,
    KEPT_SPACE,
    Element,
    NestingError,
    classes,
    integer,
    names,
    parse_html,
)
from textseam.io.html.embedded import stand_in
from textseam.io.html.extractor import Extractor, paragraphs_in
from textseam.io.html.tables import is_layout
from textseam.text.document import BlockKind, Document

_UNSEEN = names("title style template noscript nav select rp")
_UNSEEN_ROLES = names("navigation search menu menubar banner contentinfo doc-toc")
_UNSEEN_CLASSES = names(
    "nav navbar navigation navheader navfooter breadcrumb breadcrumbs toc headerlink "
    "mw-editsection skip-link ltx_note_mark ltx_tag_note ltx_note_type"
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
_EMPHASIS_OF = {
    **dict.fromkeys(names("em i dfn var cite"), EMPHASES["em"]),
    **dict.fromkeys(names("strong b"), EMPHASES["strong"]),
    **dict.fromkeys(names("code tt kbd samp"), EMPHASES["code"]),
}
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_ARTICLES = names("article main section blockquote figure")
_AFTER_MARKER = "\ud800"  # a stand-in like KEPT_SPACE
_MIN_CONTENTS_LINKS = 3
_FORMULA_CLASSES = names("math equation ltx_equation ltx_equationgroup")
_DISPLAYED_FORMULA = re.compile(r"\\\[.*\\\][\s.,;]*(?:\(\S+\))?", re.DOTALL)
_AROUND_FORMULA = re.compile(r"(?<=\\\])\n\s*|\n ?\n(?=\\\[)")
_NO_MARKER = re.compile(r"list-style(?:-type)?\s*:\s*none")
_LIST_STYLE = re.compile(r"(lower|upper)-(alpha|latin|roman)")


def parse(text: str, source: Source) -> Document:
    pieces = pieces_of(text, source, unreadable := Unreadable())
    unreadable.report(source.name)
    return from_pieces(pieces, source.id)


def pieces_of(text: str, source: Source, unreadable: Unreadable, css: str = "") -> list[Piece]:
    """The blocks of one page. `css` is that of the style sheets that it links to."""
    try:
        root = parse_html(text)
    except NestingError as error:
        raise TooComplexError(
            f"{source.name}, line {error}: elements nest too deeply; close the open tags"
        ) from None
    (page := _Page(root, source, unreadable)).walk(root, css)
    return with_formulas(page.pieces)


@dataclass(slots=True)
class _List:
    element: Element
    number: int  # of the next item

    @classmethod
    def of(cls, element: Element) -> "_List":
        first = len(element.findall("li")) if "reversed" in element.attrib else 1
        return cls(element, integer(element, "start", first))

    def marker(self, item: Element) -> str:
        if _NO_MARKER.search(item.get("style", "")):  # the item writes its own
            return ""
        if self.element.tag == "ul":
            return "-"
        number, style = integer(item, "value", self.number), self.element.get("type", "1")
        self.number = number + (-1 if "reversed" in self.element.attrib else 1)
        if named := _LIST_STYLE.search(self.element.get("style", "")):
            style = "i" if named[2] == "roman" else "a"
            style = style.upper() if named[1] == "upper" else style
        return f"{numeral(number, style)}."


class _Page(Extractor):
    def __init__(self, root: Element, source: Source, unreadable: Unreadable) -> None:
        super().__init__(unreadable)
        self.source = source
        self.with_headings = _ancestors_of(root, *HEADINGS)
        self.content = _ancestors_of(root, "h1", "main", "article")
        self.pieces: list[Piece] = []
        self.piece = Piece("paragraph", "")
        self.whole: Element | None = None  # the open list, table or the like
        self.lists: list[_List] = []  # the open ones
        self.articles = 0  # how many are open
        self.anchor = ""  # the last id seen since any text
        self.line = 1
        self.emphases: list[Marks] = [()]  # for each open element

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
            or not _UNSEEN_CLASSES.isdisjoint(classes(element))
            or (self.whole is None and _is_table_of_contents(element))
        )

    def is_grid(self, table: Element) -> bool:
        return self.whole is not None and self.piece.kind != "formula" and not is_layout(table)

    def stand_in(self, element: Element) -> str | None:
        return stand_in(element, self.unreadable, in_heading=self.piece.kind == "heading")

    def open(self, element: Element) -> None:
        tag = str(element.tag)
        self.line = max(self.line, element.sourceline or 0)
        # A table or list with headings in it only lays out the page.
        if self.whole is None and element not in self.with_headings and (kind := _kind(element)):
            self._end_block()
            self.whole, self.piece.kind = element, kind
            self.piece.level = int(tag[1]) if tag in HEADINGS else 0
        super().open(element)
        self._note_anchor(element)
        self.articles += tag in _ARTICLES
        self.emphases.append((_EMPHASIS_OF[tag],) if tag in _EMPHASIS_OF else self.emphases[-1])
        if tag in ("ul", "ol"):
            self.lists.append(_List.of(element))
        elif tag == "li" and self.lists and self.whole is not None:
            indent = (INDENT * min(len(self.lists) - 1, MAX_DEPTH)).replace(" ", KEPT_SPACE)
            marker = self.lists[-1].marker(element)
            gap = _AFTER_MARKER * bool(marker)
            self.add(f"{marker} " if self.tables else f"{indent}{marker}{gap}")
        elif tag in ("td", "th") and self.whole is None:
            self.add("\n")

    def close(self, element: Element) -> None:
        self.articles -= element.tag in _ARTICLES
        self.emphases.pop()
        if element.tag in ("ul", "ol"):
            self.lists.pop()
        if element is self.whole:
            self.whole = None
        super().close(element)

    def emphasis(self) -> Marks:
        is_prose = self.piece.kind in ("paragraph", "list", "quote") and not self.preformatted
        return self.emphases[-1] if is_prose and not self.tables else ()

    def add_table(self, caption: str, rows: str) -> None:
        """A caption goes before the block, whose first line is then the header."""
        if self.piece.kind == "table" and caption:
            self.pieces.append(replace(self.piece, kind="paragraph", text=caption))
            caption = self.piece.anchor = ""
        super().add_table(caption, rows)

    def _note_anchor(self, element: Element) -> None:
        name = element.get("id") or (element.get("name") if element.tag == "a" else None)
        if name and self.piece.kind == "heading" and self.whole is not None:
            self.piece.anchor = self.whole.get("id") or self.piece.anchor or name
        elif name:
            self.anchor = name

    def write(self, text: str) -> None:
        self._note_place(text)
        self.line += text.count("\n")
        super().write(text)

    def write_whole(self, element: Element, text: str) -> None:
        if text:
            self.line = max(self.line, element.sourceline or 0)
            self._note_anchor(element)
            self._note_place(text)
            super().write_whole(element, text)

    def _note_place(self, text: str) -> None:
        if text.strip():
            if not self.piece.source:
                blank_lines = text.count("\n", 0, len(text) - len(text.lstrip()))
                self.piece.source = self.source.place(self.line + blank_lines)
                self.piece.anchor = self.piece.anchor or self.anchor
            self.anchor = ""

    def at_edge(self, tag: str) -> None:
        if self.whole is None:
            self._end_block()
        elif self.piece.kind != "code" or self.runs:
            self.add("\n")

    def _end_block(self) -> None:
        text, piece, self.piece = self.take(), self.piece, Piece("paragraph", "")
        if not piece.source:
            return
        if piece.kind == "code":
            self.pieces.append(replace(piece, text=_restore(text)))
            return
        parts = [text]
        if piece.kind == "paragraph":
            parts = paragraphs_in(_AROUND_FORMULA.sub("\n", re.sub(" +", " ", text)))
        for part in map(_tidy, parts):
            is_formula = piece.kind in ("paragraph", "list") and _DISPLAYED_FORMULA.fullmatch(part)
            self.pieces.append(
                replace(piece, text=part, kind="formula" if is_formula else piece.kind)
            )


def _kind(element: Element) -> BlockKind | None:
    """The kind of block, if this element must be kept whole."""
    if element.tag in ("div", "table") and not _FORMULA_CLASSES.isdisjoint(classes(element)):
        return "formula"
    if element.tag == "table" and is_layout(element):
        return None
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
