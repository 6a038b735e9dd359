"""Chunks of tables and code stand alone."""

import random
from itertools import pairwise
from textwrap import indent

import pytest
from markdown_it import MarkdownIt

import textseam

HEADER = "| Model | Flow |\n|---|---|\n"
ROWS = [f"P{number:02}" for number in range(30)]
BORDER = "+-------+------+\n"


def segment(text, **settings):
    return textseam.segment(text, encoder="none", language="en", with_headings=True, **settings)


def words(text):
    return len(text.split())


def rows(pattern):
    return "".join(pattern.format(row) for row in ROWS)


def prose(rng):
    return " ".join(f"Pump {rng.randrange(99)} runs well." for _ in range(rng.randint(1, 8)))


def table(rng):
    return HEADER + "\n".join(f"| row{n} | Wet. Dry {n} |" for n in range(rng.randint(1, 25)))


def code(rng):
    fence = rng.choice(["```", "~~~", "````"])
    lines = (
        rng.choice(["", "\n"]) + rng.choice(["", "    "]) + f"step({n})  # Go. Now {n}"
        for n in range(rng.randint(1, 25))
    )
    return "\n".join([f"{fence}python", *lines, fence])


def markdown(rng):
    blocks = []
    for _ in range(rng.randint(1, 6)):
        block = rng.choice([prose, table, code])(rng)
        quoted = indent(block, "> ", lambda line: True)
        nested = [block, block, quoted, f"- Do this:\n\n{indent(block, '  ')}\n\nDone."]
        blocks += [*["## Part"] * (rng.random() < 0.3), rng.choice(nested)]
    return "\n\n".join(["# Pumps", *blocks]).replace("\n", rng.choice(["\n", "\r\n"]))


@pytest.mark.parametrize("seed", range(120))
def test_random_markdown(seed):
    rng = random.Random(seed)
    text = markdown(rng)
    size, cap = rng.choice([(len, rng.randint(170, 500)), (words, rng.randint(50, 120))])
    caps = {"max_chars": cap} if size is len else {"max_tokens": cap, "tokenizer": words}
    overlap, unit = rng.choice([0, cap // 5, cap // 2]), rng.choice(["auto", "sentence"])
    pieces = segment(text, overlap=overlap, unit=unit, **caps)
    assert (pieces[0].start, pieces[-1].end) == (0, len(text))
    assert not any(text[one.end : after.start].strip() for one, after in pairwise(pieces))
    lines = {line.strip("> ") for line in text.splitlines()}
    for piece in pieces:
        whole = piece.text_with_headings
        assert text[piece.start : piece.end] == piece.text
        assert piece.text in whole
        assert size(whole) <= cap
        assert piece.source["end_line"] == text.count("\n", 0, piece.end) + 1
        # Read alone, a chunk has each row in a table and each step in a fence that it closes.
        tokens = MarkdownIt().enable("table").parse(whole)
        cells = [after for one, after in pairwise(tokens) if one.type == "td_open"]
        fenced = "".join(token.content for token in tokens if token.type == "fence")
        assert len(cells) == 2 * whole.count("row")
        assert fenced.count("step") == whole.count("step")
        assert whole.count("```") + whole.count("~~~") == 2 * whole.count("python")
        for line in piece.text.splitlines():
            assert line.strip("> ") in lines or not any(word in line for word in ("|", "Go", "Now"))


@pytest.mark.parametrize("seed", range(40))
def test_a_tiny_cap_still_holds(seed):
    rng = random.Random(seed)
    text, cap = markdown(rng), rng.randint(4, 70)
    pieces = segment(text, max_chars=cap, overlap=rng.choice([0, cap // 3]))
    assert max(len(piece.text_with_headings) for piece in pieces) <= cap
    assert not any(text[one.end : after.start].strip() for one, after in pairwise(pieces))


@pytest.mark.parametrize("overlap", [0, 40])
@pytest.mark.parametrize(
    ("format", "opening", "row", "closing"),
    [
        (
            "markdown",
            "<table>\n<tr><th>Model</th></tr>\n",
            "<tr><td>{}</td>\n\n</tr>\n",
            "</table>",
        ),
        ("markdown", "$$\n", "a + {} \\\\\n", "$$"),
        ("text", HEADER, "| {} | Wet. Dry |\n", ""),
        ("text", "```sh\n", "stop {}. Go on\n", "```"),
        (
            "rst",
            f"{BORDER}| Model | Flow |\n{BORDER.replace('-', '=')}",
            "| {}   | Wet. |\n|       | Dry. |\n" + BORDER,
            "",
        ),
        ("rst", "===== ====\nModel Flow\n===== ====\n", "{}   Wet.\n      Dry.\n", "===== ===="),
        (
            "rst",
            ".. list-table::\n   :header-rows: 1\n\n   * - Model\n     - Flow\n",
            "   * - {}\n     - Wet\n",
            "",
        ),
        ("rst", ".. code-block:: sh\n   :linenos:\n\n", "   stop {}. Go on\n", ""),
    ],
)
def test_every_part_has_the_frame_and_whole_rows(format, opening, row, closing, overlap):
    pieces = segment(opening + rows(row) + closing, format=format, max_chars=200, overlap=overlap)
    assert len(pieces) > 1
    for piece in pieces:
        own = "".join(row.format(name) for name in ROWS if name in piece.text)
        assert piece.text_with_headings == (opening + own + closing).rstrip()


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("html", f"<table><tr><th>Model<th>Flow{rows('<tr><td>{}<td>Wet. Dry')}</table>"),
        (
            "latex",
            "\\begin{tabular}{ll}Model & Flow\\\\" + rows("{} & Wet. Dry\\\\") + "\\end{tabular}",
        ),
    ],
)
def test_an_extracted_table_repeats_its_header(format, text):
    pieces = segment(text, format=format, max_tokens=40, tokenizer=words, overlap=6)
    assert len(pieces) > 1
    for piece in pieces:
        own = [f"{name} | Wet. Dry" for name in ROWS if name in piece.text]
        assert piece.text_with_headings.splitlines() == ["Model | Flow", *own]


def test_a_whole_row_comes_before_its_header_and_the_overlap():
    long = "| P | " + "Very wet. " * 8 + "|"
    text = f"# Pumps\n\n{HEADER}| A | 1 |\n{long}\n| B | 2 |"
    found = [piece.text_with_headings for piece in segment(text, max_chars=90, overlap=20)]
    assert found[1:] == [long, f"Pumps\n\n{HEADER}| B | 2 |"]


def test_code_is_cut_between_functions():
    text = "```python\n" + rows("def {}():\n    x = 1\n    return x\n\n") + "```"
    assert all(piece.text.startswith("def") for piece in segment(text, max_chars=120)[1:])


def test_a_renamed_heading_changes_the_hash_but_not_the_id():
    text = "# Cats\n\nThey purr.\n\nThey sleep."
    old, new = (segment(one, granularity=1)[1] for one in (text, text.replace("Cats", "Pets")))
    assert (old.id, old.text) == (new.id, new.text)
    assert old.content_hash != new.content_hash
