import random
from itertools import pairwise

import pytest

import textseam
from textseam import InputError
from textseam.segmenting.methods import METHODS

MANUAL = """# Manual

## Pets

Cats purr softly. They sleep all day.

```
feed --daily

brush --weekly
```

## Storage

Disks store bytes. Tapes store more of them.

Keep one copy elsewhere.
"""


def segment(text, **options):
    return textseam.segment(text, **{"encoder": "none", **options})


def texts(text, **options):
    return [piece.text for piece in segment(text, **options)]


def words(text):
    return len(text.split())


@pytest.mark.parametrize("method", list(METHODS))
def test_any_string_is_covered_in_order_within_the_caps(method, awkward_strings):
    rng = random.Random(0)
    for text in awkward_strings[:150]:
        cap, overlap = rng.choice([(None, 0), (1, 0), (9, 0), (30, 0), (30, 12), (80, 79)])
        most_words = rng.choice([None, 3]) if not overlap else None
        pieces = segment(
            text,
            method=method,
            max_chars=cap,
            max_tokens=most_words,
            tokenizer=most_words and words,
            overlap=overlap,
            min_chars=rng.choice([0, 20]),
            with_headings=True,
        )
        covered = {at for piece in pieces for at in range(piece.start, piece.end)}
        assert all(character.isspace() or at in covered for at, character in enumerate(text))
        assert len({piece.id for piece in pieces}) == len(pieces)
        for piece in pieces:
            assert text[piece.start : piece.end] == piece.text == piece.text.strip() != ""
            assert piece.text in piece.text_with_headings
            assert len(piece.text_with_headings) <= (cap or 10_000)
            assert words(piece.text_with_headings) <= (most_words or 10_000)
        for before, after in pairwise(pieces):
            assert before.start < after.start
            assert before.end < after.end
            assert method == "window" or before.end - after.start <= overlap


def test_headings_stay_with_their_text_and_blocks_stay_whole():
    pieces = segment(MANUAL, granularity=1)
    assert [(piece.text[:12], piece.headings[-1], piece.source["line"]) for piece in pieces] == [
        ("# Manual\n\n##", "Pets", 1),
        ("```\nfeed --d", "Pets", 7),
        ("## Storage\n\n", "Storage", 13),
        ("Keep one cop", "Storage", 17),
    ]


@pytest.mark.parametrize(
    ("cap", "expected"),
    [
        (30, ["Aa bb. Cc dd ee.", "Ff gg hh ii jj."]),
        (15, ["Aa bb.", "Cc dd ee.", "Ff gg hh ii jj."]),
        (9, ["Aa bb.", "Cc dd ee.", "Ff gg hh", "ii jj."]),
    ],
)
def test_a_cap_is_met_at_the_best_seam(cap, expected):
    assert texts("Aa bb. Cc dd ee.\n\nFf gg hh ii jj.", max_chars=cap) == expected


def test_a_cap_holds_where_there_is_no_seam():
    assert texts("key=value;" * 50, max_chars=50) == ["key=value;" * 5] * 10


def test_where_rules_collide(caplog):
    assert len(segment(MANUAL, segments=1)) == 2
    assert len(segment(MANUAL, segments=9)) == 4
    assert len(segment(MANUAL, segments=3, min_chars=500)) == 3
    assert len(segment(MANUAL, granularity=1, min_chars=500)) == 2
    assert len(segment(MANUAL, segments=2, max_chars=60)) > 2
    assert "4 segments, not 9" in caplog.text


def test_overlap_repeats_whole_sentences_but_not_across_a_section():
    pieces = segment(MANUAL, granularity=1, overlap=30)
    assert pieces[2].text.startswith("## Storage")
    assert pieces[3].text == "Tapes store more of them.\n\nKeep one copy elsewhere."
    assert pieces[3].units == (3, 4)


def test_the_heading_prefix():
    last = segment(MANUAL, granularity=1, with_headings=True)[-1]
    assert last.text_with_headings == "Manual > Storage\n\nKeep one copy elsewhere."


def test_ids_survive_an_edit_elsewhere():
    before, after = segment(MANUAL), segment(MANUAL.replace("softly", "rather loudly"))
    assert [old.id == new.id for old, new in zip(before, after, strict=True)] == [False, True]


