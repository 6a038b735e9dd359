"""What calamine does not tell about an XLSX sheet: its extent beforehand, and leading zeros."""

import io
import re
import zipfile
from functools import cache
from xml.etree import ElementTree

from textseam.io.archives import ZIP_SIGNATURE
from textseam.io.limits import check_extent

_FILLED_CELL = re.compile(rb"<(?:\w+:)?c\s([^<>]*+)(?<!/)>\s*<(?!/)")
_REFERENCE = re.compile(rb"""\br=["']([A-Z]{1,7})(\d{1,10})["']""")
_STYLE = re.compile(rb"""\bs=["'](\d{1,10})["']""")


def inspect_sheet(data: bytes, title: str, name: str) -> dict[tuple[int, int], int]:
    """The digits shown by each (row, column) with a format like `000`; none for other formats.

    Refuses a vast sheet: calamine allocates the whole rectangle, even for one far-off cell.
    """
    if not data.startswith(ZIP_SIGNATURE):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return {}
        digits_of_style = _padded_styles(archive)
        cells = _FILLED_CELL.findall(archive.read(_sheet_path(archive, title)))
    paddings, height, width = {}, 0, 0
    for attributes in cells:
        if reference := _REFERENCE.search(attributes):
            row, column = int(reference[2]), _column_number(reference[1])
            height, width = max(height, row), max(width, column)
            style = _STYLE.search(attributes) if digits_of_style else None
            if style and (digits := digits_of_style.get(int(style[1]))):
                paddings[row - 1, column - 1] = digits
    check_extent(height, width, f"{name}, sheet {title!r}")
    return paddings


@cache
def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters[::-1]))


def _sheet_path(archive: zipfile.ZipFile, title: str) -> str:
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    sheet = next(sheet for sheet in book.iterfind(".//{*}sheet") if sheet.get("name") == title)
    link_id = next(value for key, value in sheet.items() if key.endswith("}id"))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == link_id)
    return "xl/" + target.removeprefix("/").removeprefix("xl/")


def _padded_styles(archive: zipfile.ZipFile) -> dict[int, int]:
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    digits = {
        number_format.get("numFmtId"): len(code)
        for number_format in styles.iterfind("{*}numFmts/{*}numFmt")
        if re.fullmatch("0{2,30}", code := number_format.get("formatCode", ""))
    }
    return {
        index: digits[style.get("numFmtId")]
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if style.get("numFmtId") in digits
    }
