"""LaTeX formulas as MathML, which browsers typeset with no script."""

import re
from functools import lru_cache

from latex2mathml.converter import convert_to_element

from textseam.io.rendering.mathml import mathml
from textseam.io.rendering.writer import escaped

_LONGEST = 10_000  # characters
_WIDE = 40  # characters from which a formula may be wider than a phone
_GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_TEXT = re.compile(rf"\\(text(?:rm|it|bf|sf|tt|up|normal)?|mbox|hbox|intertext|emph)\s*{_GROUP}")
_FORMULA_IN_TEXT = re.compile(r"\$([^$]*)\$|\\\((.*?)\\\)")
_FORMULA_IN_TITLE = re.compile(r"\$(?!\s)([^$]+)(?<![\s>])\$(?!\w)|\\\((.+?)\\\)")
_COMMAND_IN_TEXT = re.compile(r"\\[a-zA-Z]+(?=\{)|\\(?![a-zA-Z])|[{}]")
_ARROW = re.compile(r"\\ar(?:row)?(?![a-zA-Z])[^\[\]&\\]{0,30}\[([udlr]+)\]")
_ARROWS = {"r": "→", "l": "←", "u": "↑", "d": "↓", "dr": "↘", "dl": "↙", "ru": "↗", "lu": "↖"}
_REWRITES = [
    # What prints nothing, and spacing that the converter would print.
    (r"\\label\s*\{[^{}]*\}|\\(?:nonumber|notag|qedhere|ensuremath|protect)(?![a-zA-Z])", ""),
    (r"(?<=\\\\)\*?\[-?[\d.]+\s?[a-z]{2}\]|(?<=\\xymatrix)[^{}]{1,40}(?=\{)", ""),
    (r"\\xymatrix", r"\\matrix"),
    # The converter would number the rows anew in each formula.
    (r"\\begin\{align(?:ed)?at\*?\}\s*\{\d+\}", r"\\begin{align}"),
    (r"\\(begin|end)\{(?:align(?:ed)?(?:at)?|flalign)\*?\}", r"\\\1{align*}"),
    (r"\\(begin|end)\{[dr]cases\*?\}", r"\\\1{cases}"),
    # Definitions are shown, not obeyed: a few lines of them can expand without end.
    (r"\\(def|(?:re)?new(?:command|environment)|DeclareMathOperator)(?![a-zA-Z])", r"\\text{\1}"),
]


@lru_cache(maxsize=4096)
def typeset(latex: str, displayed: bool) -> str:
    """A formula that can't be parsed is shown as it is written."""
    kind = "displayed" if displayed else "long" if len(latex) > _WIDE else "inline"
    shown = _converted(latex, displayed) if len(latex) <= _LONGEST else None
    return f'<span class="formula {kind}">{shown or f"<code>{escaped(latex)}</code>"}</span>'


def with_formulas(title: str) -> str:
    """A heading's title, which has lost all its markup but for formulas."""
    parts = _FORMULA_IN_TITLE.split(title)
    return "".join(
        typeset(part, False) if index % 3 else escaped(part)
        for index, part in enumerate(parts)
        if part
    )


def _converted(latex: str, displayed: bool) -> str | None:
    latex = _ARROW.sub(_arrow, _TEXT.sub(_text, latex))
    for pattern, replacement in _REWRITES:
        latex = re.sub(pattern, replacement, latex)
    for attempt in (latex, _loosened(latex)):
        try:
            return mathml(convert_to_element(attempt, display="block" if displayed else "inline"))
        except Exception:  # the converter's errors share no base class
            continue
    return None


def _loosened(latex: str) -> str:
    """Unknown macros can hide a script's base, or the partner of a bracket."""
    latex = re.sub(r"\\(?:left|right|middle)(?![a-zA-Z])\.?", "", latex)
    return re.sub(r"(?<!\\)[_^]", r"{}\g<0>", latex)


def _text(match: re.Match[str]) -> str:
    """The converter reads neither formulas nor groups within text."""
    command = match[1] if match[1] in ("textit", "textbf", "textsf", "texttt") else "text"
    parts = _FORMULA_IN_TEXT.split(match[2])
    pieces = (
        f"{{{part}}}" if index % 3 else rf"\{command}{{{_COMMAND_IN_TEXT.sub('', part)}}}"
        for index, part in enumerate(parts)
        if part
    )
    return f"{{{''.join(pieces)}}}"


def _arrow(match: re.Match[str]) -> str:
    """An arrow of a commutative diagram points its way from where it starts."""
    return rf"\;{{{_ARROWS.get(''.join(sorted(set(match[1]))), '→')}}}"
