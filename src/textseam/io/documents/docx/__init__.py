"""DOCX: the text as its author sees it, with tracked changes accepted."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from textseam.io.documents.assembly import Piece, from_pieces, renumber_levels, with_formulas
from textseam.io.documents.docx.numbering import Numbering
from textseam.io.documents.docx.package import (
    Element,
    Package,
    attribute,
    child,
    find_visible,
    local_name,
    number,
)
from textseam.io.documents.docx.runs import Runs
from textseam.io.documents.docx.styles import Styles
from textseam.io.documents.docx.tables import table_of
from textseam.io.documents.markers import INDENT, MAX_DEPTH
from textseam.io.documents.source import Source
from textseam.text.document import Document


def read(data: bytes, source: Source) -> Document:
    package = Package(data, source.name)
    body = package.body()
    reader = _Reader(package)
    pieces = with_formulas(_joined(reader.pieces(body)))
    reader.runs.unreadable.report(source.name)
    renumber_levels(pieces)
    return from_pieces(pieces, source.id)


class _Reader:
    def __init__(self, package: Package) -> None:
        self.styles = Styles(package.part("word/styles.xml"))
        self.numbering = Numbering(package.part("word/numbering.xml"))
        notes = package.part("word/footnotes.xml"), package.part("word/endnotes.xml")
        self.runs = Runs(self.styles, notes)

    def pieces(self, body: Element) -> Iterator[Piece]:
        """A piece per paragraph or table. A deleted paragraph mark joins two paragraphs."""
        texts: list[str] = []
        for count, element in enumerate(find_visible(body, "p", "tbl", "altChunk", "oMathPara"), 1):
            place = {"paragraph": count - len(texts)}
            if local_name(element) == "tbl":
                yield Piece("paragraph", "".join(texts), place)
                yield Piece("table", table_of(element, self._cell_text), {"paragraph": count})
            elif not self.styles.name(element).startswith("toc"):
                texts.append(self.runs.text_of(element))
                if any(child(element, f"pPr/rPr/{c}") is not None for c in ("del", "moveFrom")):
                    continue
                yield self._paragraph(element, Piece("paragraph", "".join(texts), place))
            texts = []
        if texts:
            yield Piece("paragraph", "".join(texts), place)

    def _paragraph(self, element: Element, piece: Piece) -> Piece:
        piece.kind = self.styles.kind(element)
        marker = self._marker(element)
        if (rank := self.styles.heading_rank(element)) is not None and piece.text.strip():
            piece.kind, piece.level, piece.anchor = "heading", rank, _bookmark(element)
        elif not marker and piece.text.lstrip().startswith(r"\[") and _has_equation(element):
            piece.kind = "formula"
        elif marker == "-" or (marker and piece.kind == "paragraph" and self._is_item(element)):
            piece.kind = "list"
        if marker and piece.text.strip():
            piece.text = f"{marker} {piece.text}"
        if piece.kind == "list":
            piece.text = INDENT * min(self._depth(element), MAX_DEPTH) + piece.text
        return piece

    def _cell_text(self, paragraph: Element) -> str:
        marker, text = self._marker(paragraph), self.runs.text_of(paragraph, inline=True)
        return f"{marker} {text}" if text.strip() else ""

    def _depth(self, element: Element) -> int:
        return number(self.styles.inherited(element, "pPr/numPr/ilvl"))

    def _is_item(self, element: Element) -> bool:
        """Captions, and clauses that are numbered by their style, make no list."""
        return child(element, "pPr/numPr") is not None and "caption" not in self.styles.name(
            element
        )

    def _marker(self, element: Element) -> str:
        list_id = self.styles.inherited(element, "pPr/numPr/numId")
        if not list_id or list_id == "0":
            return ""
        return self.numbering.next_marker(list_id, self._depth(element))


def _has_equation(paragraph: Element) -> bool:
    return paragraph.find(".//{*}oMath") is not None


def _bookmark(paragraph: Element) -> str:
    names = (attribute(mark, "name") for mark in paragraph.iter("{*}bookmarkStart"))
    return next((name for name in names if name != "_GoBack"), "")


def _joined(pieces: Iterator[Piece]) -> Iterator[Piece]:
    """Word stores each item of a list, and each line of code, as a paragraph."""
    for kind, group in groupby(pieces, key=lambda piece: piece.kind):
        run = list(group)
        if kind in ("list", "code", "quote", "formula"):
            yield replace(run[0], text="\n".join(piece.text for piece in run))
        else:
            yield from run
