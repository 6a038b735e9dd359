import shutil
from types import SimpleNamespace

import numpy as np
import pytest
import Stemmer
from scipy import sparse

from textseam import CaseBase, InputError
from textseam.cases import encoders, features
from textseam.cases.methods import METHODS
from textseam.cases.translation import model1
from textseam.text import encoder as encoder_module


def case(id, problem, solution, **metadata):
    return {"id": id, "problem": problem, "solution": solution, "metadata": metadata}


CASES = [
    case("disk", "The disk is full.", "Deleted old logs.", team="Ops", tags=["a", "b"], level=1),
    case("vpn", "VPN drops after sleeping.", "Updated the driver.", team="net", by={"name": "Al"}),
]


def ids(matches):
    return [match.id for match in matches]


@pytest.fixture
def base(tmp_path):
    base = CaseBase(tmp_path / "kb.db", encoder="none")
    base.add(CASES)
    return base


@pytest.mark.parametrize("method", METHODS)
def test_a_small_index(base, method):
    assert ids(base.search('disk-full "AND', method=method)) == ["disk"]
    assert base.search("zebra", method=method) == base.search("the ?", method=method) == []
    assert ids(base.search("vpn drops, disk", method=method)) == ["vpn", "disk"]


def test_a_match_says_which_words_matched_and_whether_it_is_close(base):
    (match,) = base.search("vpn dropped after sleep")
    assert (match.rank, match.close, match.matched_words) == (1, True, ("vpn", "drops", "sleeping"))
    assert not base.search("full moon over the quiet harbour town tonight")[0].close


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ({"Team": "ops"}, ["disk"]),
        ({"team": ["ops", "net"]}, ["disk", "vpn"]),
        ({"team": "net", "level": 1}, []),
        ({"tags": "b", "level": "1"}, ["disk"]),
        ({"by.name": "Al"}, ["vpn"]),
        ({"team": "' OR 1=1 --"}, []),
    ],
)
def test_filters(base, where, expected):
    assert sorted(ids(base.search("disk vpn", where=where))) == expected


def test_an_unknown_field_is_an_error(base):
    with pytest.raises(InputError, match=r"no case has the field 'teem' .*; filter by .*'team'"):
        base.search("disk", where={"teem": "ops"})


def test_the_same_solution_is_shown_once(base):
    base.add(case("again", "Disk full once more, today.", "deleted the old logs"))
    base.add(case("other", "A disk is full of films and music.", "Bought a larger one."))
    first, second = base.search("disk full", top=2)
    assert (first.id, first.count, first.same_solution) == ("disk", 2, ("again",))
    assert (second.id, second.count) == ("other", 1)
    assert ids(base.search("disk full", top=2, group=False)) == ["disk", "again"]


def test_translation_bridges_problem_and_solution_words(base):
    base.add(case("taught", "Faded pages.", "Replaced toner."))
    base.add(case("bridged", "Toner warning.", "Shook the cartridge."))
    assert "bridged" in ids(base.search("faded", method="translation"))
    assert ids(base.search("faded", method="bm25")) == ["taught"]


def test_model1_explains_words_away():
    sources = sparse.csr_array([[1.0, 1, 0, 0], [1, 0, 0, 0]])
    targets = sparse.csr_array([[0.0, 0, 1, 1], [0, 0, 1, 0]])
    table = model1(sources, targets).toarray()
    assert table.sum(axis=0)[:2] == pytest.approx([1, 1])
    assert min(table[2, 0], table[3, 1]) > 0.8


def test_tot_and_max(tmp_path):
    fixes = ["Rebooted.", "Rebooted.", "Rebooted.", "Replaced."]
    base, gold = (CaseBase(tmp_path / name, encoder="none") for name in "ab")
    base.add(case(n, "Frozen.", fix) for n, fix in enumerate(fixes))
    gold.add(case(n, "Frozen.", "Cooled.") for n in range(4))
    figures = base.evaluate("cosine")
    assert (figures["tot"], figures["max"]) == pytest.approx((6 / 4, 3 / 4))
    assert base.evaluate("cosine", k=2, gold=gold)["tot"] == pytest.approx(2)


