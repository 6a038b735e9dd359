"""What a paragraph shows that is stored as no text: drawings, objects, symbols and fields."""

import re

from textseam.io.documents.docx.package import Element, attribute, child, is_on, setting
from textseam.io.documents.scripts import Unreadable
from textseam.io.documents.symbols import UNKNOWN, as_shown

_FORMULA_EDITORS = re.compile(r"(?i)equation|mathtype|math")
_DRAWN = {"chart": "chart", "relIds": "diagram", "contentPart": "handwriting"}
_SYMBOL_FIELD = re.compile(r'(?i)\s*SYMBOL\s+(\d{1,5})\b(?:.*\\f\s*"([^"]*)")?')


def drawing_text(drawing: Element, unreadable: Unreadable) -> str:
    """Plain shapes, such as rules and arrows, give nothing."""
    if (embedded := drawing.find(".//{*}OLEObject")) is not None:
        is_formula = _FORMULA_EDITORS.search(embedded.get("ProgID", ""))
        return unreadable.mark("formula" if is_formula else "embedded object")
    if drawing.find(".//{*}blip") is not None or drawing.find(".//{*}imagedata") is not None:
        names = drawing.iter("{*}docPr", "{*}shape")
        descriptions = (name.get(key, "") for name in names for key in ("descr", "alt", "title"))
        return unreadable.image(next(filter(None, descriptions), ""))
    for name, what in _DRAWN.items():
        if drawing.find(f".//{{*}}{name}") is not None:
            return unreadable.mark(what)
    return "".join(art.get("string", "") for art in drawing.iter("{*}textpath"))


def symbol_text(symbol: Element) -> str:
    code = attribute(symbol, "char")
    if not re.fullmatch("[0-9A-Fa-f]{1,5}", code):
        return UNKNOWN
    return _symbol(int(code, 16), attribute(symbol, "font"))


def _symbol(code: int, font: str) -> str:
    return UNKNOWN if code < 0x20 or 0xD800 <= code < 0xE000 else as_shown(chr(code), font)


def field_text(instruction: str, unreadable: Unreadable) -> str:
    """Most fields store their result as text. These two are drawn from the instruction."""
    if match := _SYMBOL_FIELD.match(instruction):
        return _symbol(int(match[1]), match[2] or "")
    return unreadable.mark("formula") if re.match(r"(?i)\s*EQ\b", instruction) else ""


def check_box_text(box: Element) -> str:
    state = "checked" if child(box, "checked") is not None else "default"
    return "☒" if is_on(setting(box, state)) else "☐"
