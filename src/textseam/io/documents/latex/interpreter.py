"""Turn tokens into text. A command either prints, or pushes back the tokens that do."""

import re
import unicodedata
from collections.abc import Callable, Mapping

from textseam.io.documents import scripts
from textseam.io.documents.assembly import Piece, squeeze
from textseam.io.documents.emphasis import EMPHASES
from textseam.io.documents.latex import vocabulary
from textseam.io.documents.latex.formulas import CLOSERS, Formulas
from textseam.io.documents.latex.imports import Imports
from textseam.io.documents.latex.macros import Macros
from textseam.io.documents.latex.notation import Notation
from textseam.io.documents.latex.numbering import Numbering, Target
from textseam.io.documents.latex.omissions import Omissions
from textseam.io.documents.latex.output import Output
from textseam.io.documents.latex.references import References
from textseam.io.documents.latex.structure import Structure
from textseam.io.documents.latex.tokens import Stream, Token, grouped, tokenize, written
from textseam.io.documents.source import Source

_SIGNS = {"{": "", "}": "", "~": " ", "&": " | "}
_REWRITES: dict[str, Callable[[str], str]] = {
    "textsuperscript": scripts.raised,
    "textsubscript": scripts.lowered,
    **dict.fromkeys(("sout", "xout", "st", "cancel", "deleted", "DIFdel"), scripts.struck),
    "enquote": "“{}”".format,
}
_EMPHASIS_OF = {"emph": "em", "textit": "em", "textsl": "em", "textbf": "strong", "texttt": "code"}
# A package is read for its definitions alone.
_IN_PACKAGES = ("usepackage", "RequirePackage", "input", "endinput", "newtheorem", "numberwithin")
_TRIMMED_RULE = re.compile(r"\([lr]*\)")


