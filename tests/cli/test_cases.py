import io
import json
from pathlib import Path

import pytest

from textseam import CaseBase
from textseam.cases.views import write_matches
from textseam.cli.cases import cases

FORMATS = ["jsonl", "json", "csv", "tsv", "xlsx"]
AWKWARD = [
    {"id": "=a", "problem": "=SUM(A1) shows <b>0</b>.", "solution": "- Typed it again.", "n": "@x"},
    {"id": "b", "problem": "'Tis long.", "solution": "Word " * 14000 + "end.", "n": "7"},
]


@pytest.fixture
def add(run):
    def add(*arguments, database="kb.db", **options):
        return run("cases", "add", database, *arguments, "--encoder", "none", **options)

    return add


def stored(database="kb.db"):
    return [(case.id, case.problem, case.solution) for case in CaseBase(database)]


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def test_from_the_example_to_an_answer(run, add, examples):
    assert "added 120 cases; kb.db holds 120" in add(examples / "tickets.csv").stderr
    found = run("cases", "search", "kb.db", "vpn drops after sleep", "--where", "team=network")
    assert (found.rows[0]["id"], found.rows[0]["rank"], found.stderr) == ("T-1001", 1, "")
    assert "adapter properties" in found.rows[0]["solution"]
    assert run("cases", "search", "kb.db", "-", input="vpn drops").rows[0]["id"] == "T-1001"
    nothing = run("cases", "search", "kb.db", "banana bread")
    assert (nothing.exit_code, nothing.stdout, nothing.stderr) == (0, "", "nothing is close\n")
    run("cases", "revise", "kb.db", "T-1001", "--solution", "New driver.")
    run("cases", "remove", "kb.db", "T-1002", "T-1003")
    rows = run("cases", "export", "kb.db").rows
    assert (len(rows), rows[0]["solution"]) == (118, "New driver.")
    figures = run("cases", "evaluate", "kb.db", "-k", "2").rows
    assert figures[0]["k"] == 2
    assert [row["method"] for row in figures] == ["auto", "bm25", "cosine", "translation"]


@pytest.mark.parametrize("ending", FORMATS)
def test_an_export_reads_back(run, add, ending):
    base = CaseBase("first.db", encoder="none")
    base.add(AWKWARD)
    base.revise("=a", solution="+Typed it again.")
    base.export(f"cases.{ending}")
    add(f"cases.{ending}")
    assert list(CaseBase("kb.db")) == list(base)


@pytest.mark.parametrize("ending", FORMATS)
def test_the_output_of_split_reads_back(run, add, ending):
    long = "Typed" + " it" * 14000 + "."
    rows = [{"id": "a", "sentences": ["=SUM(A1) fails.", long], "n": "@x"}]
    run("split", write("in.json", json.dumps(rows)), "-o", f"out.{ending}")
    add(f"out.{ending}")
    assert stored() == [("a", "=SUM(A1) fails.", long)]
    assert CaseBase("kb.db").get("a").metadata == {"n": "@x"}


@pytest.mark.parametrize(
    ("roles", "flags", "expected"),
    [
        (["symptom", "cause", "fix"], [], ("symptom", "cause\n\nfix")),
        (["solution", "problem"], ["solution_first"], ("problem", "solution")),
        (["fix", "symptom"], ["solution_first"], ("symptom", "fix")),
        (["problem"], ["no_solution"], ("problem", "")),
    ],
)
def test_parts_become_problem_and_solution(add, roles, flags, expected):
    row = {"id": "a", "flags": flags, "parts": [{"role": role, "text": role} for role in roles]}
    add("-", input=json.dumps(row))
    assert stored() == [("a", *expected)]


def test_named_parts_in_a_table(add):
    add(write("out.csv", "id,symptom,cause,fix,confidence,flags\na,Slow.,Dust.,Cleaned.,0.9,\n"))
    assert stored() == [("a", "Slow.", "Dust.\n\nCleaned.")]


def test_split_output_that_was_rearranged(add):
    add(write("out.csv", "Flags,Confidence,Solution,Problem,ID\n,0.9,Cleaned.,Slow.,a\n"))
    assert (stored(), CaseBase("kb.db").get("a").metadata) == ([("a", "Slow.", "Cleaned.")], {})


def test_ready_columns(add):
    add(write("a.csv", "Ticket,Problem,Solution\nT1,Disk full.,Deleted logs.\n"))
    write("b.csv", "id,title,description,resolution\nT2,VPN,It drops all day long.,Updated it.\n")
    assert "--solution-column" in add("b.csv").stderr
    columns = ["--problem-column", "title", "--problem-column", "description"]
    add("b.csv", *columns, "--solution-column", "resolution")
    assert stored() == [
        ("T1", "Disk full.", "Deleted logs."),
        ("T2", "VPN\n\nIt drops all day long.", "Updated it."),
    ]


