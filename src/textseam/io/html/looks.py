"""The styling that changes what text says: raised, lowered, struck out, or in a symbol font."""

import re
from typing import NamedTuple

from textseam.io.documents.scripts import Marks, lowered, raised, struck
from textseam.io.html import BLOCKS, Element, classes, names

_MAX_RULES = 200  # each is a pass over the page
_MAX_MARKS = 6
_MAX_SELECTOR = 200
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_MATTERS = re.compile(r"line-through|overline|vertical-align|relative|symbol|wingdings")
_LENGTH = re.compile(r"(-?[\d.]*[1-9][\d.]*)([a-z%]+)")
_FULL_SIZES = {"%": 100, "em": 1, "rem": 1, "pt": 10, "px": 13}
_STRUCK_TAGS = names("s del strike")
_NOT_INLINE = BLOCKS | names("html td th thead tbody tfoot img button input label code kbd")
_SCRIPTS = {"sup": raised, "super": raised, "superscript": raised}
_SCRIPTS |= {"sub": lowered, "subscript": lowered}


class Look(NamedTuple):
    marks: Marks = ()
    font: str = ""


class Looks:
    """Every rule that matches counts, the later the more: there is no cascade."""

    def __init__(self, root: Element, stylesheet: str = "") -> None:
        self._styles: dict[Element, dict[str, str]] = {}
        sheets = [stylesheet, *(style.text or "" for style in root.iter("style"))]
        for selector, style in _rules("\n".join(sheets))[:_MAX_RULES]:
            for element in _select(root, selector):
                self._styles.setdefault(element, {}).update(style)

    def of(self, element: Element, outer: Look) -> Look:
        style = self._styles.get(element, {}) | _declarations(element.get("style", ""))
        marks = outer.marks
        decoration = style.get("text-decoration-line") or style.get("text-decoration", "")
        if struck not in marks and (element.tag in _STRUCK_TAGS or "line-through" in decoration):
            marks += (struck,)
        if "overline" in decoration and element.tag not in _NOT_INLINE:
            marks += (_overlined,)
        marks += _script(element, style, marks) + _TAG_MARKS.get(str(element.tag), ())
        if "ltx_note_content" in classes(element):  # LaTeXML's footnote
            marks += (" ({})".format,)
        font = style.get("font-family") or element.get("face") or outer.font
        return Look(marks[:_MAX_MARKS], font.partition(",")[0])


def _rules(css: str) -> list[tuple[str, dict[str, str]]]:
    found = (rule.split("{")[-2:] for rule in _COMMENT.sub("", css).split("}") if "{" in rule)
    return [
        (selector.rpartition(";")[2], _declarations(body))
        for selector, body in found
        if _MATTERS.search(body.lower()) and _has_effect(_declarations(body))
    ]


def _has_effect(style: dict[str, str]) -> bool:
    named = " ".join(
        style.get(name, "") for name in style if "decoration" in name or "font" in name
    )
    return bool(_shift(style) or _MATTERS.search(named))


def _declarations(css: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in css.lower().split(";") if part)
    return {name.strip(): value.partition("!")[0].strip() for name, _, value in pairs}


def _select(root: Element, selectors: str) -> list[Element]:
    from cssselect import HTMLTranslator, SelectorError
    from lxml import etree

    found: list[Element] = []
    for selector in selectors.split(","):
        try:
            found += root.xpath(HTMLTranslator().css_to_xpath(selector[:_MAX_SELECTOR]))
        except (SelectorError, etree.XPathError, ValueError):  # browsers pass over these too
            continue
    return found


def _script(element: Element, style: dict[str, str], outer: Marks) -> Marks:
    if element.tag in _NOT_INLINE:
        return ()
    script = _SCRIPTS.get(str(element.tag)) or _SCRIPTS.get(_shift(style))
    if not script and element.tag == "span":  # its style sheet may be in another file
        script = next(
            (
                _SCRIPTS[name]
                for name in classes(element)
                if name.endswith("script") and name in _SCRIPTS
            ),
            None,
        )
    if script is raised and _calls_note(element):
        return () if _bracketed in outer else (_bracketed,)
    return (script,) if script else ()


def _shift(style: dict[str, str]) -> str:
    """Small text that is moved off the line is a script too. Other text is only aligned."""
    align = style.get("vertical-align", "")
    if align in _SCRIPTS or not _is_small(style.get("font-size", "")):
        return align * (align in _SCRIPTS)
    if align in ("top", "text-top"):
        return "super"
    is_moved = style.get("position") == "relative"
    top, bottom = (style.get(side, "") * is_moved for side in ("top", "bottom"))
    for length, up in ((align, False), (bottom, False), (top, True)):
        if _LENGTH.fullmatch(length):
            return "super" if length.startswith("-") == up else "sub"
    return ""


def _is_small(size: str) -> bool:
    match = re.fullmatch(r"(\d*\.?\d+)([a-z%]+)", size)
    return float(match[1]) < _FULL_SIZES.get(match[2], 0) if match else "small" in size


def _calls_note(element: Element) -> bool:
    """A raised link is a note's mark, which must not pass for a power."""
    links = [*element.iter("a"), element.getparent()]
    return any(link is not None and "#" in link.get("href", "") for link in links)


def _bracketed(text: str) -> str:
    core = text.strip()
    return text.replace(core, f"[{core}]") if core and core[0] not in "[(" else text


def _overlined(text: str) -> str:
    return re.sub(r"\w", "\\g<0>\u0305", text)


_TAG_MARKS: dict[str, Marks] = {"q": ("“{}”".format,), "rt": ("({})".format,)}
