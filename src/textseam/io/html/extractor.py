"""The walk through a tree that pages and cells share."""

import re
from abc import ABC, abstractmethod

from textseam.io.documents.grids import nested
from textseam.io.documents.scripts import Marks, Unreadable, marked
from textseam.io.documents.symbols import as_shown, signs_of
from textseam.io.html import BLOCKS, KEPT_SPACE, Element
from textseam.io.html.formulas import formula_of
from textseam.io.html.looks import Look, Looks
from textseam.io.html.tables import Table

_SPACE = re.compile(r"\s+")
_MAX_TABLES = 10  # within each other; deeper ones run on in their cell


class Extractor(ABC):
    """Walks a tree without recursion, gathering text until a block begins or ends."""

    def __init__(self, unreadable: Unreadable) -> None:
        self.unreadable = unreadable
        self.runs: list[tuple[str, Marks]] = []
        self.preformatted = 0  # how many <pre> are open
        self.tables: list[Table] = []  # the open ones that are read as grids
        self._before_tables: list[list[tuple[str, Marks]]] = []
        self._looks = [Look()]

    @abstractmethod
    def is_unseen(self, element: Element) -> bool: ...

    @abstractmethod
    def is_grid(self, table: Element) -> bool: ...

    @abstractmethod
    def stand_in(self, element: Element) -> str | None:
        """The text for an element that is not read itself, such as an image."""

    @abstractmethod
    def at_edge(self, tag: str) -> None:
        """A block begins or ends, outside any grid."""

    def walk(self, root: Element, stylesheet: str = "") -> None:
        from lxml import etree

        looks = Looks(root, stylesheet)
        walk, skipped = etree.iterwalk(root, events=("start", "end")), None
        for event, element in walk:
            if event == "end":
                if element is not skipped:
                    self._looks.pop()
                    self.close(element)
                self.write(element.tail or "")
            elif (text := self._replacement(element)) is not None:
                skipped = element
                walk.skip_subtree()
                self.write_whole(element, text)
            else:
                self.open(element)
                self._looks.append(looks.of(element, self._looks[-1]))
                self.write(element.text or "")
        self.at_edge("body")

    def _replacement(self, element: Element) -> str | None:
        if element.tag != "script" and self.is_unseen(element):
            return ""
        if (text := formula_of(element, self.unreadable, inline=bool(self.tables))) is not None:
            return text
        return "" if element.tag == "script" else self.stand_in(element)

    def open(self, element: Element) -> None:
        tag = str(element.tag)
        self._edge(tag)
        self.preformatted += tag == "pre"
        if tag == "table" and len(self.tables) < _MAX_TABLES and self.is_grid(element):
            self.tables.append(Table(element))
            self._before_tables.append(self.runs)
            self.runs = []
        elif tag == "tr" and self._is_in_grid(element):
            self.tables[-1].add_row(element)
        elif tag in ("td", "th") and self._is_in_grid(element):
            self.tables[-1].caption += self.take()
        elif tag in ("td", "th"):
            self.add(" ")
        elif tag == "br":
            self.add("\n")

    def close(self, element: Element) -> None:
        if element.tag in ("td", "th") and self._is_in_grid(element):
            self.tables[-1].add_cell(element, self.take().replace(KEPT_SPACE, " "))
        elif self.tables and element is self.tables[-1].element:
            table = self.tables.pop()
            caption = " ".join((table.caption + self.take()).replace(KEPT_SPACE, " ").split())
            self.runs = self._before_tables.pop()
            if self.tables:
                self.add(caption + nested(table.text()))
            else:
                self.add_table(caption, table.text())
        self._edge(str(element.tag))
        self.preformatted -= element.tag == "pre"

    def _is_in_grid(self, part: Element) -> bool:
        return bool(self.tables) and next(part.iterancestors("table")) is self.tables[-1].element

    def _edge(self, tag: str) -> None:
        if tag in BLOCKS and self.tables:
            self.add(" ")
        elif tag in BLOCKS:
            self.at_edge(tag)

    def add_table(self, caption: str, rows: str) -> None:
        self.add(f"{caption}\n{rows}".lstrip("\n").replace(" ", KEPT_SPACE))

    def add(self, text: str) -> None:
        """Something that stands between the page's own texts, such as a line end."""
        if text:
            self.runs.append((text, ()))

    def write(self, text: str) -> None:
        if signs_of(font := self._looks[-1].font):
            text = self.unreadable.glyphs(as_shown(text, font))
        self._append(text, self.emphasis())

    def emphasis(self) -> Marks:
        """How to mark the page's own text here, if nothing else marks it."""
        return ()

    def write_whole(self, element: Element, text: str) -> None:
        """The text for a whole element. A displayed formula has a line of its own."""
        line_end = "\n" * text.startswith(r"\[")
        self.add(line_end)
        self._append(text)
        self.add(line_end)

    def _append(self, text: str, emphasis: Marks = ()) -> None:
        text = text.replace(" ", KEPT_SPACE) if self.preformatted else _SPACE.sub(" ", text)
        if text:
            self.runs.append((text, self._looks[-1].marks or emphasis))

    def take(self) -> str:
        """What has gathered since the last call."""
        text, self.runs = marked(self.runs), []
        return text


def paragraphs_in(text: str) -> list[str]:
    """Two <br> part paragraphs."""
    return re.split(r"\n ?\n", text)
