"""HTML in a cell to plain text. Angle brackets in plain text are left alone."""

import html
import re

from textseam.io.html import (
    COMMON_BLOCKS,
    KEPT_SPACE,
    PARAGRAPHS,
    Element,
    Extractor,
    NestingError,
    names,
    paragraphs_in,
    parse_html,
)
from textseam.io.tables.marks import fenced, quoted

_HIDDEN = names("script style title xml")
_STYLES = names("a b i u em strong span font")
_KNOWN = (COMMON_BLOCKS | _HIDDEN | _STYLES) | names(
    "html head body br td th thead tbody tfoot col colgroup img meta link code tt kbd samp var s "
    "del ins strike sub sup small big mark abbr cite q label wbr nobr time details summary o:p"
)
_LAYOUT = COMMON_BLOCKS | names("a br td th")
_EVIDENCE = COMMON_BLOCKS | _STYLES | {"html", "body"}
_DEEPEST_QUOTE = 20  # deeper ones get no further marks, which keeps the time linear

_TAG = re.compile(r"<(/?)([A-Za-z][\w:-]*+)(\s[^<>]*+|/)?>")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->|<!(?i:doctype)[^<>]*>|<!\[[^<>]*>", re.DOTALL)
_NOT_AN_ENTITY = re.compile(r"<|&(?!#?\w{1,32};)")
_END_AFTER_BREAK = re.compile(r"(?i)(<br\s*/?>)\r?\n")


def plain_text(cell: str, *, marked: bool = False) -> str:
    """The text of a cell that is HTML, with its paragraphs and lines; any other cell as it is.

    `marked` keeps what a message needs to be understood: quotations, code and the targets of links.
    """
    if "<" not in cell or not _is_html(cell):
        return cell
    markup = _COMMENT.sub("", cell)
    # Text with a tag here and there, as chat tools write it, relies on its own line breaks.
    is_page = markup.lstrip().startswith("<") and any(
        tag[2].lower() in COMMON_BLOCKS | {"br"} for tag in _TAG.finditer(markup)
    )
    try:
        root = parse_html(_with_only_layout(_END_AFTER_BREAK.sub(r"\1", markup)))
    except NestingError:
        return cell
    (extractor := _Cell(keeps_lines=not is_page, marked=marked)).walk(root)
    return "".join(extractor.parts).strip()


def _with_only_layout(markup: str) -> str:
    """A parser would drop `<user@example.com>`, and all that follows an unclosed `<script>`."""
    tags = list(_TAG.finditer(markup))
    kept = _LAYOUT | (_HIDDEN & {tag[2].lower() for tag in tags if tag[1]})
    parts: list[str] = []
    position = 0
    for tag in tags:
        name = tag[2].lower()
        if name in _KNOWN or tag[1] or "=" in (tag[3] or ""):
            parts += _escaped(markup[position : tag.start()]), tag[0] if name in kept else ""
            position = tag.end()
    return "".join([*parts, _escaped(markup[position:])])


def _escaped(text: str) -> str:
    return _NOT_AN_ENTITY.sub(lambda sign: html.escape(sign[0]), text).replace("\r", "&#13;")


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


class _Cell(Extractor):
    """No list or table is one block here: many a mail is laid out as a table."""

    def __init__(self, keeps_lines: bool, marked: bool) -> None:
        super().__init__()
        self.preformatted = self._outside_code = int(keeps_lines)
        self._marked = marked
        self.parts: list[str] = []
        self._breaks = 0  # line ends, held back until more text follows
        self._bullet = ""
        self._quotes = self._quotes_before = 0
        self._link_text: list[str] = []

    def is_unseen(self, element: Element) -> bool:
        return element.tag in _HIDDEN

    def open(self, element: Element) -> None:
        super().open(element)
        self.texts.append({"br": "\n", "td": " ", "th": " "}.get(str(element.tag), ""))
        self._quotes += self._marked and element.tag == "blockquote"
        if element.tag == "li":
            self._bullet = "- "
        elif element.tag == "a":
            self._link_text = []

    def close(self, element: Element) -> None:
        super().close(element)
        self._quotes -= self._marked and element.tag == "blockquote"
        if element.tag == "li":
            self._bullet = ""
        elif self._marked and element.tag == "a":
            self._add_target(element.get("href", ""))

    def _add_target(self, target: str) -> None:
        text = "".join(self._link_text)
        if (
            not target.startswith("http")
            or not text.strip()
            or text.lstrip().startswith(("http", "@"))
        ):
            return
        if any(piece.strip(" \n" + KEPT_SPACE) for piece in reversed(self.texts)):
            self.write(f" ({target})" + " " * text.endswith(" "))
        else:  # the link is around a block, which has ended
            self.parts.append(f" ({target})")

    def write(self, text: str) -> None:
        self._link_text.append(text)
        super().write(text.replace("\xa0", KEPT_SPACE))

    def at_edge(self, tag: str) -> None:
        if self.preformatted > self._outside_code and tag != "pre":
            self.texts.append("" if "".join(self.texts[-4:]).endswith("\n") else "\n")
            return
        text = self.take()
        if self.preformatted > self._outside_code:
            code = text.replace(KEPT_SPACE, " ").lstrip("\r\n").rstrip()
            self._add(fenced(code) if code and self._marked else code)
        elif self.preformatted:
            self._add(text.replace(KEPT_SPACE, " ").strip())
        else:
            for index, paragraph in enumerate(paragraphs_in(text)):
                self._breaks += 2 if index else paragraph.lstrip(" " + KEPT_SPACE).startswith("\n")
                self._add(_tidy(paragraph))
        self._breaks = max(self._breaks, 2 if tag in PARAGRAPHS else 1)

    def _add(self, text: str) -> None:
        if not text:
            return
        blank_line = [_quoted("", min(self._quotes, self._quotes_before))] * (self._breaks > 1)
        self.parts.append("\n".join(["", *blank_line, _quoted(self._bullet + text, self._quotes)]))
        self._breaks, self._bullet, self._quotes_before = 0, "", self._quotes


def _tidy(paragraph: str) -> str:
    lines = (" ".join(line.split()).replace(KEPT_SPACE, " ") for line in paragraph.split("\n"))
    return "\n".join(map(str.strip, lines)).strip()


def _quoted(text: str, depth: int) -> str:
    for _ in range(min(depth, _DEEPEST_QUOTE)):
        text = quoted(text)
    return text
