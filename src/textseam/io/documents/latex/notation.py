"""The commands for quantities and chemistry, which print the same in text and in formulas."""

import re
from collections.abc import Callable

from textseam.io.documents.latex import quantities
from textseam.io.documents.latex.chemistry import chemistry
from textseam.io.documents.latex.macros import Macros
from textseam.io.documents.latex.tokens import Stream, Token, grouped, spelled, written

# A letter for each argument: number, list of numbers, unit, angle, chemistry, physical quantity.
_SIGNATURES = {
    **dict.fromkeys(("SI", "qty", "qtyproduct"), "nu"),
    **dict.fromkeys(("SIrange", "qtyrange"), "nnu"),
    **dict.fromkeys(("SIlist", "qtylist"), "lu"),
    **dict.fromkeys(("num", "numproduct", "tablenum", "numprint"), "n"),
    **dict.fromkeys(("si", "unit"), "u"),
    **dict.fromkeys(("ce", "ch"), "c"),
    "numrange": "nn",
    "numlist": "l",
    "ang": "a",
    "pu": "p",
}


class Notation:
    def __init__(self, stream: Stream, macros: Macros, mark: Callable[[str], str]) -> None:
        self._stream, self._macros, self._mark = stream, macros, mark

    def read(self, name: str) -> str | None:
        """None if it is no such command, or has other arguments, as another package's may."""
        if (signature := _SIGNATURES.get(name)) is None:
            return None
        option, lead = self._stream.option(), None
        groups: list[list[Token]] = []
        while len(groups) < len(signature) and (group := self._stream.group()) is not None:
            groups.append(group)
            lead = self._stream.option() if name == "SI" and len(groups) == 1 else lead
        if len(groups) < len(signature):
            self._stream.push([token for group in groups for token in grouped(group)])
            return None
        sources = [spelled(self._macros.expanded(group)) for group in groups]
        if name == "unit" and option and written(option)[:1] in "0123456789+-.$":
            signature, sources = "nu", [written(option), *sources]  # the units package's
        currency = quantities.unit(spelled(lead or []), self._mark)
        return currency + self._printed(signature, sources)

    def _printed(self, signature: str, sources: list[str]) -> str:
        if signature == "c":
            return chemistry(sources[0])
        if signature == "a":
            return quantities.angle(sources[0], self._mark)
        if signature == "p":
            value, _, unit = sources[0].strip().partition(" ")
            unit = re.sub(r"(?<=[a-zA-Z])(-?\d)", r"^\1", unit)
            return self._printed("nu", [value, unit])
        unit = quantities.unit(sources.pop(), self._mark) if signature.endswith("u") else ""
        if signature == "u":
            return unit
        values = sources[0].split(";") if signature.startswith("l") else sources
        *most, last = (_quantity(quantities.number(v, self._mark), unit) for v in values)
        joint = " to " if signature.startswith("nn") else " and "
        return ", ".join(most) + joint + last if most else last


def _quantity(number: str, unit: str) -> str:
    if unit and "±" in number[1:] and "(" not in number:
        number = re.sub(r"^(.*?)( × 10.*)?$", r"(\1)\2", number)
    return number + unit if unit in ("°", "′", "″") else f"{number} {unit}".strip()
