"""Formulas, with the document's macros expanded so that they stand alone."""

import re
from dataclasses import dataclass, field

from textseam.io.documents import scripts
from textseam.io.documents.assembly import squeeze
from textseam.io.documents.latex import vocabulary
from textseam.io.documents.latex.macros import Macros
from textseam.io.documents.latex.notation import Notation
from textseam.io.documents.latex.references import References
from textseam.io.documents.latex.tokens import Stream, Token, spelled, written

CLOSERS = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}

_UNPRINTED = ("\\ensuremath", "\\xspace", "\\protect", "\\qedhere", "\\relax", "\\allowbreak")
_ONLY_SCRIPT = re.compile(r"(?:\{\})?([_^])(?:(\w)|\{([\w+−-]+)\})")
_ONLY_DEGREE = re.compile(r"(?:\{\})?\^\{?\\circ ?\}?")


class Formulas:
    def __init__(
        self, stream: Stream, macros: Macros, notation: Notation, references: References
    ) -> None:
        self._stream, self._macros = stream, macros
        self._notation, self._references = notation, references

    def inline(self, closer: str) -> str:
        """One that only finishes a word, as in 10$^6$ or $\\mu$g, is written as text."""
        latex = "".join(self._read(closer, is_numbered=False)[0])
        if script := _ONLY_SCRIPT.fullmatch(latex):
            return (scripts.raised if script[1] == "^" else scripts.lowered)(script[2] or script[3])
        if _ONLY_DEGREE.fullmatch(latex):
            return "°"
        if latex in ("\\mu", "\\upmu") and self._stream.peek().text[:1].isalpha():
            return "µ"
        return scripts.formula(latex)

    def displayed(self, closer: str, environment: str = "") -> str:
        """Followed by the numbers that references can show."""
        name = environment.removesuffix("*")
        if name.endswith("alignat"):
            self._stream.argument()
        layout = next((kind for part, kind in vocabulary.LAYOUTS.items() if part in name), "")
        is_numbered = name == environment and name not in ("", "displaymath", "tikzcd")
        latex, numbers = self._read(
            closer, is_numbered, by_row=bool(layout) and "multline" not in name
        )
        if layout:
            latex = f"\\begin{{{layout}}} {latex} \\end{{{layout}}}"
        shown = ", ".join(f"({number})" for number in numbers)
        return f"{scripts.formula(latex, displayed=True)} {shown}"

    def _read(self, closer: str, is_numbered: bool, by_row: bool = False) -> tuple[str, list[str]]:
        """Read up to the closer. As in TeX, no formula outlasts its paragraph."""
        tokens: list[Token] = []
        rows = [_Row(is_numbered)]
        depth = 0
        for token in self._stream:
            if token.kind in ("par", "stop"):
                self._stream.push([token])
                break
            token = self._whole(token, closer)
            if token.text == closer and depth <= 0:
                break
            if token.kind != "command" or not self._run(token, rows[-1]):
                tokens.append(token)
                depth += token.means("{") + token.text.startswith("\\begin{")
                depth -= token.means("}") + token.text.startswith("\\end{")
                if token.means("\\\\") and by_row and not depth:
                    rows.append(_Row(is_numbered))
        numbers = [self._references.number_equation(r.labels, r.tag, r.is_numbered) for r in rows]
        return squeeze(spelled(tokens)), list(filter(None, numbers))

    def _whole(self, token: Token, closer: str) -> Token:
        if token.means("$$") and closer == "$":  # one formula ends and the next begins
            self._stream.push([token.made("sign", "$")])
            return token.made("sign", "$")
        if token.means("\\begin") or token.means("\\end"):
            return token.made("command", f"{token.text}{{{written(self._stream.argument())}}}")
        return token

    def _run(self, call: Token, row: "_Row") -> bool:
        """Whether the command is dealt with, and is not to be written."""
        name = call.text[1:]
        if name == "label":
            row.labels.append(written(self._stream.argument()))
        elif name == "tag":
            self._stream.take("*")
            row.tag = written(self._stream.argument())
        elif name in ("nonumber", "notag"):
            row.is_numbered = False
        elif name == "index":
            self._stream.argument()
        elif call.text in _UNPRINTED or self._macros.expand(call, in_formula=True):
            pass
        elif (text := self._notation.read(name) or self._references.read(name)) is not None:
            escaped = text.replace("%", "\\%").replace("\\(", "$").replace("\\)", "$")
            self._stream.push([call.made("literal", f"\\text{{{escaped}}}")])
        else:
            return False
        return True


@dataclass(slots=True)
class _Row:
    is_numbered: bool
    tag: str = ""
    labels: list[str] = field(default_factory=list)
