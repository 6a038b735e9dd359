"""A table's cells, gathered as a walk meets them."""

from itertools import takewhile

from textseam.io.documents.grids import Cell, header_depth, table_text
from textseam.io.html import Element, integer

_GROUP_ORDER = {"thead": 0, "tfoot": 2}  # wherever they are written


def is_layout(table: Element) -> bool:
    """Whether the table only places its content on the page."""
    if table.get("role") in ("presentation", "none"):
        return True
    rows = table.xpath("tr|*/tr")
    cells = table.xpath("tr/td|tr/th|*/tr/td|*/tr/th")
    holds_blocks = len(rows) == 1 and next(table.iterdescendants("table", "pre"), None) is not None
    return len(cells) == 1 or holds_blocks


class Table:
    def __init__(self, element: Element) -> None:
        self.element = element
        self.caption = ""  # with any other text outside the cells
        self._rows: dict[Element, list[tuple[Element, str]]] = {}

    def add_row(self, row: Element) -> None:
        self._rows.setdefault(row, [])

    def add_cell(self, cell: Element, text: str) -> None:
        row = next(cell.iterancestors("tr", "table"))
        self._rows.setdefault(row, []).append((cell, text))

    def text(self) -> str:
        rows = sorted(self._rows, key=lambda row: _GROUP_ORDER.get(str(_group(row).tag), 1))
        grid, rows_left = [], 0
        for row, following in zip(reversed(rows), [None, *reversed(rows)], strict=False):
            is_last = following is None or _group(following) is not _group(row)
            rows_left = 1 if is_last else rows_left + 1
            grid.append([_cell(cell, text, rows_left) for cell, text in self._rows[row]])
        grid.reverse()
        headed = len(list(takewhile(lambda row: _group(row).tag == "thead", rows)))
        return table_text(grid, headed or max(header_depth(grid), self._headed(rows, grid)))

    def _headed(self, rows: list[Element], grid: list[list[Cell]]) -> int:
        """Rows of header cells belong together while each divides the groups of the one above."""
        for count, (row, cells) in enumerate(zip(rows, grid, strict=True)):
            if any(cell.tag == "td" and text.strip() for cell, text in self._rows[row]):
                return count
            if all(cell.columns == 1 for cell in cells):
                return count + 1
        return 1


def _group(row: Element) -> Element:
    return next(row.iterancestors("thead", "tbody", "tfoot", "table"), row)


def _cell(element: Element, text: str, rows_left: int) -> Cell:
    """No cell reaches past its group of rows, and a span of 0 reaches its end."""
    rows = min(integer(element, "rowspan", 1) or rows_left, rows_left)
    return Cell(text, rows, integer(element, "colspan", 1))
