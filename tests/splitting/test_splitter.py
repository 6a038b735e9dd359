import json
import zipfile

import pandas as pd
import pytest

import textseam
from textseam import InputError, Splitter

REPORT = "The printer jams on every page. Replaced the worn roller."
METHODS = ["auto", "ccs", "ccs-l"]


@pytest.mark.parametrize("method", METHODS)
def test_parts_slice_to_their_text_and_lose_nothing(method, awkward_strings):
    splits = textseam.split(awkward_strings, method=method)
    assert [split.text for split in splits] == awkward_strings
    for split in splits:
        assert all(split.text[part.start : part.end] == part.text != "" for part in split.parts)
        in_order = "".join(part.text for part in split.parts)
        assert "".join(in_order.split()) == "".join(split.text.split())


@pytest.mark.parametrize("method", METHODS)
def test_reports_that_cannot_be_split_are_flagged(method):
    splits = textseam.split(
        ["", None, " \n", "Only this.", "Hi,\nIt broke.\nThanks"], method=method
    )
    assert [split.flags for split in splits] == [("empty",)] * 3 + [("too_short",)] * 2
    assert [(split.boundaries, split.confidence) for split in splits] == [((), None)] * 5
    assert textseam.split([], method=method) == []


def test_a_pandas_column_keeps_its_index():
    splits = textseam.split(pd.Series([REPORT, float("nan"), pd.NA], index=["a", "b", "c"]))
    assert [(split.id, split.solution) for split in splits] == [
        ("a", "Replaced the worn roller."),
        ("b", ""),
        ("c", ""),
    ]


def test_rows_and_given_sentences():
    (split,) = textseam.split([{"id": 7, "sentences": ["No. Sound.", "", "Unmuted."], "by": "x"}])
    assert (split.id, split.boundaries, split.unit_count) == ("7", (2,), 3)
    assert (split.problem, split.metadata) == ("No. Sound.", {"by": "x"})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: textseam.split(pd.DataFrame({"a": [REPORT], "b": [REPORT]})), "text_column="),
        (lambda: textseam.split([REPORT, 5]), "item 2: .* not int"),
        (lambda: textseam.split(b"bytes"), "not bytes"),
        (lambda: textseam.split([{"body": REPORT}]), "needs 'text'"),
        (lambda: textseam.split(REPORT, method="best"), "auto, ccs"),
        (lambda: textseam.split(REPORT, seed=1), "no option 'seed'"),
        (lambda: textseam.split(REPORT, method="ccs", solution_weight=2), "from 0 to 1"),
        (lambda: Splitter().predict(REPORT), "call fit"),
    ],
)
def test_misuse_names_its_cause(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_model_splits_old_and_new_reports_alike(method, tickets, tmp_path):
    splitter = Splitter(method)
    taught = splitter.fit_predict(tickets[:80])
    splitter.save(tmp_path / "model")
    loaded = Splitter.load(tmp_path / "model")
    assert loaded.predict(tickets) == taught + splitter.predict(tickets[80:])


def rewritten(path, **changes):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["model.json"] = json.dumps(
        json.loads(members["model.json"]) | changes.pop("header", {})
    )
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (members | changes).items():
            archive.writestr(name, content)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("id,text"), "not a textseam model"),
        (lambda path: path.write_bytes(path.read_bytes()[:500]), "damaged"),
        (lambda path: rewritten(path, header={"version": 99}), "newer textseam"),
        (lambda path: rewritten(path, header={"method": "ccs"}), "damaged"),
        (lambda path: rewritten(path, **{"keys.npy": b"\x80\x04pickle"}), "damaged"),
        (lambda path: path.unlink(), "no such file"),
    ],
)
def test_a_bad_model_file_is_refused(spoil, message, tmp_path):
    Splitter().fit(REPORT).save(path := tmp_path / "model")
    spoil(path)
    with pytest.raises(InputError, match=message):
        Splitter.load(path)


@pytest.mark.parametrize("method", [*METHODS, "texttiling", "aps", "cba"])
@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_model_of_any_format_splits_as_it_did_when_saved(method, version, fixtures):
    folder = fixtures / f"models-{version}"
    record = json.loads((folder / "expected.json").read_text())
    (split,) = Splitter.load(folder / f"{method}.model").predict([record["report"]])
    assert list(split.boundaries) == record["splits"][method]["boundaries"]
    assert split.confidence == pytest.approx(record["splits"][method]["confidence"], abs=0.002)
