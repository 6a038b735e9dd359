import csv
import io
import json
from pathlib import Path

import pytest

from textseam import agree
from textseam.evaluation.views import _AgreementViews

CODINGS = {"ann": [2, 2, 4], "bo": [2, 6], "cy": [4, 4]}


@pytest.fixture(autouse=True)
def files(run):
    Path("all.json").write_text(json.dumps({"items": {"a": CODINGS}}))
    for coder, lengths in CODINGS.items():
        Path(coder).write_text(json.dumps({"id": "a", "lengths": lengths}))


def test_one_file_or_one_for_each_coder(run):
    [row] = run("agree", "all.json").rows
    assert run("agree", *CODINGS).rows == [row]
    assert row["boundary_similarity"] == pytest.approx(2 / 6)


def test_the_consensus_is_a_gold_file(run):
    run("agree", "all.json", "--consensus", "gold.jsonl")
    assert run("evaluate", "gold.jsonl", "ann").rows[0]["exact"] == 1


def test_table_and_page(run):
    run("agree", "all.json", "-o", "out.csv")
    rows = list(csv.DictReader(io.StringIO(Path("out.csv").read_text("utf-8-sig"))))
    assert [row["scope"] for row in rows] == ["all"] + ["coder"] * 3 + ["pair"] * 3
    assert (rows[4]["name"], rows[4]["boundary_similarity"]) == ("ann and bo", "0.5")
    run("agree", "all.json", "-o", "out.html")
    assert ">splitter<" in Path("out.html").read_text("utf-8")


def test_terminal_view():
    terminal = io.StringIO()
    _AgreementViews(agree(CODINGS)).show(terminal)
    lines = [line.split() for line in terminal.getvalue().splitlines()]
    assert ["ann", "1", "3", "2.667", "1.500", "splitter"] in lines


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["ann"], 1, "a file for each coder"),
        (["all.json", "--votes", 2], 2, "needs --consensus"),
        (["all.json", "--consensus", "gold.csv"], 2, ".jsonl"),
    ],
)
def test_refusals(run, arguments, status, message):
    result = run("agree", *arguments)
    assert result.exit_code == status
    assert message in result.stderr
