import pytest

from textseam import InputError, evaluate


def row(id="a", boundaries=(4,), **fields):
    return {"id": id, "boundaries": boundaries, **fields}


def test_documents_are_matched_by_id():
    assert evaluate({"a": [4, 4], 7: [1, 2]}, [row("7", [1]), row()])["exact"] == 1


def test_documents_without_ids_are_numbered_or_taken_in_order():
    assert evaluate([[4, 4], [1, 2]], [row("2", [1]), row("1")])["exact"] == 1
    assert evaluate([[4, 4], [1, 2]], [row("x:1"), row("x:2", [1])])["exact"] == 1


def test_either_side_may_tell_the_units():
    assert evaluate([row()], [row(unit_count=8)]) == evaluate([row(sentences=["s"] * 8)], [row()])


def test_subset():
    assert evaluate({"a": [4, 4]}, [row("b", [1]), row()], subset=True)["documents"] == 1


def test_an_empty_document_needs_no_segments():
    assert evaluate({"a": [4, 4], "b": []}, [row()])["exact"] == 1


def test_offsets_settle_what_shifted_indices_cannot():
    gold = [row(unit_count=8, offsets=[40])]
    parts = [{"start": 0, "end": 39}, {"start": 40, "end": 90}]
    found = [row(boundaries=[5], unit_count=9, parts=parts)]
    with pytest.raises(InputError, match=r"9 units, but 8 .* cut differently.* --characters"):
        evaluate(gold, found)
    assert evaluate(gold, found, characters=True)["exact"] == 1


def test_sentences_have_offsets_in_their_joined_text():
    gold = [row(boundaries=[1], sentences=["Ab.", "Cd."])]
    assert evaluate(gold, [{"id": "a", "offsets": [4]}], characters=True)["exact"] == 1


@pytest.mark.parametrize(
    ("gold", "found", "message"),
    [
        ([row(), row("b")], [row()], "found: lacks the gold's document 'b'"),
        ([row()], [row(), row("b")], "the gold lacks its document 'b'; add --subset"),
        ([row(), row()], [row()], "item 2: the id 'a' is also at gold, item 1"),
        ([row(unit_count=8)], [row(unit_count=9)], "document 'a' has 9 units, but 8"),
        ([row()], [row()], "how many units document 'a' has; add 'unit_count'"),
        ([row()], [row(boundaries=[], unit_count=4)], "gold, item 1: .* no segment starts at 4"),
        ([row(text_hash="x")], [row(text_hash="y")], "another text"),
        ([row(unit_count=8, offsets=[40])], [row(offsets=[50])], "other offsets"),
        ([row(unit_count=8, offsets=[40])], [row(boundaries=[5], offsets=[40])], "other offsets"),
        ([{"id": "a", "offsets": [40]}], [row(unit_count=8)], "--characters"),
    ],
)
def test_mismatches_name_the_document(gold, found, message):
    with pytest.raises(InputError, match=message):
        evaluate(gold, found)
