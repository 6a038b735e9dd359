import json
import tempfile
from pathlib import Path

import pandas as pd
import pytest

import textseam
from textseam import InputError, Splitter
from textseam.io import limits
from textseam.io.reports import read_reports
from textseam.io.tables.formats import read_table

REPORT = "The printer jams on every page. Replaced the worn roller."


@pytest.mark.parametrize("characters", [1, 5000])
def test_batches_give_the_same_model(characters, texts, small_sample, shrink):
    reports, labels = [*texts, "", "Only this.", *texts[:9]], {"3": [1], "70": [1]}
    whole, batched = Splitter(), Splitter()
    expected = whole.fit_predict(reports, labels)
    shrink(characters)
    assert batched.fit_predict(reports, labels) == expected
    assert (
        batched.model_.cuts.held_out_.fingerprints.tolist()
        == whole.model_.cuts.held_out_.fingerprints.tolist()
    )
    assert 10 < len(whole.model_.cuts.held_out_.fingerprints) < len(texts) / 2


@pytest.mark.parametrize("method", ["ccs", "ccs-l", "texttiling", "aps", "cba"])
def test_the_papers_methods_learn_from_every_batch(method, texts, shrink):
    expected = textseam.split(texts[:40], method=method)
    shrink()
    assert textseam.split(texts[:40], method=method) == expected


def test_a_label_is_checked_against_every_batch(shrink):
    shrink(1)
    rows = [{"id": id_, "text": REPORT} for id_ in "aba"]
    with pytest.raises(InputError, match="2 reports have this id"):
        textseam.split(rows, labels={"a": [1]})


@pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet"])
def test_a_file_beyond_the_limit_gives_the_same_table(ending, run, tickets, shrink, monkeypatch):
    frame = pd.DataFrame({"text": [f'{t["text"]}\n\n"Done",\nat last.' for t in tickets], "n": 1})
    frame.to_csv("in.csv", index=False)
    frame.to_json("in.jsonl", orient="records", lines=True)
    frame.to_parquet("in.parquet")
    run("split", f"in.{ending}", "-o", "whole.csv")
    shrink()
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 10_000)
    assert run("split", f"in.{ending}", "-o", "pieces.csv").exit_code == 0
    assert Path("pieces.csv").read_bytes() == Path("whole.csv").read_bytes()
    assert pd.read_csv("pieces.csv")["id"].tolist() == list(range(1, len(tickets) + 1))


def test_titles_and_totals_are_skipped_in_a_table_of_many_pieces(tmp_path, shrink):
    shrink()
    rows = "".join(f'{number},"{REPORT}\nDone."\n' for number in range(200))
    (path := tmp_path / "a.csv").write_text(f"Export\nid,text\n{rows}id,text\n{rows}Total,400\n")
    table = read_table(path)
    assert table.values("id") == [*map(str, range(200))] * 2
    assert (table.numbers[0], table.numbers[-1]) == (3, 802)


def test_utf16_is_not_cut_within_a_character(tmp_path, shrink):
    shrink()
    (path := tmp_path / "a.csv").write_text("text\n" + f"{REPORT}\n" * 200, encoding="utf-16")
    assert [report.text for report in read_reports([path])] == [REPORT] * 200


@pytest.mark.parametrize(
    ("name", "row", "last", "message"),
    [
        ("a.jsonl", json.dumps({"text": REPORT}), b"{oops", "line 201, column 2: not valid JSON"),
        ("a.csv", f"7,{REPORT}", b'7,"open', "line 201: a quoted cell"),
        ("a.csv", f"7,{REPORT}", b"7,caf\xe9", "line 201: not valid utf-8"),
    ],
)
def test_a_late_fault_is_placed_and_harms_no_output(name, row, last, message, run, shrink):
    shrink()
    Path(name).write_bytes(f"{row}\n".encode() * 200 + last)
    Splitter().fit(REPORT).save("model")
    Path("out.jsonl").write_text("old")
    result = run("split", name, "--model", "model", "--encoding", "utf-8", "-o", "out.jsonl")
    assert (result.exit_code, Path("out.jsonl").read_text()) == (1, "old")
    assert message in result.stderr


def test_a_late_column_and_a_late_long_text_get_their_cells(run, shrink):
    shrink()
    rows = [{"text": REPORT}] * 99 + [{"text": "x" * 40_000, "late": 1}]
    run("split", "-", "-o", "out.csv", input="\n".join(map(json.dumps, rows)))
    last = pd.read_csv("out.csv").iloc[-1]
    assert (last["problem"] + last["problem (continued)"], last["late"]) == ("x" * 40_000, 1)


def test_no_room_for_the_spool_names_the_remedy(shrink, monkeypatch, tmp_path):
    shrink(1)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(InputError, match="TMPDIR"):
        textseam.split([REPORT] * 3)
