"""A made-up id never replaces a case, and a corrected cut is the one that is stored."""

import csv
import json
from pathlib import Path

import pandas as pd
import pytest

import textseam
from textseam import CaseBase, InputError

FIRST = [f"Pump {n} leaks at the seal. Replaced seal {n}." for n in range(3)]
SECOND = [f"Fan {n} rattles when cold. Tightened mount {n}." for n in range(3)]
NEW_FIELDS = "fix", "solved", "unit_starts", "made_up_id"


@pytest.fixture
def base(tmp_path):
    return CaseBase(tmp_path / "kb.db", encoder="none")


def as_released(row):
    return {name: value for name, value in row.items() if name not in NEW_FIELDS}


@pytest.mark.parametrize("is_released", [False, True])
@pytest.mark.parametrize("rearrange", [lambda rows: rows[::-1], lambda rows: rows[1:]])
def test_a_sorted_or_shortened_sheet(run, base, rearrange, is_released):
    for texts in FIRST, SECOND:
        run("split", "-", "-o", "out.csv", input=json.dumps(texts))
        with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = rearrange(
                [as_released(row) if is_released else row for row in csv.DictReader(file)]
            )
        pd.DataFrame(rows).to_csv("out.csv", index=False)
        assert base.add(Path("out.csv"))["added"] == len(rows)
        assert base.add(Path("out.csv"))["unchanged"] == len(rows)


@pytest.mark.parametrize("is_released", [False, True])
@pytest.mark.parametrize(
    "wrap",
    [
        pd.Series,
        lambda texts: pd.Series(texts, index=[9, 4, 7]),
        lambda texts: [{"id": None, "text": text} for text in texts],
        lambda texts: [{"id": float("nan"), "text": text} for text in texts],
    ],
)
def test_splits_without_ids(base, wrap, is_released):
    for texts in FIRST, SECOND, FIRST:
        splits = textseam.split(wrap(texts))
        base.add([as_released(split.to_dict()) for split in splits] if is_released else splits)
    assert [f"{case.problem} {case.solution}" for case in base] == FIRST + SECOND


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx", "parquet"])
def test_real_numbers_still_update(run, base, ending):
    for texts in FIRST, SECOND:
        rows = [{"id": number, "text": text} for number, text in enumerate(texts, 1)]
        run("split", "-", "-o", f"out.{ending}", input=json.dumps(rows))
        base.add(Path(f"out.{ending}"))
    assert [f"{case.problem} {case.solution}" for case in base] == SECOND


def test_frames_and_rows_without_ids(base):
    for texts in FIRST, SECOND:
        base.add(textseam.to_frame(textseam.split(pd.Series(texts))).reset_index())
    base.add([{"id": pd.NA, "text": f"{text} Done."} for text in FIRST])
    assert len(base) == 9


def test_a_released_row_may_correct_its_own_case(base):
    row = as_released(textseam.split({"id": 101, "text": FIRST[0]})[0].to_dict())
    base.add(row)
    row["parts"][1]["text"] = "Replaced the gasket."
    base.add(row)
    assert [(case.id, case.solution) for case in base] == [("101", "Replaced the gasket.")]


def test_a_real_id_does_not_replace_the_case_that_borrowed_it(base):
    base.add(textseam.split(FIRST))
    base.add({"id": "1", "text": SECOND[0]})
    assert (len(base), base.get("1").problem) == (4, "Fan 0 rattles when cold.")
    assert base.add(textseam.split(FIRST))["unchanged"] == 3


SENTENCES = ["The pump leaks.", "It began last week.", "Replaced the seal.", "It is dry now."]


@pytest.mark.parametrize("is_released", [False, True])
@pytest.mark.parametrize("boundaries", [[1], [2], [3], []])
def test_edited_boundaries_are_stored(base, boundaries, is_released):
    row = textseam.split({"id": "T", "text": " ".join(SENTENCES)})[0].to_dict()
    base.add((as_released(row) if is_released else row) | {"boundaries": boundaries})
    cut = next(iter(boundaries), len(SENTENCES))
    expected = " ".join(SENTENCES[:cut]), " ".join(SENTENCES[cut:])
    assert (base.get("T").problem, base.get("T").solution) == expected


def test_boundaries_count_in_sentences_that_came_cut(base):
    units = ["pump leaks", "since May", "replaced the seal"]
    row = textseam.split({"id": "T", "sentences": units}, labels={"T": []})[0].to_dict()
    base.add(row | {"boundaries": [2]})
    assert base.get("T").solution == "replaced the seal"


def test_boundaries_that_do_not_fit_are_refused(base):
    row = textseam.split(" ".join(SENTENCES))[0].to_dict()
    with pytest.raises(InputError, match="don't fit a report of 4 sentences"):
        base.add(row | {"boundaries": [4]})
