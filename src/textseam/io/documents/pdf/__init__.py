"""PDF: text in reading order, rebuilt from where each word stands."""

import re
from dataclasses import replace
from itertools import pairwise

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.io.documents.assembly import Piece, from_pieces
from textseam.io.documents.pdf.extraction import extract
from textseam.io.documents.pdf.headings import mark_headings
from textseam.io.documents.pdf.hyphens import Mender
from textseam.io.documents.pdf.lines import Page, usual_size
from textseam.io.documents.pdf.margins import without_margins
from textseam.io.documents.pdf.paragraphs import Paragraph, paragraphs, with_kinds
from textseam.io.documents.pdf.pictures import PICTURE
from textseam.io.documents.pdf.placement import Line
from textseam.io.documents.pdf.tables import table_rows
from textseam.io.documents.scripts import Unreadable
from textseam.io.documents.source import Source
from textseam.text.document import Document

_OCR = "add a text layer with an OCR tool such as OCRmyPDF"
_PAGES_SHOWN = 10
_LETTER_WIDTH = 0.6  # of the size of a fixed-width font
_MAX_INDENT = 80
_TYPEWRITTEN = 0.9


def read(data: bytes, source: Source) -> Document:
    pages, bookmarks = extract(data, source.name)
    _report_scans(pages, source)
    pages = _without_typewriter(pages)
    body_size = usual_size(run for page in pages for run in page.runs if not run.is_fixed_width)
    found = paragraphs(without_margins(pages, body_size))
    mark_headings(found, bookmarks, body_size)
    mender = Mender(line.run.text for paragraph in found for line in paragraph.lines)
    unreadable = Unreadable()
    pieces = [_piece(block, mender, unreadable) for block in with_kinds(found)]
    unreadable.report(source.name)
    return from_pieces(pieces, source.id)


def _report_scans(pages: list[Page], source: Source) -> None:
    pictures = [str(page.number) for page in pages if page.is_picture]
    if pictures and not any(page.runs for page in pages):
        raise InputError(f"{source.name}: has no text, so it is probably scanned; {_OCR}")
    if pictures:
        shown = ", ".join(pictures[:_PAGES_SHOWN]) + (", ..." if pictures[_PAGES_SHOWN:] else "")
        current_observer().warn(f"{source.name}, page {shown}: no text; if scanned, {_OCR}")


def _without_typewriter(pages: list[Page]) -> list[Page]:
    """A fixed-width font marks code, unless nearly everything is set in it."""
    fixed = [run.is_fixed_width for page in pages for run in page.runs]
    if sum(fixed) < _TYPEWRITTEN * len(fixed):
        return pages
    return [
        replace(page, runs=[replace(run, is_fixed_width=False) for run in page.runs])
        for page in pages
    ]


def _rows(paragraph: Paragraph) -> list[tuple[Line, str]]:
    """Each line of the block's text, with the line of the page that it starts on."""
    lines = paragraph.lines
    if paragraph.kind == "table" and len(lines) > 1:
        return table_rows(lines)
    if paragraph.kind != "code":
        return [(line, line.run.text) for line in lines]
    margin = min(line.indent for line in lines)
    spaces = (min(round((line.indent - margin) / _LETTER_WIDTH), _MAX_INDENT) for line in lines)
    return [(line, " " * count + line.run.text) for line, count in zip(lines, spaces, strict=True)]


def _with_marks(line: Line, text: str, unreadable: Unreadable) -> str:
    text = re.sub(PICTURE, lambda _: unreadable.mark("image"), unreadable.glyphs(text))
    return f"{unreadable.mark('layout of formula')} {text}" if line.is_scattered else text


def _piece(paragraph: Paragraph, mender: Mender, unreadable: Unreadable) -> Piece:
    rows = _rows(paragraph)
    lines = [line for line, _ in rows]
    texts = [
        _with_marks(line, line.run.text if line.is_scattered else text, unreadable)
        for line, text in rows
    ]
    turns: list[int] = []
    length = 0
    for at, (line, following) in enumerate(pairwise(lines)):
        is_item = paragraph.kind == "list" and following.is_item
        if is_item or paragraph.kind in ("code", "table"):
            texts[at] += "\n"
        else:
            texts[at] = mender.lead_into(texts[at], texts[at + 1])
        length += len(texts[at])
        turns += [length] * (following.page - line.page)
    text = "".join(texts)
    place = {"page": paragraph.lines[0].page}
    return Piece(paragraph.kind, text, place, paragraph.level, turns=tuple(turns))
