"""Gather printed text into blocks, as environments open and close."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from textseam.io.documents.assembly import Piece, renumber_levels, tidy_lines, with_formulas
from textseam.io.documents.latex.tables import Table
from textseam.io.documents.latex.tokens import Token
from textseam.io.documents.source import Source
from textseam.text.document import BlockKind

_LABEL_OF_HEADING = ("sec", "cha", "part", "app", "sub")
_INDENT = "\ud801"  # a stand-in that outlasts the tidying of spaces
_MAX_NESTING = 8  # of lists that indent, and of spans that rewrite what they hold
_LOOK_BACK = 8  # texts; more are never all spaces


@dataclass(slots=True)
class _List:
    is_numbered: bool
    items: int = 0


@dataclass(slots=True)
class _Span:
    """Text that is rewritten once it is whole, as a superscript is."""

    start: int  # among the texts of the block
    rewrite: Callable[[str], str]


class Output:
    def __init__(self) -> None:
        self.is_muted = False  # in a preamble
        self._pieces: list[Piece] = []
        self._piece = Piece("paragraph", "")
        self._texts: list[str] = []
        self._open: Counter[str] = Counter()  # environments that hold the block together
        self._lists: list[_List] = []
        self._spans: list[_Span] = []
        self._tables: list[Table] = []

    def write(self, text: str, at: Token) -> None:
        if self.is_muted:
            return
        if not self._piece.source and text.strip():
            self._piece.source = Source(at.file).place(at.line)
        self._texts.append(text)

    @property
    def is_in_sentence(self) -> bool:
        """Whether the line that is being written has any text yet."""
        last = next((text for text in reversed(self._texts[-_LOOK_BACK:]) if text.strip(" ")), "\n")
        return not last.endswith("\n")

    @property
    def is_plain(self) -> bool:
        """Whether no span or table is open, which would rewrite what is written now."""
        return not (self._spans or self._tables)

    def begin_span(self, rewrite: Callable[[str], str]) -> None:
        is_too_deep = len(self._spans) >= _MAX_NESTING
        self._spans.append(_Span(len(self._texts), str if is_too_deep else rewrite))

    def end_span(self) -> None:
        if self._spans:
            self._rewrite(self._spans.pop())

    def _rewrite(self, span: _Span) -> None:
        if span.rewrite is not str:
            self._texts.append(span.rewrite(self._take(span.start)))

    def _take(self, start: int) -> str:
        text = "".join(self._texts[start:])
        del self._texts[start:]
        return text

    @property
    def table(self) -> Table | None:
        return self._tables[-1] if self._tables else None

    def begin_table(self) -> None:
        self._tables.append(Table(len(self._texts), is_nested=bool(self._tables)))

    def end_cell(self, ends_row: bool = False) -> None:
        table = self._tables[-1]
        table.end_cell(self._take(table.start))
        if ends_row:
            table.end_row()

    def end_table(self) -> None:
        if self._tables:
            self.end_cell(ends_row=True)
            self._texts.append(self._tables.pop().text())

    def write_caption(self, caption: str) -> str:
        """That of a long table stands in its first row. It is moved before the table."""
        self._pieces.append(Piece("paragraph", tidy_lines(caption), self._piece.source))
        return ""

    def write_display(self, formula: str, at: Token) -> None:
        if self._piece.kind == "paragraph" and not self._piece.source and not self._open:
            self._piece.kind = "formula"  # a blank line before it parts it from nothing
        self.write(f"\n{formula}\n", at)

    def write_code(self, text: str, at: Token) -> None:
        if self._open or self.is_muted:
            self.write(f"\n{text}\n", at)
        else:
            self.end_paragraph()
            self._pieces.append(Piece("code", text, Source(at.file).place(at.line)))

    def end_paragraph(self) -> None:
        if self._open:
            self._texts.append("\n")
            return
        for span in reversed(self._spans[:_MAX_NESTING]):  # they go on in the next paragraph
            self._rewrite(span)
            span.start = 0
        if self._piece.source:
            self._piece.text = tidy_lines("".join(self._texts)).replace(_INDENT, "  ")
            self._pieces.append(self._piece)
        self._piece, self._texts = Piece("paragraph", ""), []

    def start_heading(self, rank: int) -> None:
        """A section also ends whatever was left open by mistake."""
        self._end_all()
        self._piece.kind, self._piece.level = "heading", rank

    def _end_all(self) -> None:
        while self._tables:
            self.end_table()
        self._open.clear()
        self._lists.clear()
        self.end_paragraph()

    @property
    def is_held(self) -> bool:
        return bool(self._open)

    def begin(self, name: str, kind: BlockKind | None) -> None:
        self.end_paragraph()
        if kind and not self._open:
            self._piece.kind = kind
        if kind:
            self._open[name] += 1
        if kind == "list":
            self._lists.append(_List(is_numbered="enum" in name))

    def end(self, name: str, kind: BlockKind | None) -> None:
        self._open -= Counter([name])
        if kind == "list" and self._lists:
            self._lists.pop()
        self.end_paragraph()

    @property
    def indent(self) -> str:
        return _INDENT * min(len(self._lists) - 1, _MAX_NESTING)

    def next_marker(self) -> str:
        if not self._lists or not self._lists[-1].is_numbered:
            return "-"
        self._lists[-1].items += 1
        return f"{self._lists[-1].items}."

    def label(self, name: str) -> None:
        """Name the open block, or the heading just before it."""
        piece = self._piece
        if piece.kind == "paragraph" and self._pieces and self._pieces[-1].kind == "heading":
            is_late = bool(piece.source or self._open) and not name.startswith(_LABEL_OF_HEADING)
            piece = piece if is_late else self._pieces[-1]
        piece.anchor = piece.anchor or name

    def finish(self) -> list[Piece]:
        self._end_all()
        renumber_levels(self._pieces)
        return with_formulas(self._pieces)
