"""A label reaches the case that was made from its report."""

import json
import shutil
from pathlib import Path

import pytest

from textseam.cases.casebase import CaseBase
from textseam.io.reports import read_reports
from textseam.review.importing import update_project
from textseam.review.project import Project
from textseam.review.reports import Reports

BOTH = ["problem", "solution"]
DISK = "The disk is full. Nothing saves. Solution: deleted old logs."


@pytest.fixture
def base(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return CaseBase("kb.db", encoder="none")


def written(*rows, name="rows.jsonl"):
    (path := Path(name)).write_text("\n".join(map(json.dumps, rows)))
    return path


def reviewing(path, cases="kb.db"):
    update_project(Project("p"), reports=read_reports([str(path)]), cases=cases)
    return Reports(Project("p"))


def solutions(base, query="disk full"):
    return [match.solution for match in base.search(query)]


def states(reports, id="a"):
    return [outcome["state"] for outcome in reports.corrections.outcomes(id)]


@pytest.mark.parametrize("named", [{"id": "1"}, {}])
def test_a_label_cuts_the_case_until_it_is_cleared(base, named):
    base.add(path := written(named | {"text": DISK}))
    reports, (former,) = reviewing(path), base.search("disk full")
    reports.label("1", [18], BOTH)
    base.add(path)
    assert solutions(base) == ["Nothing saves. Solution: deleted old logs."]
    assert reports.corrections.origins([former.id, "none"]) == {former.id: "1"}
    reports.label("1", [], ["problem"])
    assert solutions(base) == []
    reports.unlabel("1")
    assert solutions(base) == [former.solution]
    assert not base.get(former.id).revised


def test_an_earlier_label_reaches_its_case_at_the_next_start(base):
    path = written({"id": "a", "text": DISK})
    reviewing(path, cases=None).label("a", [18], BOTH)
    base.add(path)
    update_project(Project("p"), cases="kb.db")
    assert solutions(base) == ["Nothing saves. Solution: deleted old logs."]


def test_another_text_under_the_id_is_left_alone(base):
    base.add([{"id": "a", "problem": "The disk is full.", "solution": "Bought a larger one."}])
    reports = reviewing(written({"id": "a", "text": DISK}))
    reports.label("a", [18], BOTH)
    assert (solutions(base), states(reports)) == (["Bought a larger one."], ["other_text"])


def test_a_redacted_case_base_stays_so(base):
    path = written({"id": "a", "text": DISK.replace("Nothing saves", "Mailed ops@example.org")})
    base.add(path, redact=True)
    reviewing(path).label("a", [18], BOTH)
    assert base.get("a").solution.startswith("Mailed")
    assert b"ops@example.org" not in Path("kb.db").read_bytes()


def test_a_private_note_that_the_case_leaves_out_stays_out(base):
    messages = [{"text": "The disk is full."}, {"text": "Deleted the old logs.", "public": False}]
    base.add(path := written({"id": "a", "messages": messages}), public_only=True)
    reports = reviewing(path)
    reports.label("a", **reports.fix("a", 1))
    assert (solutions(base), states(reports)) == ([], ["private"])


def test_a_lost_case_base_costs_no_label(base, caplog):
    base.add(path := written({"id": "a", "text": DISK}))
    reports = reviewing(path)
    shutil.move("kb.db", "away.db")
    reports.label("a", [18], BOTH)
    assert "the case base was not corrected" in caplog.text
    shutil.move("away.db", "kb.db")
    assert states(reports) == ["differs"]


def test_undone_revisions_leave_a_thread_whole(thread_desk, client_for):
    client, former = client_for(thread_desk), CaseBase("kb.db").get("D-2001")
    shorter = former.solution.splitlines()[0]
    for solution in (shorter, "Replaced the laptop."):
        client.patch("/api/case", json={"id": "D-2001", "solution": solution})
    assert b"Device Manager > Network" not in Path("kb.db").read_bytes()
    for solution, revised in ((shorter, True), (former.solution, False)):
        client.patch("/api/case", json={"id": "D-2001", "solution": solution, "revised": revised})
    assert CaseBase("kb.db").get("D-2001") == former


def test_row_numbers_of_another_file_replace_nothing(base):
    first = written({"text": DISK})
    second = written({"text": "The VPN drops. Updated the driver."}, name="more.jsonl")
    reviewing(first, cases=None).label("1", [18], BOTH)
    for path in (second, first, second):
        reports = reviewing(path, cases=None)
        assert len(reports.listing()) == 2
    assert [(row["id"], row["offsets"]) for row in reports.label_rows()] == [("1", [18])]

    reports = reviewing(written({"id": "1", "text": "It jams. Cleared it."}), cases=None)
    assert (len(reports.listing()), len(reports.label_rows())) == (3, 1)
