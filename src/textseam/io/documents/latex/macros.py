"""The simple macros that a document, or a package beside it, defines."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textseam.io.documents.latex.tokens import Stream, Token, tokenize, written

_MAX_DEPTH = 50
_MAX_PARAMETER_TOKENS = 20
# A body with any of these programs TeX. Half run, it would print its own workings.
_PROGRAMMING = re.compile(
    r"\\(?:csname|expandafter|futurelet|loop|catcode|(?:g|e|x)?def|if(?:x|num|dim|case|thenelse)?"
    r"|If\w+)(?![a-zA-Z])|\\[a-z]{2,}_[a-z_]{2,}:[nN]"
)
_SIMPLE_SIGNATURE = re.compile(r"(?:O\{([^{}]*)\})?(m{0,8})")


class _Macro(NamedTuple):
    body: list[Token]
    arguments: int = 0
    default: list[Token] | None = None  # of an optional first argument


class Macros:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._defined: dict[str, _Macro] = {}
        self._conditions = {"\\iftrue": True, "\\iffalse": False}
        self.is_reserved: Callable[[str], bool] = lambda _: False  # not to be redefined
        readers: dict[str, Callable[[], None]] = {
            "newcommand renewcommand DeclareRobustCommand newrobustcmd": self._read_command,
            "providecommand": partial(self._read_command, replaces=False),
            "def gdef edef xdef": self._read_def,
            "let": self._read_let,
            "newif": self._read_condition,
            "newenvironment renewenvironment": self._read_environment,
            "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand": self._read_signed,
            "DeclareMathOperator": self._read_operator,
            "DeclarePairedDelimiter": self._read_delimiters,
            "DeclareSIUnit": self._read_unit,
        }
        self.readers = {name: read for names, read in readers.items() for name in names.split()}

    def expand(self, call: Token, in_formula: bool = False) -> bool:
        """Push the macro's body, if it has one. A macro is not expanded within itself."""
        if self._run_condition(call, in_formula):
            return True
        macro = self._defined.get(call.text)
        if macro is None or call.text in call.within or len(call.within) > _MAX_DEPTH:
            return False
        values = self._arguments(macro, call)
        within = (*call.within, call.text)
        for token in reversed(macro.body):
            placed = Token(token.kind, token.text, call.file, call.line, within)
            self._stream.push(values.get(token.text, [placed]))
        return True

    def expanded(self, tokens: list[Token]) -> list[Token]:
        self._stream.push([*tokens, Token("stop", "")])
        found = []
        for token in self._stream:
            if token.kind == "stop":
                break
            if token.kind != "command" or not self.expand(token):
                found.append(token)
        return found

    def _arguments(self, macro: _Macro, call: Token) -> dict[str, list[Token]]:
        values = []
        if macro.default is not None:
            given = self._stream.option()
            default = [call.made(token.kind, token.text) for token in macro.default]
            values.append(default if given is None else given)
        elif macro.arguments:
            self._stream.take("*")  # only a size, for paired delimiters
        values += [self._stream.argument() for _ in range(macro.arguments - len(values))]
        return {f"#{number}": value for number, value in enumerate(values, 1)}

    def _run_condition(self, call: Token, in_formula: bool) -> bool:
        """Push the branch that holds, or set a condition as \\drafttrue does."""
        holds = in_formula if call.text == "\\ifmmode" else self._conditions.get(call.text)
        if holds is not None:
            if branches := self._stream.branches():
                self._stream.push(branches[not holds])
            return True
        switch = re.fullmatch(r"\\(\w+)(true|false)", call.text)
        if switch is None or f"\\if{switch[1]}" not in self._conditions:
            return False
        self._conditions[f"\\if{switch[1]}"] = switch[2] == "true"
        return True

    def _define(self, name: str, macro: _Macro) -> None:
        if self.is_reserved(name):
            return
        if not _is_simple(macro.body):
            self._defined.pop(name, None)
        else:
            self._defined[name] = macro

    def _name(self) -> str:
        self._stream.take("*")
        return written(self._stream.argument()).strip()

    def _macro(self) -> _Macro:
        self._stream.skip_space()
        count = self._stream.option()
        self._stream.skip_space()
        default, digit = self._stream.option(), written(count or []).strip()[:1]
        return _Macro(self._stream.argument(), int(digit) if digit.isdecimal() else 0, default)

    def _read_command(self, replaces: bool = True) -> None:
        name, macro = self._name(), self._macro()
        if replaces or name not in self._defined:
            self._define(name, macro)

    def _read_environment(self) -> None:
        name, opening, closing = self._name(), self._macro(), _Macro(self._stream.argument())
        if _is_simple(opening.body + closing.body) and not self.is_reserved(name):
            self._defined |= {f"\\begin{{{name}}}": opening, f"\\end{{{name}}}": closing}

    def _read_def(self) -> None:
        name = self._name()
        parameters: list[Token] = []
        for token in self._stream:
            if token.means("{") or len(parameters) > _MAX_PARAMETER_TOKENS:
                self._stream.push([token])
                break
            parameters.append(token)
        body = self._stream.group()
        # Delimited parameters, as in \def\pair(#1,#2), are beyond us.
        marks = written(parameters).strip()
        if body is not None and "#1#2#3#4#5#6#7#8#9".startswith(marks):
            self._define(name, _Macro(body, len(marks) // 2))

    def _read_let(self) -> None:
        name, meaning = self._name(), self._stream.argument()
        meaning = self._stream.argument() if written(meaning) == "=" else meaning
        self._define(name, self._defined.get(written(meaning), _Macro(meaning)))

    def _read_condition(self) -> None:
        self._conditions[self._name()] = False

    def _read_signed(self) -> None:
        name, signature, body = self._name(), self._name(), self._stream.argument()
        if simple := _SIMPLE_SIGNATURE.fullmatch(re.sub(r"[ +](?![^{]*\})", "", signature)):
            default = None if simple[1] is None else _tokens(simple[1])
            self._define(name, _Macro(body, len(simple[2]) + (default is not None), default))

    def _read_operator(self) -> None:
        name = self._name()
        self._define(name, _Macro(_tokens(rf"\operatorname{{{self._name()}}}")))

    def _read_delimiters(self) -> None:
        name, left, right = self._name(), self._name(), self._name()
        self._define(name, _Macro(_tokens(rf"\left{left} #1 \right{right} "), 1))

    def _read_unit(self) -> None:
        self._stream.options()
        name = self._name()
        self._define(name, _Macro(self._stream.argument()))


def _is_simple(body: list[Token]) -> bool:
    is_internal = any(t.kind == "command" and "@" in t.text and t.text != "\\@" for t in body)
    return not is_internal and not _PROGRAMMING.search(written(body))


def _tokens(source: str) -> list[Token]:
    return list(tokenize(source, ""))
