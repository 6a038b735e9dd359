"""The macros that a document defines for itself."""

from typing import NamedTuple

from textseam.io.documents.latex.tokens import Stream, Token, written

_MAX_DEPTH = 50
_MAX_PARAMETER_TOKENS = 20


class _Macro(NamedTuple):
    body: list[Token]
    arguments: int = 0
    default: list[Token] | None = None  # of an optional first argument


class Macros:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._defined: dict[str, _Macro] = {}

    def read_newcommand(self) -> None:
        self._stream.take("*")
        name = written(self._stream.argument()).strip()
        self._stream.skip_space()
        count, default = self._stream.option(), self._stream.option()
        digit = written(count or []).strip()[:1]
        arguments = int(digit) if digit.isdecimal() else 0
        self._defined[name] = _Macro(self._stream.argument(), arguments, default)

    def read_def(self) -> None:
        name = written(self._stream.argument())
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
            self._defined[name] = _Macro(body, len(marks) // 2)

    def closes_formula(self, call: Token) -> bool:
        """Whether this is a shorthand such as \\ee for \\end{equation}."""
        macro = self._defined.get(call.text)
        return macro is not None and written(macro.body[:1]) in ("\\end", "\\]")

    def expand(self, call: Token) -> bool:
        """Push the macro's body, if it has one. A macro is not expanded within itself."""
        macro = self._defined.get(call.text)
        if macro is None or call.text in call.within or len(call.within) > _MAX_DEPTH:
            return False
        values = self._arguments(macro)
        within = (*call.within, call.text)
        for token in reversed(macro.body):
            placed = Token(token.kind, token.text, call.file, call.line, within)
            self._stream.push(values.get(token.text, [placed]))
        return True

    def _arguments(self, macro: _Macro) -> dict[str, list[Token]]:
        values = []
        if macro.default is not None:
            given = self._stream.option()
            values.append(macro.default if given is None else given)
        values += [self._stream.argument() for _ in range(macro.arguments - len(values))]
        return {f"#{number}": value for number, value in enumerate(values, 1)}
