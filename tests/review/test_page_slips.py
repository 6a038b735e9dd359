"""In a browser: no slip of the finger changes a wrong thing, or loses work or the place."""

import pytest

from textseam.cases.casebase import CaseBase
from textseam.review.decisions import Decisions
from textseam.review.documents import Documents
from textseam.review.reports import Reports

PHONE = 390, 700


def test_typing_after_enter_stays_in_the_box_and_a_slash_selects_it(desk, visit):
    page = visit("desk.review")
    for view in ("Reports", "Links", "Cases"):
        page.switch(view).press("Escape", "/").enter("vpn").press(*" near 2")
        assert page.input_value("#view input") == "vpn near 2"
        page.press("ArrowDown", "/", *"disk")
        assert page.input_value("#view input") == "disk"
        page.press("Escape")
    assert Reports(desk).label_rows() == Decisions(desk).rows() == []


def test_keys_that_come_before_the_next_view_do_nothing(desk, visit):
    visit("desk.review").press("5", *"nnn").arrive("Cases")
    assert Reports(desk).label_rows() == []


def test_keys_act_on_the_card_that_was_clicked(desk, visit):
    page = visit("desk.review", at="#links")
    text = page.text_content(".target >> nth=2 >> p")
    page.tap(".target >> nth=2 >> p").press("p")
    assert [text in row["text"] for row in Decisions(desk).rows()] == [True]

    page.switch("Cases").search("password")
    id = page.inner_text(".card >> nth=1 >> h2")
    page.tap(".card >> nth=1 >> .problem p").press("e")
    assert page.inner_text(".card:has(textarea) h2") == id


def test_a_key_first_shows_what_is_off_screen(desk, visit):
    page = visit("desk.review", at="#documents", size=(1000, 500)).enter("coder-a")
    for view, key, result in (
        ("Documents", " ", ".break"),
        ("Compare", " ", ".break"),
        ("Links", "r", ".target.rejected"),
        ("Cases", "e", "textarea"),
    ):
        page.switch(view)
        if view == "Compare":
            page.tap("text=Show them anyway")
        if view == "Cases":
            page.search("password")
        page.evaluate("document.querySelector('main').scrollTop = 1e6")
        assert page.press(key).locator(result).count() == 0
        assert page.press(key).locator(result).count() > 0
        if view == "Compare":
            page.press("u")


def test_undo_shows_what_it_undid(desk, visit):
    page = visit("desk.review")
    first = page.inner_text(".report h2")
    page.press("Enter").search("backup").press("u")
    assert (page.status, page.inner_text(".report h2")) == (f"Undone: the label of {first}", first)

    topic = page.switch("Links").inner_text("h1")
    page.press("j", "j", "j", "r", "l", "l", "u")
    assert page.inner_text("h1") == topic
    assert page.shows(".target >> nth=3 >> header")


def test_a_moved_cut_is_not_dropped_unasked(desk, visit):
    reports = Reports(desk)
    page = visit("desk.review").press("Enter").search("T-1001").press("k")
    assert page.status == "Not saved yet"
    for leave in (["l"], ["r"], ["4"], ["/", "Enter"]):
        page.press(*leave).choose("Cancel").press("Escape")
        assert "not saved yet" in page.inner_text(".report header")
    assert "#reports?id=T-1001" in page.url
    page.press("l").choose("Discard")
    assert len(reports.label_rows()) == 1
    page.press("k", "4").choose("Save").arrive("Links")
    assert reports.report("T-1001")["label"]["offsets"] == [50]


def test_a_typed_revision_is_not_dropped_unasked(desk, visit):
    page = visit("desk.review", at="#cases?query=vpn").press("e")
    id = page.inner_text(".card:has(textarea) h2")
    page.fill("[aria-label=solution]", "Install driver 23.4.")
    assert page.status == "Not saved yet"
    page.press("Escape").choose("Cancel")
    page.tap("button:text-is('Revise')").choose("Cancel")
    page.tap(".card >> nth=1 >> h2").press("j")
    with page.expect_event("dialog") as warning:
        page.evaluate("setTimeout(() => location.reload())")
    warning.value.dismiss()
    page.press("/").enter("disk").choose("Save")
    assert CaseBase("kb.db").get(id).solution == "Install driver 23.4."


def test_a_reload_keeps_the_place(desk, visit):
    page = visit("desk.review")
    Documents(desk).code("handbook.md", "coder-a", [], done=True)
    for view, go, selected in (
        ("Reports", lambda: page.search("printer").press("l", "l"), ".report h2"),
        ("Documents", lambda: page.enter("coder-a").press(*"j" * 20), ".unit.cursor"),
        ("Compare", lambda: page.press(*"j" * 15), ".unit.cursor"),
        ("Links", lambda: page.press("l").search("backups").press("j"), ".cursor"),
        ("Cases", lambda: page.search("password").press("j", "j"), ".cursor h2"),
    ):
        first = page.switch(view).locator(selected).all_inner_texts()
        shown = go().inner_text(selected)
        assert [shown] != first
        assert page.refresh().inner_text(selected) == shown
    assert page.switch("Reports").input_value("aside input") == "printer"


@pytest.mark.parametrize("project", ["desk", "thread_desk"])
def test_a_phone_shows_the_tabs_and_the_selected_row(project, request, visit):
    request.getfixturevalue(project)
    page = visit("desk.review", size=PHONE)
    for view in ("Reports", "Compare", "Links") if project == "desk" else ("Reports",):
        page.switch(view).press(*"l" * 7)
        assert all(page.shows(f"nav a >> nth={number}") for number in range(5))
        assert page.shows(".row[aria-selected=true]")
        assert page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")
        assert view != "Compare" or page.shows(".unit.cursor .gold")
