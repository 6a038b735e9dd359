"""Write LaTeX. Each function takes LaTeX for its parts, but plain characters for signs."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

FUNCTIONS = frozenset(
    "arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim "  # noqa: SIM905
    "liminf limsup ln log max min Pr sec sin sinh sup tan tanh".split()
)
_LARGE_OPERATORS = {"∑": "sum", "∏": "prod", "∐": "coprod", "∫": "int", "∬": "iint", "∭": "iiint"}
_LARGE_OPERATORS |= {"∮": "oint", "⋃": "bigcup", "⋂": "bigcap", "⋁": "bigvee", "⋀": "bigwedge"}
_LARGE_OPERATORS |= {"⨁": "bigoplus", "⨂": "bigotimes"}
_NAMED = _LARGE_OPERATORS | {"×": "times", "÷": "div", "±": "pm", "·": "cdot", "⋅": "cdot"}
_NAMED |= {"…": "ldots", "¬": "neg", "→": "to", "←": "leftarrow", "µ": "mu", "\\": "backslash"}
_NAMED |= dict.fromkeys("⟨\u2329\u3008", "langle") | dict.fromkeys("⟩\u232a\u3009", "rangle")
_NAMED |= {"⌊": "lfloor", "⌋": "rfloor", "⌈": "lceil", "⌉": "rceil", "~": "sim"}
_NAMED |= {"ε": "varepsilon", "ϵ": "epsilon", "φ": "varphi", "ϕ": "phi", "∆": "Delta"}
_SPELLINGS = (
    {sign: f"\\{name}" for sign, name in _NAMED.items()}
    | {sign: f"\\{sign}" for sign in "{}%#&$_"}
    | {"−": "-", "–": "-", "∗": "*", "′": "'", "″": "''", "‴": "'''", "‖": r"\|", "^": r"\hat{}"}
    | {"ⅆ": "d", "ⅇ": "e", "ⅈ": "i", "ℎ": "h", "\xa0": r"\ ", "\u2009": r"\,", "\u2003": r"\quad"}
    | dict.fromkeys("\u200b\u2061\u2062\u2063", "")
)
_ALPHABETS = {
    "double-struck": "mathbb",
    "fraktur": "mathfrak",
    "script": "mathcal",
    "sans-serif": "mathsf",
    "monospace": "mathtt",
    "bold-italic": "boldsymbol",
    "bold": "mathbf",
}
_ABOVE = {
    "hat": "^ˆ\u0302",
    "tilde": "~˜∼\u0303",
    "bar": "ˉ\u0304",
    "overline": "¯‾―_\u0305",
    "dot": "˙.\u0307",
    "ddot": "¨\u0308",
    "dddot": "\u20db",
    "check": "ˇ\u030c",
    "breve": "˘\u0306",
    "acute": "´ˊ\u0301",
    "grave": "`ˋ\u0300",
    "mathring": "˚\u030a",
    "vec": "→\u20d7\u20d1",
    "overleftarrow": "←\u20d6",
    "overleftrightarrow": "↔\u20e1",
    "overbrace": "⏞︷",
}
_BELOW = {"underline": "_¯‾―\u0332", "underbrace": "⏟︸"}
_DELIMITERS = frozenset("()[]{}|‖⟨⟩\u2329\u232a\u3008\u3009⌊⌋⌈⌉/")
_TALL = re.compile(r"\\(?:frac|atop|begin|sum|prod|int)")
_COMMAND_AT_END = re.compile(r"\\[A-Za-z]+$")
_ATOM = re.compile(r"[\d.]+|.|\\[A-Za-z]+|\\(?!sqrt)[A-Za-z]+\{[^{}]*\}|.*(?:[)\]|]|\\\})", re.S)
_TAKES_LIMITS = re.compile(
    rf"\\(?:{'|'.join([*_LARGE_OPERATORS.values(), *FUNCTIONS])})(?![A-Za-z])(?:_\{{.*\}})?"
    r"|\\(?:over|under)brace\{.*\}"
)
_LONGEST_COMMAND = 30


@cache
def _spellings() -> dict[str, str]:
    from latex2mathml.symbols_parser import convert_symbol
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    known = get_builtin_uni2latex_dict().items()
    found = (
        (code, re.fullmatch(r"\\ensuremath\{(\\[A-Za-z]+(?:\{\w\})?)\}", tex))
        for code, tex in known
    )
    names = {chr(code): match[1] for code, match in found if match}
    usual = {sign: name for sign, name in names.items() if "{" in name or convert_symbol(name)}
    return usual | _SPELLINGS


def signs(characters: str) -> str:
    """Letters and signs. One that LaTeX has no name for stays as it is."""
    return joined(_spellings().get(sign, sign) for sign in map(without_italics, characters))


def without_italics(sign: str) -> str:
    is_italic = unicodedata.name(sign, "").startswith("MATHEMATICAL ITALIC")
    return chr(int(unicodedata.decomposition(sign).split()[1], 16)) if is_italic else sign


def joined(parts: Iterable[str]) -> str:
    texts = [""]
    for part in filter(None, parts):
        if part[0].isalnum() and _COMMAND_AT_END.search(texts[-1][-_LONGEST_COMMAND:]):
            texts.append(" ")
        texts.append(part)
    return "".join(texts)


def command(name: str, *arguments: str) -> str:
    return f"\\{name}" + "".join(f"{{{argument}}}" for argument in arguments)


def words(text: str) -> str:
    if not text.strip():
        return r"\ " * bool(text)
    escaped = re.sub(r"[{}%#&$_]", r"\\\g<0>", re.sub(r"\s+", " ", text).replace("\\", "∖"))
    return command("text", escaped)


def upright(text: str) -> str:
    """A function's name, or a unit."""
    if text in FUNCTIONS:
        return command(text)
    latex = signs(text)
    return command("mathrm", latex.replace(" ", r"\ ") if text.isascii() else latex)


