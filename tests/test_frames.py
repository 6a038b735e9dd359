import pandas as pd
import pytest

import textseam

REPORTS = [
    "Problem: Disk full.\nSolution: Delete logs.",
    None,
    "Problem: No ink.\nSolution: Refill.",
]
INDEXES = [
    pd.Index([7, -1, 0]),
    pd.Index(["a", "007", "1"]),
    pd.Index(["3", "2", "1"]),
    pd.Index([0.5, 1.0, 2.0]),
    pd.date_range("2026-01-01", periods=3),
    pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)], names=["team", "number"]),
]


@pytest.mark.parametrize("index", INDEXES)
def test_splits_join_back(index):
    tickets = pd.DataFrame({"text": REPORTS}, index)
    splits = textseam.split(tickets["text"])
    is_plain = any(index is plain for plain in INDEXES[:2])
    joined = tickets.join(textseam.to_frame(splits[::-1], index=None if is_plain else index))
    assert joined["solution"].tolist() == ["Solution: Delete logs.", "", "Solution: Refill."]
    assert joined["confidence"].isna().tolist() == [False, True, False]


def test_segments_and_targets_are_indexed_by_document():
    pages = pd.DataFrame({"body": ["Cats purr.\n\nDogs bark.", "Owls hoot."], "shelf": [4, 5]})
    segments = textseam.to_frame(textseam.segment(pages["body"], method="paragraphs"))
    assert segments.join(pages)[["start", "text", "shelf"]].to_numpy().tolist() == [
        [0, "Cats purr.", 4],
        [12, "Dogs bark.", 4],
        [0, "Owls hoot.", 5],
    ]
    targets = textseam.to_frame(textseam.link(pages["body"], ["owls"], encoder="none"))
    assert targets.join(pages)[["label", "rank", "shelf"]].to_numpy().tolist() == [["owls", 1, 5]]


def test_metadata_becomes_columns_and_hides_nothing():
    metadata = {"team": "it", "revised": "never"}
    case = textseam.Case(id="T-1", problem="p\ud800", solution="s", revised=True, metadata=metadata)
    own = {"problem": "p\ud800", "solution": "s", "revised": True}
    expected = {"T-1": own | {"team": "it", "metadata.revised": "never"}}
    assert textseam.to_frame(case).to_dict("index") == expected


def test_no_results_give_an_empty_frame():
    assert textseam.to_frame([]).empty


def test_other_things_are_refused():
    with pytest.raises(textseam.InputError, match="not str"):
        textseam.to_frame(["text"])
    with pytest.raises(textseam.InputError, match="no label '1'"):
        textseam.to_frame(textseam.split(REPORTS), index=pd.Index(["a"]))
