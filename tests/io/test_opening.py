import csv
import gzip
import io
import tracemalloc

import pytest

from textseam._core.errors import InputError
from textseam.evaluation.segmentations.sources import read_segmentations
from textseam.io.documents import read_documents
from textseam.io.reports import read_reports
from textseam.io.sources import is_source
from textseam.io.tables.formats import read_table

CSV = "id,text\r\n7,Café is shut.\r\n"


@pytest.fixture(params=["bytes", "string", "rb", "r", "gzip rb", "gzip rt"])
def opened(request, tmp_path):
    """Opens a text in each way that a caller may."""

    def opened(text, name):
        data, path = text.encode("cp1252"), tmp_path / name
        path.write_bytes(data)
        (packed := tmp_path / f"{name}.gz").write_bytes(gzip.compress(data))
        return {
            "bytes": lambda: io.BytesIO(data),
            "string": lambda: io.StringIO(text),
            "rb": lambda: path.open("rb"),
            "r": lambda: path.open(encoding="cp1252", newline=""),
            "gzip rb": lambda: gzip.open(packed),
            "gzip rt": lambda: gzip.open(packed, "rt", encoding="cp1252"),
        }[request.param]()

    return opened


@pytest.mark.parametrize("encoding", [None, "cp1252"])
def test_reports_come_from_an_open_file_which_stays_open(opened, encoding):
    with opened(CSV, "a.csv") as file:
        assert is_source(file)
        (report,) = read_reports([file], encoding=encoding)
        assert (report.id, report.text, file.closed) == ("7", "Café is shut.", False)


def test_so_do_tables_documents_and_segmentations(opened):
    with opened(CSV, "a.csv") as file:
        assert read_table(file).rows == [{"id": "7", "text": "Café is shut."}]
    with opened("# Café\n\nIt is shut.", "a.md") as file:
        assert next(read_documents([file])).blocks[0].title == "Café"
    with opened('{"id": "a", "boundaries": [4], "unit_count": 8}', "a.jsonl") as file:
        assert [one.id for one in read_segmentations(file, "gold")] == ["a"]


def test_the_name_of_an_open_file_tells_its_format(tmp_path):
    (path := tmp_path / "a.txt.gz").write_bytes(gzip.compress(CSV.encode()))
    with gzip.open(path) as file:
        assert [report.text for report in read_reports([file])] == [CSV]


def test_nameless_streams_get_their_own_ids():
    reports = read_reports([io.StringIO("It broke."), io.StringIO("So did this.")])
    assert [report.id for report in reports] == ["stream 1", "stream 2"]


def test_streams_that_cannot_be_read():
    (closed := io.StringIO()).close()
    for stream, message in [
        (closed, "closed file"),
        (io.TextIOWrapper(io.BytesIO(b"caf\xe9 "), "utf-8"), "open it in binary mode"),
        (gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(CSV.encode())[:-9])), "cannot be read"),
    ]:
        with pytest.raises(InputError, match=message):
            read_reports([stream])


@pytest.mark.parametrize("name", ["a.json", "a.txt", "a.xlsx", "a.mbox"])
@pytest.mark.parametrize("line", [b"[1, ", b"[\n"])
def test_an_oversize_file_is_refused_by_its_size(name, line, tmp_path, monkeypatch):
    monkeypatch.setattr("textseam.io.sources.BLOCK_BYTES", 1000)
    monkeypatch.setattr("textseam.io.limits.MAX_FILE_BYTES", 5_000_000)
    read_reports([io.StringIO("Load what reading needs.")])
    (tmp_path / name).write_bytes(line * 3_000_000)
    tracemalloc.start()
    with pytest.raises(InputError, match="limit"):
        read_reports([tmp_path / name])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_a_huge_cell_is_read_and_the_limit_of_csv_stays():
    limit = csv.field_size_limit()
    assert read_table(io.StringIO(f"id,text\n1,{'a' * (limit + 1)}")).rows[0]["text"][limit] == "a"
    assert csv.field_size_limit() == limit
