import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

THREADS = """ticket;when;comment
7;03/01/2026 09:00;Replaced the cable.
8;14/01/2026 09:00;Wi-Fi drops at noon.
7;02/01/2026 09:00;The printer is offline.
8;15/01/2026 09:00;Moved the microwave.
"""


def test_the_example_becomes_a_workbook(run, examples, tickets):
    result = run("split", examples / "tickets.csv", "-o", "cases.xlsx")
    assert "text from 'text', ids from 'id'" in result.stderr
    header, *rows = openpyxl.load_workbook("cases.xlsx").active.values
    assert header == (
        "id",
        "problem",
        "solution",
        "confidence",
        "flags",
        "opened",
        "team",
        "priority",
    )
    assert [row[0] for row in rows] == [ticket["id"] for ticket in tickets]


def test_threads_from_standard_input(run):
    result = run("split", "-", "--group-by", "ticket", "--order-by", "when", input=THREADS)
    assert [[part["text"] for part in row["parts"]] for row in result.rows] == [
        ["The printer is offline.", "Replaced the cable."],
        ["Wi-Fi drops at noon.", "Moved the microwave."],
    ]


def test_a_model_is_saved_and_applied(run, examples):
    first = run("split", examples / "tickets.csv", "--save-model", "desk.model")
    assert run("split", examples / "tickets.csv", "--model", "desk.model").rows == first.rows


def test_ccs_shows_its_likelihood_and_associations(run, examples):
    result = run("split", examples / "tickets.csv", "--method", "ccs", "--associations", "VPN")
    assert "iteration 2: log-likelihood -" in result.stderr
    assert "solution words tied to 'VPN': " in result.stderr
    assert len(result.rows) == 120


def test_quiet(run):
    assert run("split", "-q", "-", input="It jams. Cleaned it.").stderr == ""


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["missing.csv", "-o", "old.csv"], 1, "missing.csv: no such file"),
        (["in.csv", "--text-column", "body", "-o", "old.csv"], 1, "no column 'body'"),
        (["old.csv", "-o", "old.csv"], 1, "uses that file already"),
        (["in.csv", "-o", "out.doc"], 1, "unknown format"),
        (["in.csv", "--model", "in.csv", "-o", "old.csv"], 1, "not a textseam model"),
        (["in.csv", "--lambda", "0.3"], 2, "--lambda needs --method ccs"),
        (["in.csv", "--model", "m", "--method", "ccs"], 2, "no effect with --model"),
        (["in.csv", "--save-model", "old.csv"], 1, "exists, and is not a textseam model"),
        (["in.csv", "--language", "xx"], 2, "unknown language"),
    ],
)
def test_errors_name_their_cause_and_damage_nothing(run, arguments, status, message):
    Path("in.csv").write_text("id,text\n1,It jams. Cleaned it.\n")
    Path("old.csv").write_text("kept")
    result = run("split", *arguments)
    assert result.exit_code == status
    assert message in result.stderr.splitlines()[-1]
    assert Path("old.csv").read_text() == "kept"


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "textseam", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numpy", "scipy", "regex", "rich", "lxml", "python_calamine"}


@pytest.mark.parametrize(
    ("resolutions", "status"), [(["Replaced roller.", "Cleared cache."], 1), (["Won't fix"] * 2, 0)]
)
def test_a_column_of_short_fixes_is_not_passed_over(run, resolutions, status):
    rows = (f"It fails on the laptop. It happens daily.,{text}\n" for text in resolutions)
    Path("in.csv").write_text("Description,Resolution\n" + "".join(rows))
    assert run("split", "in.csv").exit_code == status
