import json
import random
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest

from textseam import CaseBase, InputError
from textseam.cases import features, index_cache
from textseam.cases.methods import METHODS

DATED = {
    "A-1": {"hours": 9, "opened": "2025-12-31", "uk": "13/01/2026", "team": "ops", "a > b": "x"},
    "A-2": {"hours": "10", "opened": "2026-01-31T23:30:00Z", "uk": "02/03/2026", "team": "net"},
    "A-3": {"hours": 10.5, "opened": "1 Feb 2026 08:00", "uk": "n/a"},
}


def ids(matches):
    return [match.id for match in matches]


@pytest.fixture
def base(run):
    return CaseBase("kb.db", encoder="none")


def add(base, *problems):
    base.add(
        {"id": f"C{n}", "problem": text, "solution": "Done."} for n, text in enumerate(problems)
    )


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("socket timeout", "C0"),
        ("sockettimeoutexception", "C0"),
        ("max retry count", "C1"),
        ("max_retry_count", "C1"),
        ("maxRetryCount", "C1"),
        ("HTTP server", "C4"),
    ],
)
def test_an_identifier_is_found_by_its_words_and_by_its_name(query, first, base):
    problems = "Job stops with SocketTimeoutException.", "max_retry_count is ignored."
    add(base, *problems, "Wall socket is loose.", "Count is wrong at max zoom.", "HTTPServer hangs")
    assert ids(base.search(query, group=False))[0] == first


def test_words_in_a_title_count_for_more(base):
    add(
        base,
        "Scanner fails\nThe printer jams on labels.",
        "Printer jams\nThe scanner fails on labels.",
    )
    assert ids(base.search("printer jams", group=False)) == ["C1", "C0"]


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("hours>9", "23"),
        ("hours <= 10", "12"),
        (["hours>=10", "hours<10.5"], "2"),
        ("team!=ops", "23"),
        (["team!=ops", "team!=net"], "3"),
        (["team=ops", "team=NET"], "12"),
        ("opened>=2026", "23"),
        ("opened<=2026-01-31", "12"),
        ("opened>2026-01", "3"),
        ("opened<2026-01-31 23:00", "1"),
        ("opened=2026-01-31", "2"),
        ("uk>2026-02-15", "2"),
        ("uk<01/02/2026", "1"),
        ("a > b=x", "1"),
        ("id=a-2", "2"),
    ],
)
def test_comparisons(where, expected, base):
    base.add({"id": id, "problem": "Leak.", "solution": id, **own} for id, own in DATED.items())
    wanted = [f"A-{number}" for number in expected]
    assert sorted(ids(base.search("leak", where=where, group=False))) == wanted
    assert sorted(id for theme in base.themes(where=where) for id in theme.ids) == wanted


@pytest.mark.parametrize(
    ("where", "message"),
    [("hours>many", "compares numbers and dates"), ("team>3", "no case has a number in 'team'")],
)
def test_a_comparison_that_means_nothing_is_refused(where, message, base):
    base.add({"id": id, "problem": "Leak.", "solution": id, **own} for id, own in DATED.items())
    with pytest.raises(InputError, match=message):
        base.search("leak", where=where)


def test_an_id_is_found_whatever_its_case(base):
    base.add({"id": id, "problem": "Leak.", "solution": id} for id in ["ÜB-1", "T-2", "x3", "X3"])
    assert (base.get("üb-1").id, ids(base.search("t-2"))) == ("ÜB-1", ["T-2"])
    assert base.revise("t-2", solution="New.").id == "T-2"
    assert (base.get("x3").id, base.get("X3").id) == ("x3", "X3")


