"""The page in a real browser, against the real command."""

import json
from pathlib import Path

import pytest

from textseam.cases.casebase import CaseBase
from textseam.review.decisions import Decisions
from textseam.review.documents import Documents
from textseam.review.importing import update_project
from textseam.review.project import Project
from textseam.review.reports import Reports
from textseam.text.document import Document

MARKUP = "<img src=x onerror=alert(1)><b>bold</b> &amp; 😀"


@pytest.fixture
def visit(browser, start):
    """Open a project's page. A script error, a dialog or an outside request fails the test."""
    page, troubles = browser.new_page(), []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("dialog", lambda dialog: troubles.append(dialog))

    def visit(*arguments):
        page.server, address = start(*arguments)
        page.on("request", lambda r: r.url.startswith(address) or troubles.append(r.url))
        page.goto(address)
        return press(page)

    yield visit
    page.close()
    assert troubles == []


def press(page, *keys):
    """Without a pause between the keys, as a quick typist would."""
    for key in keys:
        page.keyboard.press(key)
    page.wait_for_selector("body[aria-busy=false]")
    return page


def switch(page, key, name):
    page.keyboard.press(key)
    page.wait_for_selector(f"nav [aria-current]:has-text('{name}')")
    return press(page)


def enter(page, text):
    page.keyboard.insert_text(text)
    return press(page, "Enter")


def test_reports_from_the_keyboard(desk, visit):
    reports = Reports(desk)
    first, second, third, fourth = (reports.report(row["id"]) for row in reports.listing()[:4])
    starts = [sentence["start"] for sentence in second["sentences"]]
    page = press(visit("desk.review"), "Enter", *"k" * len(starts), "j", "Enter", "n", "n", "u")
    assert page.inner_text(".report h2") == fourth["id"]
    assert page.locator(".tabs b").all_inner_texts() == ["117", "0", "3"]
    assert {row["id"]: row["offsets"] for row in reports.label_rows()} == {
        first["id"]: first["guess"]["offsets"],
        second["id"]: [starts[2]],
        third["id"]: [],
    }
    assert press(page, "r").inner_text("#status").startswith("Learnt from 3 labels")
    with page.expect_download() as download:
        page.click("text=Export labels")
    assert len(Path(download.value.path()).read_bytes().splitlines()) == 3


def test_saved_means_on_disk_and_a_dead_server_is_noticed(desk, visit):
    page = press(visit("desk.review"), "Enter")
    assert page.inner_text("#status") == "Saved"
    page.server.kill()
    page.server.wait()
    shown = page.inner_text(".report h2")
    assert press(page, "Enter").inner_text("#status").startswith("Not saved")
    assert page.inner_text(".report h2") == shown
    assert len(Reports(desk).label_rows()) == 1


def test_three_parts_and_a_long_list(tmp_path, visit):
    project = Project(tmp_path / "p")
    reports = [Document(f"😀 It fails. Again. A bug did it. Try {n}.", str(n)) for n in range(300)]
    update_project(project, reports=reports, parts="symptoms,cause,fix")
    page = press(visit("p"), *"kkkj", "c", *"jjjk", "Enter")
    assert [row["offsets"] for row in Reports(project).label_rows()] == [[19, 33]]
    assert page.locator(".row").count() < 40
    assert enter(press(page, "/"), "try 299").inner_text(".report h2") == "299"
    assert "--topics FILE" in switch(page, "4", "Links").inner_text("main")


def test_coding_blind_and_settling(desk, visit):
    documents = Documents(desk)
    starts = [unit["start"] for unit in documents.document("handbook.md")["units"]]
    documents.code("handbook.md", "coder-b", [starts[2], starts[5]], done=True)
    page = enter(switch(visit("desk.review"), "2", "Documents"), "coder-a")
    assert page.locator(".break").count() == 0
    press(page, "j", " ", "j", " ", "u")
    assert "Finish coding first" in switch(page, "3", "Compare").inner_text("main")
    press(switch(page, "2", "Documents"), "Enter")
    assert documents.coding("handbook.md", "coder-a") == {"offsets": [starts[2]], "done": True}

    kappa = documents.comparison("handbook.md")["agreement"]["cohen_kappa"]
    assert switch(page, "3", "Compare").inner_text(".figures b") == f"{kappa:.2f}"
    press(page, "d", " ")
    assert documents.gold_rows()[0]["boundaries"] == [2, 5]
    press(page, "u")
    assert documents.gold_rows() == []


def test_judging_links_and_revising_a_case(desk, visit):
    page = press(switch(visit("desk.review"), "4", "Links"), "p", "r", "a", "u")
    assert [row["verdict"] for row in Decisions(desk).rows()] == ["pinned", "rejected"]

    enter(switch(page, "5", "Cases"), "vpn laptop wakes")
    assert "VPN" in page.locator("mark").all_inner_texts()
    former = CaseBase("kb.db").get("T-1001").solution
    press(page, "e").fill("[aria-label=solution]", "Install driver 23.4.")
    press(page, "Control+Enter")
    assert CaseBase("kb.db").get("T-1001").solution == "Install driver 23.4."
    press(page, "u")
    assert CaseBase("kb.db").get("T-1001").solution == former


def test_markup_is_shown_as_text_in_every_view(tmp_path, visit):
    sentences = [f"Disk {MARKUP} full.", f"Deleted {MARKUP} logs."]  # a `text` is read as HTML
    row = {"id": MARKUP, "sentences": sentences, MARKUP: MARKUP}
    (tmp_path / "texts.jsonl").write_text(json.dumps(row))
    (tmp_path / "topics.jsonl").write_text(json.dumps({"label": MARKUP, "definition": MARKUP}))
    CaseBase(tmp_path / "kb.db", encoder="none").add([row])
    sources = "--reports texts.jsonl --documents texts.jsonl --topics topics.jsonl --cases kb.db"
    page = visit("p", *sources.split(), "--encoder", "none")
    for step in (
        lambda: None,
        lambda: press(enter(switch(page, "2", "Documents"), MARKUP), "Enter"),
        lambda: switch(page, "3", "Compare"),
        lambda: switch(page, "4", "Links"),
        lambda: enter(switch(page, "5", "Cases"), "disk bold"),
    ):
        step()
        assert MARKUP in page.inner_text(".card p:has-text('Disk')")
        assert page.locator("#view img, #view b:text-is('bold')").count() == 0
