import json
import random
from pathlib import Path

import pytest

import textseam
from textseam.text.digest import text_hash

TEXT = "It jams. It is loud. Replaced the roller. It prints."


def split_with(**label):
    return textseam.split([TEXT, "It hangs. Restarted it."], labels=[{"id": "1", **label}])[0]


@pytest.mark.parametrize(
    ("label", "solution"),
    [
        ({"boundaries": [3]}, "It prints."),
        ({"boundaries": [1], "offsets": [42], "text_hash": text_hash(TEXT)}, "It prints."),
        ({"offsets": [29]}, "the roller. It prints."),
        (
            {"boundaries": [1], "unit_count": 9, "parts": [{"start": 0}, {"start": 42}]},
            "It prints.",
        ),
        (
            {"problem": "It jams.\nIt is loud. Replaced the roller.", "solution": "It prints."},
            "It prints.",
        ),
        ({"Boundaries ": "3"}, "It prints."),
        ({"boundaries": []}, ""),
        ({"boundaries": [1], "flags": ["solution_first"]}, "It jams."),
    ],
)
def test_a_label_is_kept_as_given(label, solution):
    split = split_with(**label)
    assert (split.solution, split.confidence, split.flags[0]) == (solution, 1, "labelled")


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ({"boundaries": [4]}, "don't fit a report of 4 sentences"),
        ({"boundaries": [0]}, "has 0"),
        ({"boundaries": [1, 2]}, "gives 3 parts"),
        ({"boundaries": [1], "unit_count": 7}, "of 7 sentences"),
        ({"offsets": [500]}, "no text"),
        ({"offsets": [9], "text_hash": "0"}, "another text"),
        ({"problem": "It jams.", "solution": "New."}, "don't add up"),
        ({"note": "x"}, "no 'boundaries'"),
        ({"id": "9", "boundaries": [1]}, "no report has this id"),
    ],
)
def test_a_label_that_does_not_fit_is_named(label, message):
    with pytest.raises(textseam.InputError, match=rf"label 1 \(report '\d'\): .*{message}"):
        split_with(**label)


def test_labels_move_the_seam_of_the_unlabelled_reports():
    rng = random.Random(0)
    things = ["printer", "laptop", "router", "phone", "scanner", "dock", "server", "camera"]

    def report():
        setting = [f"Our {rng.choice(things)} stands in room {rng.randrange(99)}."] * rng.randint(
            1, 3
        )
        fault = [f"The {rng.choice(things)} fails with an error."] * rng.randint(1, 3)
        return [*setting, *fault, f"Replaced the {rng.choice(things)}."], len(setting)

    reports, cuts = zip(*(report() for _ in range(200)), strict=True)

    def share_cut_after_setting(labels):
        splits = textseam.split(reports, labels=labels)
        return (
            sum(split.boundaries == (cut,) for split, cut in zip(splits, cuts, strict=True)) / 200
        )

    assert share_cut_after_setting(None) < 0.5
    assert share_cut_after_setting({index + 1: [cuts[index]] for index in range(10)}) > 0.95


def test_corrected_output_is_fed_back(run):
    Path("in.csv").write_text(f"id,text\nA,{TEXT}\nB,- It hangs. Restarted it.\n")
    rows = run("split", "in.csv").rows
    rows[0]["boundaries"] = [3]
    Path("labels.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert run("split", "in.csv", "--labels", "labels.jsonl", "-o", "out.csv").exit_code == 0
    assert [row["boundaries"] for row in run("split", "in.csv", "--labels", "out.csv").rows] == [
        [3],
        [1],
    ]
