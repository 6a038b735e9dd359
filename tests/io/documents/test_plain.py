import textwrap

import pytest

from textseam.io.documents import parse_text

CATS = "Cats purr when they are calm and warm. They also purr when they are hurt or afraid of us."
DISKS = "Disks keep bytes on platters that spin all day. Heads fly over them and read the marks."


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_blank_lines_part_wrapped_paragraphs(blocks, end):
    first, second = (end.join(textwrap.wrap(text, 40)) for text in (CATS, DISKS))
    assert blocks(f"{first}{end} {end}{second}") == [("paragraph", first), ("paragraph", second)]


def test_a_paragraph_per_line(blocks):
    assert blocks(f"{CATS}\n{DISKS}") == [("paragraph", CATS), ("paragraph", DISKS)]


def test_indents_part_paragraphs(blocks):
    text = "\n".join(textwrap.fill(text, 50, initial_indent="    ") for text in (CATS, DISKS))
    assert [" ".join(text.split()) for _, text in blocks(text)] == [CATS, DISKS]


@pytest.mark.parametrize("line", ["So we begin here.", "and then um we go on"])
def test_a_transcript_is_one_paragraph(blocks, line):
    text = "\n".join([line] * 20)
    assert blocks(text) == [("paragraph", text)]


def test_clear_headings(headings):
    text = "PART I\n\nCHAPTER V. PETS\n\nCats\n====\nThey purr.\n\n2.1 Food\n\nFish."
    assert headings(parse_text(text)) == [
        (1, "PART I", ""),
        (2, "CHAPTER V. PETS", ""),
        (3, "Cats", ""),
        (4, "2.1 Food", ""),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Short line\n\nMore.",
        "Chapter 5 shows how.",
        "We saw this in\nChapter 5\nof the book.",
        "1. Open it\n\n2. Close it\n\nDone.",
        "Thanks for your help\n---\nAnn",
    ],
)
def test_doubtful_lines_are_no_headings(headings, text):
    assert headings(parse_text(text)) == []


def test_a_loose_list_is_one_block(blocks):
    assert blocks("Buy:\n\n- eggs\n\n- milk")[1:] == [("list", "- eggs\n\n- milk")]


def test_any_offset_has_a_line():
    document = parse_text("one\r\n\r\ntwo\r\nthree", id="notes")
    assert document.blocks[1].source == {"file": "notes", "line": 3}
    assert document.blocks[1].source_at(document.text.index("three"))["line"] == 4
