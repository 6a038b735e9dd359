"""Drop running heads, running feet and page numbers."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import pairwise

from textseam.io.documents.pdf.lines import Page, Run, merge, rows

_MARGIN = 0.15  # of the page's height
_MAX_ROWS = 3
_SET_APART = 1.6  # font sizes between baselines
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?[-–— ]*")
_LABEL = re.compile(r"(?i)(?!p[aá]g|seite|sid|str|стр)[^\W\d]+ \d+")  # not a word for "page"
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")


def without_margins(pages: list[Page], body_size: float) -> list[Page]:
    candidates = [list(_outer_rows(page, body_size)) for page in pages]
    seen = Counter(
        sign
        for page, ends in zip(pages, candidates, strict=True)
        for sign in {sign for outer in ends for row in outer for sign in _signs(merge(row), page)}
    )
    repeated = {sign for sign, count in seen.items() if count >= (2 if len(pages) <= 4 else 3)}
    cleaned = []
    for page, ends in zip(pages, candidates, strict=True):
        dropped = {run for outer in ends for run in _furniture(outer, page, repeated)}
        cleaned.append(replace(page, runs=[run for run in page.runs if run not in dropped]))
    return cleaned


def _outer_rows(page: Page, body_size: float) -> Iterator[list[list[Run]]]:
    """The first few rows and the last, if space parts them from the rest and they are no titles.

    The last rows of a short page are not at its foot.
    """
    downwards = rows(page.runs)
    for inwards, is_foot in ((downwards, False), (downwards[::-1], True)):
        for count in range(1, min(_MAX_ROWS + 1, len(inwards))):
            row = inwards[count - 1]
            if merge(row).size > 1.2 * body_size or (row[0].baseline > page.height / 2) != is_foot:
                break
            if abs(inwards[count][0].baseline - row[0].baseline) > _SET_APART * body_size:
                yield inwards[:count]
                break


def _furniture(outer: list[list[Run]], page: Page, repeated: set[Hashable]) -> Iterator[Run]:
    """A row that recurs is still body text if its sentence goes on in one that does not."""
    lines = sorted((merge(row) for row in outer), key=lambda line: line.baseline)
    recurs = {line for line in lines if not repeated.isdisjoint(_signs(line, page))}
    for above, below in pairwise(lines):
        if below.text[0].islower() and above.text[-1].isalpha() and not recurs >= {above, below}:
            recurs -= {above, below}
    for row in outer:
        if merge(row) in recurs or _PAGE_NUMBER.fullmatch(merge(row).text):
            yield from row


def _signs(line: Run, page: Page) -> Iterator[Hashable]:
    """What a running head shares with its fellows: its words, or a number that counts pages."""
    if _MARGIN < line.baseline / max(page.height, 1) < 1 - _MARGIN:
        return
    height = round(line.baseline / 4)
    yield height, line.text
    for match in re.finditer(r"\d{1,4}", line.text[:200]):
        offset = int(match[0]) - page.number
        if not _may_be_heading(line, page):
            yield height, offset, re.sub(r"\d+", "", line.text)
    if line.cells > 1:
        for digits in _OUTER_NUMBER.findall(line.text):
            yield height, int(digits) - page.number


def _may_be_heading(line: Run, page: Page) -> bool:
    """ "Exercise 3" may head page 3."""
    is_label = line.baseline < page.height / 2 and _LABEL.fullmatch(line.text)
    return line.cells == 1 and bool(line.is_bold or is_label)
