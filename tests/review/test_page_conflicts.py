"""In a browser: two windows change the same thing."""

from textseam.cases.casebase import CaseBase
from textseam.review.decisions import Decisions
from textseam.review.documents import Documents
from textseam.review.reports import Reports


def two_windows(visit, at):
    first = visit("desk.review", at=at)
    return first, visit(beside=first, at=at)


def test_a_case(desk, visit):
    first, second = two_windows(visit, "#cases?query=T-1001")
    for window, text in ((first, "Install driver 23.4."), (second, "Turn off fast start.")):
        window.press("e").fill("[aria-label=solution]", text)
        window.press("Control+Enter")
    theirs, mine, _ = second.locator("dialog .solution p").all_inner_texts()
    assert (theirs, mine) == ("Install driver 23.4.", "Turn off fast start.")
    assert second.choose("Cancel").input_value("[aria-label=solution]") == mine
    assert CaseBase("kb.db").get("T-1001").solution == theirs

    second.press("Control+Enter").choose("Keep both changes")
    assert CaseBase("kb.db").get("T-1001").solution == f"{theirs}\n\n{mine}"
    first.press("u").choose("Keep theirs")
    assert mine in first.inner_text(".cursor .solution")
    second.press("u")
    assert CaseBase("kb.db").get("T-1001").solution == theirs


def test_a_gold(desk, visit):
    documents = Documents(desk)
    documents.code("handbook.md", "coder-a", [], done=True)
    first, second = two_windows(visit, "#compare")
    first.press(" ", "Enter")
    second.press("j", " ", "Enter")
    assert second.locator("dialog mark").count() == 2
    assert documents.gold_rows()[0]["boundaries"] == [1]
    second.choose("Keep both changes")
    assert documents.gold_rows()[0]["boundaries"] == [1, 2]
    assert first.press("x").choose("Keep theirs").locator(".break").count() == 2


def test_a_coding(desk, visit):
    first, second = (window.enter("coder-a") for window in two_windows(visit, "#documents"))
    first.press(" ")
    second.press("j", " ").choose("Keep both changes")
    assert len(Documents(desk).coding("handbook.md", "coder-a")["offsets"]) == 2


def test_a_label(desk, visit):
    first, second = two_windows(visit, "#reports?id=T-1001")
    first.press("n")
    second.press("k", "Enter")
    assert Reports(desk).report("T-1001")["label"]["offsets"] == []
    second.choose("Keep mine")
    assert Reports(desk).report("T-1001")["label"]["offsets"] == [50]
    second.press("u")
    assert Reports(desk).report("T-1001")["label"]["offsets"] == []


def test_a_verdict(desk, visit):
    first, second = two_windows(visit, "#links")
    first.press("p", "a")
    second.press("r").choose("Keep theirs").press("j", "a")  # the same verdict is no conflict
    assert [row["verdict"] for row in Decisions(desk).rows()] == ["pinned", "accepted"]
    assert (second.status, second.locator(".target.pinned").count()) == ("Saved", 1)
