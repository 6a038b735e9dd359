"""Headings, environments, lists, captions and tables, and the numbers that they get."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textseam.io.documents.assembly import squeeze
from textseam.io.documents.latex import vocabulary
from textseam.io.documents.latex.numbering import SECTIONS, Numbering, Target
from textseam.io.documents.latex.output import Output
from textseam.io.documents.latex.tokens import Stream, Token, written

_UNNUMBERED = ("Proof", "Solution")
_MAX_OPEN = 50  # environments that are searched for the one that ends


class _Theorem(NamedTuple):
    title: list[Token]
    counter: str  # "" if it has no number


class _Environment(NamedTuple):
    name: str
    outer: Target  # what a label referred to before it


class Structure:
    def __init__(self, stream: Stream, output: Output, numbering: Numbering) -> None:
        self._stream, self._output, self._numbering = stream, output, numbering
        self.kinds = dict(vocabulary.ENVIRONMENT_KINDS)
        self._theorems: dict[str, _Theorem] = {}
        self._open: list[_Environment] = []
        numbering.number_within("undeclared", "section")
        self.handlers: dict[str, Callable[[Token], None]] = {
            "\\ tabularnewline": self._line_break,
            "item bibitem": self._item,
            "caption captionof": self._caption,
            "multicolumn multirow": self._merged_cell,
            "midrule endfirsthead endhead endfoot": self._rule,
            "newtheorem": self._new_theorem,
            "setcounter": lambda _: numbering.set(self._word(), self._word()),
            "numberwithin counterwithin": lambda _: numbering.number_within(
                self._word(), self._word()
            ),
            "appendix": lambda _: numbering.start_appendix(),
            "frontmatter mainmatter backmatter": self._matter,
        }

    def span(self, tokens: list[Token], rewrite: Callable[[str], str]) -> None:
        """Print the tokens, and then rewrite what they have printed."""
        self._output.begin_span(rewrite)
        self._stream.push([*tokens, Token("span_end", "")])

    def heading(self, call: Token, name: str) -> None:
        is_starred = self._stream.take("*")
        self._stream.options()
        title = [self._stream.argument(), *self._stream.groups()][-1]
        if self._output.is_held and name.endswith("paragraph"):
            self._stream.push([*title, call.literal(" ")])
            return
        self._output.start_heading(vocabulary.HEADING_RANKS[name])
        self._open.clear()
        kind = name.title() if name in ("part", "chapter") else "Section"
        if name in SECTIONS and not is_starred and self._numbering.is_main_matter:
            self._numbering.step(name, kind)
        else:
            self._numbering.current = Target(kind)
        self._stream.push([call.made("par")])
        self.span(title, partial(_titled, self._numbering.current))

    def begin(self, call: Token, full_name: str) -> None:
        name = full_name.removesuffix("*")
        self._open.append(_Environment(name, self._numbering.current))
        kind = self.kinds.get(name)
        self._output.begin(name, kind)
        if kind == "theorem":
            self._theorem(call, name, is_starred=name != full_name)
            return
        counts = vocabulary.ENVIRONMENT_ARGUMENTS
        self._stream.skip_arguments(counts.get(full_name, counts.get(name, 0)))
        if name in vocabulary.TABULARS:
            self._output.begin_table()

    def end(self, name: str) -> None:
        if name in vocabulary.TABULARS:
            self._output.end_table()
        self._output.end(name, self.kinds.get(name))
        if self._open and self._open[-1].name == name:
            self._numbering.current = self._open.pop().outer

    def _word(self) -> str:
        self._stream.take("*")
        return written(self._stream.argument()).strip()

    def _matter(self, call: Token) -> None:
        self._numbering.is_main_matter = call.text == "\\mainmatter"

    def _new_theorem(self, call: Token) -> None:
        is_starred, name = self._stream.take("*"), self._word()
        counter = written(self._stream.option() or []) or name
        self._theorems[name] = _Theorem(self._stream.argument(), "" if is_starred else counter)
        self._numbering.number_within(name, written(self._stream.option() or []))
        self.kinds[name] = "theorem"

    def _theorem(self, call: Token, name: str, is_starred: bool) -> None:
        usual = vocabulary.THEOREM_TITLES.get(name, "")
        undeclared = _Theorem([call.literal(usual)], "" if usual in _UNNUMBERED else "undeclared")
        title, counter = self._theorems.get(name, undeclared)
        title = [call.made(token.kind, token.text) for token in title]
        if counter and not is_starred:
            title = [
                *title,
                call.literal(f" {self._numbering.step(counter, written(title)).number}"),
            ]
        own_name = self._stream.option()
        if own_name and name == "proof" and written(own_name).startswith(usual):
            title = own_name
        elif own_name:
            title = [*title, call.literal(" ("), *own_name, call.literal(")")]
        self._stream.push([*title, call.literal(". ")])

    def _item(self, call: Token) -> None:
        self._stream.skip_space()
        label = self._stream.option()
        if call.text == "\\bibitem":
            label = [call.literal(f"[{self._word()}]")]
        marker = label or [call.literal(self._output.next_marker())]
        if not label and (number := marker[0].text.rstrip(".-")):
            self._numbering.current = Target("item", number)
        self._stream.push([call.literal(f"\n{self._output.indent}"), *marker, call.literal(" ")])

    def _caption(self, call: Token) -> None:
        is_starred = self._stream.take("*")
        floats = (vocabulary.FLOATS.get(name) for name, _ in reversed(self._open[-_MAX_OPEN:]))
        counter = next((counter for counter in floats if counter is not None), "")
        counter = self._word() if call.text == "\\captionof" else counter
        self._stream.options()
        caption = self._stream.argument()
        if counter and not is_starred:
            target = self._numbering.step(counter, counter.title())
            caption.insert(0, call.literal(f"{target.name} {target.number}: "))
        self.span(caption, self._output.write_caption if self._output.table else "\n{}\n".format)

    def _line_break(self, call: Token) -> None:
        self._stream.options()
        if self._output.table:
            self._output.end_cell(ends_row=True)
        else:
            self._output.write("\n", call)

    def _merged_cell(self, call: Token) -> None:
        self._stream.option()
        count = re.match(r"-?\d{1,4}", self._word())
        self._stream.option()
        if not self._stream.take("*"):
            self._stream.argument()  # its width or alignment
        self._stream.option()
        if count and (table := self._output.table):
            table.spans["rows" if call.text == "\\multirow" else "columns"] = int(count[0])
        self._stream.push(self.within_cell(self._stream.argument()))

    def within_cell(self, tokens: list[Token]) -> list[Token]:
        """A line break in an argument ends no row, unless the argument holds rows."""
        if not self._output.table or any(t.means("&") or t.means("\\begin") for t in tokens):
            return tokens
        return [token.literal(" ") if token.means("\\\\") else token for token in tokens]

    def _rule(self, call: Token) -> None:
        self._stream.options()
        if table := self._output.table:
            table.rule(call.text[1:])


def _titled(target: Target, title: str) -> str:
    target.title = target.title or squeeze(title)
    return title
