from functools import partial
from itertools import combinations

import pytest

import textseam
from textseam import InputError
from textseam.segmenting.methods import METHODS
from textseam.text.document import Block, Document

link = partial(textseam.link, encoder="none")

PURR, NAP, FUR = "Cats purr, and cats knead.", "Old cats nap all day long.", "Fur keeps cats warm."
DISKS = "Disks store bytes."
PETS = "\n\n".join([PURR, NAP, FUR, DISKS])


def texts(targets):
    return [target.text for target in targets]


def decision(text, verdict, **changes):
    return {"topic": "cats", "document": "1", "text": text, "verdict": verdict} | changes


def test_a_target_is_a_segment_with_a_topic_and_a_rank():
    row = link(PETS, {"id": "d", "label": "disk"}, top=1)[0].to_dict()
    assert row.keys() == {
        "topic",
        "label",
        "rank",
        "score",
        "weak",
        *textseam.segment("A.")[0].to_dict().keys() - {"cut_reason"},  # a target is not cut
    }
    expected = {"topic": "d", "label": "disk", "rank": 1, "index": 3, "units": [3, 4], "start": 78}
    assert row.items() >= expected.items()
    assert row["text"] == PETS[row["start"] : row["end"]] == DISKS


@pytest.mark.parametrize("method", [*METHODS, "segments"])
def test_targets_of_a_topic_never_overlap(examples, method):
    targets = link(examples / "handbook.md", "ticket", top=20, method=method)
    assert [target.rank for target in targets] == list(range(1, len(targets) + 1)) != []
    assert all(a.end <= b.start or b.end <= a.start for a, b in combinations(targets, 2))


def test_any_text_gives_exact_spans(awkward_strings):
    for text in awkward_strings[:100]:
        for target in link(
            text, ["disk full", "?", text.strip() or "a"], base_url="https://x.test"
        ):
            assert target.text == text[target.start : target.end] == target.text.strip()


def test_an_absent_topic_is_uncovered_though_one_common_word_is_there():
    assert link(PETS, ["volcano", "cat food"]) == link("", "cats") == link([], "cats") == []


def test_synonyms_are_searched_too():
    assert texts(link(PETS, {"label": "drive", "synonyms": ["disk"]}, top=1)) == [DISKS]


@pytest.mark.parametrize("sense", ["Music", "Doors"])
@pytest.mark.parametrize("field", ["parent", "definition"])
def test_a_parent_or_a_definition_tells_senses_apart(field, sense):
    text = "# Music\n\nPick the right key.\n\n# Doors\n\nTurn the brass key."
    targets = link(text, {"label": "key", field: sense}, top=1)
    assert targets[-1].headings == (sense,)


def test_a_definition_beats_a_mention():
    defining = "Such a pile is called a heap."
    assert texts(link(["Put the sand on the heap.", defining], "heap", top=1)) == [defining]


def test_the_first_mention_wins_unless_a_heading_names_the_topic():
    first, later = "Put sand on the heap.", "Put salt on the heap."
    scores = {target.text: target.score for target in link([first, later], "heap")}
    assert scores[first] > scores[later]
    text = f"# Sand\n\n{first}\n\n# The heap\n\n{later}"
    assert link(text, "heap", top=1)[0].headings == ("The heap",)


def test_a_neighbour_that_lacks_the_topic_is_weak():
    assert [target.weak for target in link(PETS, "disk")][:2] == [False, True]
    assert [target.weak for target in link(["Cats purr.", "Cats nap."], "cats")] == [False, False]


def test_a_long_paragraph_is_entered_near_the_topic():
    text = "Cats purr softly. " * 50 + "Disks store bytes. " * 24
    (target,) = link(text, "disk", top=1)
    assert (target.start, target.end) == (900, len(text) - 1)


def test_a_target_runs_on_while_its_paragraph_keeps_to_the_topic():
    disks = ("Disks store bytes. " * 40).strip()
    assert texts(link(f"{disks}\n\n{PURR}", "disk", top=1)) == [disks]


def test_a_paragraph_keeps_the_code_that_it_introduces():
    passage = "Check the disk:\n\n```\ndf -h\n```"
    assert texts(link(f"{PURR}\n\n{passage}\n\n{NAP}", "disk", top=1, format="markdown")) == [
        passage
    ]


def test_the_encoder_finds_other_words_for_a_topic(encoder):
    targets = textseam.link(PETS, ["hard drive storage", "income tax"], top=1)
    assert [(target.label, target.text) for target in targets] == [("hard drive storage", DISKS)]


