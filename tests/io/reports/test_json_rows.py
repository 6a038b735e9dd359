import json

import pytest

from textseam._core.errors import InputError

TEXT = "The disk was full, so we cleared the cache."
ROW = {"id": 1, "text": TEXT}
RICH = {"type": "doc", "content": [{"type": "paragraph", "content": [{"text": TEXT}]}]}


@pytest.mark.parametrize("name", ["a.json", "-"])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value",
    [
        ROW,
        [ROW],
        [TEXT],
        {"count": 1, "description": "An export", "tickets": [ROW], "users": [{"id": 5}]},
        {"response": {"things": [ROW]}},
        {"issues": [{"key": "1", "fields": {"summary": "", "description": RICH}}]},
        {"id": 1, "comments": [{"body": TEXT}]},
        {"1": TEXT},
        {"id": {"0": 1}, "text": {"0": TEXT}},
    ],
)
def test_shapes(read, value, indent, name):
    assert [(r.id, r.text) for r in read(json.dumps(value, indent=indent), name)] == [("1", TEXT)]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "-"])
@pytest.mark.parametrize("indent", [None, 2])
def test_objects_one_after_another(read, name, indent):
    assert len(read((json.dumps(ROW, indent=indent) + "\r\n") * 2, name)) == 2


def test_metadata_keeps_its_shape(read):
    row = {"id": 1, "n": 2.5, "fields": {"body": TEXT, "tags": ["a"], "open": False}}
    [report] = read(json.dumps(row), "a.jsonl")
    assert report.metadata == {"n": 2.5, "fields": {"tags": ["a"], "open": False}}


def test_rows_have_sentences_or_text(read):
    rows = '{"sentences": ["A <br> b.", "C\u2028d."]}\n\n{"text": "E."}\n{"id": "x", "text": null}'
    reports = read(rows, "a.jsonl")
    assert [(r.id, r.text, r.sentences) for r in reports] == [
        ("1", "A <br> b. C\u2028d.", ((0, 9), (10, 14))),
        ("2", "E.", None),
        ("x", "", None),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "a"}\n\n{"text": "b', "line 3, column 10: not valid JSON"),
        ('{"text": "a"}\n5', "line 2: neither an object"),
        ('{"sentences": ["a", 1]}', "line 1: 'sentences'"),
    ],
)
def test_bad_rows_are_placed(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content, "a.jsonl")


def test_several_lists_need_a_choice(read):
    content = json.dumps({"open": [ROW], "closed": [ROW, ROW]})
    with pytest.raises(InputError, match="'open', 'closed'"):
        read(content, "a.json")
    assert len(read(content, "a.json", sheet="closed")) == 2
