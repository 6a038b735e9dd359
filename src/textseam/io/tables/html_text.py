"""The text of a cell that is known to be HTML."""

import re

from textseam.io.documents.scripts import Unreadable
from textseam.io.html import KEPT_SPACE, PARAGRAPHS, Element, names
from textseam.io.html.extractor import Extractor, paragraphs_in
from textseam.io.html.tables import is_layout
from textseam.io.tables.marks import fenced, quoted

_NOT_IN_DATA = names("table pre blockquote ul ol hr")
_DEEPEST_QUOTE = 20  # deeper ones get no further marks, which keeps the time linear


class CellText(Extractor):
    """No list is one block here, and few tables are: many a mail is laid out as a table."""

    def __init__(self, hidden: frozenset[str], keeps_lines: bool, marked: bool) -> None:
        super().__init__(Unreadable())
        self.preformatted = self._outside_code = int(keeps_lines)
        self._hidden, self._marked = hidden, marked
        self.parts: list[str] = []
        self._breaks = 0  # line ends, held back until more text follows
        self._bullet = ""
        self._quotes = self._quotes_before = 0
        self._link_text: list[str] = []

    def is_unseen(self, element: Element) -> bool:
        return element.tag in self._hidden

    def is_grid(self, table: Element) -> bool:
        """A table of data has a header, or short cells in several full rows."""
        if is_layout(table) or next(table.iterdescendants(*_NOT_IN_DATA), None) is not None:
            return False
        return bool(table.xpath("tr/th|*/tr/th")) or len(table.xpath("tr[td[2]]|*/tr[td[2]]")) > 1

    def stand_in(self, element: Element) -> str | None:
        """Most images are screenshots and logos, but some stand for an emoji or an equation."""
        if element.tag != "img":
            return None
        alt = element.get("alt", "")
        return self.unreadable.image(alt) if " = " in alt else alt * (not re.search(r"\w", alt))

    def open(self, element: Element) -> None:
        super().open(element)
        self._quotes += self._marked and element.tag == "blockquote"
        if element.tag == "li":
            self._bullet = "- "
        elif element.tag == "a":
            self._link_text = []

    def close(self, element: Element) -> None:
        super().close(element)
        self._quotes -= self._marked and element.tag == "blockquote"
        if element.tag == "li":
            self._bullet = ""
        elif self._marked and element.tag == "a":
            self._add_target(element.get("href", ""))

    def _add_target(self, target: str) -> None:
        text = "".join(self._link_text)
        if (
            not target.startswith("http")
            or not text.strip()
            or text.lstrip().startswith(("http", "@"))
        ):
            return
        if any(piece.strip(" \n" + KEPT_SPACE) for piece, _ in reversed(self.runs)):
            self.write(f" ({target})" + " " * text.endswith(" "))
        else:  # the link is around a block, which has ended
            self.parts.append(f" ({target})")

    def write(self, text: str) -> None:
        self._link_text.append(text)
        super().write(text.replace("\xa0", KEPT_SPACE))

    def at_edge(self, tag: str) -> None:
        if self.preformatted > self._outside_code and tag != "pre":
            self.add("" if self.runs and self.runs[-1][0].endswith("\n") else "\n")
            return
        text = self.take()
        if self.preformatted > self._outside_code:
            code = text.replace(KEPT_SPACE, " ").lstrip("\r\n").rstrip()
            self._add(fenced(code) if code and self._marked else code)
        elif self.preformatted:
            self._add(text.replace(KEPT_SPACE, " ").strip())
        else:
            for index, paragraph in enumerate(paragraphs_in(text)):
                self._breaks += 2 if index else paragraph.lstrip(" " + KEPT_SPACE).startswith("\n")
                self._add(_tidy(paragraph))
        self._breaks = max(self._breaks, 2 if tag in PARAGRAPHS else 1)

    def _add(self, text: str) -> None:
        if not text:
            return
        blank_line = [_quoted("", min(self._quotes, self._quotes_before))] * (self._breaks > 1)
        self.parts.append("\n".join(["", *blank_line, _quoted(self._bullet + text, self._quotes)]))
        self._breaks, self._bullet, self._quotes_before = 0, "", self._quotes


def _tidy(paragraph: str) -> str:
    lines = (" ".join(line.split()).replace(KEPT_SPACE, " ") for line in paragraph.split("\n"))
    return "\n".join(map(str.strip, lines)).strip()


def _quoted(text: str, depth: int) -> str:
    for _ in range(min(depth, _DEEPEST_QUOTE)):
        text = quoted(text)
    return text