def test_pinned_targets_come_first_and_accepted_ones_stay():
    decisions = [decision(FUR, "accepted"), decision(DISKS, "pinned")]
    targets = link(PETS, "cats", decisions=decisions)
    expected = [(DISKS, "pinned"), (PURR, None), (FUR, "accepted")]
    assert [(target.text, target.verdict) for target in targets] == expected
    assert texts(link(PETS, "cats", top=1, decisions=decisions)) == [DISKS, FUR]


@pytest.mark.parametrize("rejected", [PURR, "cats knead.", f"{PURR}\n\nOld"])
def test_a_rejection_survives_edits_elsewhere(rejected):
    edited = "A new opening.\n\n" + PETS.replace("cats knead", "cats\nknead")
    targets = link(edited, "cats", top=2, decisions=[decision(rejected, "rejected", start=0)])
    assert set(texts(targets)) == {NAP, FUR}


def test_the_last_decision_counts_and_the_nearest_repeat_is_meant():
    decisions = [decision(DISKS, verdict, start=90) for verdict in ("rejected", "pinned")]
    assert link(f"{DISKS}\n\n{PETS}", "cats", decisions=decisions)[0].start == 98


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [("pinned", "pinned", 1), ("accepted", "accepted", 1), ("pinned", "accepted", 0)],
)
def test_of_overlapping_decisions_a_pin_or_the_later_stays_and_we_say_so(
    first, second, kept, caplog
):
    passages = NAP, f"{NAP}\n\n{FUR}"
    decisions = [decision(passages[0], first), decision(passages[1], second)]
    assert texts(link(PETS, "cats", top=1, decisions=decisions)) == [passages[kept]]
    assert "left out the decision on 'cats' in 1: it overlaps" in caplog.text


def test_a_target_that_replaces_a_rejected_one_is_reported(caplog):
    assert len(link(PETS, "cats", top=1, decisions=[decision(PURR, "rejected")])) == 1
    assert "1 target moved up" in caplog.text


@pytest.mark.parametrize(
    "decisions",
    [
        [{"topic": "cats", "verdict": "only these"}, decision(FUR, "accepted")],
        [decision(FUR, "only these")],
        [{"topic": "cats", "verdict": "not covered"}, decision(FUR, "only these")],
    ],
)
def test_only_these_lets_no_other_target_in(decisions):
    assert texts(link(f"Cats, cats!\n\n{PETS}", "cats", decisions=decisions)) == [FUR]


def test_not_covered_empties_its_own_topic_alone(caplog):
    decisions = [{"topic": "cats", "verdict": "not covered"}, decision(FUR, "pinned")]
    assert texts(link(PETS, ["cats", "disk"], top=1, decisions=decisions)) == [DISKS]
    assert 'the topic is "not covered"' in caplog.text


def test_a_pin_covers_a_topic():
    assert texts(link(PETS, "tax", decisions=[decision(NAP, "pinned", topic="tax")])) == [NAP]


def test_a_decision_on_lost_text_is_reported(caplog):
    assert link(PETS, "cats", decisions=[decision("Gone.", "pinned")]) == link(PETS, "cats")
    assert "left out the decision on 'cats' in 1: the text is not in" in caplog.text


@pytest.mark.parametrize(
    ("names", "base_url", "page"),
    [
        (["book/a b.md"], "https://x.test/docs", "https://x.test/docs/a%20b.md"),
        (["book/one/a.md", "book/b.md"], "https://x.test/", "https://x.test/one/a.md"),
        (["book/a.md"], "https://x.test/{stem}.html", "https://x.test/a.html"),
        (["book/a.md"], "https://x.test/guide.html", "https://x.test/guide.html"),
    ],
)
def test_urls(names, base_url, page):
    text = f"# House pets\n\n{NAP}\n\n`du` shows what disks store, in bytes."
    targets = link(
        [{"id": name, "text": text} for name in names], ["nap", "disk"], top=1, base_url=base_url
    )
    assert [target.url for target in targets] == [
        f"{page}#house-pets",
        f"{page}#house-pets:~:text=shows%20what%20disks%20store%2C%20in%20bytes",
    ]


def test_a_pdf_is_linked_by_page():
    block = Block("paragraph", 0, len(DISKS), source={"page": 7})
    (target,) = link(Document(DISKS, "a.pdf", blocks=(block,)), "disk", base_url="https://x.test")
    assert target.url == "https://x.test/a.pdf#page=7"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"top": 0}, "top must be"),
        ({"method": "best"}, "unknown method"),
        ({"tpo": 2}, "did you mean 'top'"),
        ({"base_url": "javascript:alert(1)//"}, "no base URL"),
        ({"decisions": [decision(NAP, "maybe")]}, "decision 1: unknown verdict"),
        ({"decisions": [decision("", "pinned")]}, "decision 1: no 'text'"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(InputError, match=message):
        link(PETS, "cats", **settings)
