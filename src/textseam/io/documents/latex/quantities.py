"""Numbers and units, as the siunitx package prints them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from textseam.io.documents.latex import vocabulary
from textseam.io.documents.scripts import lowered, raised


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


_PREFIXES = _pairs(
    "yocto:y zepto:z atto:a femto:f pico:p nano:n micro:µ milli:m centi:c deci:d deca:da deka:da "
    "hecto:h kilo:k mega:M giga:G tera:T peta:P exa:E zetta:Z yotta:Y "
    "kibi:Ki mebi:Mi gibi:Gi tebi:Ti"
)
_UNITS = _pairs(
    "ampere:A candela:cd kelvin:K kilogram:kg gram:g metre:m meter:m mole:mol second:s "
    "becquerel:Bq degreeCelsius:°C celsius:°C coulomb:C farad:F gray:Gy hertz:Hz henry:H joule:J "
    "katal:kat lumen:lm lux:lx newton:N ohm:Ω pascal:Pa radian:rad siemens:S sievert:Sv "
    "steradian:sr tesla:T volt:V watt:W weber:Wb astronomicalunit:au bel:B dalton:Da day:d "
    "decibel:dB degree:° electronvolt:eV hectare:ha hour:h litre:L liter:L arcminute:′ minute:min "
    "arcsecond:″ neper:Np tonne:t percent:% angstrom:Å bar:bar barn:b knot:kn mmHg:mmHg bit:bit "
    "byte:B atomicmassunit:u molar:M Molar:M kWh:kWh"
)
_ABBREVIATION = re.compile(r"([fpnumcdhkMGT]?)(mol|ohm|Hz|eV|Pa|Bq|Gy|Sv|Wb|dB|[gmsAlLVWJNFHCKT])")
_POWERS_BEFORE = {"square": "2", "cubic": "3"}
_POWERS_AFTER = {"squared": "2", "cubed": "3"}
_PART = re.compile(
    r"""(?:\\tothe|\^)\s*(?:\{(?P<power>[^{}]*)\}|(?P<digits>-?\d+))
    | \\raiseto\s*\{(?P<early_power>[^{}]*)\}
    | (?:\\of|_)\s*(?:\{(?P<qualifier>[^{}]*)\}|(?P<letter>\w))
    | \\(?P<name>[a-zA-Z]+|.) | (?P<literal>(?:[^\\{}^_$.~\s]|(?<=\d)\.)+) | (?P<gap>[.~])""",
    re.VERBOSE,
)
_SIGNS = {r"\\pm|\+-": " ± ", r"\\times|(?<=\d)\s?x": " × ", r"\\[,;: ]|~": " ", r"[{}$]": ""}


def number(source: str, mark: Callable[[str], str]) -> str:
    """`1.5e-3` as `1.5 × 10⁻³`."""
    source = re.sub(r"\^\{?([+-]?\d+)\}?", lambda power: raised(power[1]), source)
    for pattern, sign in _SIGNS.items():
        source = re.sub(pattern, sign, source)
    source = re.sub(r"([\d.)]?)\s?(?<![a-zA-Z])[eEdD]\+?(-?)0*(\d+)", _power_of_ten, source)
    source = re.sub(r"\\([a-zA-Z]+)", lambda name: _symbol(name[1], mark), source)
    return " ".join(source.replace("-", "−").split())


def _power_of_ten(match: re.Match[str]) -> str:
    return (f"{match[1]} × " if match[1] else "") + "10" + raised(match[2] + match[3])


def angle(source: str, mark: Callable[[str], str]) -> str:
    parts = zip(source.split(";"), "°′″", strict=False)
    return "".join(number(part, mark) + sign for part, sign in parts if part.strip())


def unit(source: str, mark: Callable[[str], str]) -> str:
    r"""`\milli\gram\per\square\metre` as `mg m⁻²`."""
    source = re.sub(r"(?:\^\{?\\circ\b\}?|\\(?:text)?degree\b|°)\s*(?=[CF]|$)", "°", source)
    factors: list[_Factor] = []
    coming = _Factor()
    for part in _PART.finditer(source):
        name = part["name"] or ""
        power = part["power"] or part["digits"] or _POWERS_AFTER.get(name)
        if power and factors:
            factors[-1].power = power
        elif (qualifier := part["qualifier"] or part["letter"]) and factors:
            factors[-1].symbol += lowered(qualifier)
        elif name == "per":
            coming.is_inverse = True
        elif early_power := part["early_power"] or _POWERS_BEFORE.get(name):
            coming.power = early_power
        elif name in _PREFIXES or vocabulary.symbol(name) == "μ":
            coming.symbol += _PREFIXES.get(name, "µ")
        elif symbol := (part["literal"] or _unit_symbol(name, mark)).strip():
            coming.symbol += symbol
            factors.append(coming)
            coming = _Factor()
    return re.sub(" ?/ ?", "/", " ".join(map(str, [*factors, coming]))).strip()


@dataclass(slots=True)
class _Factor:
    symbol: str = ""
    power: str = ""
    is_inverse: bool = False

    def __str__(self) -> str:
        return self.symbol + raised(f"-{self.power or 1}" if self.is_inverse else self.power)


def _unit_symbol(name: str, mark: Callable[[str], str]) -> str:
    if name in _UNITS:
        return _UNITS[name]
    if short := _ABBREVIATION.fullmatch(name):
        return short[1].replace("u", "µ") + short[2].replace("ohm", "Ω")
    return _symbol(name, mark) if name and name not in vocabulary.STYLES else ""


def _symbol(name: str, mark: Callable[[str], str]) -> str:
    symbol = vocabulary.symbol(name)
    return mark(f"\\{name}") if symbol is None else symbol
