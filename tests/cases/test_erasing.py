import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from textseam import CaseBase, InputError
from textseam.cases.erasing import Eraser

SECRET = "Tulip-4821"
THREAD = {
    "id": "T-1",
    "summary": f"Locked out, even with {SECRET}",
    "note": f"password={SECRET}",
    "messages": [
        {"author": "al", "text": "I can't sign in."},
        {"author": "desk", "text": f"Reset the password to {SECRET} and try again."},
        {"author": "al", "text": f"> Reset the password to {SECRET}\n\nThanks, that works."},
    ],
}


@pytest.fixture
def base(tmp_path, tickets):
    base = CaseBase(tmp_path / "kb.db", encoder="none")
    base.add(tickets[:40])
    return base


def traces(folder):
    content = b"".join(path.read_bytes() for path in folder.glob("kb.db*")).lower()
    return [piece for piece in (b"tulip", b"4821") if piece in content]


def without_secret(base, id):
    case = base.get(id)
    base.revise(id, problem=case.problem.replace(SECRET, ""), solution="Reset the password.")


@pytest.mark.parametrize(
    "report", [THREAD, {"id": "T-1", "text": f"No login. Set it to {SECRET}."}]
)
def test_what_revise_took_out_is_gone_and_stays_gone(report, base, tmp_path):
    base.add(report)
    assert traces(tmp_path)
    with closing(sqlite3.connect(tmp_path / "kb.db")) as other:  # which keeps the log in place
        other.execute("SELECT count(*) FROM cases").fetchall()
        without_secret(base, "T-1")
        assert not traces(tmp_path)
    base.add(report)
    assert not traces(tmp_path)
    assert base.search(SECRET) == []


def test_the_rest_of_the_thread_stays_and_still_grows(base):
    base.add(THREAD)
    without_secret(base, "T-1")
    base.add(THREAD | {"messages": [*THREAD["messages"], {"text": "Closing."}]})
    case = base.get("T-1")
    assert [message.text for message in case.messages[-3:]] == [
        "Reset the password [removed].",
        "> Reset the password [removed]\n\nThanks, that works.",
        "Closing.",
    ]
    assert case.fix_message == len(case.messages) - 3


def test_a_removed_case_is_gone(base, tmp_path):
    base.add(THREAD)
    before = base.search("vpn drops")
    base.remove("t-1")
    assert not traces(tmp_path)
    assert [match.id for match in base.search("vpn drops")] == [match.id for match in before]


@pytest.mark.parametrize("version", [1, 2])
def test_text_is_erased_from_an_older_file_too(version, fixtures, tmp_path):
    path = shutil.copy(fixtures / f"case-base-{version}.db", tmp_path / "kb.db")
    base = CaseBase(path)
    words = base.get("T-1001").solution.split()[:4]
    others = [case for case in base if case.id != "T-1001"]
    base.revise("T-1001", solution="Other.")
    assert " ".join(words).encode() not in path.read_bytes()
    assert [case for case in base if case.id != "T-1001"] == others


@pytest.mark.parametrize(
    ("old", "new", "other", "erased"),
    [
        ("Use sunshine to log in.", "Use it to log in.", "Sunshine fails.", "[removed] fails."),
        ("Call 555-0100 now.", "Call now.", "tel:555-0100, or not", "[removed], or not"),
        ("Fix the disk.", "Fix disk.", "Fix the disk, the fan.", "Fix [removed] disk, the fan."),
        ("One two. Three four.", "Three four. One two.", "One two. Three", "One two. Three"),
        ("密码是桃花源记，请登录。", "请登录。", "好的，密码是桃花源记", "好的，[removed]"),
    ],
)
def test_what_counts_as_taken_out(old, new, other, erased):
    assert Eraser(old, new)(other) == erased


def test_a_deleted_passage_never_survives_in_its_source():
    rng = random.Random(0)
    for _ in range(200):
        words = rng.sample([f"{a}{b}ing" for a in "abcdefgh" for b in "klmnop"], rng.randint(1, 15))
        start, end = sorted(rng.sample(range(len(words) + 1), 2))
        eraser = Eraser(" ".join(words), " ".join(words[:start] + words[end:]))
        left = eraser(f"Hello, {' '.join(words)}. Bye").replace(".", " ").split()
        assert not set(words[start:end]) & set(left)


def test_a_stale_version_changes_nothing_and_an_undo_lifts_the_mark(base):
    seen = base.get("T-1001")
    base.revise(seen.id, solution="Mine.", version=seen.version)
    with pytest.raises(InputError, match="changed meanwhile"):
        base.revise(seen.id, solution="Yours.", version=seen.version)
    assert base.get(seen.id).solution == "Mine."
    assert base.revise(seen.id, solution=seen.solution, revised=False).version == seen.version
    assert not base.get(seen.id).revised
