"""HTML in a cell to plain text. Angle brackets in plain text are left alone.

The tags are found by a pattern, not a parser: a parser would drop `<user@example.com>`.
"""

import html
import re

from textseam.io.tables.marks import fenced, quoted


def _set(names: str) -> frozenset[str]:
    return frozenset(names.split())


_PARAGRAPHS = _set("p h1 h2 h3 h4 h5 h6 blockquote pre table ul ol dl hr section article")
_LINES = _set("div li tr dt dd caption header footer address center figure figcaption")
_HIDDEN = _set("head script style title xml")
_STYLES = _set("a b i u em strong span font")
_KNOWN = (_PARAGRAPHS | _LINES | _HIDDEN | _STYLES) | _set(
    "html body br td th thead tbody tfoot col colgroup img meta link code tt kbd samp var s del "
    "ins strike sub sup small big mark abbr cite q label wbr nobr time details summary o:p"
)
_EVIDENCE = _PARAGRAPHS | _LINES | _STYLES | {"html", "body"}
_DEEPEST_QUOTE = 20  # deeper ones get no further marks, which keeps the time linear

_TAG = re.compile(r"<(/?)([A-Za-z][\w:-]*+)(\s[^<>]*+|/)?>")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->|<!(?i:doctype)[^<>]*>|<!\[[^<>]*>", re.DOTALL)
_ENTITY = re.compile(r"&#?\w{1,32};")
_LINK = re.compile(r"""\bhref=["'](https?://[^"']+)""")
_SPACES = re.compile(r"[ \t\r\n\f]+")


def plain_text(cell: str, *, marked: bool = False) -> str:
    """The text of a cell that is HTML, with its paragraphs and lines; any other cell as it is.

    `marked` keeps what a message needs to be understood: quotations, code and the targets of links.
    """
    if "<" not in cell or not _is_html(cell):
        return cell
    markup = _COMMENT.sub("", cell)
    # Text with a tag here and there, as chat tools write it, relies on its own line breaks.
    is_page = markup.lstrip().startswith("<") and any(
        tag[2].lower() in _PARAGRAPHS | _LINES | {"br"} for tag in _TAG.finditer(markup)
    )
    writer = (_MarkingWriter if marked else _Writer)(keep_lines=not is_page)
    position = 0
    for tag in _TAG.finditer(markup):
        name = tag[2].lower()
        if name in _KNOWN or tag[1] or "=" in (tag[3] or ""):
            writer.write(markup[position : tag.start()])
            writer.tag(name, tag[3] or "", closes=bool(tag[1]))
            position = tag.end()
    writer.write(markup[position:])
    return writer.text()


def _is_html(cell: str) -> bool:
    """A line break tag or a closed HTML element, outside any XML."""
    tags = [(tag[2].lower(), bool(tag[1])) for tag in _TAG.finditer(cell)]
    closed = {name for name, closes in tags if closes}
    opened = [name for name, closes in tags if not closes]
    first = _TAG.match(_COMMENT.sub("", cell[:2000]).lstrip())
    starts_as_html = first is not None and first[2].lower() in _EVIDENCE
    if not starts_as_html and closed - _KNOWN:
        return False
    if not starts_as_html and not {"html", "body", "head"}.isdisjoint(opened):
        return False  # a server's reply, pasted into a report
    has_paragraphs = starts_as_html and opened[:1] == ["p"]
    # A stray <br> among many real line ends is being quoted, not used.
    has_breaks = "br" in opened and (starts_as_html or 2 * opened.count("br") >= cell.count("\n"))
    return has_breaks or has_paragraphs or not closed.isdisjoint(_EVIDENCE & set(opened))


class _Writer:
    """Collects text, and holds back white space until more text follows."""

    def __init__(self, keep_lines: bool) -> None:
        self._keep_lines = keep_lines
        self._pieces: list[str] = []
        self._breaks = 0
        self._gap = ""
        self._bullet = ""
        self._after_break = False
        self._preformatted = False
        self._hidden_by = ""
        self._hidden: list[str] = []

    def tag(self, name: str, attributes: str, closes: bool) -> None:
        self._after_break = name == "br"
        if self._hidden_by:
            if (closes and name == self._hidden_by) or name == "body":
                self._hidden_by, self._hidden = "", []
        elif name in _HIDDEN and not closes:
            self._hidden_by = name
        elif name == "br":
            self._breaks = min(self._breaks + 1, 2)
        elif name in _PARAGRAPHS or name in _LINES:
            self._block(name, closes)
        elif name in ("td", "th"):
            self._gap = " "

    def _block(self, name: str, closes: bool) -> None:
        self._breaks = max(self._breaks, 2 if name in _PARAGRAPHS else 1)
        if name == "pre":
            self._preformatted = not closes
        elif name == "li":
            self._bullet = "" if closes else "- "

    def write(self, source: str) -> None:
        if self._hidden_by:
            self._hidden.append(source)
            return
        if not (self._preformatted or self._keep_lines):
            source = _SPACES.sub(" ", source)
        elif self._after_break:
            source = source.removeprefix("\r").removeprefix("\n")
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), source).replace("\xa0", " ")
        if not (words := text.strip()):
            self._gap = text or self._gap
            return
        before = text[: len(text) - len(text.lstrip())] or self._gap
        if self._breaks:
            before = "\n" * self._breaks + (before.lstrip("\r\n") if self._preformatted else "")
        self._pieces += before, self._bullet, words
        self._breaks, self._bullet, self._gap = 0, "", text[len(text.rstrip()) :]

    def text(self) -> str:
        """An element that was never closed hides nothing."""
        self._hidden_by = ""
        self.write(" ".join(self._hidden))
        return "".join(self._pieces).strip()


class _MarkingWriter(_Writer):
    """Rewrites the text of a quotation, a block of code or a link when its element closes."""

    def __init__(self, keep_lines: bool) -> None:
        super().__init__(keep_lines)
        self._open: dict[str, list[tuple[int, str]]] = {"blockquote": [], "pre": [], "a": []}

    def tag(self, name: str, attributes: str, closes: bool) -> None:
        if name in self._open and not closes:
            self._open[name].append((len(self._pieces), attributes))
        elif self._open.get(name):
            start, attributes = self._open[name].pop()
            if len(self._open[name]) < _DEEPEST_QUOTE and (words := self._pieces[start + 1 :]):
                self._pieces[start] = self._pieces[start].rstrip(" " * (name == "pre"))
                self._pieces[start + 1 :] = [_with_marks(name, attributes, "".join(words))]
        super().tag(name, attributes, closes)


def _with_marks(name: str, attributes: str, text: str) -> str:
    if name != "a":
        return fenced(text) if name == "pre" else quoted(text)
    link = _LINK.search(attributes)
    if link is None or text.startswith(("http", "@")):
        return text
    return f"{text} ({html.unescape(link[1])})"
