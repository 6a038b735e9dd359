"""A tabular environment, cell by cell."""

from textseam.io.documents.grids import Cell, table_text

_MAX_SPAN = 100


class Table:
    def __init__(self, start: int, is_nested: bool) -> None:
        self._is_nested = is_nested  # then it is one cell's text, and repeats nothing
        self.start = start  # where its open cell begins, among the texts of the block
        self.spans = {"rows": 1, "columns": 1}  # of the open cell
        self._rows: list[dict[int, Cell]] = [{}]  # by column
        self._column = 0
        self._header_rows = 0
        self._head_end: int | None = None

    def end_cell(self, text: str) -> None:
        spans = {way: min(count, _MAX_SPAN) for way, count in self.spans.items()}
        cell = Cell(text.strip()) if self._is_nested else Cell(text.strip(), **spans)
        self._rows[-1][self._column] = cell
        self._column += max(cell.columns, 1)
        self.spans = {"rows": 1, "columns": 1}

    def end_row(self) -> None:
        if any(cell.text for cell in self._rows[-1].values()) or len(self._rows[-1]) > 1:
            self._rows.append({})
        self._rows[-1], self._column = {}, 0

    def rule(self, name: str) -> None:
        """The header ends at the first middle rule. A long table repeats it, with a footer."""
        done = len(self._rows) - 1
        if name == "midrule":
            self._header_rows = self._header_rows or done
        elif self._head_end is None:
            self._head_end = done
        else:
            del self._rows[self._head_end : done]

    def text(self) -> str:
        for number, row in enumerate(self._rows):
            for column in [at for at, cell in row.items() if cell.rows != 1]:
                self._merge(number, column)
        rows = [[row[column] for column in sorted(row)] for row in self._rows if row]
        is_merged = any(cell.rows > 1 or cell.columns > 1 for row in rows[:1] for cell in row)
        return table_text(rows, self._header_rows if is_merged else 1)

    def _merge(self, number: int, column: int) -> None:
        """LaTeX leaves an empty cell in each row that a merged one covers, below it or above."""
        cell = self._rows[number].pop(column)
        step, covered = -1 if cell.rows < 0 else 1, [number]
        while len(covered) < abs(cell.rows) and 0 <= (at := covered[-1] + step) < len(self._rows):
            if self._rows[at].get(column, cell).text or column not in self._rows[at]:
                break
            del self._rows[at][column]
            covered.append(at)
        self._rows[min(covered)][column] = cell._replace(rows=len(covered))
