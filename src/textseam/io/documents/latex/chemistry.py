"""Chemical formulas and reactions, as the mhchem package prints them."""

import re

from textseam.io.documents.latex import vocabulary
from textseam.io.documents.scripts import formula, lowered, raised

_ARROWS = {"<=>>": "⇌", "<<=>": "⇌", "<=>": "⇌", "<-->": "⇄", "<->": "↔", "->": "→", "<-": "←"}
_PART = re.compile(
    rf"""\$(?P<formula>[^$]*)\$
    | (?P<arrow>{"|".join(_ARROWS)})(?:\[(?P<above>[^\[\]]*)\])?(?:\[(?P<below>[^\[\]]*)\])?
    | (?<!\S)(?P<phase>[v^])(?!\S)
    | \^(?:\{{(?P<high>[^{{}}]*)\}}|(?P<charge>\d*[+-]|\d+|\w))
    | _(?:\{{(?P<low>[^{{}}]*)\}}|(?P<index>\d+|\w))
    | (?<=[a-zA-Z)\]}}])(?P<count>\d+(?:\.\d+(?![\dA-Z]))?)
    | (?<=[\w)\]}}])(?P<sign>[+-])(?=[\s)\]}}]|\([a-z]+\)|$)
    | (?<=[\w)\]])(?P<dot>\s?\*\s?|\.(?=\d*[A-Z]))
    | \\(?P<name>[a-zA-Z]+|.) | (?P<bond>\#) | [{{}}]""",
    re.VERBOSE,
)


def chemistry(source: str) -> str:
    """`2H2 + O2 -> 2H2O` as `2H₂ + O₂ → 2H₂O`."""
    return _PART.sub(_printed, source)


def _printed(part: re.Match[str]) -> str:
    if part["arrow"]:
        conditions = ", ".join(chemistry(part[side]) for side in ("above", "below") if part[side])
        return _ARROWS[part["arrow"]] + (f"({conditions})" if conditions else "")
    match part.lastgroup:
        case "formula":
            return formula(part["formula"])
        case "high" | "charge" | "sign":
            return raised(part[part.lastgroup])
        case "low" | "index" | "count":
            return lowered(part[part.lastgroup])
        case "phase":
            return "↓" if part[0] == "v" else "↑"
        case "name":
            is_style = part["name"] in vocabulary.STYLES
            return "" if is_style else vocabulary.symbol(part["name"]) or part[0]
    return {"dot": "·", "bond": "≡"}.get(part.lastgroup or "", "")
