"""How far the sheets of ODS and XLSB files reach, before calamine allocates each whole rectangle.

XLSX is measured in `xlsx.py`. An XLS sheet ends at 65,536 rows by 256 columns, within the limit.
"""

import io
import zipfile
from collections.abc import Iterator
from typing import IO
from xml.etree import ElementTree

from textseam.io.archives import ZIP_SIGNATURE
from textseam.io.limits import check_extent, check_size

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ROW_RECORD = 0
_VALUE_RECORDS = range(2, 12)  # numbers, strings and formulas, but no blank cells


def check_extents(data: bytes, name: str) -> None:
    if not data.startswith(ZIP_SIGNATURE):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in archive.namelist():
            if member == "content.xml":
                with archive.open(member) as content:
                    _check_ods(content, name)
            elif member.startswith("xl/worksheets/sheet") and member.endswith(".bin"):
                check_extent(*_xlsb_extent(archive.read(member)), name)


def _check_ods(content: IO[bytes], name: str) -> None:
    """Rows and cells say how often they repeat. Empty ones count only before a filled one."""
    rows = height = width = characters = 0
    for _, element in ElementTree.iterparse(content):
        if element.tag == f"{_TABLE}table-row":
            rows += (repeats := int(element.get(f"{_TABLE}number-rows-repeated", 1)))
            for last_column, length in _filled_cells(element):
                height, width = rows, max(width, last_column)
                characters += repeats * length
            element.clear()
        elif element.tag == f"{_TABLE}table":
            check_extent(height, width, f"{name}, sheet {element.get(f'{_TABLE}name')!r}")
            rows = height = width = 0
    check_size(characters, name)


def _filled_cells(row: ElementTree.Element) -> Iterator[tuple[int, int]]:
    """The last column of each run of equal cells, and the length of all their text."""
    column = 0
    for cell in row:
        column += (repeats := int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
        if any(key.endswith(("value", "value-type", "formula")) for key in cell.attrib):
            yield column, repeats * sum(map(len, cell.itertext()))


def _xlsb_extent(sheet: bytes) -> tuple[int, int]:
    """A record is its type, its size and its content, which starts with the row or the column."""
    at = row = height = width = 0
    while at < len(sheet):
        kind, at = _varint(sheet, at)
        size, at = _varint(sheet, at)
        number = int.from_bytes(sheet[at : at + 4], "little") + 1
        if kind == _ROW_RECORD:
            row = number
        elif kind in _VALUE_RECORDS:
            height, width = max(height, row), max(width, number)
        at += size
    return height, width


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number of up to four times seven bits, and where it ends."""
    number = 0
    for index, byte in enumerate(data[at : at + 4]):
        number |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return number, at + index + 1
    return number, at + 4
