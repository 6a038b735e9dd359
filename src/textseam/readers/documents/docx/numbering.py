"""The numbers and bullets that Word shows but does not store."""

import re

from textseam.readers.documents.docx.package import Element, attribute, number, setting

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


class Numbering:
    def __init__(self, root: Element) -> None:
        schemes = {
            attribute(scheme, "abstractNumId"): {
                number(attribute(level, "ilvl")): level for level in scheme.iter("{*}lvl")
            }
            for scheme in root.iter("{*}abstractNum")
        }
        self._levels = {
            attribute(item, "numId"): schemes.get(setting(item, "abstractNumId") or "", {})
            for item in root.iter("{*}num")
        }
        self._counts: dict[str, dict[int, int]] = {}

    def next_marker(self, list_id: str, depth: int) -> str:
        level = self._levels.get(list_id, {}).get(depth)
        if level is None or setting(level, "numFmt") == "bullet":
            return "-"
        counts = {d: count for d, count in self._counts.get(list_id, {}).items() if d <= depth}
        counts[depth] = counts.get(depth, 0) + 1
        self._counts[list_id] = counts
        pattern = setting(level, "lvlText") or ""
        return re.sub(r"%([1-9])", lambda match: self._shown(list_id, int(match[1]) - 1), pattern)

    def _shown(self, list_id: str, depth: int) -> str:
        level = self._levels[list_id].get(depth)
        if level is None:
            return ""
        value = number(setting(level, "start"), 1) + self._counts[list_id].get(depth, 1) - 1
        style = setting(level, "numFmt") or ""
        if style.endswith("Letter"):
            shown = chr(ord("a") + (value - 1) % 26)
        else:
            shown = _roman(value) if style.endswith("Roman") else str(value)
        return shown.upper() if style.startswith("upper") else shown


def _roman(value: int) -> str:
    numeral = ""
    for letters, worth in _ROMAN.items():
        count, value = divmod(value, worth)
        numeral += letters * count
    return numeral
