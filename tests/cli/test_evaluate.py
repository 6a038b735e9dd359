import csv
import io
from pathlib import Path

import pytest

from textseam import compare
from textseam.evaluation.views import _ScoreViews


@pytest.fixture(autouse=True)
def files(run):
    Path("gold").write_text("4 4\n" * 10)
    Path("near").write_text("3 5\n" * 10)


def test_one_file_gives_one_row(run):
    [row] = run("evaluate", "gold", "near", "--tolerance", 1, "--distances", 2).rows
    assert (row["name"], row["f1"]) == ("near", 1)
    assert (row["pk"], row["pd"]) == pytest.approx((1 / 3, 2 / 3))


def test_output_of_split_can_be_piped_in(run):
    Path("labels.jsonl").write_text('{"boundaries": [2], "unit_count": 3}')
    found = run("split", "-", input="Cannot print. Tried twice.\nResolution: new driver").stdout
    assert run("evaluate", "labels.jsonl", "-", input=found).rows[0]["exact"] == 1


def test_several_files_make_one_table(run):
    run("evaluate", "gold", "gold", "near", "-o", "out.csv")
    rows = list(csv.DictReader(io.StringIO(Path("out.csv").read_text("utf-8-sig"))))
    assert [row["baseline"] for row in rows] == ["false"] * 2 + ["true"] * 4
    assert (rows[1]["name"], rows[1]["diff_low"], rows[1]["diff_high"]) == ("near", "1.0", "1.0")
    assert float(rows[1]["f1_p"]) < 0.01


def test_page(run):
    run("evaluate", "gold", "near", "--compare", "-o", "out.html")
    assert '"Pk ↓">0.333, 0.333-0.333<' in Path("out.html").read_text("utf-8")


def test_terminal_view():
    terminal = io.StringIO()
    _ScoreViews(compare("gold", {"[red]a": "gold", "b": "near"})).show(terminal)
    lines = [line.split() for line in terminal.getvalue().splitlines()]
    assert ["[red]a", "0.000", "0.000", "1.000", "1.000", "1.000"] in lines
    assert ["b", "0.333*", "0.333*", "0.500*", "0.000*", "0.000*"] in lines


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["missing"], 1, "missing: no such file"),
        (["near", "near"], 1, "given twice"),
        (["near", "-o", "gold"], 1, "uses that file"),
        (["near", "--seed", 1], 2, "needs --compare"),
        (["near", "--distances", "far"], 2, "exponential, uniform"),
    ],
)
def test_refusals(run, arguments, status, message):
    result = run("evaluate", "gold", *arguments)
    assert result.exit_code == status
    assert message in result.stderr
