"""Which message tells the fix, if any, and in which sentences."""

import json
import random

import pytest

import textseam
from textseam import Splitter

ASK = "a|Plotter smears\nEvery page has a grey streak. I cleaned the heads already."
FIX = "Replaced the wiper blade."


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([f"b|{FIX}"], 1),
        ([f"|{FIX}"], 1),
        (["b|Which model is it?", "a|It is the 700, in room 4.", f"b|{FIX}"], 3),
        (["b|Try a restart.", "a|No luck.", "b|Then turn off fast drying.", "a|That did it!"], 3),
        (["b|Turn off fast drying.", "a|Works now, thanks.", "c|Same problem here."], 1),
        (
            [
                "b|Any logs?",
                "a|Never mind, it turned out that the roll was damp. A new one fixed it.",
            ],
            2,
        ),
        (["b|", "helper[bot]|Fixed the labels on this ticket.", f"b|{FIX}"], 3),
    ],
)
def test_the_fix_is_found(split_one, replies, message):
    split = split_one(ASK, *replies)
    assert [span.message for span in split.fix] == [message]
    assert (split.problem, split.flags, split.solved > 0.5) == (ASK[2:], (), True)
    assert split.solution.endswith(replies[-1].split("|")[1])


@pytest.mark.parametrize(
    "replies",
    [
        [],
        ["b|Could you send us the print log and your driver version?"],
        ["b|Duplicate of PRINT-40."],
        ["b|I cannot reproduce this on our plotter."],
        ["b|Try a restart.", "a|Still broken."],
        ["b|Please DM us your serial number.", "a|alright, thanks for your time"],
        ["b|We are looking into it.", "a|Any update?"],
        ["stale[bot]|Update the ticket to keep it open. Added the stale label."],
        ["b|> Every page has a grey streak.\n\n-- \nPrint Room\nUse the portal to order paper."],
    ],
)
def test_an_open_thread_has_no_fix(split_one, replies):
    split = split_one(ASK, *replies)
    assert (split.fix, split.solution, split.flags) == ((), "", ("no_solution",))
    assert (split.problem, split.solved < 0.3) == (ASK[2:], True)


@pytest.mark.parametrize(
    ("ending", "is_told"),
    [
        ("EDIT: solved by replacing the wiper blade.", True),
        ("Resolution: new wiper blade.", True),
        ("EDIT: it still smears after a restart.", False),
        ("Proposed solution: add a cleaning cycle.", False),
        ("Workaround: none", False),
        ("I replaced the ink.", False),
    ],
)
def test_the_opening_may_tell_the_fix_and_stays_whole(split_one, ending, is_told):
    split = split_one(f"{ASK}\n\n{ending}")
    assert (split.fix_text, split.problem) == (ending * is_told, split.text)
    assert ("no_solution" in split.flags) != is_told


STEPS = "Clean it like this:\n\n1. Open the lid.\n2. Is the light off?\n3. Wipe the blade."
CODE = "Run the cleaning cycle:\n\n```\n> plot --clean\nThanks\n```"


@pytest.mark.parametrize("fix", [FIX, STEPS, CODE, "Set it so:\n{code}\ndry = 0\n{code}"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Hi Drawing Office,\n\nThanks for reaching out!\n\n", "\n\nKind regards,\nPrint Room"),
        ("Hello, ", "\n\nLet us know if you need anything else."),
        ("@a ", "\n\nSent from my phone"),
        ("[~a], ", "\n\n!screenshot.png|thumbnail!"),
        ("> Every page has a streak.\n\n", "\n\n-- \nPrint Room\nAlways restart it first."),
        ("{quote}It smears.{quote}\n", "\n\nagent2\nPrint Room | ext. 12"),
        ("<!-- Tell us what you did. -->\n", "\n\nOn 2 Mar 2026, a wrote:\nUse the other roll?"),
    ],
)
def test_the_fix_is_bare_and_keeps_its_code_and_steps(split_one, before, fix, after):
    assert split_one(ASK, f"agent2|{before}{fix}{after}", "a|That fixed it!").fix_text == fix


