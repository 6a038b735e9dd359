"""Whatever form an input takes, it is read as the command reads the file."""

import io
import json
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest

import textseam
from textseam import CaseBase, Document, InputError

COMMENTS = {
    "ticket": ["T-1", "T-2", "T-1", "T-2"],
    "when": ["2026-01-02", "2026-01-03", "2026-01-01", "2026-01-04"],
    "who": ["desk", "bo", "al", "desk"],
    "subject": ["", "No ink", "Disk full", ""],
    "body": [
        "Delete the old logs.",
        "Pages are blank.",
        "Nothing saves.",
        "Replace the cartridge.",
    ],
}
THREADING = {"group_by": "ticket", "order_by": "when", "author_column": "who"}
PETS = "# Cats\n\nCats purr at night.\n\n# Dogs\n\nDogs bark all day."
FORMS = {
    "path": lambda frame: Path("a.csv"),
    "paths": lambda frame: Path().glob("a.*"),
    "text file": lambda frame: io.StringIO(frame.to_csv(index=False)),
    "binary file": lambda frame: io.BytesIO(frame.to_csv(index=False, sep=";").encode()),
    "pandas": lambda frame: frame,
    "pandas with an index": lambda frame: frame.set_index("ticket"),
    "arrow": pa.Table.from_pandas,
    "columns": lambda frame: frame.to_dict("list"),
    "rows": lambda frame: frame.to_dict("records"),
}


@pytest.fixture
def comments(run):
    frame = pd.DataFrame(COMMENTS)
    frame.to_csv("a.csv", index=False)
    return frame


@pytest.fixture
def base(run):
    return CaseBase("kb.db", encoder=None)


@pytest.mark.parametrize("form", FORMS)
def test_keywords_read_a_table_as_flags_do(form, comments, run):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in THREADING.items()]
    expected = run("split", "a.csv", "--text-column=subject", "--text-column=body", *flags).rows
    splits = textseam.split(FORMS[form](comments), text_column=["subject", "body"], **THREADING)
    assert [split.to_dict() for split in splits] == expected
    assert [split.fix_text for split in splits] == [
        "Delete the old logs.",
        "Replace the cartridge.",
    ]


@pytest.mark.parametrize("form", FORMS)
def test_a_case_base_takes_the_same(form, comments, base):
    base.add(FORMS[form](comments), problem_column="body", solution_column="who", id_column="when")
    assert (len(base), base.get("2026-01-01").problem) == (4, "Nothing saves.")


@pytest.mark.parametrize("form", FORMS)
def test_segment_takes_the_same(form, comments):
    found = textseam.segment(
        FORMS[form](comments), text_column="body", id_column="when", encoder=None
    )
    assert [(one.document, one.text) for one in found] == list(
        zip(COMMENTS["when"], COMMENTS["body"], strict=True)
    )


def test_a_dataframe_joins_back_by_its_index():
    frame = pd.DataFrame(
        {
            "body": ["It leaks. Replaced the seal.", None],
            "seen": pd.to_datetime(["2026-01-02", None]),
        },
        index=[7, 3],
    )
    joined = frame[[]].join(textseam.to_frame(textseam.split(frame)))
    assert joined["solution"].to_dict() == {7: "Replaced the seal.", 3: ""}
    assert [split.metadata["seen"] for split in textseam.split(frame)] == [
        "2026-01-02T00:00:00",
        None,
    ]


def test_a_dict_of_columns_is_a_table_but_a_row_of_sentences_is_not():
    texts = ["It leaks.", "Replaced the seal."]
    assert [split.text for split in textseam.split({"text": texts})] == texts
    assert [split.unit_count for split in textseam.split({"sentences": texts})] == [2]
    with pytest.raises(InputError, match="differ in length"):
        textseam.split({"text": texts, "id": [1]})


