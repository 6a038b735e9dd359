"""Gather printed text into blocks, as environments open and close."""

from collections import Counter
from dataclasses import dataclass

from textseam.io.documents.assembly import Piece, renumber_levels, tidy_lines, with_formulas
from textseam.io.documents.latex.tokens import Token
from textseam.io.documents.source import Source
from textseam.text.document import BlockKind

_LABEL_OF_HEADING = ("sec", "cha", "part", "app", "sub")


@dataclass(slots=True)
class _List:
    is_numbered: bool
    items: int = 0


class Output:
    def __init__(self) -> None:
        self.is_muted = False  # in a preamble
        self._pieces: list[Piece] = []
        self._piece = Piece("paragraph", "")
        self._texts: list[str] = []
        self._open: Counter[str] = Counter()  # environments that hold the block together
        self._lists: list[_List] = []

    def write(self, text: str, at: Token) -> None:
        if self.is_muted:
            return
        if not self._piece.source and text.strip():
            self._piece.source = Source(at.file).place(at.line)
        self._texts.append(text)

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
        if self._piece.source:
            self._piece.text = tidy_lines("".join(self._texts))
            self._pieces.append(self._piece)
        self._piece, self._texts = Piece("paragraph", ""), []

    def start_heading(self, rank: int) -> None:
        """A section also ends whatever was left open by mistake."""
        self._open.clear()
        self._lists.clear()
        self.end_paragraph()
        self._piece.kind, self._piece.level = "heading", rank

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
        self._open.clear()
        self.end_paragraph()
        renumber_levels(self._pieces)
        return with_formulas(self._pieces)
