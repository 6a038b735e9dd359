"""The page in a real browser, against the real command."""

import json
from pathlib import Path

from textseam.cases.casebase import CaseBase
from textseam.review.decisions import Decisions
from textseam.review.documents import Documents
from textseam.review.importing import update_project
from textseam.review.project import Project
from textseam.review.reports import Reports
from textseam.text.document import Document, Message

MARKUP = "<img src=x onerror=alert(1)><b>bold</b> &amp; 😀"


def test_reports_from_the_keyboard(desk, visit):
    reports = Reports(desk)
    first, second, third, fourth = (reports.report(row["id"]) for row in reports.listing()[:4])
    starts = [sentence["start"] for sentence in second["sentences"]]
    page = visit("desk.review").press("Enter", *"k" * len(starts), "j", "Enter", "n", "n", "u")
    assert page.inner_text(".report h2") == fourth["id"]
    assert page.locator(".tabs b").all_inner_texts() == ["117", "0", "3"]
    assert {row["id"]: row["offsets"] for row in reports.label_rows()} == {
        first["id"]: first["guess"]["offsets"],
        second["id"]: [starts[2]],
        third["id"]: [],
    }
    assert page.press("r").inner_text("#status").startswith("Learnt from 3 labels")
    with page.expect_download() as download:
        page.click("text=Export labels")
    assert len(Path(download.value.path()).read_bytes().splitlines()) == 3


def test_saved_means_on_disk_and_a_dead_server_is_noticed(desk, visit):
    page = visit("desk.review").press("Enter")
    assert page.inner_text("#status") == "Saved"
    page.server.kill()
    page.server.wait()
    shown = page.inner_text(".report h2")
    assert page.press("Enter").inner_text("#status").startswith("Not saved")
    assert page.inner_text(".report h2") == shown
    assert len(Reports(desk).label_rows()) == 1


def test_three_parts_and_a_long_list(tmp_path, visit):
    project = Project(tmp_path / "p")
    reports = [Document(f"😀 It fails. Again. A bug did it. Try {n}.", str(n)) for n in range(300)]
    update_project(project, reports=reports, parts="symptoms,cause,fix")
    page = visit("p").press(*"kkkj", "c", *"jjjk", "Enter")
    assert [row["offsets"] for row in Reports(project).label_rows()] == [[19, 33]]
    assert page.locator(".row").count() < 40
    assert page.search("try 299").inner_text(".report h2") == "299"
    assert "--topics FILE" in page.switch("Links").inner_text("main")


def test_coding_blind_and_settling(desk, visit):
    documents = Documents(desk)
    starts = [unit["start"] for unit in documents.document("handbook.md")["units"]]
    documents.code("handbook.md", "coder-b", [starts[2], starts[5]], done=True)
    page = visit("desk.review").switch("Documents").enter("coder-a")
    assert page.locator(".break").count() == 0
    page.press("j", " ", "j", " ", "u")
    assert "Finish coding first" in page.switch("Compare").inner_text("main")
    page.switch("Documents").press("Enter")
    assert documents.coding("handbook.md", "coder-a") == {"offsets": [starts[2]], "done": True}

    kappa = documents.comparison("handbook.md")["agreement"]["cohen_kappa"]
    assert page.switch("Compare").inner_text(".figures b") == f"{kappa:.2f}"
    page.press("d", " ", "Enter")
    assert documents.gold_rows()[0]["boundaries"] == [2, 5]
    page.press("u")
    assert documents.gold_rows() == []


def test_judging_links_and_revising_a_case(desk, visit):
    page = visit("desk.review").switch("Links").press("p", "r", "a", "u")
    assert [row["verdict"] for row in Decisions(desk).rows()] == ["pinned", "rejected"]

    page.switch("Cases").search("vpn laptop wakes")
    assert "VPN" in page.locator("mark").all_inner_texts()
    former = CaseBase("kb.db").get("T-1001").solution
    assert page.press("e").input_value("[aria-label=solution]") == former
    page.fill("[aria-label=solution]", "Install driver 23.4.")
    page.press("Control+Enter")
    assert CaseBase("kb.db").get("T-1001").solution == "Install driver 23.4."
    page.press("u")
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
        lambda: page.switch("Documents").enter(MARKUP).press("Enter"),
        lambda: page.switch("Compare"),
        lambda: page.switch("Links"),
        lambda: page.switch("Cases").enter("disk bold"),
    ):
        step()
        assert MARKUP in page.inner_text(".card p:has-text('Disk')")
        assert page.locator("#view img, #view b:text-is('bold')").count() == 0


def test_a_threads_fix_is_picked_by_keys_and_by_mouse(thread_desk, visit):
    base, reports = CaseBase("kb.db"), Reports(thread_desk)
    former = base.get("D-2001")
    page = visit("desk.review").search("D-2001 reboots")
    headers = page.locator(".message header").all_inner_texts()
    assert headers[0].split() == ["user14", "2026-03-02", "09:14", "UTC"]
    assert ["the fix" in header for header in headers].index(True) == 3

    page.press("k", "k")
    assert page.inner_text(".active mark").endswith("Help > Diagnostics.")
    page.press("Enter")
    assert [span["message"] for span in reports.label_rows()[0]["fix"]] == [1]
    page.tap(".message:has-text('Closed the lid')").press("Enter")
    assert base.get("D-2001").fix_message == 4
    page.tap(".message:has-text('No fix')").press("Enter")
    assert (reports.label_rows()[0]["fix"], base.get("D-2001").solution) == ([], "")
    assert page.press("u").inner_text(".active p").startswith("Closed the lid")
    page.press("u", "u")
    assert (reports.label_rows(), base.get("D-2001")) == ([], former)
    assert page.press("n", "r").status.startswith("Learnt from 1 label")