def in_alphabet(latex: str, variant: str) -> str:
    """`variant` is a name such as "double-struck" or "bold-script"."""
    name = next((name for key, name in _ALPHABETS.items() if key in variant), "")
    return command(name, latex) if name and latex.strip() else latex


def scripted(base: str, below: str = "", above: str = "") -> str:
    if not (below or above):
        return base
    if not (_ATOM.fullmatch(base) or _TAKES_LIMITS.fullmatch(base)):
        base = f"{{{base}}}"
    if above and not above.strip("'"):
        return base + above + (f"_{{{below}}}" if below else "")
    above = above.replace("'", r"\prime ")
    return base + (f"_{{{below}}}" if below else "") + (f"^{{{above}}}" if above else "")


def stacked(base: str, below: str = "", above: str = "") -> str:
    """With limits or labels right under and over it."""
    if _TAKES_LIMITS.fullmatch(base):
        return scripted(base, below, above)
    base = command("underset", below, base) if below else base
    return command("overset", above, base) if above else base


def accent_name(sign: str, *, is_below: bool = False) -> str:
    accents = _BELOW if is_below else _ABOVE
    return next((name for name, forms in accents.items() if sign in set(forms)), "")


def accented(base: str, sign: str, *, is_below: bool = False) -> str:
    if name := accent_name(sign, is_below=is_below):
        return command(name, base)
    return command("underset" if is_below else "overset", signs(sign), base)


def root(base: str, degree: str = "") -> str:
    degree = f"{{{degree}}}" if "]" in degree else degree
    return command(f"sqrt[{degree}]" if degree else "sqrt", base)


def unbarred(above: str, below: str) -> str:
    """A fraction without its bar, as in a binomial coefficient."""
    return f"{{{above} \\atop {below}}}"


def fenced(opener: str, inside: str, closer: str) -> str:
    can_grow = _DELIMITERS.issuperset(opener + closer) and len(opener) < 2 and len(closer) < 2
    if not (can_grow and (opener or closer) and _TALL.search(inside)):
        return joined([signs(opener), inside, signs(closer)])
    return joined([rf"\left{signs(opener) or '.'}", inside, rf"\right{signs(closer) or '.'}"])


def array(rows: Iterable[Iterable[str]], environment: str = "matrix") -> str:
    body = r" \\ ".join(" & ".join(row) for row in rows)
    return f"{command('begin', environment)} {body} {command('end', environment)}"
