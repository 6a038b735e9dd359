"""Headings, from bookmarks where there are some, and from size and weight."""

import re

from textseam.io.documents.pdf.paragraphs import Paragraph

_MAX_LINES = 3
_MAX_CHARACTERS = 160
_LARGER = 1.12
_NUMBER = re.compile(r"(?:(?:Chapter|Appendix) \w+|((?:\d+|[A-Z](?=[. ]))(?:\.\d+)*))[.:]? ")
_NO_TITLE = re.compile(r"(?:Fig\.|Figure|Table|Listing) ?\d|.*(?:\. ?){4}")


def mark_headings(
    paragraphs: list[Paragraph], bookmarks: list[tuple[str, int]], body_size: float
) -> None:
    depths = {_key(title): depth for title, depth in reversed(bookmarks)}
    short = [(paragraph, title) for paragraph in paragraphs if (title := _title(paragraph))]
    listed_looks = {
        _look(paragraph)
        for paragraph, title in short
        if _key(title) in depths and _stands_out(paragraph, body_size)
    }
    largest = max((paragraph.first.size for paragraph, _ in short), default=0)
    ranked = []
    for paragraph, title in short:
        number = _NUMBER.match(title)
        is_listed = _key(title) in depths
        if _stands_out(paragraph, body_size):
            # Bookmarks show which looks mean a heading, and which only an author's name.
            is_likely = _look(paragraph) in listed_looks or paragraph.first.size == largest
            is_heading = (
                is_listed
                or bool(number and paragraph.first.is_bold)
                or is_likely
                or not listed_looks
            )
        else:
            is_heading = is_listed and not listed_looks and not title[-1].isdigit()
        if is_heading:
            depth = number[1].count(".") if number and number[1] else depths.get(_key(title), 0)
            ranked.append((paragraph, (-round(paragraph.first.size), depth)))
    levels = {rank: level for level, rank in enumerate(sorted({r for _, r in ranked}), 1)}
    for paragraph, rank in ranked:
        paragraph.kind, paragraph.level = "heading", levels[rank]


def _title(paragraph: Paragraph) -> str:
    """The text, if it has the form of a title."""
    if len(paragraph.lines) > _MAX_LINES or paragraph.first.cells > 2:
        return ""
    text = " ".join(line.run.text for line in paragraph.lines)
    if len(text) > _MAX_CHARACTERS or _NO_TITLE.match(text) or text.endswith((".", ",", ";")):
        return ""
    is_contents_entry = paragraph.lines[-1].run.cells > 1 and text.split()[-1].isdigit()
    return text if sum(map(str.isalpha, text)) > 1 and not is_contents_entry else ""


def _key(title: str) -> str:
    number = _NUMBER.match(title)
    return "".join(filter(str.isalnum, title[number.end() if number else 0 :].casefold()))


def _look(paragraph: Paragraph) -> tuple[float, bool]:
    return paragraph.first.size, paragraph.first.is_bold


def _stands_out(paragraph: Paragraph, body_size: float) -> bool:
    size, is_bold = _look(paragraph)
    return size >= _LARGER * body_size or (is_bold and size >= 0.95 * body_size)
