"""Words, their fonts and their places, from PDFium."""

import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from textseam._core.errors import InputError
from textseam.io.documents.pdf.characters import Box, Characters, drawn
from textseam.io.documents.pdf.lines import WORD_GAP, Page, Run, merge
from textseam.io.documents.pdf.pictures import as_words
from textseam.io.documents.pdf.rules import Rules
from textseam.io.documents.pdf.scripts import bound, with_limits
from textseam.io.documents.pdf.spelling import reads_leftwards
from textseam.io.documents.pdf.words import Words

_LETTER_GAP = 0.33  # of the font size; in a fixed-width font, a space is wider
_PDFIUM_LOCK = threading.Lock()  # it is not thread-safe, even across documents


def extract(data: bytes, name: str) -> tuple[list[Page], list[tuple[str, int]]]:
    """The pages, and the title and depth of each bookmark."""
    place = name
    try:
        with _PDFIUM_LOCK, closing(pdfium.PdfDocument(data)) as document:
            pages = []
            for index in range(len(document)):
                place = f"{name}, page {index + 1}"
                with closing(document[index]) as page:
                    pages.append(_page(page, index + 1))
            return pages, list(_bookmarks(document))
    except pdfium.PdfiumError as error:
        if getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(f"{name}: encrypted; save a copy without its password") from None
        raise InputError(f"{place}: damaged, or not a PDF; download or export it again") from None


def _bookmarks(document: Any) -> Iterator[tuple[str, int]]:
    try:
        for bookmark in document.get_toc():
            yield bookmark.get_title(), bookmark.level
    except UnicodeDecodeError:  # headings can be found without them
        return


def _page(page: Any, number: int) -> Page:
    with closing(page.get_textpage()) as text_page:
        reader = Words(Characters(text_page.raw))
        if not (by_direction := reader.by_direction()):
            return Page(number, 0, [], is_picture=raw.FPDFPage_CountObjects(page.raw) > 0)
        direction = max(by_direction, key=lambda way: sum(len(w.text) for w in by_direction[way]))
        rules = Rules(page.raw, direction)
        words = list(reader.with_strikes(by_direction.pop(direction), rules))
    words = bound(with_limits(rules.with_formulas(words)))
    pictures = (Box.turned(*sides, direction) for sides in drawn(page.raw, raw.FPDF_PAGEOBJ_IMAGE))
    words += as_words(pictures, words)
    left, bottom, right, top = page.get_bbox()
    edges = Box.turned(left, right, bottom, top, direction)
    if is_mirrored := reads_leftwards(words):
        words = [replace(word, left=-word.right, right=-word.left) for word in words]
    sideways = " ".join(merge(others).text for others in by_direction.values())
    height = edges.bottom - edges.top
    runs = [replace(run, baseline=run.baseline - edges.top) for run in _phrases(words)]
    return Page(number, height, runs, sideways, is_mirrored=is_mirrored)


def _phrases(words: list[Run]) -> Iterator[Run]:
    """Join the words that are drawn one after another, and lie close on one row."""
    phrase = [words[0]]
    for word in words[1:]:
        last = phrase[-1]
        gap, size = last.gap_to(word), max(last.size, word.size)
        if not last.shares_row(word) or (gap > WORD_GAP * size and not word.scripts):
            yield merge(phrase)
            phrase = []
        elif last.is_fixed_width and word.is_fixed_width and gap < _LETTER_GAP * size:
            word = replace(word, start=last.end)  # listings space their letters out
        phrase.append(word)
    yield merge(phrase)
