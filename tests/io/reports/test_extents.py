import io
import struct
import zipfile

import pytest

from textseam._core.errors import InputError

NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


def archive(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as file:
        for name, content in members.items():
            file.writestr(name, content)
    return packed.getvalue()


def cell(text="", repeats=1):
    start = f'<table:table-cell table:number-columns-repeated="{repeats}"'
    filled = f' office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
    return start + (filled if text else "/>")


def row(cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def ods(rest):
    rows = row(cell("id") + cell("text") + cell("", 16382)) + row(cell("7") + cell("It broke."))
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {NAMESPACES}><office:body>"
            f'<office:spreadsheet><table:table table:name="S">{rows}{rest}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def test_the_empty_rows_that_libreoffice_adds_do_not_count(read):
    (report,) = read(ods(row(cell("", 16384), 1_048_574)), "a.ods")
    assert (report.id, report.text) == ("7", "It broke.")


@pytest.mark.parametrize(
    "rest",
    [
        row(cell(), 1_000_000) + row(cell("", 90) + cell("x")),
        row(cell("x", 1000), 1_000_000),
        row(cell("x" * 5000), 1_000_000),
    ],
    ids=["far", "repeated", "long"],
)
def test_a_vast_ods_sheet_is_refused(read, rest):
    with pytest.raises(InputError, match="more than the limit"):
        read(ods(rest), "a.ods")


def test_a_far_cell_in_xlsb_is_refused(read):
    start, far_row = b"\x91\x01\x00", b"\x00\x11" + struct.pack("<I13x", 999_999)
    number = b"\x05\x10" + struct.pack("<IId", 89, 0, 1.5)
    with pytest.raises(InputError, match="1,000,000 rows by 90 columns"):
        read(archive({"xl/worksheets/sheet1.bin": start + far_row + number}), "a.xlsb")
