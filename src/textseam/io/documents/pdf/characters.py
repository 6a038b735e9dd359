"""What PDFium knows of a page's characters, each by its index, and of what else is drawn."""

import ctypes
import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2.raw as raw

_SUBSET = re.compile(r"^[A-Z]{6}\+")


class Setting(NamedTuple):
    """How a stretch of text is set. Raised or lowered text is a stretch of its own."""

    id: int
    font: str
    size: float
    direction: int  # in quarter turns


class Box(NamedTuple):
    """As seen by one who reads the character: x grows rightwards, and y downwards."""

    left: float
    right: float
    top: float
    bottom: float

    @classmethod
    def turned(cls, left: float, right: float, bottom: float, top: float, direction: int) -> "Box":
        (x1, y1), (x2, y2) = turned(left, top, direction), turned(right, bottom, direction)
        return cls(min(x1, x2), max(x1, x2), min(y1, y2), max(y1, y2))

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


def turned(x: float, y: float, direction: int) -> tuple[float, float]:
    """A point as seen by one who reads in this direction: rightwards and downwards."""
    return ((x, -y), (y, x), (-x, y), (-y, -x))[direction]


class Characters:
    def __init__(self, text_page: Any) -> None:
        self._page = text_page
        indices = range(raw.FPDFText_CountChars(text_page))
        self.codes: list[int] = [raw.FPDFText_GetUnicode(text_page, index) for index in indices]
        # For these, the code is the glyph's place in its font.
        self.unmapped = {i for i in indices if raw.FPDFText_HasUnicodeMapError(text_page, i) == 1}
        known: dict[bytes, Setting] = {}
        self.settings: list[Setting] = []
        for index in indices:
            address = bytes(raw.FPDFText_GetTextObject(text_page, index))
            if address not in known or not known[address].size:
                known[address] = self._setting(index)
            self.settings.append(known[address])

    def _setting(self, index: int) -> Setting:
        """A space that PDFium has made up has no setting, though it may name a stretch."""
        if self.is_made_up(index):
            return Setting(index, "", 0, 0)
        matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(256)
        raw.FPDFText_GetMatrix(self._page, index, matrix)
        raw.FPDFText_GetFontInfo(self._page, index, name, len(name), None)
        size = abs(raw.FPDFText_GetFontSize(self._page, index)) * math.hypot(matrix.c, matrix.d)
        if not math.isfinite(size + matrix.a + matrix.b):
            return Setting(index, "", 0, 0)
        direction = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
        font = _SUBSET.sub("", name.value.decode("latin-1"))
        return Setting(index, font, round(size, 1), direction)

    def is_made_up(self, index: int) -> bool:
        return bool(raw.FPDFText_IsGenerated(self._page, index) == 1)

    def origin(self, index: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._page, index, x, y)
        return turned(x.value, y.value, self.settings[index].direction)

    def baseline(self, index: int) -> float:
        return self.origin(index)[1]

    def room(self, index: int) -> Box:
        """What the character takes up on its line."""
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._page, index, box)
        return Box.turned(box.left, box.right, box.bottom, box.top, self.settings[index].direction)

    def ink(self, index: int) -> Box:
        left, right, bottom, top = sides = [ctypes.c_double() for _ in range(4)]
        raw.FPDFText_GetCharBox(self._page, index, *sides)
        direction = self.settings[index].direction
        return Box.turned(left.value, right.value, bottom.value, top.value, direction)


def drawn(page: Any, *types: int) -> Iterator[tuple[float, float, float, float]]:
    """The left, right, bottom and top of each object of these types."""
    left, bottom, right, top = sides = [ctypes.c_float() for _ in range(4)]
    for index in range(raw.FPDFPage_CountObjects(page)):
        found = raw.FPDFPage_GetObject(page, index)
        if raw.FPDFPageObj_GetType(found) in types and raw.FPDFPageObj_GetBounds(found, *sides):
            yield left.value, right.value, bottom.value, top.value
