"""Turn tokens into text. A command either prints, or pushes back the tokens that do."""

import re
import unicodedata
from collections.abc import Callable

from textseam.io.documents.assembly import Piece, squeeze
from textseam.io.documents.latex import vocabulary
from textseam.io.documents.latex.formulas import CLOSERS, read_formula
from textseam.io.documents.latex.imports import Imports
from textseam.io.documents.latex.macros import Macros
from textseam.io.documents.latex.output import Output
from textseam.io.documents.latex.tokens import Stream, Token, tokenize, written
from textseam.io.documents.source import Source

_SIGNS = {"{": "", "}": "", "~": " ", "&": " | "}
_CONDITION = re.compile(r"\\if(?!f$|thenelse)")


class Interpreter:
    def __init__(self, text: str, source: Source) -> None:
        self.stream = Stream()
        self.stream.load(list(tokenize(text, source.name)))
        self.macros = Macros(self.stream)
        self.imports = Imports(self.stream, source)
        self.output = Output()
        self.kinds = dict(vocabulary.ENVIRONMENT_KINDS)
        self.theorem_titles = dict(vocabulary.THEOREM_TITLES)
        self.in_preamble = False
        self.commands = self._commands()

    def _commands(self) -> dict[str, Callable[[Token], None]]:
        handlers: dict[str, Callable[[Token], None]] = {
            "begin": self._begin,
            "end": self._end,
            "par": lambda _: self.output.end_paragraph(),
            "\\ tabularnewline": self._line_break,
            "item bibitem": self._item,
            "footnote footnotetext thanks marginpar": self._note,
            "author date subtitle": self._front_matter,
            "input include subfile import subimport lstinputlisting verbatiminput": self._import,
            "newcommand renewcommand providecommand": lambda _: self.macros.read_newcommand(),
            "def gdef edef": lambda _: self.macros.read_def(),
            "let": self._let,
            "newtheorem": self._new_theorem,
            "iffalse": self._skip_false_branch,
            "texorpdfstring": lambda _: self.stream.push(next(iter(self.stream.groups()), [])),
            " ".join(vocabulary.ACCENTS): self._accent,
        }
        return {name: handler for names, handler in handlers.items() for name in names.split()}

    def run(self) -> list[Piece]:
        for token in self.stream:
            if token.text in CLOSERS and token.means(token.text):
                self._formula(token, token.text, CLOSERS[token.text])
            elif token.kind == "command":
                self._command(token)
            elif token.kind in ("par", "preamble"):
                self.output.end_paragraph()
                self.in_preamble = self.in_preamble or token.kind == "preamble"
                self.output.is_muted = self.in_preamble
            elif token.kind == "verbatim":
                self.output.write_code(token.text, token)
            else:
                self.output.write(_printed(token), token)
        return self.output.finish()

    def _command(self, call: Token) -> None:
        name = call.text[1:]
        if name in self.commands:
            self.commands[name](call)
        elif name in vocabulary.HEADING_RANKS:
            self._heading(call, name)
        elif name in vocabulary.UNPRINTED_ARGUMENTS:
            self._skip_arguments(vocabulary.UNPRINTED_ARGUMENTS[name])
        elif self.macros.expand(call):
            return
        elif (symbol := vocabulary.symbol(name)) is not None:
            if name.isalpha() and symbol.isalpha() and len(symbol) == 1:
                self.stream.skip_space()  # as in "Stra\ss e"
            self.output.write(symbol, call)
        else:
            self._unknown(call, name)

    def _unknown(self, call: Token, name: str) -> None:
        """Go by the name if it tells, and otherwise keep the arguments."""
        if (heading := vocabulary.HEADING.fullmatch(name)) and self.stream.peek().means("{"):
            self._heading(call, heading[1])
            return
        options, groups = self.stream.options(), self.stream.groups()
        last = squeeze(written(groups[-1])) if groups else ""
        if name.endswith("label"):
            self.output.label(last)
        elif vocabulary.REFERENCE.fullmatch(name) and groups:
            notes = [
                token for option in options if option for token in (*_text(call, ", "), *option)
            ]
            self.stream.push([*_text(call, f"[{last}"), *notes, *_text(call, "]")])
        elif last and (vocabulary.IMPORT.search(name) or last.endswith(".tex")):
            self.imports.report_unknown(call, last)
        elif groups == [[]] or (not groups and self.stream.peek().means("\\ ")):
            self.output.write(name, call)  # used as a word, as in "\Coq{} checks it"
        elif not name.startswith("index"):
            spaced = [token for part in options + groups for token in (*_text(call, " "), *part)]
            self.stream.push(spaced[1:])

    def _skip_arguments(self, count: int) -> None:
        self.stream.options()
        for _ in range(count):
            self.stream.argument()
            self.stream.options()

    def _heading(self, call: Token, name: str) -> None:
        self.stream.options()
        title = [self.stream.argument(), *self.stream.groups()][-1]
        if self.output.is_held and name.endswith("paragraph"):
            self.stream.push([*title, *_text(call, " ")])
            return
        self.output.start_heading(vocabulary.HEADING_RANKS[name])
        self.output.is_muted = self.in_preamble and name != "title"
        self.stream.push([*title, call.made("par")])

    def _front_matter(self, call: Token) -> None:
        self.stream.options()
        self.output.end_paragraph()
        self.output.is_muted = False
        self.stream.push([*self.stream.argument(), call.made("par")])

    def _begin(self, call: Token) -> None:
        full_name = written(self.stream.argument())
        name = full_name.removesuffix("*")
        if vocabulary.FORMULA.fullmatch(name):
            self._formula(call, f"\\begin{{{full_name}}}", f"\\end{{{full_name}}}")
            return
        if name in vocabulary.DRAWINGS:
            self._skip_to_end(full_name)
            return
        if name in ("document", "abstract"):
            self.in_preamble = self.output.is_muted = False
        kind = self.kinds.get(name)
        self.output.begin(name, kind)
        if kind == "theorem":
            title = self.stream.option()
            named = [*_text(call, " ("), *title, *_text(call, ")")] if title else []
            self.stream.push([*_text(call, self.theorem_titles[name]), *named, *_text(call, ". ")])
        else:
            counts = vocabulary.ENVIRONMENT_ARGUMENTS
            self._skip_arguments(counts.get(full_name, counts.get(name, 0)))

    def _end(self, call: Token) -> None:
        name = written(self.stream.argument()).removesuffix("*")
        self.output.end(name, self.kinds.get(name))
        if name == "document":  # the rest of this file is not printed
            while (rest := self.stream.peek()).kind != "end" and rest.file == call.file:
                next(iter(self.stream))

    def _skip_to_end(self, name: str) -> None:
        self._skip_until(lambda token: token.means("\\end") and self._names(name))

    def _names(self, name: str) -> bool:
        return written(self.stream.argument()) == name

    def _skip_false_branch(self, call: Token) -> None:
        depth = 1

        def is_last(token: Token) -> bool:
            nonlocal depth
            depth += bool(_CONDITION.match(token.text)) - token.means("\\fi")
            return not depth or (depth == 1 and token.means("\\else"))

        self._skip_until(is_last)

    def _skip_until(self, is_last: Callable[[Token], bool]) -> None:
        """Skip nothing if the end never comes."""
        skipped = []
        for token in self.stream:
            if is_last(token):
                return
            skipped.append(token)
        self.stream.push(skipped)

    def _formula(self, call: Token, opener: str, closer: str) -> None:
        formula = read_formula(self.stream, self.macros, opener, closer)
        (self.output.write if opener in ("$", "\\(") else self.output.write_display)(formula, call)

    def _line_break(self, call: Token) -> None:
        self.stream.options()
        self.output.write("\n", call)

    def _item(self, call: Token) -> None:
        self.stream.skip_space()
        label = self.stream.option()
        if call.text == "\\bibitem":
            label = _text(call, f"[{written(self.stream.argument())}]")
        marker = label or _text(call, self.output.next_marker())
        self.stream.push([*_text(call, "\n"), *marker, *_text(call, " ")])

    def _note(self, call: Token) -> None:
        self.stream.options()
        note = [call.made("space") if t.kind == "par" else t for t in self.stream.argument()]
        self.stream.push([*_text(call, " ("), *note, *_text(call, ")")])

    def _accent(self, call: Token) -> None:
        letter = written(self.stream.argument()).lstrip("\\")
        marked = letter[:1] + vocabulary.ACCENTS[call.text[1]] + letter[1:]
        self.output.write(unicodedata.normalize("NFC", marked) if letter else call.text[1], call)

    def _import(self, call: Token) -> None:
        self.stream.options()
        self.stream.skip_space()
        if groups := self.stream.groups():
            name = "/".join(filter(None, (squeeze(written(group)) for group in groups)))
        else:  # "\input chapter"
            name, _, rest = next(iter(self.stream), call).text.partition(" ")
            self.stream.push(_text(call, rest))
        if call.text == "\\include":
            self.output.end_paragraph()
        self.imports.follow(call, name.strip('"'), call.text.startswith(("\\lst", "\\verb")))

    def _let(self, call: Token) -> None:
        self.stream.argument()
        if written(self.stream.argument()) == "=":
            self.stream.argument()

    def _new_theorem(self, call: Token) -> None:
        self.stream.take("*")
        name = written(self.stream.argument())
        self.stream.options()
        self.kinds[name], self.theorem_titles[name] = "theorem", written(self.stream.argument())
        self.stream.options()


def _text(at: Token, text: str) -> list[Token]:
    return [at.made("literal", text)]


def _printed(token: Token) -> str:
    if token.kind == "space":
        return " "
    if token.kind == "sign":
        return _SIGNS.get(token.text, token.text)
    return vocabulary.with_ligatures(token.text) if token.kind == "text" else token.text
