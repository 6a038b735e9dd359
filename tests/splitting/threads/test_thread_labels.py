import csv
import json
from pathlib import Path

import pytest

import textseam
from textseam import InputError

LINES = "a|It smears.", "b|Hi,\nTry a restart. Or use the matte roll.", "c|Replaced the blade."


@pytest.fixture
def labelled(thread):
    return lambda **label: textseam.split(thread(*LINES), labels=[{"id": 1, **label}])[0]


@pytest.mark.parametrize(
    ("label", "fix"),
    [
        ({"fix": 1}, "Try a restart. Or use the matte roll."),
        ({"fix": "1"}, "Try a restart. Or use the matte roll."),
        ({"fix": [{"message": 1, "start": 16, "end": 30}]}, "Try a restart."),
        ({"fix": [{"message": 2, "start": 16, "end": 30}]}, "Replaced the blade."),
        ({"fix": "use the  matte roll"}, "use the matte roll"),
        ({"fix": "Replaced the blade.\n\nTry a restart."}, "Replaced the blade.\n\nTry a restart."),
        ({"fix": None}, ""),
        ({"fix": []}, ""),
        ({"boundaries": []}, ""),
        ({"boundaries": [4]}, "Replaced the blade."),
    ],
)
def test_a_label_names_the_fix(labelled, label, fix):
    split = labelled(**label)
    assert (split.fix_text, split.solved, split.flags[0]) == (fix, bool(fix), "labelled")


@pytest.mark.parametrize(
    ("fix", "message"), [(3, "count its 3 messages"), ("Bought another.", "word for word")]
)
def test_a_label_that_does_not_fit(labelled, fix, message):
    with pytest.raises(InputError, match=message):
        labelled(fix=fix)


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx"])
def test_the_output_serves_as_labels(run, examples, ending):
    source = examples / "threads.jsonl"
    run("split", source, "-o", f"out.{ending}")
    again = run("split", source, "--labels", f"out.{ending}").rows
    assert [row["fix"] for row in again] == [row["fix"] for row in run("split", source).rows]


def test_a_corrected_sheet(run, thread):
    Path("in.jsonl").write_text(json.dumps(thread(*LINES)))
    run("split", "in.jsonl", "-o", "out.csv")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    with Path("out.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([row, (row | {"fix": "Try a restart."}).values()])
    (span,) = run("split", "in.jsonl", "--labels", "out.csv").rows[0]["fix"]
    assert (span["message"], span["text"]) == (1, "Try a restart.")
