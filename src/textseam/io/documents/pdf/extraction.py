"""Words, their fonts and their places, from PDFium."""

import ctypes
import math
import re
import threading
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from textseam._core.errors import InputError
from textseam.io.documents.pdf.fonts import Font
from textseam.io.documents.pdf.lines import Page, Run, merge

_WORD = re.compile(r"[^\s\x02\ufffe]*[\x02\ufffe]|\S+")  # these two mark a hyphen at a line's end
_HYPHENS = dict.fromkeys(map(ord, "\x02\ufffe\xad"), "-")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_REPLACEMENTS = dict.fromkeys(range(32), "") | _HYPHENS | _LIGATURES | {0xF0B7: "•", 0xF0A7: "•"}
_WORD_GAP = 0.8  # of the font size; a wider gap may part two columns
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
    by_direction: dict[int, list[Run]] = defaultdict(list)
    with closing(page.get_textpage()) as text_page:
        for direction, word in _words(text_page.raw):
            by_direction[direction].append(word)
    if not by_direction:
        return Page(number, 0, [], is_picture=raw.FPDFPage_CountObjects(page.raw) > 0)
    direction = max(by_direction, key=lambda direction: len(by_direction[direction]))
    left, bottom, right, top = page.get_bbox()
    edges = [_turned(x, y, direction)[1] for x, y in ((left, top), (right, bottom))]
    runs = [
        replace(run, baseline=run.baseline - min(edges))
        for run in _phrases(by_direction.pop(direction))
    ]
    sideways = " ".join(word.text for words in by_direction.values() for word in words)
    return Page(number, max(edges) - min(edges), runs, sideways)


def _words(text_page: Any) -> Iterator[tuple[int, Run]]:
    """Each word, with the number of quarter turns by which it is rotated."""
    count = raw.FPDFText_CountChars(text_page)
    codes = (raw.FPDFText_GetUnicode(text_page, index) for index in range(count))
    characters = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    fonts: dict[tuple[str, float], Font] = {}
    words = [_word(text_page, match, fonts) for match in _WORD.finditer(characters)]
    looks = {key: (font.is_bold, font.is_fixed_width) for key, font in fonts.items()}
    for direction, word, font in filter(None, words):
        is_bold, is_fixed_width = looks[font.name, word.size]
        if not font.is_drawing:
            yield direction, replace(word, is_bold=is_bold, is_fixed_width=is_fixed_width)


def _word(
    text_page: Any, match: re.Match[str], fonts: dict[tuple[str, float], Font]
) -> tuple[int, Run, Font] | None:
    """Measure a word, and note the width of its first letter in its font."""
    first, last = match.start(), match.end() - 1
    middle = (first + last) // 2  # the ends may be bullets or footnote marks
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(text_page, middle, matrix)
    raw.FPDFText_GetCharOrigin(text_page, middle, x, y)
    size = abs(raw.FPDFText_GetFontSize(text_page, middle)) * math.hypot(matrix.c, matrix.d)
    text = _cleaned(match[0])
    if not text or not math.isfinite(size + x.value + y.value + matrix.a + matrix.b):
        return None
    direction = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
    edges = [*_edges(text_page, first, direction), *_edges(text_page, last, direction)]
    name, size = _font_name(text_page, middle), round(size, 1)
    font = fonts.setdefault((name, size), Font(name))
    if "a" <= match[0][0] <= "z" and match[0].isalpha():
        font.widths[text[0]] = abs(edges[1] - edges[0])
    baseline = _turned(x.value, y.value, direction)[1]
    return direction, Run(text, min(edges), max(edges), baseline, size), font


def _edges(text_page: Any, index: int, direction: int) -> tuple[float, float]:
    box = raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(text_page, index, box)
    return _turned(box.left, box.top, direction)[0], _turned(box.right, box.bottom, direction)[0]


def _font_name(text_page: Any, index: int) -> str:
    name = ctypes.create_string_buffer(256)
    raw.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
    return name.value.decode("latin-1")


def _cleaned(word: str) -> str:
    """PDFium gives characters beyond U+FFFF as two halves."""
    whole = word.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return whole.translate(_REPLACEMENTS)


def _turned(x: float, y: float, direction: int) -> tuple[float, float]:
    """A point as seen by one who reads in this direction: rightwards and downwards."""
    return ((x, -y), (y, x), (-x, y), (-y, -x))[direction]


def _phrases(words: list[Run]) -> Iterator[Run]:
    """Join the words that are drawn one after another, and lie close on one row."""
    phrase = [words[0]]
    for word in words[1:]:
        last = phrase[-1]
        gap, size = last.gap_to(word), max(last.size, word.size)
        if not last.shares_row(word) or gap > _WORD_GAP * size:
            yield merge(phrase)
            phrase = [word]
        elif last.is_fixed_width and word.is_fixed_width and gap < _LETTER_GAP * size:
            phrase[-1] = merge([last, word], space="")  # listings space their letters out
        else:
            phrase.append(word)
    yield merge(phrase)
