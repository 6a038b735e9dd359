import json

import pytest

import textseam
from textseam.text.document import Block, Document

BODY = "".join(f"Paragraph {number} is about pumps and seals.\n\n" for number in range(60))
ZEBRAS = "Zebras have stripes, and zebras graze.\n"


def size_of(results):
    return len(json.dumps([result.to_dict() for result in results]))


@pytest.mark.parametrize("word", ["word ", "x"])
def test_a_giant_heading_is_not_repeated(word):
    def segments(words):
        text = f"# {word * words}\n\n{BODY}"
        return textseam.segment(text, segments=30, with_headings=True, encoder="none")

    small, large = segments(20_000), segments(40_000)
    assert (word * 40_000).strip() in large[0].text
    assert large[-1].headings == ((word * 300)[:299] + "…",)
    # Once in `text`, and once in `text_with_headings`.
    assert size_of(large) - size_of(small) == pytest.approx(2 * 20_000 * len(word), abs=500)


@pytest.mark.parametrize(
    "heading",
    ["# " + "word " * 20_000, f'<h1 id="{"x" * 100_000}">Title</h1>'],
    ids=["title", "id"],
)
def test_a_target_repeats_no_giant_title_or_anchor(heading):
    text = f"# Top\n\nFirst.\n\n{heading}\n\n{BODY}{ZEBRAS}"
    targets = textseam.link(text, ["zebras"], top=1, encoder="none", base_url="https://x.test/a.md")
    assert targets[0].url.startswith("https://x.test/a.md#top:~:text=")
    assert size_of(targets) < 2000


def test_a_deep_path_keeps_its_innermost_headings():
    lines = [f"H{level:02}\nBody.\n" for level in range(1, 41)]
    blocks = []
    for level, start in enumerate(range(0, 400, 10), 1):
        blocks += [Block("heading", start, start + 3, level, f"H{level:02}")]
        blocks += [Block("paragraph", start + 4, start + 9)]
    segments = textseam.segment(Document("".join(lines), blocks=tuple(blocks)), encoder="none")
    assert segments[-1].headings == tuple(f"H{level}" for level in range(29, 41))
