import csv
import io
from datetime import date

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from textseam._core.errors import InputError
from textseam.io.output.delimited import write_delimited
from textseam.io.output.table import Table
from textseam.io.output.xlsx import write_xlsx

FORMULAS = ["=1+1", "+A1", "- restarted it", "@sam fixed it", " =1+1", "-5+A1"]


def written(writer, table):
    stream = io.BytesIO()
    writer(table, stream)
    return io.BytesIO(stream.getvalue())


def through_csv(table):
    text = written(write_delimited, table).getvalue().decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline="")))


def through_xlsx(table):
    book = CalamineWorkbook.from_filelike(written(write_xlsx, table))
    return book.get_sheet_by_index(0).to_python()


def sheet_of(table):
    return openpyxl.load_workbook(written(write_xlsx, table)).active


both_formats = pytest.mark.parametrize("through", [through_csv, through_xlsx])


def test_csv_has_one_byte_order_mark_and_windows_line_ends():
    content = written(write_delimited, Table(["a", "b"], [["é", 'x,"y"'], [None, 0.5]])).getvalue()
    assert content == '\ufeffa,b\r\né,"x,""y"""\r\n,0.5\r\n'.encode()


@pytest.mark.parametrize("text", FORMULAS)
def test_formulas_stay_text(text):
    table = Table([text], [[text]])
    assert through_csv(table) == [[f"'{text}"]] * 2
    assert [(cell.value, cell.data_type) for cell in sheet_of(table)["A"]] == [(text, "s")] * 2


@both_formats
def test_text_passes_through_unchanged(through):
    row = ["007", "-5", "+1.5e-3", "-1,5", "-", "a\nb", "\x1b[0m", "_x0041_", "<r>a & b</r>", "😀"]
    assert through(Table(list("abcdefghij"), [row]))[1] == row


@both_formats
def test_what_cannot_be_stored_is_replaced(through):
    assert through(Table(["a\ud800"], [["b\x00c\udfff"]])) == [["a�"], ["b�c�"]]


def test_xlsx_keeps_types_and_digits():
    row = [-5, 0.25, True, 10**17 + 1, date(2020, 1, 2), {"a": [1]}, float("nan"), "a\r\nb"]
    expected = [-5, 0.25, True, "100000000000000001", "2020-01-02", '{"a": [1]}', None, "a\nb"]
    assert [cell.value for cell in sheet_of(Table(list("abcdefgh"), [row]))[2]] == expected


def test_xlsx_is_laid_out_for_reading():
    sheet = sheet_of(Table(["a", "b"], [["x", "y"]] * 2))
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:B3")
    assert sheet["B3"].alignment.wrap_text


@both_formats
@pytest.mark.parametrize("text", ["x" * 70_000, "x" + "😀" * 35_000], ids=["ascii", "emoji"])
def test_long_text_runs_on_into_more_columns(through, text):
    header, long, short = through(Table(["a", "b"], [[text, "end"], ["y", "z"]]))
    assert header == ["a", "a (continued)", "a (continued) (2)", "b"]
    assert "".join(long) == text + "end"
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in long) <= 32_767
    assert short == ["y", "", "", "z"]


def test_too_many_rows_for_excel_are_refused():
    with pytest.raises(InputError, match=r"1,048,576 rows.*\.csv"):
        write_xlsx(Table(["a"], [["x"]] * 2**20), io.BytesIO())


@both_formats
def test_a_clash_of_names_loses_nothing(through):
    table = Table(["id"], [["a"], ["b"]]).with_metadata([{"id": "c"}, {"id (2)": "d"}])
    assert through(table) == [["id", "id (3)", "id (2)"], ["a", "c", ""], ["b", "", "d"]]
