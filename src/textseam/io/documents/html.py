"""HTML: the text that a reader sees, without navigation."""

import re
from dataclasses import replace

from lxml import etree

from textseam.io.documents.assembly import Piece, from_pieces, tidy_lines, with_formulas
from textseam.io.documents.source import Source, TooComplexError
from textseam.text.document import BlockKind, Document


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_HEADINGS = _names("h1 h2 h3 h4 h5 h6")
_UNSEEN = _names("title script style template noscript nav svg iframe select annotation rp")
_UNSEEN_ROLES = _names("navigation search menu menubar banner contentinfo doc-toc")
_UNSEEN_CLASSES = _names(
    "nav navbar navigation navheader navfooter breadcrumb breadcrumbs toc headerlink "
    "mw-editsection skip-link katex-html"
)
_BREAKS = _HEADINGS | _names(
    "address article aside blockquote body caption center dd details div dl dt fieldset "
    "figcaption figure footer form header hr legend li main menu ol p pre section summary "
    "table tr ul"
)
_WHOLE: dict[str, BlockKind] = {
    "pre": "code",
    "table": "table",
    "ul": "list",
    "ol": "list",
    "dl": "list",
    "blockquote": "quote",
    **dict.fromkeys(_HEADINGS, "heading"),
}
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_UNPARSABLE = re.compile("[\x00\ud800-\udfff]")
_AFTER_MARKER = "\ud800"  # stand-ins that outlast the tidying of spaces; no parsed text has them
_KEPT_SPACE = "\ud801"
_SPACE = re.compile(r"\s+")
_MIN_CONTENTS_LINKS = 3


def parse(text: str, source: Source) -> Document:
    root = _tree(text, source)
    return from_pieces([] if root is None else _Extractor(root, source).run(), source.id)


def _tree(text: str, source: Source) -> etree._Element | None:
    # Browsers show what follows these closing tags; the parser would drop it.
    text = re.sub(r"(?i)</(?:body|html)>", "", _UNPARSABLE.sub("\ufffd", text))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    root = etree.fromstring(text.encode() or b" ", parser)
    for error in parser.error_log:
        if error.level_name == "FATAL":
            raise TooComplexError(
                f"{source.name}, line {error.line}: elements nest too deeply; close the open tags"
            )
    return root


class _Extractor:
    """Walks the tree without recursion, gathering text until a block ends."""

    def __init__(self, root: etree._Element, source: Source) -> None:
        self.root, self.source = root, source
        self.with_headings = _ancestors_of(root, *_HEADINGS)
        self.content = _ancestors_of(root, "h1", "main", "article")
        self.pieces: list[Piece] = []
        self.piece = Piece("paragraph", "")
        self.texts: list[str] = []
        self.whole: etree._Element | None = None  # the open list, table or the like
        self.lists: list[int | None] = []  # the next number of each open list; None for bullets
        self.preformatted = self.cells = self.articles = 0  # how many are open
        self.anchor = ""  # the last id seen since any text
        self.line = 1

    def run(self) -> list[Piece]:
        walk = etree.iterwalk(self.root, events=("start", "end"))
        skipped = None
        for event, element in walk:
            if event == "end":
                if element is not skipped:
                    self._close(element)
                self._write(element.tail)
            elif self._is_unseen(element):
                skipped = element
                walk.skip_subtree()
            else:
                self._open(element)
                self._write(element.text)
        self._end_block()
        return with_formulas(self.pieces)

    def _is_unseen(self, element: etree._Element) -> bool:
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

    def _open(self, element: etree._Element) -> None:
        tag = str(element.tag)
        self.line = max(self.line, element.sourceline or 0)
        if tag in _BREAKS:
            self._break()
        self._note_anchor(element)
        # A table or list with headings in it only lays out the page.
        if self.whole is None and element not in self.with_headings and (kind := _kind(element)):
            self.whole, self.piece.kind = element, kind
            self.piece.level = int(tag[1]) if tag in _HEADINGS else 0
        if tag in ("ul", "ol"):
            start = element.get("start", "1")[:9]
            self.lists.append(int(start) if tag == "ol" and start.isdecimal() else None)
        self._count(tag, 1)
        self.texts.append(self._lead_in(element))

    def _lead_in(self, element: etree._Element) -> str:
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

    def _close(self, element: etree._Element) -> None:
        self._count(str(element.tag), -1)
        if element.tag in ("ul", "ol"):
            self.lists.pop()
        if element is self.whole:
            self.whole = None
        if element.tag in _BREAKS:
            self._break()

    def _count(self, tag: str, step: int) -> None:
        self.preformatted += step * (tag == "pre")
        self.cells += step * (tag in ("td", "th"))
        self.articles += step * (tag in ("article", "main", "section", "blockquote", "figure"))

    def _note_anchor(self, element: etree._Element) -> None:
        name = element.get("id") or (element.get("name") if element.tag == "a" else None)
        if name and self.piece.kind == "heading" and self.whole is not None:
            self.piece.anchor = self.whole.get("id") or self.piece.anchor or name
        elif name:
            self.anchor = name

    def _write(self, text: str | None) -> None:
        if not text:
            return
        if not text.isspace():
            if not self.piece.source:
                blank_lines = text.count("\n", 0, len(text) - len(text.lstrip()))
                self.piece.source = self.source.place(self.line + blank_lines)
                self.piece.anchor = self.piece.anchor or self.anchor
            self.anchor = ""
        self.line += text.count("\n")
        if self.preformatted:
            self.texts.append(text.replace(" ", _KEPT_SPACE))
        else:
            self.texts.append(_SPACE.sub(" ", text))

    def _break(self) -> None:
        if self.whole is None:
            self._end_block()
        else:
            self.texts.append(" " if self.cells and self.piece.kind == "table" else "\n")

    def _end_block(self) -> None:
        text = "".join(self.texts)
        if self.piece.source and self.piece.kind == "paragraph":
            parts = re.split(r"\n ?\n", text)  # two <br> part paragraphs
            self.pieces += [replace(self.piece, text=_tidy(part)) for part in parts]
        elif self.piece.source:
            self.piece.text = _restore(text) if self.piece.kind == "code" else _tidy(text)
            self.pieces.append(self.piece)
        self.piece, self.texts = Piece("paragraph", ""), []


def _kind(element: etree._Element) -> BlockKind | None:
    """The kind of block, if this element must be kept whole."""
    if element.tag == "div" and {"math", "equation"} & set(element.get("class", "").split()):
        return "formula"
    return _WHOLE.get(str(element.tag))


def _tidy(text: str) -> str:
    return _restore(tidy_lines(text))


def _restore(text: str) -> str:
    return re.sub(rf"{_AFTER_MARKER}\s*", " ", text).replace(_KEPT_SPACE, " ")


def _ancestors_of(root: etree._Element, *tags: str) -> set[etree._Element]:
    found: set[etree._Element] = set()
    for element in root.iter(*tags):
        for ancestor in element.iterancestors():
            if ancestor in found:
                break
            found.add(ancestor)
    return found


def _is_table_of_contents(element: etree._Element) -> bool:
    """Whether this is a list of nothing but links into the page."""
    if element.tag not in ("ul", "ol"):
        return False
    links = [link for link in element.iter("a") if link.get("href", "").startswith("#")]
    return len(links) >= _MIN_CONTENTS_LINKS and sum(map(_size, links)) >= _size(element)


def _size(element: etree._Element) -> int:
    return sum(len(text.strip()) for text in element.itertext())
