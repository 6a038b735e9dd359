import datetime
import io
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from textseam.io.documents import read_documents
from textseam.io.output.parquet import write_parquet
from textseam.io.output.table import Table
from textseam.io.reports import read_reports

PROBLEM, SOLUTION = "The printer jams on every page.", "Replaced the worn roller."


def save(path, **columns):
    pq.write_table(pa.table(columns), path)


def test_cells_are_read_as_json_would_hold_them(tmp_path):
    day, path = datetime.date(2026, 1, 2), tmp_path / "a.parquet"
    save(path, id=[7], sentences=[["A.", "B."]], on=[day], cost=[float("nan")], by=[{"name": b"x"}])
    (report,) = read_reports([path])
    assert (report.id, report.text, len(report.sentences)) == ("7", "A. B.", 2)
    assert report.metadata == {"on": "2026-01-02", "cost": None, "by": {"name": "x"}}


def test_a_folder_of_parts_is_one_table(run):
    Path("parts").mkdir()
    Path("parts/_SUCCESS").touch()
    for number in 10, 2:
        save(f"parts/part.{number}.parquet", text=[f"{PROBLEM} {SOLUTION}"], part=[number])
    run("split", "parts", "-o", "out.parquet")
    found = pq.read_table("out.parquet").select(["id", "solution", "part"]).to_pydict()
    assert found == {"id": ["1", "2"], "solution": [SOLUTION] * 2, "part": [2, 10]}


@pytest.mark.parametrize("read", [read_reports, read_documents])
def test_partitions_are_columns_and_unfinished_parts_are_left_out(read, tmp_path):
    for folder in "year=2026/site=A%2FB", "year=2025/site=C", "_temporary/0":
        (tmp_path / folder).mkdir(parents=True)
    save(tmp_path / "year=2026/site=A%2FB/0.parquet", text=[PROBLEM], extra=[True])
    save(tmp_path / "year=2025/site=C/0.parquet", text=[SOLUTION], year=[2025])
    save(tmp_path / "_temporary/0/0.parquet", text=["Half written."])
    assert [(row.text, row.metadata) for row in read([tmp_path])] == [
        (SOLUTION, {"year": 2025, "site": "C"}),
        (PROBLEM, {"extra": True, "year": 2026, "site": "A/B"}),
    ]


def test_nanoseconds_need_no_pandas(tmp_path):
    moment, time = pa.timestamp("ns"), 1_500_000_001
    save(
        tmp_path / "a.parquet",
        text=[PROBLEM],
        at=pa.array([time], pa.timestamp("ns", "UTC")),
        took=pa.array([time], pa.duration("ns")),
        hour=pa.array([time], pa.time64("ns")),
        log=pa.array([[{"at": time}]], pa.list_(pa.struct({"at": moment}))),
        by=pa.array([[("a", time)]], pa.map_(pa.string(), moment)),
    )
    shown = "1970-01-01T00:00:01.500000"  # pandas would show the last nanosecond
    assert read_reports([tmp_path / "a.parquet"])[0].metadata == {
        "at": f"{shown}+00:00",
        "took": "0:00:01.500000",
        "hour": "00:00:01.500000",
        "log": [{"at": shown}],
        "by": [["a", shown]],
    }


@pytest.mark.parametrize("read", [read_reports, read_documents])
def test_an_open_file_is_read(read, tmp_path):
    save(path := tmp_path / "a.parquet", text=[PROBLEM])
    with path.open("rb") as file:
        found = read([file, io.BytesIO(path.read_bytes())])
        assert [row.text for row in found] == [PROBLEM] * 2


def test_each_row_is_a_document_to_segment(run):
    save("a.parquet", id=["a", "b"], text=[PROBLEM, SOLUTION])
    run("segment", "a.parquet", "--encoder", "none", "-o", "out.parquet")
    found = pq.read_table("out.parquet").select(["document", "end"]).to_pydict()
    assert found == {"document": ["a", "b"], "end": [len(PROBLEM), len(SOLUTION)]}


@pytest.mark.parametrize(
    ("values", "kind", "stored"),
    [
        ([None, 2**60], "int64", [None, 2**60]),
        ([1, 0.5, float("nan")], "double", [1.0, 0.5, None]),
        ([True, None], "bool", [True, None]),
        ([1, True, "=A1"], "string", ["1", "true", "=A1"]),
        ([2**70], "string", [str(2**70)]),
        ([{"a": [1]}, "\ud800"], "string", ['{"a": [1]}', "\ufffd"]),
        ([], "string", []),
    ],
)
def test_a_column_gets_the_type_that_holds_all_its_values(values, kind, stored, tmp_path):
    with (path := tmp_path / "a.parquet").open("wb") as stream:
        write_parquet(Table(["a", "a"], [[value, None] for value in values]), stream)
    table = pq.read_table(path)
    assert table.column_names == ["a", "a (2)"]
    assert (str(table["a"].type), table["a"].to_pylist()) == (kind, stored)


def test_bad_files_and_a_missing_extra_are_named(run, monkeypatch):
    Path("a.parquet").write_text("id,text")
    assert "a.parquet: damaged" in run("split", "a.parquet").stderr
    assert "b.parquet: no such file" in run("split", "b.parquet").stderr
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    assert "pip install" in run("split", "a.parquet").stderr
    assert "pip install" in run("split", "-", "-o", "b.parquet", input="").stderr
