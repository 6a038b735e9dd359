"""What a paragraph's style says that it is."""

import re

from textseam.io.documents.docx.package import Element, attribute, local_name, number, setting
from textseam.text.document import BlockKind

_MAX_INHERITANCE = 20
_BODY_OUTLINE_LEVEL = 9
# Publishers' templates often name their headings and give them no outline level.
_HEADING = re.compile(r"(?:heading|head|h)([1-9])|head([a-e])|([a-e])head")
_TITLES = ("title", "chaptertitle")
_KINDS: dict[BlockKind, re.Pattern[str]] = {
    "code": re.compile(r"(?!.*(?:caption|label)).*(?:code|preformatted|verbatim)"),
    "list": re.compile(r"list(?!ing|paragraph)|.*bullet"),
    "quote": re.compile(r".*quot|blocktext"),
}


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {attribute(style, "styleId"): style for style in root.iter("{*}style")}
        self._chains: dict[str, list[Element]] = {}
        self._looks: dict[tuple[str, str], dict[str, Element]] = {}

    def inherited(self, paragraph: Element, path: str) -> str | None:
        """A property of the paragraph, of its style, or of one that this is based on."""
        values = (setting(owner, path) for owner in (paragraph, *self._chain(paragraph)))
        return next((value for value in values if value is not None), None)

    def name(self, paragraph: Element) -> str:
        name = self.inherited(paragraph, "name") or setting(paragraph, "pPr/pStyle") or ""
        return re.sub(r"[\s_-]", "", name.lower())

    def heading_rank(self, paragraph: Element) -> int | None:
        """0 for a title, 1 for a first-level heading, and so on."""
        name = self.name(paragraph)
        if name in _TITLES:
            return 0
        outline = number(self.inherited(paragraph, "pPr/outlineLvl"), _BODY_OUTLINE_LEVEL)
        if outline < _BODY_OUTLINE_LEVEL:
            return outline + 1
        if match := _HEADING.fullmatch(name):
            return int(match[1]) if match[1] else "abcde".index(match[2] or match[3]) + 1
        return None

    def kind(self, paragraph: Element) -> BlockKind:
        name = self.name(paragraph)
        return next((kind for kind, names in _KINDS.items() if names.match(name)), "paragraph")

    def of_run(self, run: Element) -> dict[str, Element]:
        """A run's properties by name: its own, its style's, and its paragraph's style's."""
        paragraph = next(run.iterancestors("{*}p"), run)
        styles = setting(run, "rPr/rStyle") or "", setting(paragraph, "pPr/pStyle") or ""
        if styles not in self._looks:
            owners = [*self._based_on(styles[0]), *self._based_on(styles[1])]
            self._looks[styles] = _run_properties(*owners)
        return self._looks[styles] | _run_properties(run)

    def _chain(self, paragraph: Element) -> list[Element]:
        return self._based_on(setting(paragraph, "pPr/pStyle") or "")

    def _based_on(self, own: str) -> list[Element]:
        if own not in self._chains:
            chain = self._chains[own] = []
            id = own
            while id in self._styles and len(chain) < _MAX_INHERITANCE:
                chain.append(self._styles[id])
                id = setting(chain[-1], "basedOn") or ""
        return self._chains[own]


def _run_properties(*owners: Element) -> dict[str, Element]:
    """The first owner's count most. Fonts count only where they name one for Latin letters."""
    return {
        local_name(found): found
        for owner in reversed(owners)
        for found in owner.iterfind("{*}rPr/*")
        if local_name(found) != "rFonts" or any("ascii" in str(key) for key in found.attrib)
    }
