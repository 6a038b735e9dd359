import datetime
import io

import pytest
import xlsxwriter

from textseam._core.errors import InputError

TEXT = "The disk was full, so we cleared the cache."
ROWS = [["id", "text"], [7, TEXT]]


def workbook(edit=None, **sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True, "default_date_format": "d/m/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        if edit:
            edit(book, sheet)
    return data.getvalue()


@pytest.mark.parametrize("name", ["a.XLSX", "-"])
def test_cells_as_their_user_saw_them(read, name):
    cells = {
        "7": 7.0,
        "0.3": 0.1 + 0.2,
        "TRUE": True,
        "2026-01-02": datetime.date(2026, 1, 2),
        "2026-01-02 09:30:00": datetime.datetime(2026, 1, 2, 9, 30),
    }
    rows = [["Export"], [], ["id", "text", *"abcde"], [None, TEXT, *cells.values()]]
    data = workbook(
        lambda book, sheet: sheet.write("A4", 7, book.add_format({"num_format": "000"})), S=rows
    )
    [report] = read(data, name)
    assert (report.id, report.text, list(report.metadata.values())) == ("007", TEXT, list(cells))


def test_the_sheet_with_prose_is_taken(read, notices):
    assert read(workbook(Summary=[["Total", 1]], Data=ROWS), "a.xlsx")[0].text == TEXT
    assert "skipped 'Summary'" in notices[0]


def test_like_sheets_need_a_choice(read):
    data = workbook(May=ROWS, June=[["id", "text"], [8, TEXT]])
    with pytest.raises(InputError, match=r"'May', 'June'.*--sheet"):
        read(data, "a.xlsx")
    assert read(data, "a.xlsx", sheet="june")[0].id == "8"
    assert read(data, "a.xlsx", sheet="1")[0].id == "7"


def test_merged_ids_reach_each_row(read):
    rows = [["id", "text"], [None, "Broken."], [None, "Mended."]]
    data = workbook(lambda _, sheet: sheet.merge_range("A2:A3", "T-1"), S=rows)
    assert [r.text for r in read(data, "a.xlsx", group_by="id")] == ["Broken.\n\nMended."]


def test_a_far_off_cell_is_refused_before_it_fills_memory(read):
    with pytest.raises(InputError, match="stray cells"):
        read(workbook(lambda _, sheet: sheet.write("XFD4000", 1), S=ROWS), "a.xlsx")


@pytest.mark.parametrize("data", [b"", b"id,text", workbook(S=ROWS)[:900]], ids=len)
def test_damage(read, data):
    with pytest.raises(InputError, match=r"a\.xlsx: damaged"):
        read(data, "a.xlsx")
