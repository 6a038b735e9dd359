"""The file survives kills, writers and later versions, and other files are left alone."""

import runpy
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from textseam import CaseBase, InputError

DISK = {"id": "disk", "problem": "The disk is full.", "solution": "Deleted old logs."}
STALLED_ADD = """
import sys
from textseam import CaseBase
from textseam.cases import features

def stall(store):
    print("written", flush=True)
    sys.stdin.read()

features.fill_terms = stall
rows = [{"id": n, "problem": "disk " * 500, "solution": "New."} for n in ["disk", *range(2000)]]
CaseBase(sys.argv[1], encoder="none").add(rows)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "kb #1?.db"


@pytest.fixture
def base(path):
    return CaseBase(path, encoder="none")


def stalled_add(path):
    """A process that has written more than SQLite's cache holds, and has not committed."""
    command = [sys.executable, "-c", STALLED_ADD, path]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert process.stdout.readline() == "written\n"
    return process


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def test_a_search_works_during_an_add_and_a_kill_loses_nothing(base, path):
    base.add(DISK)
    with stalled_add(path) as process:
        assert [match.solution for match in base.search("disk")] == ["Deleted old logs."]
        process.kill()
    assert [case.solution for case in CaseBase(path)] == ["Deleted old logs."]
    assert base.add(DISK | {"id": "next"})["added"] == 1
    assert list(path.parent.iterdir()) == [path]


def test_a_killed_first_add_can_be_repeated(base, path):
    with stalled_add(path) as process:
        process.kill()
    with pytest.raises(InputError, match="no such case base"):
        base.search("disk")
    assert base.add(DISK)["added"] == 1


def test_threads_share_a_case_base(base):
    base.add(DISK)

    def add_and_find(number):
        base.add({"id": number, "problem": f"Error E{number}", "solution": "Restarted."})
        return base.search(f"E{number}")[0].id

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(add_and_find, range(12))) == list(map(str, range(12)))


def test_a_search_sees_what_another_writer_changed(base, path):
    base.add(DISK)
    assert base.search("disk")
    CaseBase(path).remove("disk")
    assert base.search("disk") == []


def test_only_add_creates_the_file(base, path):
    for use in len, list, lambda base: base.search("disk"), lambda base: base.remove("disk"):
        with pytest.raises(InputError, match="no such case base"):
            use(base)
    assert not path.exists()


def foreign_database(path):
    path.unlink()
    execute(path, "CREATE TABLE cases (id)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("id,text\n1,Disk full.\n"), "not a textseam case base"),
        (lambda path: path.write_text("\n"), "not a textseam case base"),
        (foreign_database, "not a textseam case base"),
        (lambda path: execute(path, "PRAGMA user_version = 99"), "newer textseam"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-20480] + b"x" * 20480), "damaged"),
    ],
)
def test_a_bad_file_is_refused_and_left_untouched(base, path, spoil, message):
    base.add(DISK)
    spoil(path)
    before = path.read_bytes()
    for use in lambda base: base.add(DISK), lambda base: base.search("disk"):
        with pytest.raises(InputError, match=message):
            use(CaseBase(path, encoder="none"))
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "change",
    [
        "features SET problem = x'ffffff7f'",
        "features SET solution = x'01'",
        "cases SET metadata = '{'",
    ],
)
def test_damaged_values_are_reported(base, path, change):
    base.add(DISK)
    execute(path, f"UPDATE {change}")
    with pytest.raises(InputError, match="damaged"):
        base.search("disk")


def test_case_bases_of_every_version_open_whole(fixtures, tmp_path, tickets):
    runpy.run_path(str(fixtures / "make_case_base.py"))["make"](tmp_path)
    for stored in fixtures.glob("case-base-*.db"):
        shutil.copy(stored, tmp_path / f"stored-{stored.name}")
    for path in list(tmp_path.glob("*.db")):
        base = CaseBase(path)
        assert [case.id for case in base][:4] == ["T-1001", "T-1002", "T-1003", "T-1004"]
        if not path.name.endswith("-1.db"):
            thread = base.get("D-2003")
            assert thread.solution in thread.messages[thread.fix_message].text
        (match,) = base.search("vpn sleep", where={"team": "network"})
        assert match.problem.startswith("VPN drops")
        assert match.solution.endswith("with the user.")
        assert match.metadata == {"opened": "2026-01-05", "team": "network", "priority": "normal"}
        for batch in tickets[2:5], tickets[:10]:  # with the kept model, and then learning anew
            assert base.add([{"id": row["id"], "text": row["text"]} for row in batch])["kept"] == 1
        assert base.search("scanner glass")[0].solution == "Cleaned the scanner glass."
        assert base.get("T-1005").solution