def test_a_click_narrows_a_fix_to_one_message(thread_desk, visit):
    reports = Reports(thread_desk)
    first, second = (reports.fix("D-2001", message) for message in (3, 1))
    reports.label("D-2001", **first | {"fix": first["fix"] + second["fix"]})
    page = visit("desk.review", at="#reports?id=D-2001")
    assert page.locator(".message.solution").count() == 2
    page.tap(".message.active").press("Enter")
    assert reports.report("D-2001")["label"] == first


def test_a_private_note_says_so_and_markup_stays_text(tmp_path, visit):
    messages = [
        Message(text="😀😀 The disk is full."),
        Message(text=f"Hello,\n\nDeleted the 😀 logs. {MARKUP}", author=MARKUP, public=False),
    ]
    update_project(Project(tmp_path / "p"), reports=[Document.from_messages(messages, "1")])
    page = visit("p").tap(".message:has-text('private note')")
    assert page.inner_text(".active mark").startswith("Deleted the 😀 logs.")
    assert page.inner_text(".active b") == MARKUP
    assert page.locator("#view img").count() == 0


def test_a_correction_shows_in_cases_and_each_links_to_the_other(desk, visit):
    page = visit("desk.review").search("T-1001").press(*"k" * 9, "Enter")
    page.tap("text=Open its case").arrive("Cases")
    assert page.inner_text(".cursor .solution p").startswith("The client still shows")
    page.tap(".cursor >> text=Open its report").arrive("Reports")
    assert page.inner_text(".report h2") == "T-1001"
    page.press("n").switch("Cases").search("vpn drops when the laptop wakes")
    assert "T-1001" not in page.locator(".card h2").all_inner_texts()

    CaseBase("kb.db").revise("T-1001", solution="Install driver 23.4.")
    page.switch("Reports").search("T-1001")
    assert "was revised by hand" in page.press("k", "Enter").status
    assert CaseBase("kb.db").get("T-1001").solution == "Install driver 23.4."


def test_a_fix_lists_its_cases_and_only_a_change_revises(tmp_path, visit):
    base = CaseBase(tmp_path / "kb.db", encoder="none")
    fix = "Cleared the rollers.\r\nRestarted it."
    base.add([{"id": f"P{n}", "problem": f"Printer {n} jams", "solution": fix} for n in range(4)])
    page = visit("p", "--cases", "kb.db").search("printer jams").tap("text=fixed 4 cases")
    page.wait_for_selector(".same li")
    assert sorted(page.locator(".same li").all_inner_texts()) == [
        f"P{n} Printer {n} jams" for n in range(4)
    ]
    page.tap(".same a:text-is('P2')").wait_for_selector(".cursor h2:text-is('P2')")
    former = base.get("P2")
    assert page.press().press("e").press("Control+Enter").status == "Nothing was changed"
    page.press("e").fill("[aria-label=problem]", "")
    assert page.press("Control+Enter").status == "Not saved: a case needs a problem"
    page.fill("[aria-label=problem]", "It jams")
    page.press("Control+Enter")
    assert base.get("P2").revised
    page.search("nothing like it").press("u")
    assert base.get("P2") == former
    assert page.shows(".cursor h2:text-is('P2')")


def test_a_gold_is_settled_on_purpose_and_can_be_unsettled(desk, visit):
    documents = Documents(desk)
    page = visit("desk.review", at="#compare").tap(".unit >> nth=2")
    assert (page.status, documents.gold_rows()) == ("Not saved yet", [])
    page.press(*"j" * 20, " ", *"k" * 30, "u")  # takes back one break, and shows where
    assert page.locator(".break").count() == 1
    assert page.locator(".unit").nth(22).get_attribute("class") == "unit cursor"
    page.press("Enter").choose("Cancel")
    assert documents.gold_rows() == []
    page.press("Enter").choose("Settle anyway")
    assert [row["boundaries"] for row in documents.gold_rows()] == [[2]]
    page.refresh().press(" ", "x").choose("Discard")
    assert documents.gold_rows() == []
    assert "no coder has finished" in page.inner_text(".head")


def test_flags_are_in_a_readers_words(tmp_path, visit):
    update_project(Project(tmp_path / "p"), reports=[Document("It fails.", "1")])
    assert visit("p").locator(".report .badge").all_inner_texts() == ["too short to cut"]


def test_an_error_is_in_a_readers_words_and_goes_with_the_next_search(desk, visit):
    page = visit("desk.review")
    for view in ("Reports", "Links", "Cases"):
        assert page.switch(view).search("vpn " * 20_000).status.startswith("That is too long")
        assert "too long" not in page.search("vpn").status


def test_the_cases_view_works_alone_and_read_only(desk, visit):
    page = visit("desk.review")
    page.evaluate("""async () => {
        const { openCases } = await import("./cases.js");
        await openCases(document.getElementById("view"), { readOnly: true });
    }""")
    page.search("vpn drops").press("e")
    assert page.locator(".card").count() > 1
    assert page.locator("textarea, .card header :is(a, button)").count() == 0
