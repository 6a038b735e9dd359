"""LaTeX source as a stream of tokens, onto which macros and imports push more.

Unlike a tree parser, this needs no balanced input and no recursion.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from textseam.io.documents.assembly import LINE_END
from textseam.io.documents.source import TooComplexError

_TOKEN = re.compile(
    r"""\\begin\{(?P<name>[vV]erbatim\*?|lstlisting|minted|alltt|comment|filecontents\*?)\}
        (?:\[[^\[\]]{0,500}\])?(?:(?<!verbatim\})\{[\w+.-]*\})?
        (?P<verbatim>.*?)(?:\\end\{(?P=name)\}|\Z)
    | \\(?:verb\*?|lstinline)(?P<mark>[^a-zA-Z\s\[{*])(?P<literal>[^\n]{0,300}?)(?P=mark)
    | \\(?:url|path|nolinkurl|lstinline)\{(?P<address>[^{}\n]*)\}
    | (?P<comment>%[^\n]*(?:\n[ \t]*+(?!\n))? | \\href\{[^{}\n]*\})
    | (?P<par>\n[ \t]*\n\s*)
    | (?P<command>\\(?:[a-zA-Z]+|[^\n]))
    | (?P<sign>\$\$?|[{}\[\]&~*]|\#\d)
    | (?P<space>[ \t]+|\\?\n)
    | (?P<text>[^\\{}\[\]$%&~*\#\n]+|.)
    """,
    re.VERBOSE | re.DOTALL,
)
# In packages, and after \makeatletter, an @ may be part of a name.
_INTERNAL_TOKEN = re.compile(_TOKEN.pattern.replace("[a-zA-Z]+|", "[a-zA-Z@]+|"), _TOKEN.flags)
_SWITCHES = {"\\makeatletter": _INTERNAL_TOKEN, "\\makeatother": _TOKEN}
_DOCUMENT = re.compile(r"^[^%\n]{0,500}?\\begin\{document\}", re.MULTILINE)
_CONDITION = re.compile(r"\\if(?!f$|thenelse|toggle|bool|def[a-z]|str|blank)")
_FREE_PUSHES = 200_000
_PUSHES_PER_TOKEN = 20
_MAX_OPTION_TOKENS = 200


class Token(NamedTuple):
    kind: str
    text: str
    file: str = ""
    line: int = 1
    within: tuple[str, ...] = ()  # the files and macros that led here, to stop loops

    def made(self, kind: str, text: str = "") -> "Token":
        """A new token at this place."""
        return Token(kind, text, self.file, self.line, self.within)

    def literal(self, text: str) -> "Token":
        """Text that is printed as it is, at this place."""
        return self.made("literal", text)

    def means(self, text: str) -> bool:
        return self.text == text and self.kind in ("sign", "command")


def tokenize(text: str, file: str, within: tuple[str, ...] = ()) -> Iterator[Token]:
    text = LINE_END.sub("\n", text)
    if _DOCUMENT.search(text):
        yield Token("preamble", "", file, 1, within)
    line, at, pattern = 1, 0, _INTERNAL_TOKEN if file.endswith(".sty") else _TOKEN
    while match := pattern.match(text, at):
        at, pattern = match.end(), _SWITCHES.get(match[0], pattern)
        kind = next((k for k in ("verbatim", "literal") if match[k] is not None), match.lastgroup)
        is_unprinted = (match["name"] or "").startswith(("comment", "filecontents"))
        if kind and kind != "comment" and not is_unprinted:
            yield Token(kind, match[kind], file, line, within)
        line += match[0].count("\n")


def written(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens)


def grouped(tokens: list[Token]) -> list[Token]:
    return [Token("sign", "{"), *tokens, Token("sign", "}")]


def spelled(tokens: list[Token]) -> str:
    """Written so that no command runs into a letter that a macro has put after it."""
    return "".join(
        f"{token.text} " if _is_word(token) and following.text[:1].isalpha() else token.text
        for token, following in pairwise([*tokens, Token("end", "")])
    )


def _is_word(token: Token) -> bool:
    return token.kind == "command" and token.text[1:].isalpha()


class Stream:
    """The tokens still to be read."""

    def __init__(self) -> None:
        self._stack: list[Token] = []
        self._budget = _FREE_PUSHES

    def __iter__(self) -> Iterator[Token]:
        while self._stack:
            yield self._stack.pop()

    def load(self, tokens: list[Token]) -> None:
        """Push a file that is read for the first time. This earns room for expansion."""
        self._budget += _PUSHES_PER_TOKEN * len(tokens)
        self.push(tokens)

    def push(self, tokens: list[Token]) -> None:
        self._budget -= len(tokens)
        if self._budget < 0 and tokens:
            raise TooComplexError(
                f"{tokens[0].file}, line {tokens[0].line}: macros, imports or open braces "
                "expand past the limit; simplify them"
            )
        self._stack.extend(reversed(tokens))

    def peek(self) -> Token:
        return self._stack[-1] if self._stack else Token("end", "")

    def take(self, text: str) -> bool:
        """Read this sign or command, if it comes next."""
        if found := self.peek().means(text):
            self._stack.pop()
        return found

    def skip_space(self) -> None:
        while self.peek().kind == "space":
            self._stack.pop()

    def group(self) -> list[Token] | None:
        """What is inside the braces that come next, if they do and if they close."""
        return self._enclosed("{", "}", len(self._stack))

    def groups(self) -> list[list[Token]]:
        return list(iter(self.group, None))

    def option(self) -> list[Token] | None:
        return self._enclosed("[", "]", _MAX_OPTION_TOKENS)

    def options(self) -> list[list[Token]]:
        self.take("*")
        return list(iter(self.option, None))

    def skip_arguments(self, count: int) -> None:
        self.options()
        for _ in range(count):
            self.argument()
            self.options()

    def argument(self) -> list[Token]:
        """A group, or else one command or character."""
        self.skip_space()
        if (group := self.group()) is not None:
            return group
        token = self.peek()
        if token.kind not in ("text", "command") and not token.text.startswith("#"):
            return []
        self._stack.pop()
        if token.kind == "text" and token.text[1:]:
            self._stack.append(token._replace(text=token.text[1:]))
            return [token._replace(text=token.text[0])]
        return [token]

    def word(self) -> list[Token]:
        """Text and commands, up to the next space."""
        word: list[Token] = []
        while self.peek().kind in ("text", "command") and not self.peek().means("\\relax"):
            token = self._stack.pop()
            text, space, rest = token.text.partition(" ")
            word.append(token._replace(text=text))
            if space:
                self.push([token._replace(text=rest)] if rest else [])
                break
        return word

    def is_at_line_end(self) -> bool:
        return self.peek().kind == "end" or "\n" in self.peek().text

    def branches(self) -> tuple[list[Token], list[Token]] | None:
        """What stands before and after \\else, if the condition just read ever ends."""
        read: list[Token] = []
        depth, middle = 1, None
        for token in self:
            depth += (token.kind == "command" and bool(_CONDITION.match(token.text))) - token.means(
                "\\fi"
            )
            if not depth:
                return (read, []) if middle is None else (read[:middle], read[middle + 1 :])
            if depth == 1 and token.means("\\else"):
                middle = len(read)
            read.append(token)
        self.push(read)
        return None

    def skip_match(self, pattern: re.Pattern[str]) -> None:
        """Skip the start of the text that comes next, if it matches."""
        if (token := self.peek()).kind == "text" and (match := pattern.match(token.text)):
            rest = token.text[match.end() :]
            self._stack[-1:] = [token._replace(text=rest)] if rest else []

    def skip_file(self, file: str) -> None:
        while self._stack and self.peek().file == file and self.peek().kind != "package_end":
            self._stack.pop()

    def _enclosed(self, opening: str, closing: str, limit: int) -> list[Token] | None:
        if not self.peek().means(opening):
            return None
        read: list[Token] = []
        depth = 0
        for token in self:
            read.append(token)
            depth += token.means(opening) - token.means(closing)
            if not depth:
                return read[1:-1]
            if len(read) > limit:
                break
        self.push(read)
        return None
