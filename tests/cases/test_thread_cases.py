import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import textseam
from textseam import CaseBase


@pytest.fixture
def base(tmp_path):
    return CaseBase(tmp_path / "kb.db", encoder="none")


def ticket(id, title, time, *replies):
    messages = [{"text": text, "author": "b"} for text in replies]
    return {"id": id, "messages": [{"text": title, "author": "a", "time": time}, *messages]}


def test_a_case_is_the_fix_and_keeps_its_thread(base, threads):
    counts, splits = base.add(threads), textseam.split(threads)
    assert counts["unsolved"] == sum(not split.fix for split in splits)
    for case, split in zip(base, splits, strict=True):
        assert (case.problem, case.solution) == (split.messages[0].text, split.fix_text)
        assert case.messages == split.messages
        assert case.fix_message == (split.fix[0].message if split.fix else None)
    offered = base.search("expenses app crashes on submit", top=60)
    assert "D-2004" not in [match.id for match in offered]
    assert all(match.messages for match in offered)


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx", "parquet"])
@pytest.mark.parametrize("writer", ["split", "export"])
def test_threads_read_back_from_our_own_files(run, examples, writer, ending):
    source, written = examples / "threads.jsonl", f"out.{ending}"
    run("cases", "add", "kb.db", source, "--encoder", "none")
    run(*(["split", source] if writer == "split" else ["cases", "export", "kb.db"]), "-o", written)
    run("cases", "add", "copy.db", written, "--encoder", "none")
    assert list(CaseBase("copy.db")) == list(CaseBase("kb.db"))


def test_an_open_ticket_is_offered_once_it_is_solved(base):
    base.add(ticket("T", "The plotter smears.", "9:00", "Which model is it?"))
    assert base.search("plotter") == []
    base.add(
        ticket("T", "The plotter smears.", "9:00", "Which model is it?", "Replaced the blade.")
    )
    assert [(m.solution, len(m.messages)) for m in base.search("plotter")] == [
        ("Replaced the blade.", 3)
    ]


def test_private_notes_can_be_kept_out_of_the_file(base, tmp_path):
    row = ticket(
        "T", "The plotter smears.", "9:00", "Their contract lapsed.", "Replaced the blade."
    )
    row["messages"][1]["public"] = False
    base.add(row, public_only=True)
    assert base.get("T").fix_message == 2
    assert b"lapsed" not in (tmp_path / "kb.db").read_bytes()


def test_two_trackers_may_share_a_number(base):
    rows = [ticket(7, "Plotter smears", "2026-01-01"), ticket(7, "Lift is stuck", "2026-02-02")]
    for row in rows * 2:
        base.add(row)
    assert [case.id for case in base] == ["7", "7@2026-02-02"]


def test_a_solution_that_tells_no_fix_ranks_below_one_that_does(base):
    base.add(
        [
            {"id": "no", "problem": "Fan 2 is loud.", "solution": "Ran the fan, still loud."},
            {
                "id": "yes",
                "problem": "Fan 1 is loud when cold.",
                "solution": "Replaced the bearing.",
            },
        ]
    )
    assert [match.id for match in base.search("fan loud")] == ["yes", "no"]


def test_a_file_of_version_1_is_upgraded_only_by_a_write(fixtures, tmp_path, threads):
    path = Path(shutil.copy(fixtures / "case-base-1.db", tmp_path))
    base, before = CaseBase(path), path.read_bytes()
    old = list(base)
    assert path.read_bytes() == before
    base.add(threads[0])
    assert list(base)[:-1] == old
    assert base.get("D-2001").messages


@pytest.mark.parametrize(
    ("edit", "solution"),
    [
        (lambda row: row.update(fix=[{"message": 1}]), "Use the matte roll."),
        (lambda row: row["fix"][0].update(message=1), "Use the matte roll."),
        (lambda row: row["fix"][0].update(text="New blade."), "New blade."),
        (lambda row: row.update(fix=[]), ""),
        (lambda row: row.update(boundaries=[]), ""),
    ],
)
def test_a_corrected_row_is_stored_as_corrected(base, edit, solution):
    replies = "Hi,\nUse the matte roll.", "That was not it. Replaced the blade."
    (split,) = textseam.split(
        ticket("T", "It smears.", "", *replies), labels=[{"id": "T", "fix": 2}]
    )
    row = json.loads(json.dumps(split.to_dict()))
    edit(row)
    base.add(row)
    assert (base.get("T").problem, base.get("T").solution) == ("It smears.", solution)


@pytest.mark.parametrize("ending", ["jsonl", "csv"])
@pytest.mark.parametrize(
    "replies", [["Replaced the secret blade."], ["Their secret is out.", "Replaced the blade."]]
)
def test_private_notes_are_left_out_of_what_came_split(run, base, tmp_path, ending, replies):
    row = ticket("T", "The plotter smears.", "", *replies)
    row["messages"][1]["public"] = False
    run("split", "-", "-o", f"out.{ending}", input=json.dumps(row))
    base.add(Path(f"out.{ending}"), public_only=True)
    assert base.get("T").solution == "".join(replies[1:])
    assert b"secret" not in (tmp_path / "kb.db").read_bytes()


@pytest.mark.parametrize("deleted", ["fix", "solved", "solution", "confidence", "flags", "thread"])
def test_a_sheet_may_lose_a_column(run, base, threads, deleted):
    run("split", "-", "-o", "out.csv", input=json.dumps(threads[:4]))
    pd.read_csv("out.csv").drop(columns=deleted).to_csv("out.csv", index=False)
    base.add(Path("out.csv"))
    for case, split in zip(base, textseam.split(threads[:4]), strict=True):
        assert (case.problem, bool(case.solution)) == (split.problem, bool(split.fix))
        assert split.fix_text in case.solution
        assert len(case.solution) <= len(
            split.messages[split.fix[0].message].text if split.fix else ""
        )
        assert set(case.metadata) == {"team", "opened"}


def test_a_frame_of_splits(base, threads):
    splits = textseam.split(pd.DataFrame(threads[:4]))
    base.add(textseam.to_frame(splits).reset_index())
    assert [(case.id, case.solution) for case in base] == [(s.id, s.fix_text) for s in splits]


def test_an_inputs_own_fix_column_is_metadata(run, base):
    row = {"id": "T", "text": "It hums. Oiled the fan.", "fix": "v2", "solved": "yes"}
    run("split", "-", "-o", "out.csv", "--text-column", "text", input=json.dumps(row))
    base.add(Path("out.csv"))
    assert (base.get("T").solution, base.get("T").metadata["fix"]) == ("Oiled the fan.", "v2")
