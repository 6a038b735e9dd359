"""Counters, which number things as the standard classes do."""

import re
from collections import Counter
from dataclasses import dataclass
from string import ascii_uppercase

SECTIONS = ("chapter", "section", "subsection", "subsubsection")


@dataclass(slots=True)
class Target:
    """What a label refers to."""

    name: str = ""  # such as "Figure"
    number: str = ""
    title: str = ""


class Numbering:
    def __init__(self) -> None:
        self.current = Target()
        self.is_main_matter = True
        self._counts: Counter[str] = Counter()
        self._within = dict(zip(SECTIONS[1:], SECTIONS, strict=False))
        self._within |= dict.fromkeys(("equation", "figure", "table"), "chapter")
        self._lettered = ""  # the counter of appendices

    def step(self, counter: str, name: str) -> Target:
        self._counts[counter] += 1
        self._reset_below(counter)
        self.current = Target(name, self._number(counter))
        return self.current

    def set(self, counter: str, value: str) -> None:
        if re.fullmatch(r"\s*\d{1,6}\s*", value):
            self._counts[counter] = int(value)

    def number_within(self, counter: str, section: str) -> None:
        if section in SECTIONS and counter not in SECTIONS:
            self._within[counter] = section

    def start_appendix(self) -> None:
        self._lettered = "chapter" if self._counts["chapter"] else "section"
        self._counts[self._lettered] = 0

    def _reset_below(self, section: str) -> None:
        for counter in self._within if section in SECTIONS else ():
            if self._within[counter] == section:
                self._counts[counter] = 0
                self._reset_below(counter)

    def _number(self, counter: str) -> str:
        count, above = self._counts[counter], self._within.get(counter)
        is_letter = counter == self._lettered and 0 < count <= len(ascii_uppercase)
        own = ascii_uppercase[count - 1] if is_letter else str(count)
        if above is None or not (
            self._counts[above] or (counter in SECTIONS and above != "chapter")
        ):
            return own
        return f"{self._number(above)}.{own}"
