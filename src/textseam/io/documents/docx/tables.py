"""Word's tables, whose merged cells are stored as empty ones."""

from collections.abc import Callable
from itertools import takewhile

from textseam.io.documents.docx.package import (
    Element,
    find_visible,
    is_on,
    local_name,
    number,
    setting,
)
from textseam.io.documents.grids import Cell, header_depth, nested, table_text


def table_of(table: Element, text_of: Callable[[Element], str]) -> str:
    """`text_of` reads a paragraph."""
    rows = list(find_visible(table, "tr"))
    grid: list[list[Cell]] = []
    above: dict[int, tuple[list[Cell], int]] = {}  # by column: the row and index of its cell
    for row in rows:
        column = number(setting(row, "trPr/gridBefore"))
        cells, reached = [Cell("", columns=column)] * bool(column), {}
        for element in find_visible(row, "tc"):
            width = max(1, number(setting(element, "tcPr/gridSpan")))
            if _continues(element, "vMerge") and column in above:
                owner, at = reached[column] = above[column]
                owner[at] = owner[at]._replace(rows=owner[at].rows + 1)
            elif _continues(element, "hMerge") and cells:
                cells[-1] = cells[-1]._replace(columns=cells[-1].columns + width)
            else:
                reached[column] = cells, len(cells)
                cells.append(Cell(_cell_text(element, text_of), columns=width))
            column += width
        grid.append(cells)
        above = reached
    repeated = list(takewhile(lambda row: is_on(setting(row, "trPr/tblHeader")), rows))
    return table_text(grid, max(len(repeated), header_depth(grid)))


def _continues(cell: Element, merge: str) -> bool:
    return setting(cell, f"tcPr/{merge}") in ("", "continue")


def _cell_text(cell: Element, text_of: Callable[[Element], str]) -> str:
    return " ".join(
        nested(table_of(part, text_of)) if local_name(part) == "tbl" else text_of(part)
        for part in find_visible(cell, "p", "tbl")
    )
