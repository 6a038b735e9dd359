"""Labels, and what references to them print. As in LaTeX, a second run knows the later ones."""

from collections.abc import Mapping
from dataclasses import astuple

from textseam.io.documents.latex import vocabulary
from textseam.io.documents.latex.macros import Macros
from textseam.io.documents.latex.numbering import Numbering, Target
from textseam.io.documents.latex.tokens import Stream, written

_NAMING = ("cref", "autoref", "vref", "fullref", "prettyref", "thref")
_BY_TITLE = ("nameref", "titleref")
_HEADINGS = ("Part", "Chapter", "Section")
_LONGEST_PART = 200  # characters; every reference repeats it


class References:
    def __init__(
        self, stream: Stream, macros: Macros, numbering: Numbering, known: Mapping[str, Target]
    ) -> None:
        self._stream, self._macros, self._numbering = stream, macros, numbering
        self.labels = dict(known)
        self.missing: dict[str, None] = {}  # to be reported
        self.awaited: set[str] = set()  # a second run may find these

    def label(self, key: str) -> None:
        target = self._numbering.current
        if target.number or target.name:
            self.labels[key.strip()] = target

    def number_equation(self, labels: list[str], tag: str, is_numbered: bool) -> str:
        """The number to show: only one that something can refer to."""
        outer = self._numbering.current
        if tag:
            self._numbering.current = Target("Equation", tag)
        elif is_numbered:
            self._numbering.step("equation", "Equation")
        for key in labels:
            self.label(key)
        number, self._numbering.current = self._numbering.current.number, outer
        return number if tag or (labels and is_numbered) else ""

    def read(self, name: str) -> str | None:
        """None if this is no reference."""
        if not vocabulary.REFERENCE.fullmatch(name):
            return None
        self._stream.take("*")
        if not self._stream.peek().means("{"):
            return None
        is_range = name.endswith("range")
        groups = [self._stream.argument() for _ in range(1 + is_range)]
        keys = [key for group in groups for key in written(self._macros.expanded(group)).split(",")]
        *most, last = (self._shown(name.removesuffix("range").lower(), key.strip()) for key in keys)
        return ", ".join(most) + (" to " if is_range else " and ") + last if most else last

    def named(self, key: str) -> str:
        """Such as "Figure 2", or nothing if the label is not known."""
        if key in self.labels:
            return self._shown("cref", key)
        self.awaited.add(key)
        return ""

    def _shown(self, command: str, key: str) -> str:
        """Headings show no numbers, so a reference that names its kind gives its title too."""
        if (target := self.labels.get(key)) is None:
            self.missing[key] = None
            self.awaited.add(key)
            return f"[{key}]"
        target = Target(*(part[:_LONGEST_PART] for part in astuple(target)))
        title = f"“{target.title}”" if target.title else ""
        if title and (command in _BY_TITLE or not target.number):
            return title
        names_kind = command in _NAMING or "page" in command
        is_bracketed = command == "eqref" or (names_kind and target.name == "Equation")
        number = f"({target.number})" if is_bracketed else target.number
        if not names_kind:
            return number
        named = f"{target.name} {number} {title if target.name in _HEADINGS else ''}".strip()
        return f"[of {named}]" if "page" in command else named
