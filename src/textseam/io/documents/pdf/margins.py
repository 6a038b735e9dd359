"""Drop running heads, running feet and page numbers."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace

from textseam.io.documents.pdf.lines import Page, Run, merge, rows

_MARGIN = 0.15  # of the page's height
_MAX_ROWS = 3
_SET_APART = 1.6  # font sizes between baselines
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?[-–— ]*")
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")


def without_margins(pages: list[Page], body_size: float) -> list[Page]:
    candidates = [list(_outer_rows(page, body_size)) for page in pages]
    seen = Counter(
        sign
        for page, outer in zip(pages, candidates, strict=True)
        for sign in {sign for row in outer for sign in _signs(merge(row), page)}
    )
    enough = 2 if len(pages) <= 4 else 3
    cleaned = []
    for page, outer in zip(pages, candidates, strict=True):
        dropped = {
            run
            for row in outer
            if _PAGE_NUMBER.fullmatch(merge(row).text)
            or any(seen[sign] >= enough for sign in _signs(merge(row), page))
            for run in row
        }
        cleaned.append(replace(page, runs=[run for run in page.runs if run not in dropped]))
    return cleaned


def _outer_rows(page: Page, body_size: float) -> Iterator[list[Run]]:
    """The first and last few rows, if space parts them from the rest and they are no titles."""
    downwards = rows(page.runs)
    for inwards in (downwards, downwards[::-1]):
        for count in range(1, min(_MAX_ROWS + 1, len(inwards))):
            row = inwards[count - 1]
            if merge(row).size > 1.2 * body_size:
                break
            if abs(inwards[count][0].baseline - row[0].baseline) > _SET_APART * body_size:
                yield from inwards[:count]
                break


def _signs(line: Run, page: Page) -> Iterator[Hashable]:
    """What a running head shares with its fellows: its words, or a number that counts pages."""
    if _MARGIN < line.baseline / max(page.height, 1) < 1 - _MARGIN:
        return
    height = round(line.baseline / 4)
    yield height, line.text
    for match in re.finditer(r"\d{1,4}", line.text[:200]):
        offset = int(match[0]) - page.number
        if not (line.is_bold and line.cells == 1):  # "Exercise 3" may head page 3
            yield height, offset, re.sub(r"\d+", "", line.text)
    if line.cells > 1:
        for digits in _OUTER_NUMBER.findall(line.text):
            yield height, int(digits) - page.number