def test_template_text_is_learnt_and_a_canned_answer_is_not(thread):
    slogan, canned = (
        "Print Room, keeping plans flat since 1998.",
        "Restart it. Then reload the roll.",
    )
    parts = "blade", "belt", "carriage", "encoder strip"
    own = [f"Replaced the worn {part}, and then recalibrated the whole plotter." for part in parts]
    rows = [thread(f"a|Fault {n}.", f"b|{text}\n{slogan}") for n, text in enumerate(own)]
    rows += [thread(f"a|Jam {n}.", f"b|{canned}", "a|That worked.") for n in range(4)]
    assert [split.fix_text for split in textseam.split(rows)] == own + [canned] * 4


def test_an_accepted_answer_wins(thread):
    row = thread(ASK, f"b|{FIX}", "a|That did it!", "c|Is the roll damp?")
    row["messages"][3]["accepted"] = True
    assert textseam.split(row)[0].fix_text == "Is the roll damp?"


def test_a_status_is_evidence(split_one):
    statuses = "Fixed", "Triaged", "Open", "Duplicate"
    chances = [split_one(ASK, "b|Try a restart.", status=status).solved for status in statuses]
    assert chances == sorted(set(chances), reverse=True)


@pytest.mark.parametrize("teach_by", ["accepted", "labels"])
def test_known_fixes_teach_the_rest(thread, teach_by):
    """On this desk the second piece of advice is always the one that counts."""
    advice = "b|Turn off fast drying in tray {}.", "c|Use the matte roll in tray {}."
    rows = [thread(f"a|Fault {n}.", *(text.format(n) for text in advice)) for n in range(30)]
    before = textseam.split(rows)[-1].fix[0].message
    labels = [{"id": str(n + 1), "fix": 3 - before} for n in range(20)]
    if teach_by == "accepted":
        for row in rows[:20]:
            row["messages"][3 - before]["accepted"] = True
    splits = textseam.split(rows, labels=labels if teach_by == "labels" else None)
    assert {split.fix[0].message for split in splits} == {3 - before}


def test_another_language_goes_by_structure(split_one):
    ask, fix = "a|Der Plotter schmiert, und das ist seit dem Umzug so.", "Tauschen Sie den Wischer."
    assert split_one(ask, "b|Welches Modell?", "a|700.", f"b|{fix}", "a|Danke!").fix_text == fix
    assert split_one(ask, "b|Welches Modell ist es?").fix == ()


def test_the_examples(threads, examples):
    lines = (examples / "threads-fixes.jsonl").read_text().splitlines()
    found = [split.fix[0].message if split.fix else None for split in textseam.split(threads)]
    right = [own == json.loads(line)["fix"] for own, line in zip(found, lines, strict=True)]
    assert sum(right) >= 0.85 * len(threads)


def test_order_a_kept_model_and_plain_neighbours_change_nothing(threads, tmp_path):
    splitter = Splitter()
    expected = {split.id: split for split in splitter.fit_predict(threads)}
    splitter.save(tmp_path / "desk.model")
    mixed = random.Random(0).sample([*threads, "It hums. Oiled it."], k=len(threads) + 1)
    for splits in Splitter.load(tmp_path / "desk.model").predict(mixed), textseam.split(mixed):
        assert {split.id: split for split in splits if split.messages} == expected


def test_a_model_from_before_threads_takes_them(fixtures, thread):
    (split,) = Splitter.load(fixtures / "models-1" / "auto.model").predict(thread(ASK, f"b|{FIX}"))
    assert split.fix_text == FIX


@pytest.mark.parametrize("settings", [{}, {"method": "ccs"}, {"parts": "a,b,c"}])
def test_every_piece_is_a_span_of_the_text(awkward_strings, settings):
    rng = random.Random(0)
    rows = [
        {"messages": [{"text": text, "author": rng.choice(["a", "b", ""])} for text in texts]}
        for texts in (rng.sample(awkward_strings, rng.randrange(5)) for _ in range(150))
    ]
    for split in textseam.split(rows, language="en", **settings):
        for piece in (*split.parts, *split.fix, *split.messages):
            assert split.text[piece.start : piece.end] == piece.text
        for span in split.fix:
            assert span.text
            assert span.text in split.messages[span.message].text
        assert "".join("".join(p.text for p in split.parts).split()) == "".join(split.text.split())
        assert 0 <= split.solved <= 1
