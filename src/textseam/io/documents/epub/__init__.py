"""EPUB: the pages of its spine, in order, as one document."""

import re
from collections.abc import Iterator
from dataclasses import replace

from textseam._core.observer import current_observer
from textseam.io.documents.assembly import Piece, from_pieces
from textseam.io.documents.epub.book import Book, Entry
from textseam.io.documents.html import pieces_of
from textseam.io.documents.scripts import Unreadable
from textseam.io.documents.source import Source, TooComplexError
from textseam.text.document import Document

_STYLE_SHEET = re.compile(r"""<link\b[^<>]*?href=["']([^"'<>]*\.css)""")
_VOID = "area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr"
# What XHTML means, spelled so that a reader of HTML takes it the same way. No line is added.
_AS_HTML = {
    r"(?s)<!\[CDATA\[(.*?)(?:\]\]>|\Z)": lambda data: data[1].replace("<", "&lt;"),
    r"<(/?)(?!epub:)\w+:(?=\w)": r"<\1",
    rf"<(?!(?:{_VOID})\b)([\w:]++)([^<>]*)/>": r"<\1\2></\1>",
    r"<(?:span|a|div)(?=[^<>]*(?:type|role)=.(?:doc-)?pagebreak)": r"\g<0> hidden",
    r"<a\b(?=[^<>]*note-?ref)([^<>]*)>(\w{1,4})</a>": r"<a\1>[\2]</a>",
    "[\u00ad\u2060\ufeff]|&shy;": "",  # hints on where to break lines, which would split words
    r"<body\b[^<>]*>": r"\g<0><article>",  # a <header> is the chapter's, and no site's
}


def read(data: bytes, source: Source) -> Document:
    book, unreadable = Book(data, source.name), Unreadable()
    contents = book.contents()
    pieces: list[Piece] = []
    level = 0  # of the last heading that opened a page
    for part, is_page in book.spine().items():
        if not is_page or not book.has(part):
            mark = unreadable.mark("missing page" if is_page else "page that is a picture")
            pieces.append(Piece("paragraph", mark, {"file": source.name, "part": part}))
            continue
        page = list(_page(book, part, source, unreadable))
        levels = [piece.level for piece in page if piece.kind == "heading"]
        level = levels[0] if levels else level
        pieces += page if levels else _with_headings(page, contents.get(part, []), level)
    unreadable.report(source.name)
    return replace(from_pieces(pieces, source.id), metadata=book.metadata())


def _page(book: Book, part: str, source: Source, unreadable: Unreadable) -> Iterator[Piece]:
    inner = Source(f"{source.name}, part {part}", encoding=source.encoding)
    markup = inner.decode(book.part(part))
    for pattern, spelling in _AS_HTML.items():
        markup = re.sub(pattern, spelling, markup)  # type: ignore[call-overload]
    try:
        pieces = pieces_of(markup, inner, unreadable, book.css(part, _STYLE_SHEET.findall(markup)))
    except TooComplexError as error:
        current_observer().warn(f"{error} (read as plain text)")
        pieces = [Piece("paragraph", markup)]
    for piece in pieces:
        place = {"file": source.name, "part": part, "line": piece.source.get("line", 1)}
        yield replace(piece, source=place)


def _with_headings(page: list[Piece], entries: list[Entry], level: int) -> list[Piece]:
    """Many books only style their titles. Then the table of contents tells them."""
    if not page or not entries:
        return page
    top = entries[0].depth
    levels = {_letters(title): max((level or top) + depth - top, 1) for title, depth in entries}
    for piece in page:
        if piece.kind == "paragraph" and _letters(piece.text) in levels:
            piece.kind, piece.level = "heading", levels.pop(_letters(piece.text))
    if _letters(entries[0].title) in levels:
        return [Piece("heading", entries[0].title, page[0].source, level or top), *page]
    return page


def _letters(title: str) -> str:
    return re.sub(r"\W+", "", title).casefold() or title
