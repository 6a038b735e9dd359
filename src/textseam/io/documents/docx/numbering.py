"""The numbers and bullets that Word shows but does not store."""

import re

from textseam.io.documents.docx.package import Element, attribute, number, setting
from textseam.io.documents.markers import numeral

_MAX_PATTERN = 60
_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


class _Scheme:
    """The levels of a numbering, and how far each has counted. Several lists may share one."""

    def __init__(self, element: Element) -> None:
        self.levels = {number(attribute(level, "ilvl")): level for level in element.iter("{*}lvl")}
        self.values: dict[int, int] = {}

    def count(self, depth: int, restart_at: int | None) -> None:
        following = self.values[depth] + 1 if depth in self.values else self._value(depth)
        self.values = {
            other: value
            for other, value in self.values.items()
            if depth >= number(setting(self.levels[other], "lvlRestart"), other)
        }
        self.values[depth] = following if restart_at is None else restart_at

    def shown(self, depth: int) -> str:
        if depth not in self.levels:
            return ""
        value, style = self._value(depth), setting(self.levels[depth], "numFmt") or ""
        return numeral(value, _STYLES.get(style, "1"))

    def _value(self, depth: int) -> int:
        return self.values.get(depth, number(setting(self.levels[depth], "start"), 1))


class Numbering:
    def __init__(self, root: Element) -> None:
        own = {element: _Scheme(element) for element in root.iter("{*}abstractNum")}
        by_style = {setting(element, "styleLink") or "": own[element] for element in own}
        by_id = {
            attribute(element, "abstractNumId"): (
                by_style.get(link) if (link := setting(element, "numStyleLink")) else scheme
            )
            for element, scheme in own.items()
        }
        lists = {attribute(item, "numId"): item for item in root.iter("{*}num")}
        self._schemes = {
            id: by_id.get(setting(item, "abstractNumId") or "") for id, item in lists.items()
        }
        self._restarts = {
            (id, number(attribute(override, "ilvl"))): number(start)
            for id, item in lists.items()
            for override in item.iter("{*}lvlOverride")
            if (start := setting(override, "startOverride"))
        }

    def next_marker(self, list_id: str, depth: int) -> str:
        scheme = self._schemes.get(list_id)
        level = scheme.levels.get(depth) if scheme else None
        if scheme is None or level is None or setting(level, "numFmt") == "bullet":
            return "-"
        scheme.count(depth, self._restarts.pop((list_id, depth), None))
        pattern = (setting(level, "lvlText") or "")[:_MAX_PATTERN]
        return re.sub(r"%([1-9])", lambda match: scheme.shown(int(match[1]) - 1), pattern)
