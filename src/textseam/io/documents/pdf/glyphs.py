"""What each glyph says, where the file's own word for it is missing or wrong."""

import re
import unicodedata
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from textseam.io.documents.pdf.characters import Characters
from textseam.io.documents.symbols import UNKNOWN, as_shown, signs_of

LINE_HYPHEN = "\x02"  # PDFium's mark for a hyphen at a line's end

_PRESENTATION_FORMS = [*range(0xFB00, 0xFB07), *range(0xFB50, 0xFDF0), *range(0xFE70, 0xFEFD)]
_REPLACEMENTS = (
    {code: unicodedata.normalize("NFKC", chr(code)).strip() for code in _PRESENTATION_FORMS}
    | {code: chr(code - 0xF700) for code in (*range(0xF730, 0xF73A), *range(0xF761, 0xF77B))}
    | {0xFFFE: LINE_HYPHEN, 0xAD: "-", 0xF0B7: "•", 0xF0A7: "•"}
)
# TeX's fonts keep their signs at fixed places, and often do not say which is which.
_TEX_FONTS = {
    re.compile(r"(?i)cmb?sy|mathsymbols"): dict(
        enumerate("−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338")
    )
    | {0x37: ""}
    | dict(enumerate("⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√", 0x62)),
    re.compile(r"(?i)cmex|mathextension"): dict(
        enumerate("()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩")
    )
    | dict(enumerate("∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁", 0x48))
    | dict(enumerate("[]⌊⌋⌈⌉{}√√√√", 0x68)),
    re.compile(r"(?i)cmmi|mathitalic"): dict(enumerate("ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ")),
    re.compile("^$"): dict(enumerate(["ff", "fi", "fl", "ffi", "ffl"], 0x0B))  # bitmap fonts
    | dict(enumerate(["ff", "fi", "fl", "ffi", "ffl"], 0x1B))
    | {0x10: "“", 0x11: "”", 0x15: "–", 0x16: "—"},
}
# The math fonts of many journals name their signs after Icelandic letters.
_ADVENT_MATH = re.compile(r"Adv.*(?:Mth|P4C4E74)")
_ADVENT_SIGNS = str.maketrans("¼þðÞ½", "=+()[")
_SIGN_FONT = re.compile(r"(?i)math|mth|sym|cmb?sy|cmex|ms[ab]m|ding|[a-z]x(?:sy|ex)")
_MAX_CONTROL_SHARE = 0.08  # of a font's unmapped glyphs, if their codes are still to be ASCII
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT_REACH = 80  # glyphs
_MAX_LIGATURE = 3  # letters
_LAM, _ALLAH = "\u0644", "\u0627\u0644\u0644\u0647"
_ARABIC = re.compile("[\u0621-\u064a]")


class Glyph(NamedTuple):
    at: int  # its index among the characters
    text: str


def read_glyphs(characters: Characters) -> list[Glyph]:
    """In the order of drawing, with spaces."""
    shuffled = _shuffled_fonts(characters)
    glyphs = [Glyph(at, _text(characters, at, shuffled)) for at in range(len(characters.codes))]
    return _with_accents(_with_ligatures(glyphs, characters), characters)


def _shuffled_fonts(characters: Characters) -> set[str]:
    """The fonts that number their glyphs in some order of their own."""
    counts: Counter[str] = Counter()
    controls: Counter[str] = Counter()
    for at in characters.unmapped:
        counts[font := characters.settings[at].font] += 1
        controls[font] += characters.codes[at] < 0x20 and (
            bool(font) or characters.codes[at] < 0x0B
        )
    return {
        font
        for font, count in counts.items()
        if controls[font] > _MAX_CONTROL_SHARE * count or _SIGN_FONT.search(font)
    }


def _text(characters: Characters, at: int, shuffled: set[str]) -> str:
    code, font = characters.codes[at], characters.settings[at].font
    text = chr(code) if code <= 0x10FFFF else UNKNOWN
    is_control = code < 0x20 and text not in f"\t\r\n{LINE_HYPHEN}"
    if at in characters.unmapped or is_control:
        return _unmapped(characters, at, font in shuffled)
    if code <= 0x20:
        return text
    if (signs := signs_of(font)) and _is_misnamed(text) and (len(signs) > 1 or code > 0xFF):
        text = as_shown(text, font)
    elif code > 0x7F and _ADVENT_MATH.match(font):
        text = text.translate(_ADVENT_SIGNS)
    return _REPLACEMENTS.get(code, text) if text in (chr(code & 0xFFFF), UNKNOWN) else text


