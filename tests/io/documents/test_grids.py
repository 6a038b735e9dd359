from textseam.io.documents.grids import Cell, table_text


def test_a_merged_cell_is_repeated_wherever_it_reaches():
    rows = [
        [Cell("a", 2, 2), Cell("b"), Cell("c", 3)],
        [Cell("d")],
        [Cell("e")],
        [Cell("f\ng"), Cell("h | i")],
    ]
    assert table_text(rows) == "a | a | b | c\na | a | d | c\ne |  |  | c\nf g | h|i"


def test_header_rows_become_one_line():
    rows = [
        [Cell("Drug", rows=2), Cell("Dose", columns=2)],
        [Cell("adult"), Cell("child")],
        [Cell("A"), Cell("5"), Cell("2")],
    ]
    assert table_text(rows, header_rows=2) == "Drug | Dose / adult | Dose / child\nA | 5 | 2"


def test_huge_spans_lose_no_cell_and_stay_small():
    rows = [[Cell("x" * 5000, 10**9, 10**9)], *([Cell(f"row{n}")] for n in range(5000))]
    text = table_text(rows)
    assert len(text) < 5_000_000
    assert text.count("row") == 5000


def test_a_span_makes_no_columns_of_its_own():
    assert table_text([[Cell("All", columns=99)], [Cell("a"), Cell("b")]]) == "All | All\na | b"
