"""Fonts that keep signs where others keep letters: `m` in Symbol shows as μ."""

import re
from functools import lru_cache

UNKNOWN = "\ufffd"
_PRIVATE_PAGE = 0xF000  # Windows moves the codes of such fonts here


def _from(code: int, signs: str) -> dict[int, str]:
    return dict(enumerate(signs, code))


_SYMBOL = (
    _from(0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?")
    | _from(0x40, "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_")
    | _from(0x60, "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼")
    | _from(0xA0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵")
    | _from(0xC0, "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓")
    | _from(0xE0, "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪")
    | _from(0xF1, "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭")
)
_WINGDINGS = (
    {0x20: " ", 0x28: "☎", 0x2A: "✉", 0x46: "☞", 0x4E: "☠", 0x76: "❖", 0x78: "☒", 0x9F: "•"}
    | {0xA1: "○", 0xA7: "▪", 0xA8: "☐", 0xAB: "★", 0xD8: "➢"}
    | _from(0x4A, "☺😐☹")
    | _from(0x6C, "●❍■□")
    | _from(0x71, "❑❒⬧◆◆")
    | _from(0x81, "①②③④⑤⑥⑦⑧⑨⑩")
    | _from(0xDF, "←→↑↓")
    | _from(0xE7, "←→↑↓")
    | _from(0xEF, "⇦⇨⇧⇩⬄")
    | _from(0xFB, "✗✓☒☑")
)
_FONTS = {
    re.compile(r"symbol(?:mt|ps|ps ?mt)?(?:[-,].*)?|standard ?sym.*"): _SYMBOL,
    re.compile(r"wingdings(?:-regular)?"): _WINGDINGS,
    re.compile(r"wingdings ?2"): {0x20: " ", 0xA3: "☐"} | _from(0x4F, "✗✓☒☑☒☒"),
    re.compile(r"wingdings ?3|webdings|mt[ -]?extra|marlett"): {0x20: " "},
}


@lru_cache(maxsize=256)
def signs_of(font: str) -> dict[int, str] | None:
    """The sign at each code, if this is a symbol font."""
    name = font.strip(" '\"").lower()
    return next((signs for names, signs in _FONTS.items() if names.fullmatch(name)), None)


def as_shown(text: str, font: str) -> str:
    """The text as this font shows it, with `UNKNOWN` for a sign that we have no record of."""
    if (signs := signs_of(font)) is None:
        return text
    return re.sub(
        "[!-\x9f\xa1-\xff\uf020-\uf0ff]",
        lambda match: signs.get(ord(match[0]) % _PRIVATE_PAGE, UNKNOWN),
        text,
    )
