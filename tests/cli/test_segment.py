import csv
from pathlib import Path

import pytest

LEXICAL = "--encoder", "none"


def test_rows_slice_the_file(run, examples):
    path = examples / "handbook.md"
    rows = run("segment", path, *LEXICAL, "--max-chars", 900).rows
    text = path.read_text()
    assert all(text[row["start"] : row["end"]] == row["text"] for row in rows)
    assert 700 < max(len(row["text"]) for row in rows) <= 900
    last_line = rows[0]["text"].count("\n") + 1
    assert rows[0]["source"] == {"file": str(path), "line": 1, "end_line": last_line}


def test_a_paper_method_takes_its_options(run):
    text = "one two three four. " * 10
    rows = run("segment", "-", "--method", "window", "--option", "window_words=8", input=text).rows
    assert [row["units"] for row in rows[:2]] == [[0, 2], [1, 3]]


def test_users_text_stays_text(run):
    Path("a.txt").write_text("=SUM(A1) <script>alert(1)</script> is text. So is this.")
    run("segment", "a.txt", *LEXICAL, "-o", "out.html")
    run("segment", "a.txt", *LEXICAL, "-o", "out.csv")
    assert "&lt;script&gt;alert(1)" in Path("out.html").read_text()
    assert "<svg" in Path("out.html").read_text()
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["text"].startswith("'=SUM")


def test_segments_can_be_evaluated(run):
    Path("gold.jsonl").write_text(
        '{"id": "a", "sentences": ["Cats purr.", "Cats nap.", "Disks spin.", "Disks fail."], '
        '"boundaries": [2], "segments": 2}'
    )
    run("segment", "gold.jsonl", *LEXICAL, "-o", "found.jsonl")
    assert run("evaluate", "gold.jsonl", "found.jsonl").rows[0]["f1"] == 1


@pytest.mark.parametrize(
    "flags",
    [
        ["--segments", 2, "--granularity", 0.2],
        ["--max-chars", 5, "--overlap", 5],
        ["--tokenizer", "x"],
        ["--method", "c99", "--option", "rank_mask=4"],
    ],
)
def test_bad_usage(run, flags):
    assert run("segment", "-", *flags, input="Cats purr.").exit_code == 2


def test_an_earlier_output_is_not_read_back(run):
    Path("a.txt").write_text("Cats purr.")
    assert run("segment", ".", "-o", "out.jsonl").exit_code == 0
    assert "would be read as input" in run("segment", ".", "-o", "out.jsonl").stderr


def test_a_table_is_no_document(run, examples):
    assert "a table, not a document" in run("segment", examples / "tickets.csv").stderr
