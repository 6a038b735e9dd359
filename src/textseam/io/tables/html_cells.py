"""HTML in a cell to plain text. Angle brackets in plain text are left alone."""

import html
import re

from textseam.io.html import COMMON_BLOCKS, NestingError, names, parse_html

_HIDDEN = names("script style title xml")
_STYLES = names("a b i u em strong span font")
_KNOWN = (COMMON_BLOCKS | _HIDDEN | _STYLES) | names(
    "html head body br td th thead tbody tfoot col colgroup img meta link code tt kbd samp var s "
    "del ins strike sub sup small big mark abbr cite q label wbr nobr time details summary o:p"
)
_LAYOUT = COMMON_BLOCKS | names("a br td th thead tbody tfoot img")
_MEANINGFUL = names("sub sup s del strike span font")  # where they are closed
_EVIDENCE = COMMON_BLOCKS | _STYLES | {"html", "body"}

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
    # It needs the package of documents, which itself reads rows.
    from textseam.io.tables.html_text import CellText

    markup = _COMMENT.sub("", cell)
    # Text with a tag here and there, as chat tools write it, relies on its own line breaks.
    is_page = markup.lstrip().startswith("<") and any(
        tag[2].lower() in COMMON_BLOCKS | {"br"} for tag in _TAG.finditer(markup)
    )
    try:
        root = parse_html(_with_only_layout(_END_AFTER_BREAK.sub(r"\1", markup)))
    except NestingError:
        return cell
    (extractor := CellText(_HIDDEN, keeps_lines=not is_page, marked=marked)).walk(root)
    return "".join(extractor.parts).strip()


def _with_only_layout(markup: str) -> str:
    """A parser would drop `<user@example.com>`, and all that follows an unclosed `<script>`."""
    tags = list(_TAG.finditer(markup))
    closed = {tag[2].lower() for tag in tags if tag[1]}
    kept = _LAYOUT | ((_HIDDEN | _MEANINGFUL) & closed)
    parts: list[str] = []
    position = 0
    in_formula = False
    for tag in tags:
        name = tag[2].lower()
        if name == "math" and name in closed:
            in_formula = not tag[1]
        is_kept = name in kept or in_formula or (name == "math" and name in closed)
        if is_kept or name in _KNOWN or tag[1] or "=" in (tag[3] or ""):
            parts += _escaped(markup[position : tag.start()]), tag[0] if is_kept else ""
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
