import datetime

import pandas as pd
import pytest

import textseam
from textseam import CaseBase, InputError, Splitter
from textseam.splitting.learner import Learner

DISK = {"id": "disk", "problem": "The disk is full.", "solution": "Deleted old logs.", "team": "a"}


@pytest.fixture
def base(tmp_path):
    with CaseBase(tmp_path / "kb.db", encoder="none") as base:
        yield base


@pytest.fixture(scope="module")
def reports(tickets):
    return [{"id": row["id"], "text": row["text"]} for row in tickets]


def halves(items):
    return [(item.problem, getattr(item, "fix_text", item.solution)) for item in items]


def outcomes(counts):
    return {name: count for name, count in counts.items() if count}


def test_adding_again_updates_by_id(base):
    assert outcomes(base.add([DISK])) == {"added": 1}
    assert outcomes(base.add([DISK])) == {"unchanged": 1}
    assert outcomes(base.add([DISK | {"problem": "Quota reached.", "team": "b"}])) == {"updated": 1}
    assert (len(base), "disk" in base, base.get("other")) == (1, True, None)
    assert base.search("disk") == base.search("quota", where={"team": "a"}) == []
    assert base.search("quota", where={"team": "b"})[0].id == "disk"


def test_a_revision_outlasts_add(base):
    base.add(DISK)
    base.revise("disk", solution="Enlarged the volume.")
    assert outcomes(base.add(DISK | {"team": "b"})) == {"kept": 1}
    assert base.get("disk").to_dict() == {
        "id": "disk",
        "problem": "The disk is full.",
        "solution": "Enlarged the volume.",
        "revised": True,
        "metadata": {"team": "b"},
    }
    assert (len(base.search("volume")), base.search("logs")) == (1, [])


@pytest.mark.parametrize(
    "cut",
    [
        ("Disk", "full. Deleted logs."),
        ("Deleted logs.", "Disk full."),
        ("Disk full. Deleted logs.", ""),
    ],
)
def test_a_supplied_cut_stays_while_the_text_does(base, cut):
    base.add({"id": "a", "problem": cut[0], "solution": cut[1]})
    base.add({"id": "a", "text": "Disk full.\nDeleted logs.", "team": "b"})
    assert (halves(base), base.get("a").metadata) == ([cut], {"team": "b"})
    base.add({"id": "a", "text": "Disk full. Bought another."})
    assert halves(base) == [("Disk full.", "Bought another.")]


def test_a_supplied_cut_may_mend_the_words(base):
    report = {"id": "disk", "text": "Dsik full. Deleted logs.", "team": "a"}
    base.add(report)
    base.add(DISK)
    assert outcomes(base.add(report)) == {"unchanged": 1}
    assert halves(base) == [(DISK["problem"], DISK["solution"])]


def test_add_fills_a_missing_solution_unless_it_was_revised(base):
    base.add(DISK | {"solution": ""})
    base.revise("disk", problem="No space.")
    assert outcomes(base.add(DISK)) == {"updated": 1}
    assert halves(base.search("space")) == [("No space.", DISK["solution"])]
    base.revise("disk", solution="")
    base.add(DISK)
    assert halves(base) == [("No space.", "")]


def test_placeholders_are_no_solutions(base):
    cells = ["N/A", "none", "Pending...", "(TBD)", "-", "—", "None yet.", "No logs now.", "nano"]
    counts = base.add([DISK | {"id": cell, "solution": cell} for cell in cells])
    assert outcomes(counts) == {"added": 9, "unsolved": 7}
    assert {match.solution for match in base.search("disk")} == {"No logs now.", "nano"}


def test_remove_takes_all_or_none(base):
    base.add([DISK, DISK | {"id": 7}])
    with pytest.raises(InputError, match="no case 'typo'"):
        base.remove("disk", "typo")
    base.remove(7)
    assert [case.id for case in base] == ["disk"]


def test_a_case_without_a_solution_is_kept_but_is_no_answer(base):
    counts = base.add([{"id": "open", "text": "Printer jams."}, "", None])
    assert outcomes(counts) == {"added": 1, "unsolved": 1, "empty": 2}
    assert (halves(base), base.search("printer")) == ([("Printer jams.", "")], [])
    base.revise("open", solution="New rollers.")
    assert base.search("printer")[0].id == "open"


def test_a_first_handful_does_not_freeze_the_model(base, reports):
    base.add(reports[:3])
    base.add(reports[3:110])
    base.add(reports[110:])
    splitter = Splitter().fit(reports[:110])
    assert halves(base)[3:] == halves(splitter.predict(reports[3:]))


def test_small_batches_add_up_to_a_new_model(base, reports, monkeypatch):
    sizes, fit = [], Learner.fit
    monkeypatch.setattr(
        Learner, "fit", lambda self, new, *rest: sizes.append(len(new)) or fit(self, new, *rest)
    )
    for start in 0, 0, 5, 10, 15:
        base.add(reports[start : start + 5])
    assert sizes == [5, 10, 20]


def test_a_given_splitter_is_kept(base, reports):
    splitter = Splitter("ccs-l").fit(reports[:10])
    base.add([], splitter=splitter)
    base.add(reports[10:50])
    assert halves(base) == halves(splitter.predict(reports[10:50]))


def test_a_larger_batch_corrects_the_language(base):
    base.add({"id": "1", "problem": "Leitungen defekt", "solution": "getauscht"})
    base.add([{"problem": "Der Drucker ist aus.", "solution": "Ich habe es getauscht."}] * 2)
    assert base.search("Leitung")[0].id == "1"


def test_texts_without_ids_never_overwrite_or_repeat(base):
    one, other = ["Disk full. Deleted logs."], ["VPN drops. Updated it."]
    for items in one, other, one, textseam.split(other), textseam.split(["Fan loud. Oiled it."]):
        base.add(items)
    assert [case.problem for case in base] == ["Disk full.", "VPN drops.", "Fan loud."]


def test_tables_and_odd_values(base):
    row = {"problem": "Bad \ud800 \x00 disk", "solution": None, "day": datetime.date(2026, 1, 2)}
    base.add(pd.DataFrame([row | {"id": 3}], dtype=object))
    assert halves(base) == [("Bad \ufffd \x00 disk", "")]
    assert base.get("3").metadata == {"day": "2026-01-02"}


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda base: base.add([DISK | {"id": "new"}, {"body": "x"}]), "item 2: a row needs"),
        (lambda base: base.add([{"problem": 5}]), "item 1: a case needs"),
        (lambda base: base.add(["Fine.", 5]), "item 2 must be a string or a row"),
        (lambda base: base.add([DISK, DISK | {"problem": "x"}]), "'disk' has different texts"),
        (lambda base: base.search(" "), "no text"),
        (lambda base: base.search("disk", top=0), "top must be"),
        (lambda base: base.search("disk", method="best"), "unknown method"),
        (lambda base: base.revise("disk", problem=" "), "give the text"),
        (lambda base: base.evaluate(), "too few"),
    ],
)
def test_bad_input_changes_nothing(base, use, message):
    base.add(DISK)
    with pytest.raises(InputError, match=message):
        use(base)
    assert halves(base) == [(DISK["problem"], DISK["solution"])]