def _is_misnamed(text: str) -> bool:
    """No symbol font has Latin letters."""
    return (text.isascii() and text.isalpha()) or "\uf020" <= text <= "\uf0ff"


def _unmapped(characters: Characters, at: int, is_shuffled: bool) -> str:
    code, setting = characters.codes[at], characters.settings[at]
    ink, baseline = characters.ink(at), characters.baseline(at)
    if min(ink.right - ink.left, ink.bottom - ink.top) < 0.01 * setting.size:
        return " "
    is_bar = ink.bottom - ink.top < 0.12 * setting.size < 0.3 * (ink.right - ink.left)
    if is_bar and 0.15 * setting.size < baseline - ink.bottom < 0.45 * setting.size:
        return "−"
    for names, signs in _TEX_FONTS.items():
        if names.search(setting.font) and code in signs and (setting.font or not is_shuffled):
            return signs[code]
    if signs_of(setting.font) and 0x20 < code <= 0xFF:
        return as_shown(chr(code), setting.font)
    return chr(code) if 0x20 <= code < 0x7F and not is_shuffled else UNKNOWN


def _with_ligatures(glyphs: list[Glyph], characters: Characters) -> list[Glyph]:
    """PDFium turns Arabic round letter by letter, and so also the letters within one glyph."""

    def place(glyph: Glyph) -> object:
        return characters.origin(glyph.at) if _ARABIC.match(glyph.text) else None

    found: list[Glyph] = []
    for origin, group in groupby(glyphs, key=place):
        same = list(group)
        if origin is None:
            found += same
            continue
        text = "".join(glyph.text for glyph in same)
        is_reversed = (text.endswith(_LAM) and len(text) <= _MAX_LIGATURE) or text[::-1] == _ALLAH
        turned = zip(same, reversed(same), strict=True)
        found += [Glyph(glyph.at, other.text) for glyph, other in turned] if is_reversed else same
    return found


def _with_accents(glyphs: list[Glyph], characters: Characters) -> list[Glyph]:
    """An accent that is drawn apart joins the letter that it lies over."""
    seams: list[int] = []
    for index, accent in enumerate(glyphs):
        mark = _ACCENTS.get(accent.text, accent.text)
        is_mark = len(mark) == 1 and unicodedata.combining(mark)
        if is_mark and (under := _base_of(index, glyphs, characters)) is not None:
            at, letter = glyphs[under]
            glyphs[under] = Glyph(at, unicodedata.normalize("NFC", letter.replace("ı", "i") + mark))
            glyphs[index] = Glyph(accent.at, "")
            seams += [index, under - 1, under + 1]
    for seam in seams:
        _close_up(glyphs, seam, characters)
    return [glyph for glyph in glyphs if glyph.text]


def _base_of(accent: int, glyphs: list[Glyph], characters: Characters) -> int | None:
    """PDFium may put a raised accent some words away from its letter."""
    at = glyphs[accent].at
    middle, baseline = characters.ink(at).middle, characters.baseline(at)
    near = range(max(accent - _ACCENT_REACH, 0), min(accent + _ACCENT_REACH, len(glyphs)))
    for index in sorted(near, key=lambda index: abs(index - accent)):
        other, text = glyphs[index]
        if text.strip() and text not in _ACCENTS and not unicodedata.combining(text[0]):
            room, size = characters.room(other), characters.settings[other].size
            if (
                room.left < middle < room.right
                and abs(characters.baseline(other) - baseline) < size / 2
            ):
                return index
    return None


def _close_up(glyphs: list[Glyph], seam: int, characters: Characters) -> None:
    """PDFium takes the step to an accent and back for a space."""
    sides = (range(seam, -1, -1), range(seam, len(glyphs)))
    start, end = (
        next(
            (i for i in side[:_ACCENT_REACH] if 0 <= i < len(glyphs) and glyphs[i].text.strip()),
            None,
        )
        for side in sides
    )
    if start is not None and end is not None:
        one, other = characters.room(glyphs[start].at), characters.room(glyphs[end].at)
        gap = max(one.left - other.right, other.left - one.right)
        if gap < 0.1 * characters.settings[glyphs[start].at].size:
            glyphs[start + 1 : end] = [Glyph(at, "") for at, _ in glyphs[start + 1 : end]]
