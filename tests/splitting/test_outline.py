import pytest

import textseam
from textseam.splitting.outline import outline, report_sentences
from textseam.text.document import Document

PROBLEM = "Outlook hangs at start. It began on Monday."
SOLUTION = "Rebuilt the mail profile. It opens now."


def body(text):
    document = text if isinstance(text, Document) else Document(text)
    return " ".join(outline(document, report_sentences(document, "en")).body)


@pytest.mark.parametrize(
    "marked",
    [
        "\nResolution: new driver",
        " Fix - new driver",
        "\n**Solution:** new driver",
        "\n\n## Workaround\nnew driver",
        "\nRESOLUTION\nnew driver",
        "\n[Fix] new driver",
        "\nLösung: neuer Treiber",
        " Corrective action: new driver. Resolution: done",
    ],
)
def test_a_marker_wins(marked):
    (split,) = textseam.split(f"Cannot print. Replaced the toner, which fixed nothing.{marked}")
    assert split.solution == marked.strip()
    assert split.flags == ("marked",)


def test_a_marker_in_the_middle_of_a_line():
    (split,) = textseam.split("Issue: no sound on calls Resolution: picked the headset")
    assert split.solution == "Resolution: picked the headset"


@pytest.mark.parametrize(
    "decoy",
    [
        "Resolution: 1920x1080",
        "Screen Resolution: low",
        "It fails at DNS resolution: no such host",
        "Workaround: none",
        "Fix-it tool crashes too",
    ],
)
def test_what_only_looks_like_a_marker(decoy):
    (split,) = textseam.split(f"The monitor flickers.\n{decoy}\nReplaced the cable.")
    assert split.flags == ()


@pytest.mark.parametrize("before", ["", "Hi team,\n\n", "Good morning!\n", "Dear Sir or Madam,\n"])
@pytest.mark.parametrize(
    "after",
    [
        "\n\nKind regards,\nService desk\nTel: +44 20 7946 0000\ndesk@example.com",
        "\nThanks!\n\nSent from my phone",
        "\n-- \nService Desk | Example Ltd.",
        "\n\n> It hangs. Can you help?\n> Please?",
        "\n\n[[alternative HTML version deleted]]",
        "\n\nYou received this message because you watch the queue.\nChange your settings.",
        "\n\nThis email is confidential. Delete it if it is not for you.",
    ],
)
def test_asides_stay_in_the_text_and_leave_the_cut_alone(before, after):
    (plain,) = textseam.split(f"{PROBLEM} {SOLUTION}")
    (dressed,) = textseam.split(f"{before}{PROBLEM} {SOLUTION}{after}")
    assert (dressed.problem, dressed.solution) == (before + PROBLEM, SOLUTION + after)
    assert (dressed.confidence, dressed.fix_text) == (plain.confidence, SOLUTION)


def test_each_mail_keeps_its_own_greeting_and_signature():
    question, reply = f"Hi,\n{PROBLEM}\nThanks,\nFinance", f"Hello Finance,\n{SOLUTION}"
    (split,) = textseam.split(f"{question}\n\n{reply}")
    assert (split.problem, split.solution) == (question, reply)


def test_an_earlier_mail_ends_with_its_comment():
    first = f"{PROBLEM}\n\n-----Original Message-----\nWhat is wrong?\n\nTell us."
    assert body(Document.from_paragraphs([first, SOLUTION])) == f"{PROBLEM} {SOLUTION}"


@pytest.mark.parametrize(
    "text",
    ["Hello world prints twice.", "Thanks to the update it hangs.", "From: the logs, it is DNS."],
)
def test_ordinary_sentences_are_no_asides(text):
    assert body(f"It broke.\n{text}\nFixed it.") == f"It broke. {text} Fixed it."


def test_a_note_after_thanks_is_no_signature():
    assert body("It jams.\nThanks\nReplaced the roller") == "It jams. Replaced the roller"


def test_markers_can_put_the_solution_first():
    (split,) = textseam.split("Fix: new cable.\nIt works.\nProblem: no picture.")
    assert (split.problem, split.flags) == ("Problem: no picture.", ("marked", "solution_first"))


@pytest.mark.parametrize(
    "field", ["Resolution:", "Fix: pending", "**Solution:** N/A", "No fix yet."]
)
def test_an_empty_last_field_leaves_the_report_open(field):
    (split,) = textseam.split(f"No picture. Swapped the cable.\n{field}")
    assert (split.solution, split.flags) == ("", ("marked", "no_solution"))
    (split,) = textseam.split(f"No picture.\nWorkaround: use the dock.\n{field}")
    assert split.solution.startswith("Workaround")


def test_a_name_before_a_quotation_is_no_solution():
    (split,) = textseam.split("Hi,\n\nI reset it.\n\nHelpdesk\n\n> No login.")
    assert split.flags == ("too_short",)
    assert body("It hangs.\nReinstalled Office\n> It hangs.") == "It hangs. Reinstalled Office"


def test_bare_names_sign_the_mails_of_an_exchange():
    exchange = f"Hi,\n\n{PROBLEM}\n\nFinance\n\nHi,\n\n{SOLUTION}\n\nService desk"
    assert body(exchange) == f"{PROBLEM} {SOLUTION}"
    assert body(f"Hi,\n\n{PROBLEM}\n\nProfile rebuilt") == f"{PROBLEM} Profile rebuilt"
