"""MathML to LaTeX. Where the formula carries the TeX that it was made from, that is taken."""

import re
from collections.abc import Callable

from lxml import etree

from textseam.io.documents.equations import tex

Element = etree._Element

_MAX_DEPTH = 100
_SILENT = frozenset(["annotation", "annotation-xml", "mphantom", "none", "mprescripts"])
_ENCLOSURES = {"radical": "sqrt", "top": "overline", "bottom": "underline", "strike": "cancel"}
_OPENERS, _CLOSERS = frozenset("([{⟨|‖⌊⌈"), frozenset(")]}⟩|‖⌋⌉")
_STYLE_AROUND = re.compile(r"\{\\(?:display|text|script)style\b(.*)\}", re.DOTALL)
_COMMENT = re.compile(r"(\\.)|%[^\n]*\n?")


class UnreadableError(Exception):
    """The formula nests too deeply, or gives only its logic (Content MathML)."""


def name_of(element: Element) -> str:
    return re.split("[:}]", str(element.tag))[-1]


def to_latex(math: Element) -> str:
    for element in math.iter():
        if name_of(element) == "annotation" and _is_tex_of(math, element):
            return tidy_tex(element.text or "")
    # Other makers than LaTeXML put spoken words in this attribute.
    if "ltx_Math" in math.get("class", "") and math.get("alttext"):
        return tidy_tex(math.get("alttext", ""))
    return _latex(math, 0)


def _is_tex_of(math: Element, annotation: Element) -> bool:
    """An annotation deeper down is for a part of the formula alone."""
    is_tex = re.search(r"(?i)tex\b", annotation.get("encoding", ""))
    return bool(is_tex and annotation.text and len(math) == 1 and annotation in math[0])


def tidy_tex(source: str) -> str:
    """On one line, and without the wrapping that Wikipedia adds."""
    latex = " ".join(_COMMENT.sub(lambda match: match[1] or "", source).split())
    match = _STYLE_AROUND.fullmatch(latex)
    return match[1].strip() if match and _is_balanced(match[1]) else latex


def _is_balanced(latex: str) -> bool:
    depth = 0
    for sign in re.findall(r"\\.|[{}]", latex):
        if (depth := depth + (sign == "{") - (sign == "}")) < 0:
            return False
    return True


def _latex(element: Element, depth: int) -> str:
    name = name_of(element)
    if depth > _MAX_DEPTH or name in ("apply", "mglyph", "mstack", "mlongdiv"):
        raise UnreadableError
    if name in _SILENT:
        return ""
    if name in ("mi", "mn", "mo", "mtext", "ms"):
        return _token(element, name)
    parts = [_latex(part, depth + 1) for part in element]
    if name in _BY_POSITION:
        return _BY_POSITION[name](*[*parts, "", "", ""][:3])
    return _LAYOUTS.get(name, _row)(element, parts)


def _text(element: Element) -> str:
    return "".join(element.itertext())


def _token(element: Element, name: str) -> str:
    text, variant = _text(element), element.get("mathvariant", "")
    if any(name_of(part) == "mglyph" for part in element):
        raise UnreadableError
    if name in ("mtext", "ms"):
        return tex.words(f'"{text}"' if name == "ms" else text)
    text = text.strip(" \t\n")
    is_word = text.isascii() and text.isalpha() and (len(text) > 1 or variant == "normal")
    return tex.in_alphabet(tex.upright(text) if is_word else tex.signs(text), variant)


def _row(element: Element, parts: list[str]) -> str:
    signs = [_text(part).strip() if name_of(part) == "mo" else "" for part in element]
    if len(parts) == 3 and signs[0] in _OPENERS and signs[2] in _CLOSERS:
        return tex.fenced(signs[0], parts[1], signs[2])
    if len(parts) == 2 and signs[0] == "{" and name_of(element[1]) == "mtable":
        return tex.fenced("{", parts[1], "")
    # Side by side, the numbers 2 and 3 are not 23.
    names = [name_of(part) for part in element]
    spaced = (
        r"\," + part if at and names[at - 1] == names[at] == "mn" else part
        for at, part in enumerate(parts)
    )
    return tex.joined([tex.signs((element.text or "").strip()), *spaced])


def _fraction(element: Element, parts: list[str]) -> str:
    above, below = [*parts, "", ""][:2]
    has_no_bar = re.fullmatch(r"0*\.?0+[a-z%]*", element.get("linethickness", ""))
    return tex.unbarred(above, below) if has_no_bar else tex.command("frac", above, below)


def _stack(element: Element, parts: list[str]) -> str:
    sides = {"munder": [True], "mover": [False]}.get(name_of(element), [True, False])
    base, limits = "".join(parts[:1]), {}
    for is_below, mark, latex in zip(sides, element[1:], parts[1:], strict=False):
        if tex.accent_name(sign := _text(mark).strip(), is_below=is_below):
            base = tex.accented(base, sign, is_below=is_below)
        else:
            limits["below" if is_below else "above"] = latex
    return tex.stacked(base, **limits)


def _multiscripts(element: Element, parts: list[str]) -> str:
    names = [name_of(part) for part in element]
    turn = names.index("mprescripts") if "mprescripts" in names else len(parts)

    def scripts(base: str, pairs: list[str]) -> str:
        rest = (tex.scripted("", *pairs[at : at + 2]) for at in range(2, len(pairs), 2))
        return tex.scripted(base, *pairs[:2]) + "".join(rest)

    return scripts("", parts[turn + 1 :]) + scripts("".join(parts[:1]), parts[1:turn])


def _fenced(element: Element, parts: list[str]) -> str:
    separators = "".join(element.get("separators", ",").split())
    between = [tex.signs(separators[at : at + 1] or separators[-1:]) for at in range(len(parts))]
    inside = [piece for pair in zip(parts, between, strict=True) for piece in pair][:-1]
    return tex.fenced(element.get("open", "("), tex.joined(inside), element.get("close", ")"))


def _enclosed(element: Element, parts: list[str]) -> str:
    notation = element.get("notation", "")
    name = next((name for key, name in _ENCLOSURES.items() if key in notation), "boxed")
    return tex.command(name, _row(element, parts))


def _space(element: Element, parts: list[str]) -> str:
    return r"\ " if re.match(r"[\d.]*[1-9]|\w*space", element.get("width", "")) else ""


_BY_POSITION: dict[str, Callable[[str, str, str], str]] = {
    "msub": lambda base, below, _: tex.scripted(base, below),
    "msup": lambda base, above, _: tex.scripted(base, "", above),
    "msubsup": tex.scripted,
    "mroot": lambda base, degree, _: tex.root(base, degree),
    "maction": lambda shown, *_: shown,
}
_LAYOUTS: dict[str, Callable[[Element, list[str]], str]] = {
    "mfrac": _fraction,
    "msqrt": lambda element, parts: tex.root(_row(element, parts)),
    **dict.fromkeys(["munder", "mover", "munderover"], _stack),
    "mmultiscripts": _multiscripts,
    "mfenced": _fenced,
    "menclose": _enclosed,
    "mspace": _space,
    "mtable": lambda _, rows: tex.array([row] for row in rows),
    "mtr": lambda _, cells: " & ".join(cells),
    "mlabeledtr": lambda _, cells: " & ".join(cells[1:] + cells[:1]),
}
