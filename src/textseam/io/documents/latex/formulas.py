"""Formulas stay as they are written, less their labels and comments."""

from textseam.io.documents.assembly import squeeze
from textseam.io.documents.latex.macros import Macros
from textseam.io.documents.latex.tokens import Stream, Token, written

CLOSERS = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}


def read_formula(stream: Stream, macros: Macros, opener: str, closer: str) -> str:
    """Read up to the closer. As in TeX, no formula outlasts its paragraph."""
    texts, depth = [opener], 0
    for token in stream:
        if token.kind == "par":
            stream.push([token])
            break
        if token.means("\\label"):
            stream.argument()
        elif not (macros.closes_formula(token) and macros.expand(token)):
            texts.append(_spelling(stream, token, closer))
            depth += token.means("{") - token.means("}")
            if texts[-1] == closer and depth <= 0:
                break
    return squeeze("".join(texts))


def _spelling(stream: Stream, token: Token, closer: str) -> str:
    if token.means("$$") and closer == "$":  # one formula ends and the next begins
        stream.push([token.made("sign", "$")])
        return "$"
    if token.means("\\end"):
        return f"\\end{{{written(stream.argument())}}}"
    return token.text
