"""Word's equations (OMML) to LaTeX, with tracked changes accepted."""

import re
from collections.abc import Callable

from textseam.io.documents.docx.package import Element, child, is_on, local_name, setting
from textseam.io.documents.equations import tex

_WEIGHTS = {"b": "bold", "bi": "bold-italic"}
_ONE_TERM = re.compile(r"[\d.]+|\w|\\[A-Za-z]+")
_NUMBER_SIGN = r"\#"  # in an array, it sets the equation's number apart


class Equation:
    def __init__(self, text_of_run: Callable[[Element], str]) -> None:
        self._text_of_run = text_of_run

    def latex(self, element: Element | None) -> str:
        if element is None or (name := local_name(element)) in ("del", "moveFrom"):
            return ""
        if name == "r":
            return self._run(element)
        if name.endswith("Pr"):
            return ""
        if name in _LAYOUTS and child(element, f"{name}Pr/ctrlPr/del") is None:
            return _LAYOUTS[name](_Layout(element, self))
        return tex.joined([self.latex(part) for part in element])

    def _run(self, run: Element) -> str:
        text = self._text_of_run(run)
        run = next(run.iterchildren("{*}ins"), run)  # a tracked change holds the properties
        style = setting(run, "rPr/sty") or ""
        if "[unreadable" in text or is_on(setting(run, "rPr/nor")):
            return tex.words(text)
        alphabet = setting(run, "rPr/scr") or ""
        if alphabet in ("", "roman") and style == "p":
            parts = re.split(r"([A-Za-z]+)", text)
            return tex.joined(
                tex.upright(part) if at % 2 else _spaced(part) for at, part in enumerate(parts)
            )
        return tex.in_alphabet(_spaced(text), f"{alphabet} {_WEIGHTS.get(style, '')}")


def _spaced(text: str) -> str:
    """Word shows the spaces that are typed in an equation."""
    return tex.signs(re.sub(" +", "\xa0", text))


class _Layout:
    """A fraction, a root or the like: its parts as LaTeX, and its settings."""

    def __init__(self, element: Element, equation: Equation) -> None:
        self.element, self.latex = element, equation.latex

    def __getitem__(self, part: str) -> str:
        is_hidden = is_on(self.setting(f"{part}Hide"))
        return "" if is_hidden else self.latex(child(self.element, part))

    def setting(self, name: str) -> str | None:
        return setting(self.element, f"{local_name(self.element)}Pr/{name}")

    def sign(self, name: str, default: str) -> str:
        return default if (sign := self.setting(name)) is None else sign

    def entries(self, row: Element | None = None) -> list[str]:
        owner = self.element if row is None else row
        return [self.latex(entry) for entry in owner.findall("{*}e")]


def _fraction(layout: _Layout) -> str:
    above, below, kind = layout["num"], layout["den"], layout.setting("type")
    if kind == "lin" and _ONE_TERM.fullmatch(above) and _ONE_TERM.fullmatch(below):
        return f"{{{above}/{below}}}"
    return tex.unbarred(above, below) if kind == "noBar" else tex.command("frac", above, below)


def _delimited(layout: _Layout) -> str:
    separator = tex.signs(layout.sign("sepChr", "|"))
    inside = [piece for entry in layout.entries() for piece in (entry, separator)][:-1]
    return tex.fenced(layout.sign("begChr", "("), tex.joined(inside), layout.sign("endChr", ")"))


def _large_operator(layout: _Layout) -> str:
    operator = tex.scripted(tex.signs(layout.sign("chr", "∫")), layout["sub"], layout["sup"])
    return f"{operator} {layout['e']}"


def _function(layout: _Layout) -> str:
    name = layout["fName"]
    return f"{tex.command(name) if name in tex.FUNCTIONS else name} {layout['e']}"


def _equations(layout: _Layout) -> str:
    rows = [row.replace(r"\&", "&").replace(_NUMBER_SIGN, r"\qquad ") for row in layout.entries()]
    return rows[0] if len(rows) == 1 and "&" not in rows[0] else tex.array([row] for row in rows)


def _boxed(layout: _Layout) -> str:
    is_struck = any(is_on(layout.setting(f"strike{way}")) for way in ("H", "V", "BLTR", "TLBR"))
    return tex.command("cancel" if is_struck else "boxed", layout["e"])


def _marked(layout: _Layout, sign: str) -> str:
    return tex.accented(layout["e"], sign, is_below=layout.setting("pos") != "top")


_LAYOUTS: dict[str, Callable[[_Layout], str]] = {
    "f": _fraction,
    "d": _delimited,
    "nary": _large_operator,
    "func": _function,
    "eqArr": _equations,
    "borderBox": _boxed,
    "rad": lambda layout: tex.root(layout["e"], layout["deg"]),
    **dict.fromkeys(
        ["sSub", "sSup", "sSubSup"],
        lambda layout: tex.scripted(layout["e"], layout["sub"], layout["sup"]),
    ),
    "sPre": lambda layout: tex.scripted("", layout["sub"], layout["sup"]) + layout["e"],
    "limLow": lambda layout: tex.stacked(layout["e"], below=layout["lim"]),
    "limUpp": lambda layout: tex.stacked(layout["e"], above=layout["lim"]),
    "acc": lambda layout: tex.accented(layout["e"], layout.sign("chr", "^")),
    "bar": lambda layout: _marked(layout, "‾"),
    "groupChr": lambda layout: _marked(layout, layout.sign("chr", "⏟")),
    "m": lambda layout: tex.array([layout.entries(row) for row in layout.element.findall("{*}mr")]),
    "phant": lambda layout: layout["e"] if is_on(layout.sign("show", "on")) else "",
}
