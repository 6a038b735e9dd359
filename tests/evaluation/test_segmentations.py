import numpy as np
import pandas as pd
import pytest

import textseam
from textseam import InputError
from textseam.evaluation.segmentations import read_segmentations

RULE = "=========="


def read(source):
    return [(doc.id, doc.boundaries, doc.units) for doc in read_segmentations(source, "gold")]


def segments(*spans, text=""):
    return [
        {"document": "a", "index": i, "units": [first, last], "start": start, "end": end}
        | {"text": text[start:end]}
        for i, (first, last, start, end) in enumerate(spans)
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "content", "id"),
    [
        ("g.jsonl", '{"id": "a", "boundaries": [1, 3], "unit_count": 4}\r\n\r\n', "a"),
        ("g.jsonl", '{"boundaries": [1, 3], "sentences": ["a", "", "c", "d"]}', None),
        ("g.json", '[{"id": 7.0, "lengths": [1, 2, 1]}]', "7"),
        ("g.json", '{"data": [{"id": 0, "lengths": [1, 2, 1]}]}', "0"),
        ("g.json", '{"a": [1, 2, 1]}', "a"),
        ("g.json", "[\n1,\n2,\n1\n]", None),
        ("g.json", '{"items": {"a": {"ann": [1, 2, 1]}}}', "a"),
        ("g.txt", "1 2 1\n", None),
        ("g.csv", 'ID,Boundaries,Unit_Count\na,"1, 3",4\n', "a"),
        ("g.csv", "id;lengths\na;1 2 1\n", "a"),
        ("0.ref", f"{RULE}\nA.\n{RULE}\nB.\n\nC.\n{RULE}\n{RULE}\r\nD.\n{RULE}\n", None),
        ("0.ref", f"[Music]\n{RULE}\nB.\nC.\n{RULE}\nD.", None),
    ],
)
def test_forms_of_file(tmp_path, name, content, id, encoding):
    (tmp_path / name).write_bytes(content.encode(encoding))
    assert read(tmp_path / name) == [(id, (1, 3), 4)]


@pytest.mark.parametrize("content", ["4,4\n\n8\n", "[4, 4]\n[8]\n", "[[4, 4], [8]]"])
def test_lengths_of_several_documents(tmp_path, content):
    (tmp_path / "g").write_text(content)
    assert read(tmp_path / "g") == [(None, (4,), 8), (None, (), 8)]


def test_folder_of_choi_files(tmp_path):
    (tmp_path / "set").mkdir()
    (tmp_path / "set" / "0.ref").write_text(f"A.\n{RULE}\nB.")
    (tmp_path / ".DS_Store").write_bytes(b"\0\0")
    assert read(tmp_path) == [("set/0.ref", (1,), 2)]


@pytest.mark.parametrize(
    "source",
    [
        {7: np.array([4, 4])},
        pd.Series({7: [4, 4]}),
        pd.DataFrame({"id": [7], "boundaries": [[4]], "unit_count": [8]}),
        {"id": np.int64(7), "boundaries": np.array([4]), "unit_count": 8.0},
    ],
)
def test_values_in_memory(source):
    assert read(source) == [("7", (4,), 8)]


@pytest.mark.parametrize(
    ("spans", "boundaries", "offsets", "unit_starts"),
    [
        ([(0, 2, 0, 7), (2, 4, 8, 15)], (2,), (8,), {2: 8}),
        ([(0, 2, 0, 7), (2, 4, 4, 15)], (2,), (8,), {}),
        ([(0, 3, 0, 11), (1, 4, 4, 15)], (1,), (4,), {}),
        ([(0, 1, 0, 2), (0, 3, 2, 10), (2, 4, 10, 15)], (2,), (2, 10), {}),
    ],
    ids=["tiling", "overlap", "windows", "units cut in the middle"],
)
def test_rows_of_segment(spans, boundaries, offsets, unit_starts):
    rows = segments(*spans, text="Aa. Bb. Cc. Dd.")
    for source in (rows, rows[::-1], [rows]):
        [doc] = read_segmentations(source, "found")
        assert (doc.boundaries, doc.units, doc.characters) == (boundaries, 4, 15)
        assert (doc.offsets, doc.unit_starts) == (offsets, unit_starts)


def test_a_lost_segment_is_noticed():
    with pytest.raises(InputError, match="segment 2 follows segment 0"):
        read(segments((0, 1, 0, 3), (1, 2, 4, 7), (2, 3, 8, 11))[::2])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": "b"}', "no 'boundaries'"),
        ('{"boundaries": [0, 4]}', "has 0"),
        ('{"boundaries": [4, 4]}', "does not rise"),
        ('{"boundaries": [-1]}', "whole numbers"),
        ('{"boundaries": [1.5]}', "whole numbers"),
        ('{"boundaries": [true]}', "whole numbers"),
        ('{"boundaries": "1,000"}', "whole numbers"),
        ('{"lengths": [4, 0]}', "length 0"),
        ('{"boundaries": [], "unit_count": 1000000000000}', "is above"),
        ('{"boundaries": [], "unit_count": 2, "sentences": ["a"]}', "2 by 'unit_count' and 1 by"),
        ('{"boundaries": [], "sentences": 8}', "not a list of strings"),
        ('{"boundaries": [4', "not valid JSON"),
    ],
)
def test_bad_rows_are_placed(tmp_path, line, message):
    (tmp_path / "g.jsonl").write_text('{"boundaries": [4]}\n' + line)
    with pytest.raises(InputError, match=rf"g\.jsonl, line 2.*{message}"):
        read(tmp_path / "g.jsonl")


@pytest.mark.parametrize(
    ("source", "message"),
    [([], "no documents"), (None, "NoneType"), ({"items": {"a": {1: [2], 2: [2]}}}, "--consensus")],
)
def test_bad_sources(source, message):
    with pytest.raises(InputError, match=message):
        read(source)


def test_a_comment_does_not_make_json_a_table(tmp_path):
    (tmp_path / "g.jsonl").write_text('# gold\n{"boundaries": [4]}')
    with pytest.raises(InputError, match=r"line 1.*not valid JSON"):
        read(tmp_path / "g.jsonl")


def test_corrected_boundaries_win_over_the_parts_beside_them():
    (split,) = textseam.split("It leaks. It is loud. It is old. Replaced the seal.")
    corrected = split.to_dict() | {"boundaries": [1]}
    gold = {"id": "1", "offsets": [10], "text": split.text}
    assert textseam.evaluate([gold], [corrected], characters=True)["f1"] == 1