def test_keywords_tell_segments_apart():
    pieces = segment("Cats purr here today. " * 9 + "Disks spin here today. " * 9)
    assert [piece.keywords[:2] for piece in pieces] == [("cats", "purr"), ("disks", "spin")]


def test_rows_keep_their_units_and_ask_for_a_count():
    row = {
        "id": "a",
        "sentences": ["", "Cats. Purr.", " ", "Disks spin.", ""],
        "segments": 2,
        "n": 1,
    }
    pieces = segment([row])
    assert [(piece.document, piece.units, piece.metadata) for piece in pieces] == [
        ("a", (0, 3), {"n": 1}),
        ("a", (3, 5), {"n": 1}),
    ]


def test_a_named_tokenizer_counts_as_the_model_does(encoder, examples):
    from textseam.text.encoder.tokens import load_tokenizer

    pieces = segment(examples / "handbook.md", max_tokens=200, overlap=30, with_headings=True)
    count = load_tokenizer(encoder.name).count
    assert count("word " * 300) == 302
    assert 150 < max(count(piece.text_with_headings) for piece in pieces) <= 200


def test_another_language_carries_on_without_the_encoder(caplog):
    assert len(textseam.segment("Die Katze ist müde. Der Hund ist wach und bellt.")) == 1
    assert "using words alone" in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_chars": 0}, "max_chars must be"),
        ({"max_chars": 10, "overlap": 10}, "leaves no room"),
        ({"max_tokens": 1, "tokenizer": lambda text: 2}, "too small"),
        ({"granularity": 2}, "from 0 to 1"),
        ({"method": "c99", "mask": 3}, "no option 'mask'"),
        ({"method": "sections", "segments": 2}, "sections"),
        ({"unit": "word"}, "unknown unit"),
    ],
)
def test_misuse_names_its_cause(options, message):
    with pytest.raises(InputError, match=message):
        segment(MANUAL, **options)


def test_a_named_encoder_that_is_missing_is_an_error(tmp_path):
    with pytest.raises(InputError, match="holds no"):
        segment(MANUAL, encoder=str(tmp_path))


def test_a_cap_keeps_letters_with_their_marks():
    assert texts("बीमारीबीमारी", max_chars=5) == ["बीमा", "रीबी", "मारी"]


def test_a_large_overlap_does_not_shred_the_text():
    pieces = segment("Cats purr softly. " * 20, max_chars=40, overlap=39)
    assert all(piece.text.endswith("Cats purr softly.") for piece in pieces)


def test_front_matter_stays_with_the_first_section():
    (piece,) = segment("---\ntitle: Pets\n---\n\n# Cats\n\nThey purr.", format="markdown")
    assert (piece.start, piece.headings) == (0, ("Pets", "Cats"))


def test_a_file_name_as_a_string_gets_a_warning(examples, caplog):
    assert texts(name := str(examples / "handbook.md")) == [name]
    assert "pass a Path" in caplog.text


@pytest.mark.parametrize("cap", range(40, 160, 7))
def test_front_matter_is_never_a_chunk_of_its_own(cap):
    text = "---\ntitle: Pets\nabout: All on cats. And more.\n---\n\n&nbsp;\n\nCats purr. They nap."
    pieces = segment(text, max_chars=cap, with_headings=True)
    assert "Cats purr." in pieces[0].text
    assert pieces[0].text.startswith(("---\ntitle", "&nbsp;"))
    assert all(piece.headings == ("Pets",) for piece in pieces)
    assert pieces[-1].metadata == {"title": "Pets", "about": "All on cats. And more."}


def test_a_heading_that_repeats_the_title_counts_once():
    (piece,) = segment("---\ntitle: Pets\nsegments: [a]\n---\n# Pets\n## Cats\nThey purr.")
    assert piece.headings == ("Pets", "Cats")
    assert piece.metadata["front_matter.segments"] == ["a"]


def test_a_formula_stays_with_the_sentence_around_it():
    first = "The flow is\n\n$$a = b$$\n\nwhere b leaks."
    assert texts(f"{first}\n\nNext.", format="markdown", granularity=1) == [first, "Next."]


def test_tags_that_open_a_section_stay_with_it():
    text = 'import A from "a";\n\n# One\n\nText.\n\n<Tabs>\n## Two\nMore.\n</Tabs>'
    assert texts(text) == ['import A from "a";\n\n# One\n\nText.', text[text.index("<Tabs>") :]]