class Interpreter:
    def __init__(self, text: str, source: Source, labels: Mapping[str, Target] = {}) -> None:
        self.stream = stream = Stream()
        stream.load(list(tokenize(text, source.name)))
        self.macros = Macros(stream)
        self.macros.is_reserved = self._is_reserved
        self.imports = Imports(stream, source)
        self.output, self.omissions, numbering = Output(), Omissions(), Numbering()
        self.structure = Structure(stream, self.output, numbering)
        self.references = References(stream, self.macros, numbering, labels)
        self.notation = Notation(stream, self.macros, self.omissions.mark)
        self.formulas = Formulas(stream, self.macros, self.notation, self.references)
        self.in_preamble = False
        self.open_packages = 0
        self.commands = self._commands()
        self.package_commands = {
            "nicefrac": self._fraction,
            "sfrac": self._fraction,
            "replaced": self._replacement,
            "ding": self._dingbat,
        }

    def _commands(self) -> dict[str, Callable[[Token], None]]:
        """Those that keep their meaning, however a document redefines them."""
        handlers: dict[str, Callable[[Token], None]] = {
            **self.structure.handlers,
            "begin": self._begin,
            "end": self._end,
            "par": lambda _: self.output.end_paragraph(),
            "label": self._label,
            "footnote footnotetext thanks marginpar": self._note,
            "author date subtitle": self._front_matter,
            "input include subfile import subimport lstinputlisting verbatiminput": self._import,
            "usepackage RequirePackage": self._packages,
            "endinput": lambda call: self.stream.skip_file(call.file),
            "ensuremath": self._ensure_formula,
            "cmidrule": self._partial_rule,
            "texorpdfstring": lambda _: self.stream.push(next(iter(self.stream.groups()), [])),
            " ".join(vocabulary.ACCENTS): self._accent,
        }
        return {name: handler for names, handler in handlers.items() for name in names.split()}

    def run(self) -> list[Piece]:
        for token in self.stream:
            if self.open_packages:
                self._in_package(token)
            elif token.text in CLOSERS and token.means(token.text):
                self._formula(token)
            elif token.kind == "command":
                self._command(token)
            elif token.kind in ("par", "preamble"):
                self.output.end_paragraph()
                self.in_preamble = self.in_preamble or token.kind == "preamble"
                self.output.is_muted = self.in_preamble
            elif token.kind == "span_end":
                self.output.end_span()
            elif token.kind == "verbatim":
                self.output.write_code(token.text, token)
            elif token.means("&") and self.output.table:
                self.output.end_cell()
            else:
                self.output.write(_printed(token), token)
        return self.output.finish()

    def _command(self, call: Token) -> None:
        name = call.text[1:]
        if name in self.macros.readers:
            self.macros.readers[name]()
        elif name in self.commands:
            self.commands[name](call)
        elif name in vocabulary.HEADING_RANKS:
            self._heading(call, name)
        elif name in vocabulary.UNPRINTED_ARGUMENTS:
            self.stream.skip_arguments(vocabulary.UNPRINTED_ARGUMENTS[name])
        elif not self.macros.expand(call):
            self._undefined(call, name)

    def _undefined(self, call: Token, name: str) -> None:
        """A command of LaTeX or a common package, which the document has not taken for its own."""
        has_argument = self.stream.peek().means("{")
        if name in _REWRITES and (has_argument or name.startswith("text")):
            self.structure.span(self.stream.argument(), _REWRITES[name])
        elif (text := self.notation.read(name) or self.references.read(name)) is not None:
            self.output.write(text, call)
        elif (symbol := vocabulary.symbol(name)) is not None:
            if name.isalpha() and len(symbol) == 1 and (symbol.isalpha() or symbol == "°"):
                self.stream.skip_space()  # as in "Stra\ss e"
            self.output.write(symbol, call)
        elif name in self.package_commands:
            self.package_commands[name](call)
        elif vocabulary.LENGTHS.fullmatch(name):
            self.stream.skip_space()
            self.stream.skip_match(vocabulary.DIMENSION)
        elif name in vocabulary.STYLES:
            self._style(name)
        elif (heading := vocabulary.HEADING.fullmatch(name)) and has_argument:
            self._heading(call, heading[1])
        else:
            self._unknown(call, name)

    def _style(self, name: str) -> None:
        if name in ("makecell", "thead", "shortstack"):
            self.stream.options()
        tokens = self.structure.within_cell(self.stream.group() or [])
        if name in _EMPHASIS_OF and self.output.is_plain:
            self.structure.span(tokens, EMPHASES[_EMPHASIS_OF[name]])
        else:
            self.stream.push(tokens)

    def _unknown(self, call: Token, name: str) -> None:
        """Go by the name if it tells, and otherwise keep the arguments."""
        options, groups = self.stream.options(), self.stream.groups()
        last = squeeze(written(groups[-1])) if groups else ""
        # A class's own \figlabel{a} is what its \figref{a} refers to.
        own_key = f"{name.removesuffix('label').removesuffix('ref')} {last}"
        if name.endswith("label"):
            self.output.label(last)
            self.references.label(own_key)
        elif name.endswith("ref") and not options and (text := self.references.named(own_key)):
            self.output.write(text, call)
        elif vocabulary.MATH.fullmatch(name) and len(groups) == 1:
            self.stream.push([call.made("command", "\\ensuremath"), *grouped(groups[0])])
        elif vocabulary.PICTURE_FILE.fullmatch(last) and len(groups) == 1:
            self.output.write(self.omissions.unreadable.mark("drawing"), call)
        elif vocabulary.CITATION.fullmatch(name) and groups:
            notes = [token for note in options if note for token in (call.literal(", "), *note)]
            self.stream.push([call.literal(f"[{last}"), *notes, call.literal("]")])
        elif last and (vocabulary.IMPORT.search(name) or last.endswith(".tex")):
            self.imports.report_unknown(call, last)
        elif not name.startswith("index"):
            self._keep_arguments(call, options + groups)

    def _keep_arguments(self, call: Token, arguments: list[list[Token]]) -> None:
        if not self.output.is_muted:
            self.omissions.note(call.text)
        if arguments == [[]] or (not arguments and self.stream.peek().means("\\ ")):
            self.output.write(call.text[1:], call)  # used as a word, as in "\Coq{} checks it"
        elif arguments:
            spaced = [token for part in arguments for token in (call.literal(" "), *part)]
            self.stream.push(self.structure.within_cell(spaced[1:]))
        elif self.output.is_in_sentence or self.output.table or not self.stream.is_at_line_end():
            self.output.write(self._mark(call), call)

    def _mark(self, call: Token) -> str:
        return "" if self.output.is_muted else self.omissions.mark(call.text)

    def _is_reserved(self, name: str) -> bool:
        """Redefining these changes only their look. A package does so for many more."""
        if not name.startswith("\\"):
            return name in self.structure.kinds or name in ("document", "abstract", "table")
        word = name[1:]
        if word in ("ref", "cite", "emph"):
            return True
        is_familiar = word in vocabulary.STYLES or word.lower() == "and" or word.startswith("cite")
        return self.open_packages > 0 and (is_familiar or word in ("eqref", "cref", "Cref"))

    def _heading(self, call: Token, name: str) -> None:
        self.structure.heading(call, name)
        self.output.is_muted = self.in_preamble and name != "title"

    def _front_matter(self, call: Token) -> None:
        self.stream.options()
        self.output.end_paragraph()
        self.output.is_muted = False
        self.stream.push([*self.stream.argument(), call.made("par")])

    def _label(self, call: Token) -> None:
        self.stream.options()
        key = squeeze(written(self.macros.expanded(self.stream.argument())))
        self.output.label(key)
        self.references.label(key)

    def _begin(self, call: Token) -> None:
        full_name = written(self.stream.argument())
        name, closer = full_name.removesuffix("*"), f"\\end{{{full_name}}}"
        if self.macros.expand(call.made("command", f"\\begin{{{full_name}}}")):
            return
        if name == "math":
            self.output.write(self.formulas.inline(closer), call)
        elif vocabulary.FORMULA.fullmatch(name):
            self.output.write_display(self.formulas.displayed(closer, full_name), call)
        elif name in vocabulary.DRAWINGS:
            self._skip_to_end(full_name)
            self.output.write(self.omissions.unreadable.mark("drawing"), call)
        else:
            if name in ("document", "abstract"):
                self.in_preamble = self.output.is_muted = False
            self.structure.begin(call, full_name)

    def _end(self, call: Token) -> None:
        name = written(self.stream.argument())
        if self.macros.expand(call.made("command", f"\\end{{{name}}}")):
            return
        self.structure.end(name.removesuffix("*"))
        if name == "document":
            self.stream.skip_file(call.file)

    def _skip_to_end(self, name: str) -> None:
        """Skip nothing if the end never comes."""
        skipped = []
        for token in self.stream:
            if token.means("\\end") and written(self.stream.argument()) == name:
                return
            skipped.append(token)
        self.stream.push(skipped)

    def _formula(self, opener: Token) -> None:
        if opener.text in ("$", "\\("):
            self.output.write(self.formulas.inline(CLOSERS[opener.text]), opener)
        else:
            self.output.write_display(self.formulas.displayed(CLOSERS[opener.text]), opener)

    def _ensure_formula(self, call: Token) -> None:
        body = self.stream.argument()
        self.stream.push([call.made("command", "\\("), *body, call.made("command", "\\)")])

    def _fraction(self, call: Token) -> None:
        above, below = self.stream.argument(), self.stream.argument()
        self.stream.push([call.made("command", "\\textsubscript"), *grouped(below)])
        self.stream.push([call.literal("⁄")])
        self.structure.span(above, scripts.raised)

    def _replacement(self, call: Token) -> None:
        self.stream.options()
        new, old = self.stream.argument(), self.stream.argument()
        self.stream.push([call.literal(" "), *new])
        self.structure.span(old, scripts.struck)

    def _dingbat(self, call: Token) -> None:
        number = written(self.stream.argument())
        self.output.write(vocabulary.DINGBATS.get(number) or self._mark(call), call)

    def _partial_rule(self, call: Token) -> None:
        self.stream.options()
        self.stream.skip_match(_TRIMMED_RULE)
        self.stream.argument()

    def _note(self, call: Token) -> None:
        self.stream.options()
        note = [call.made("space") if t.kind == "par" else t for t in self.stream.argument()]
        self.stream.push([call.literal(" ("), *note, call.literal(")")])

    def _accent(self, call: Token) -> None:
        letter = written(self.stream.argument()).lstrip("\\")
        marked = letter[:1] + vocabulary.ACCENTS[call.text[1]] + letter[1:]
        self.output.write(unicodedata.normalize("NFC", marked) if letter else call.text[1], call)

    def _import(self, call: Token) -> None:
        self.stream.options()
        self.stream.skip_space()
        groups = self.stream.groups() or [self.stream.word()]  # as in "\input chapter"
        parts = (squeeze(written(self.macros.expanded(group))) for group in groups)
        name = "/".join(filter(None, parts)).strip('"')
        if call.text == "\\include":
            self.output.end_paragraph()
        if not self.open_packages or self.imports.has_package(call, name):
            self.imports.follow(call, name, as_code=call.text.startswith(("\\lst", "\\verb")))

    def _packages(self, call: Token) -> None:
        self.stream.options()
        names = written(self.macros.expanded(self.stream.argument())).split(",")
        self.stream.options()
        for name in (f"{name.strip()}.sty" for name in reversed(names)):
            if self.imports.has_package(call, name):
                self.open_packages += 1
                self.stream.push([call.made("package_end")])
                self.imports.follow(call, name)

    def _in_package(self, token: Token) -> None:
        name = token.text[1:] if token.kind == "command" else ""
        if token.kind == "package_end":
            self.open_packages -= 1
        elif name in self.macros.readers or name in _IN_PACKAGES:
            self._command(token)
        elif token.means("{"):  # what stands in an argument may never be run
            self.stream.push([token])
            if self.stream.group() is None:
                self.stream.take("{")
        elif name.startswith("if") or name.endswith(("true", "false")):
            self.macros.expand(token)


def _printed(token: Token) -> str:
    if token.kind == "space":
        return " "
    if token.kind == "sign":
        return _SIGNS.get(token.text, token.text)
    return vocabulary.with_ligatures(token.text) if token.kind == "text" else token.text