@pytest.mark.parametrize("route", ["directly", "split.jsonl", "split.csv", "folder", "folder.csv"])
def test_files_without_ids_never_overwrite_or_repeat(run, add, route):
    texts = {"may": "Disk full. Deleted logs.", "june": "VPN drops. Updated it."}
    for month in [*texts, *texts]:
        source = write(f"{month}/tickets.csv", f"text,team\n{texts[month]},ops\n")
        if route.startswith("folder"):
            source = Path(write(f"{month}/1.txt", texts[month])).parent
        if "." in route:
            run("split", source, "-o", source := route)
        add(source)
    assert [problem for _, problem, _ in stored()] == ["Disk full.", "VPN drops."]


def test_equal_rows_of_one_file_all_count(add):
    source = write("a.csv", "text\n" + "Disk full. Deleted logs.\n" * 2)
    add(source, source)
    assert len(stored()) == 2


def test_repeated_ids_need_group_by(add):
    write("a.csv", "id,text\nT1,The disk is full.\nT1,Deleted the logs.\n")
    result = add("a.csv")
    assert (result.exit_code, Path("kb.db").exists()) == (1, False)
    assert "a.csv: the id 'T1' has different texts; give --group-by" in result.stderr
    add("a.csv", "--group-by", "id")
    assert stored() == [("T1", "The disk is full.", "Deleted the logs.")]


def test_a_later_file_may_update_an_id(add):
    may = write("may.csv", "id,problem,solution\nT1,Slow.,\nT1,Slow.,\n")
    assert "'T1'" in add(may, write("june.csv", "id,problem,solution\nT1,Slow.,Oiled.\n")).stderr
    assert stored() == [("T1", "Slow.", "Oiled.")]


@pytest.mark.parametrize("id", ["T1", ""])
def test_a_supplied_cut_outlasts_its_report_in_one_add(add, id):
    ready = write("ready.csv", f"id,problem,solution\n{id},Disk,full. Deleted logs.\n")
    add(ready, write("raw.csv", f"id,text\n{id},Disk full. Deleted logs.\n"))
    assert [case[1:] for case in stored()] == [("Disk", "full. Deleted logs.")]


def test_placeholders_among_solution_columns(add):
    write("a.csv", "id,problem,fix,note\nT1,Slow.,N/A,-\nT2,Loud.,tbd,Oiled.\n")
    add("a.csv", "--solution-column", "fix", "--solution-column", "note")
    assert stored() == [("T1", "Slow.", ""), ("T2", "Loud.", "Oiled.")]


@pytest.mark.parametrize("ending", [*FORMATS, "parquet"])
def test_lists_in_metadata_read_back(run, add, ending):
    write("a.csv", 'id,text,Author,n\nT1,Disk full.,ann,"[1,2]"\nT1,Deleted logs.,bob,"[1,2]"\n')
    run("split", "a.csv", "--group-by", "id", "-o", f"out.{ending}")
    add(f"out.{ending}")
    run("cases", "export", "kb.db", "-q", "-o", f"cases.{ending}")
    add(f"cases.{ending}", database="copy.db")
    for database in "kb.db", "copy.db":
        (found,) = run("cases", "search", database, "disk", "--where", "Author=bob").rows
        assert found["metadata"] == {"Author": ["ann", "bob"], "n": "[1,2]"}


def test_every_subcommand_can_be_quiet(run):
    for name in cases.commands:
        assert "-q, --quiet" in run("cases", name, "--help").stdout


def test_matches_are_marked_and_stay_text(run, monkeypatch):
    base = CaseBase("kb.db", encoder="none")
    problem = "<b>Disks</b> [red] \x1b[2J 磁盘已满"
    base.add({"id": "<i>", "problem": problem, "solution": "Done."}, language="en")
    run("cases", "search", "kb.db", "disk 磁盘", "-o", "found.html")
    page = Path("found.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;<mark>Disks</mark>&lt;/b&gt; [red] \\x1b[2J <mark>磁盘</mark>已满" in page
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdout", terminal)
    monkeypatch.setenv("TERM", "xterm")
    write_matches(base.search("disk"), "disk", None)
    assert "<b>\x1b[1;4mDisks\x1b[0m</b> [red] \\x1b[2J" in terminal.getvalue()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["search", "new.db", "disk"], 1, "new.db: no such case base"),
        (["add", "new.db", "missing.csv"], 1, "missing.csv: no such file"),
        (["search", "new.db", "disk", "--where", "team"], 2, "not NAME=VALUE"),
        (["revise", "new.db", "a"], 2, "give --problem"),
        (["export", "new.db", "-o", "new.db"], 1, "uses that file already"),
    ],
)
def test_errors_create_nothing(run, arguments, status, message):
    result = run("cases", *arguments)
    assert (result.exit_code, list(Path().iterdir())) == (status, [])
    assert message in result.stderr