def test_a_queue_gets_the_matches_of_each_query(base, run, examples):
    base.add(examples / "tickets.csv")
    queue = {"N-1": "vpn drops after sleep", "N-2": "", "N-3": "printer jams"}
    Path("new.csv").write_text("key,body\n" + "".join(f"{k},{v}\n" for k, v in queue.items()))
    done = run("cases", "search", "kb.db", "--queries", "new.csv", "--text-column", "body")
    assert done.rows == [
        {"query": id, **match.to_dict()}
        for id in ("N-1", "N-3")
        for match in base.search(queue[id])
    ]
    assert "left out: 'N-2'" in done.stderr
    run("cases", "search", "kb.db", "--queries", "new.csv", "-o", "out.html")
    assert "vpn drops after sleep" in Path("out.html").read_text()
    assert run("cases", "search", "kb.db", "vpn", "--queries", "new.csv").exit_code == 2


def letter_counts(texts):
    return [np.bincount([ord(c) % 16 for c in text], minlength=16) + 0.1 for text in texts]


@pytest.mark.parametrize("encoder", [None, letter_counts])
def test_changes_are_found_without_loading_anew(encoder, run, tickets, monkeypatch):
    monkeypatch.setattr(index_cache, "_MOST_CHANGED", 1)
    base, writer = (CaseBase("kb.db", encoder=encoder) for _ in "ab")
    base.add(tickets)
    base.search("vpn", where="team=network")
    load, rng = features.load_features, random.Random(0)
    for step, ticket in enumerate(rng.sample(tickets, 6)):
        writer.add({"id": f"N{step}", "problem": f"Zebra{step} vpn.", "solution": "x", "team": "z"})
        if step % 2:
            writer.remove(ticket["id"])
        else:
            writer.revise(ticket["id"], problem=f"Quagga{step} escapes.")
        for method in METHODS:
            for query, where in (f"zebra{step} quagga{step}", None), (ticket["text"], "team!=z"):
                settings = {"where": where, "method": method, "top": 200, "group": False}
                monkeypatch.setattr(features, "load_features", None)
                found = base.search(query, **settings)
                monkeypatch.setattr(features, "load_features", load)
                fresh = CaseBase("kb.db", encoder=encoder).search(query, **settings)
                assert method == "translation" or set(ids(found)) == set(ids(fresh))
                assert set(ids(found[:2])) & set(ids(fresh[:2]))
        added = base.search("vpn", where="team=z", top=9, group=False)
        assert set(ids(added)) == {f"N{n}" for n in range(step + 1)}


def test_a_restored_backup_is_loaded_anew(base, tickets, monkeypatch):
    monkeypatch.setattr(index_cache, "_MOST_CHANGED", 1)
    base.add(tickets[:20])
    shutil.copy("kb.db", "backup.db")
    base.add({"id": "lost", "problem": "Zebra.", "solution": "Fed it."})
    assert ids(base.search("zebra")) == ["lost"]
    CaseBase("backup.db").add({"id": "kept", "problem": "Quagga.", "solution": "Fed it."})
    shutil.copy("backup.db", "kb.db")
    assert (ids(base.search("zebra")), ids(base.search("quagga"))) == ([], ["kept"])


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_stored_case_base_migrates_whole(version, fixtures, run):
    shutil.copy(fixtures / f"case-base-{version}.db", "kb.db")
    base = CaseBase("kb.db")
    before = json.dumps([one.to_dict() for one in (*base, *base.search("vpn scanner"))])
    base.add([])
    assert json.dumps([one.to_dict() for one in (*base, *base.search("vpn scanner"))]) == before
    assert base.get("T-1003").revised


def test_a_case_base_takes_its_model_in_another_precision_and_no_other(tmp_path):
    def model(noise):
        def encode(texts):
            seeds = [zlib.crc32(text.encode()) for text in texts]
            drawn = np.array([np.random.default_rng(seed).normal(size=(2, 400)) for seed in seeds])
            return drawn[:, 0] + noise * drawn[:, 1]

        return encode

    path, case = tmp_path / "kb.db", {"id": "1", "problem": "Disk full.", "solution": "Freed it."}
    CaseBase(path, encoder=model(0)).add([case])
    assert CaseBase(path, encoder=model(0.14)).search("disk")[0].id == "1"  # a cosine of 0.99
    with pytest.raises(InputError, match="gives others"):
        CaseBase(path, encoder=model(0.3)).search("disk")