def test_a_query_never_learns_from_its_own_solution(tmp_path):
    base = CaseBase(tmp_path / "kb.db", encoder="none")
    base.add([case(1, "Faded.", "Toner."), case(2, "Toner.", "Toner.")])
    # Only the second finds the first, by the words of its solution.
    assert base.evaluate("translation")["tot"] == pytest.approx(1 / 2)


def use_stemmer(monkeypatch, change):
    if change == "language":
        monkeypatch.setattr(Stemmer, "algorithms", list)
    else:
        monkeypatch.setattr(Stemmer, "Stemmer", lambda *_: SimpleNamespace(stemWord=str.upper))
        monkeypatch.setattr(features, "_stemmer_release", lambda: "0.1")


@pytest.mark.parametrize("change", ["release", "language"])
def test_a_change_of_stemmer_changes_no_result(base, tmp_path, monkeypatch, change):
    path = tmp_path / "other.db"
    with monkeypatch.context() as patch:
        use_stemmer(patch, change)
        CaseBase(path, encoder="none").add(CASES)
    stored, other = path.read_bytes(), CaseBase(path)
    for method in METHODS:
        found = other.search("dropped sleep zebra", method=method)
        assert found == base.search("dropped sleep zebra", method=method) != []
    assert path.read_bytes() == stored
    for each in base, other:
        each.add(case("new", "Calls dropped.", "Moved the router."))
    monkeypatch.delattr(features, "_analysed")  # the write has mended the file
    assert other.search("dropping") == base.search("dropping")
    assert len(other.search("dropping")) == 2


@pytest.mark.parametrize("name", ["case-base-1.db", "case-base-2.db"])
def test_an_unrecorded_stemmer_is_not_trusted(name, fixtures, tmp_path, monkeypatch):
    path = shutil.copy(fixtures / name, tmp_path / name)
    use_stemmer(monkeypatch, "release")
    assert ids(CaseBase(path).search("vpn drops")) == ["T-1001"]
    assert path.read_bytes() == (fixtures / name).read_bytes()


def fake_encoder(name, plain=False):
    """Knows only whether a text is about storage."""

    def encode(texts):
        vectors = np.eye(2)[[int("disk" in text or "space" in text) for text in texts]]
        return vectors[:, ::-1] if name == "other" else vectors

    encoder = encoder_module.check_encoder(encode)
    encoder.name = name
    return encoder


def use_encoder(monkeypatch, load):
    monkeypatch.setattr(encoders, "load_encoder", load)
    monkeypatch.setattr(encoder_module, "load_encoder", load)


def unavailable(name, plain=False):
    raise InputError("offline")


def test_vectors_of_different_encoders_are_never_mixed(tmp_path, monkeypatch):
    use_encoder(monkeypatch, fake_encoder)
    CaseBase(path := tmp_path / "kb.db", encoder="one").add(CASES[0])
    for use in lambda base: base.add(CASES[1]), lambda base: base.search("disk"):
        with pytest.raises(InputError, match="embeddings are from one"):
            use(CaseBase(path, encoder="other"))
    assert ids(CaseBase(path)) == ids(CaseBase(path).search("no space")) == ["disk"]


@pytest.mark.parametrize("had_encoder", [False, True])
def test_words_serve_while_the_encoder_is_away(tmp_path, monkeypatch, caplog, had_encoder):
    path = tmp_path / "kb.db"
    if had_encoder:
        use_encoder(monkeypatch, fake_encoder)
        CaseBase(path).add(CASES[1])
    use_encoder(monkeypatch, unavailable)
    with CaseBase(path) as base:
        base.add(CASES)
        assert (ids(base.search("disk")), base.search("no space")) == (["disk"], [])
    assert caplog.text.count("can't be had") == 1
    use_encoder(monkeypatch, fake_encoder)
    assert ids(CaseBase(path).search("disk")) == ["disk"]
    CaseBase(path).add([])
    assert ids(CaseBase(path).search("no space")) == ["disk"]


def test_the_encoder_finds_other_words_for_the_same_trouble(tmp_path, encoder):
    base = CaseBase(tmp_path / "kb.db")
    base.add(CASES)
    (match,) = base.search("hard drive out of space")
    assert (match.id, match.close, match.matched_words) == ("disk", True, ())
    assert base.search("banana bread recipe") == []
