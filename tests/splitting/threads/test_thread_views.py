import json

import openpyxl
from lxml import html

import textseam
from textseam.io.threads.transcript import read_transcript, transcript_of
from textseam.text.document import Message


def test_a_sheet_leads_with_the_problem_and_the_fix(run, examples):
    run("split", examples / "threads.jsonl", "-o", "out.xlsx")
    sheet = openpyxl.load_workbook("out.xlsx").active
    header, solved, _, _, still_open, *_ = sheet.values
    assert header[:8] == (
        "id",
        "problem",
        "fix",
        "solved",
        "solution",
        "confidence",
        "flags",
        "thread",
    )
    assert [name for name, column in sheet.column_dimensions.items() if column.hidden] == ["E", "H"]
    assert solved[2] in solved[4]
    assert (still_open[2], still_open[4], still_open[6]) == (None, None, "no_solution")
    assert len(still_open[7]) > 2 * len(still_open[1])


def test_a_page_folds_the_thread_away_and_keeps_text_as_text(run, thread):
    row = thread("<b>|It smears <script>x</script>.", "b|Which one?", "b|Replaced the <i>blade.")
    run("split", "-", "-o", "out.html", input=json.dumps(row))
    (card,) = html.parse("out.html").iterfind(".//article")
    shown = [(part.get("aria-label"), part.text_content()) for part in card.iterfind("section")]
    assert shown == [
        ("problem", "It smears <script>x</script>."),
        ("fix", "Replaced the <i>blade."),
    ]
    assert card.find("details").get("open") is None
    assert "Which one?" in card.find("details").text_content()
    assert not card.xpath(".//b | .//i | .//script")


def test_a_frame_has_the_fix(threads):
    splits = textseam.split(threads[:5])
    assert list(textseam.to_frame(splits)["fix"]) == [split.fix_text for split in splits]


def test_a_transcript_reads_back(awkward_strings):
    texts = [text.strip() for text in awkward_strings] + ["── 1 · fix\n ── 2", ""]
    messages = [
        Message(text=text, author="a b" * (n % 2), time="9:00" * (n % 3), public=n % 5 > 0)
        for n, text in enumerate(texts)
    ]
    assert read_transcript(transcript_of(messages, 7)) == (messages, 7)
