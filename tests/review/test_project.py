import json
import shutil
import socket
import sqlite3
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from textseam.cli.review import review
from textseam.io.projects import VERSION
from textseam.review.documents import Documents
from textseam.review.exports import EXPORTS, export
from textseam.review.importing import update_project
from textseam.review.links import Links
from textseam.review.project import Project
from textseam.review.reports import Reports
from textseam.text.document import Document

BOTH = ["problem", "solution"]


def rows(project, name):
    return list(map(json.loads, export(project, name).splitlines()))


@pytest.mark.parametrize("is_written_to", [False, True])
@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_format_opens_whole(fixtures, tmp_path, version, is_written_to):
    project = Project(shutil.copy(fixtures / f"project-{version}.review", tmp_path))
    if is_written_to:
        update_project(project)
    with project.reading() as tables:
        assert tables.count("former_cuts") == 0
    assert [(row["id"], row["offsets"]) for row in rows(project, "labels")] == [
        ("a", [33]),
        ("b", []),
    ]
    first, _, third = rows(project, "splits")
    assert first["metadata"] == {"team": "ops"}
    assert third["parts"][1]["text"] == "Solution: update the driver."
    assert rows(project, "codings")[0]["items"] == {
        "guide.md": {"coder-a": [2, 2], "coder-b": [1, 1, 2]}
    }
    assert [row["offsets"] for row in rows(project, "gold")] == [[43]]
    (topic,) = Links(project).listing()
    assert [(t["text"], t["verdict"]) for t in topic["targets"] if t["verdict"]] == [
        ("Delete old logs.", "pinned")
    ]
    assert Documents(project).comparison("guide.md")["agreement"]["cohen_kappa"] == pytest.approx(
        0.4
    )
    assert Reports(project).retrain()["labels"] == 2


def test_corrections_survive_a_kill(desk, start, run):
    process, address = start("desk.review")
    label = {"id": "T-1001", "offsets": [50], "roles": BOTH}
    with closing(HTTPConnection(urlsplit(address).netloc)) as connection:
        connection.request("PUT", "/api/label", json.dumps(label))
        assert connection.getresponse().status == 200
    process.kill()
    process.wait()
    assert [row["offsets"] for row in run("review", "desk.review", "--export", "labels").rows] == [
        [50]
    ]


def test_a_label_follows_its_text_through_imports(tmp_path, caplog):
    project, text = Project(tmp_path / "p"), "Disk full. Nothing saves. Deleted logs."

    def labels_after(*reports):
        update_project(project, reports=reports)
        return [(row["id"], row["boundaries"], row["offsets"]) for row in rows(project, "labels")]

    labels_after(Document(text, "1"))
    Reports(project).label("1", [26], BOTH)
    assert labels_after(Document("Printer jams. Cleared it.", "1")) == []
    assert "the corrections of 1 are set aside" in caplog.text
    assert labels_after(Document(text, "2")) == [("2", [2], [26])]
    # Other sentences, as a better sentence splitter would find, one of them across the cut.
    recut = Document.from_sentences(["Disk", "full.", "Nothing", "saves. Deleted logs."], "2")
    assert labels_after(recut) == [("2", [4], [26])]


def test_a_coding_survives_other_units(tmp_path):
    project = Project(tmp_path / "p")
    update_project(project, documents=[Document.from_sentences(["A.", "B.", "C.", "D."], "d")])
    Documents(project).code("d", "coder-a", [9], done=True)
    update_project(project, documents=[Document.from_sentences(["A. B. C.", "D."], "d")])
    assert rows(project, "codings")[0]["items"] == {"d": {"coder-a": [1, 1]}}


def test_awkward_texts_come_back_whole(tmp_path, awkward_strings):
    project = Project(tmp_path / "p")
    texts = [Document(text, str(n)) for n, text in enumerate(awkward_strings[:80])]
    update_project(project, reports=texts, documents=texts[:10], encoder="none")
    reports, guessed = Reports(project), rows(project, "splits")
    for text in texts:
        report = reports.report(text.id)
        assert all(text.text.startswith(s["text"], s["start"]) for s in report["sentences"])
        reports.label(text.id, report["guess"]["offsets"], report["guess"]["roles"])
    for text in texts[:10]:
        Documents(project).code(text.id, "coder-a", [], done=True)
        assert Documents(project).comparison(text.id)["gold"] == []
    assert reports.retrain() == {"labels": 80, "changed": 0}
    assert [row["parts"] for row in rows(project, "splits")] == [row["parts"] for row in guessed]


def make_newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {VERSION + 1}")


def damage(path):
    content = path.read_bytes()
    path.write_bytes(content[:8192] + b"\xff" * (len(content) - 8192))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: shutil.copy("tickets.csv", path), "not a textseam review project"),
        (lambda path: shutil.copy("kb.db", path), "not a textseam review project"),
        (make_newer, "made by a newer textseam"),
        (damage, "the project is damaged"),
    ],
)
@pytest.mark.parametrize("flags", ["--port 0 -q --reports tickets.csv", "--export splits"])
def test_a_bad_file_is_refused_and_left_alone(desk, run, spoil, message, flags):
    spoil(path := Path("desk.review"))
    before = path.read_bytes()
    result = run("review", path, *flags.split())
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert f"desk.review: {message}" in result.stderr
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "new.review: no such project"),
        ("--reports none.csv", "none.csv"),
        ("--cases tickets.csv", "not a textseam case base"),
        ("--reports tickets.csv --parts one", "2 to 20 different names"),
        ("--reports tickets.csv --id-column team", "reports have the id"),
        ("--reports tickets.csv --topics topics.txt", "add --documents"),
        ("--documents handbook.md --topics none.txt", "none.txt"),
        ("--id-column id", "needs --reports"),
        ("--export labels", "doesn't go with --export"),
    ],
)
def test_bad_sources_start_nothing(desk, run, flags, message):
    result = run("review", "new.review", "--port", 0, *flags.split())
    assert result.exit_code
    assert message in result.stderr
    assert "no such project" in run("review", "new.review", "--export", "labels").stderr


def test_labels_settle_the_parts(desk, run):
    Reports(desk).label("T-1001", [137], BOTH)
    result = run("review", "desk.review", "--port", 0, "--parts", "a,b,c")
    assert "its labels are for the parts problem,solution" in result.stderr


def test_a_taken_port(desk, run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("review", "desk.review", "--port", taken.getsockname()[1])
    assert "give another --port" in result.stderr


def test_only_serving_needs_the_extra(desk, run, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    assert "the 'review' extra" in run("review", "desk.review").stderr
    assert len(run("review", "desk.review", "--export", "splits").rows) == 120


def test_the_command_offers_every_export():
    (option,) = [parameter for parameter in review.params if parameter.name == "export"]
    assert list(option.type.choices) == list(EXPORTS)
