import io
import json
import re
import sys
from dataclasses import replace
from datetime import date
from functools import partial
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

from textseam.splitting.result import Part, Split
from textseam.splitting.views import write_splits

read_excel = partial(pd.read_excel, engine="openpyxl")

AWKWARD = "é \ud800 \x00 \x1b[31m \x9b \u2028 \x85 [bold]x[/] </script><b>&amp; {cards}"


def split_of(id="007", flags=(), metadata=None, **texts):
    text = " ".join(texts.values())
    parts = tuple(
        Part(role=role, start=text.index(piece), end=text.index(piece) + len(piece), text=piece)
        for role, piece in texts.items()
    )
    return Split(
        unit_count=2,
        id=id,
        text=text,
        boundaries=tuple(range(1, len(parts))),
        confidence=0.75 if len(parts) > 1 else None,
        flags=flags,
        parts=parts,
        metadata=metadata or {},
        roles=tuple(texts) if len(texts) > 1 else ("problem", "solution"),
    )


SPLITS = [
    split_of(problem="Disk full.", solution="Deleted logs.", metadata={"team": "ops"}),
    split_of("8", ("empty",)),
]


def use_stdout(monkeypatch, *, is_terminal, encoding="utf-8"):
    stream = io.TextIOWrapper(io.BytesIO(), encoding, newline="", write_through=True)
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stdout", stream)
    monkeypatch.setenv("COLUMNS", "40")
    return stream.buffer


def without_styles(content):
    return re.sub(r"\x1b\[[\d;]*m", "", content.getvalue().decode())


@pytest.mark.parametrize("splits", [[], [*SPLITS, split_of(problem=AWKWARD)]])
def test_json_reads_back_exactly(tmp_path, splits):
    write_splits(splits, tmp_path / "a.jsonl")
    write_splits(splits, tmp_path / "a.json")
    lines = (tmp_path / "a.jsonl").read_text("utf-8").splitlines()
    expected = [split.to_dict() for split in splits]
    assert list(map(json.loads, lines)) == expected
    assert json.loads((tmp_path / "a.json").read_text("utf-8")) == expected


def test_metadata_becomes_strict_json(tmp_path):
    metadata = {
        "a": float("nan"),
        "b": np.int64(3),
        "c": date(2020, 1, 2),
        (1, 2): np.float32("inf"),
    }
    write_splits([split_of(metadata=metadata)], tmp_path / "a.jsonl")
    row = json.loads((tmp_path / "a.jsonl").read_text())
    assert row["metadata"] == {"a": None, "b": 3, "c": "2020-01-02", "(1, 2)": None}


@pytest.mark.parametrize(
    ("ending", "read"), [("csv", pd.read_csv), ("tsv", pd.read_table), ("xlsx", read_excel)]
)
def test_tables(tmp_path, ending, read):
    write_splits(SPLITS, tmp_path / f"a.{ending}")
    frame = read(tmp_path / f"a.{ending}", dtype=str, keep_default_na=False)
    assert list(frame) == ["id", "problem", "solution", "confidence", "flags", "team", "made_up_id"]
    assert frame.iloc[:, :-1].to_numpy().tolist() == [
        ["007", "Disk full.", "Deleted logs.", "0.75", "", "ops"],
        ["8", "", "", "", "empty", ""],
    ]


@pytest.mark.parametrize(
    ("splits", "roles"),
    [
        ([], ["problem", "solution"]),
        ([split_of(problem="a")], ["problem", "solution"]),
        ([replace(split_of(fix="c"), roles=("sign", "cause", "fix"))], ["sign", "cause", "fix"]),
    ],
)
def test_a_column_per_role(tmp_path, splits, roles):
    write_splits(splits, tmp_path / "a.csv")
    assert list(pd.read_csv(tmp_path / "a.csv"))[: len(roles) + 3] == [
        "id",
        *roles,
        "confidence",
        "flags",
    ]


def test_a_pipe_gets_utf8_jsonl_in_any_locale(monkeypatch):
    content = use_stdout(monkeypatch, is_terminal=False, encoding="ascii")
    write_splits([split_of(problem="बीमारी")], None)
    assert json.loads(content.getvalue().decode())["parts"][0]["text"] == "बीमारी"


def test_a_terminal_gets_wrapped_text(monkeypatch):
    content = use_stdout(monkeypatch, is_terminal=True, encoding="ascii")
    write_splits(
        [split_of(problem="The café printer is offline once more.", solution="Fixed.")], None
    )
    assert without_styles(content).splitlines() == [
        "007  confidence 75%",
        "  problem   The caf? printer is offline",
        "            once more.",
        "  solution  Fixed.",
        "",
    ]


def test_a_terminal_shows_escapes_and_markup_as_text(monkeypatch):
    content = use_stdout(monkeypatch, is_terminal=True)
    write_splits([split_of("\x1b[2J", problem="[red]a[/] \x1b[31m\x9b\ud800")], None)
    assert without_styles(content).split() == [
        r"\x1b[2J",
        "problem",
        "[red]a[/]",
        r"\x1b[31m\x9b\ud800",
    ]


class Outline(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        self.texts.append(data)


def test_users_text_adds_no_markup_to_the_page(tmp_path):
    def outline(text):
        split = split_of(text, (text,), {text: text}, **{text: text, "solution": AWKWARD})
        write_splits([split], tmp_path / "a.html")
        return Outline(tmp_path / "a.html")

    markup = '" title="x"></script><b>&amp; {cards}'
    page = outline(markup)
    assert page.tags == outline("plain").tags
    assert page.texts.count(markup) == 4  # id, flag, part and metadata
    assert not {"src", "href"} & {name for _, names in page.tags for name in names}