@pytest.mark.parametrize("absent", [None, float("nan"), []])
def test_a_row_without_sentences_keeps_its_text(absent, base):
    row = {"id": 7.0, "text": "It leaks. Replaced the seal.", "sentences": absent}
    Path("a.jsonl").write_text(json.dumps(row))
    for source in row, Path("a.jsonl"):
        (split,), (segment,) = textseam.split(source), textseam.segment(source, encoder=None)
        assert (split.id, split.text) == (segment.document, segment.text) == ("7", row["text"])
        base.add(source)
        assert base.get("7").solution == "Replaced the seal."


@pytest.mark.parametrize("names", ["a.csv", ["a.csv"], "absent.csv"])
def test_a_file_name_is_never_stored_as_a_case(names, comments, base):
    with pytest.raises(InputError, match=r"pass Path\('a"):
        base.add(names)
    assert not Path("kb.db").exists()


def test_topics_in_each_form(run):
    Path("topics.txt").write_text("bark\n")
    with pytest.raises(InputError, match="pass Path"):
        textseam.link(PETS, "topics.txt", encoder=None)
    for topics in Path("topics.txt"), io.StringIO("bark"), pd.DataFrame({"label": ["bark"]}):
        assert [t.headings for t in textseam.link(PETS, topics, encoder=None)] == [("Dogs",)]


def test_an_uncovered_topic_and_repeated_ids_are_warned_of(caplog):
    assert textseam.link(PETS, "tax", encoder=None) == []
    textseam.split(pd.Series(["One.", "Two."], index=[1, 1]))
    assert "not covered: tax" in caplog.text
    assert "repeated ids: '1'" in caplog.text


def test_labels_as_a_dataframe_or_an_open_file():
    frame = pd.DataFrame({"id": [1], "boundaries": [1]})
    for labels in frame, io.StringIO(frame.to_csv(index=False)):
        (split,) = textseam.split("One. Two. Fixed it.", labels=labels)
        assert (split.boundaries, split.flags) == ((1,), ("labelled",))


def test_a_document_is_what_offsets_count_in(run):
    Path("a.html").write_text("<h1>Cats</h1><p>Cats purr.<h1>Dogs</h1><p>Dogs bark.")
    document = textseam.read_document("a.html")
    segments = textseam.segment(document, encoder=None)
    assert segments == textseam.segment(Path("a.html"), encoder=None)
    assert [document.text[s.start : s.end] for s in segments] == [
        "Cats\n\nCats purr.",
        "Dogs\n\nDogs bark.",
    ]


def test_a_callers_document_is_read_as_its_string_is():
    documents = [Document(PETS), Document(PETS, "own", {"year": 2026})]
    rows = [{"text": PETS}, {"text": PETS, "id": "own", "year": 2026}]
    assert textseam.segment(documents, encoder=None) == textseam.segment(rows, encoder=None)


def test_read_document_refuses_several(run):
    Path("a.jsonl").write_text('{"text": "One."}\n{"text": "Two."}\n')
    with pytest.raises(InputError, match="holds 2 documents"):
        textseam.read_document("a.jsonl")


@pytest.mark.parametrize("ending", ["jsonl", "csv", "html"])
def test_write_gives_the_commands_files(ending, run, base, examples):
    tickets, handbook, topics = (
        examples / name for name in ("tickets.csv", "handbook.md", "topics.txt")
    )
    base.add(tickets)
    for command, results in {
        ("split", tickets): textseam.split(tickets),
        ("segment", handbook, "--encoder=none"): textseam.segment(handbook, encoder=None),
        ("link", handbook, "--topics", topics, "--encoder=none"): textseam.link(
            handbook, topics, encoder=None
        ),
        ("cases", "export", "kb.db"): base,
    }.items():
        run(*command, "-o", f"command.{ending}")
        textseam.write(results, f"python.{ending}")
        assert Path(f"python.{ending}").read_bytes() == Path(f"command.{ending}").read_bytes()
