import csv
import json
from pathlib import Path

import lxml.html
import pytest

LABEL = '=<b>"disks"</b> {x}'
DISKS = 'Disks <script>alert(1)</script> hold "x" \\ b """ bytes.'


@pytest.fixture
def link(run):
    Path("a book.md").write_text(f"# Notes\n\nCats purr.\n\n{DISKS}\n")
    Path("map.txt").write_text(f"Volcanoes\n  {LABEL}\n")
    settings = "--topics", "map.txt", "--top", 1, "--encoder", "none"
    return lambda *more: run("link", "a book.md", *settings, *more)


@pytest.mark.parametrize("choice", ["none", "auto"])
def test_the_example(run, examples, choice, request):
    if choice == "auto":
        request.getfixturevalue("encoder")
    topics = examples / "topics.txt"
    result = run("link", examples / "handbook.md", "--topics", topics, "--encoder", choice)
    best = {row["label"]: row["text"] for row in result.rows if row["rank"] == 1}
    assert best["Phishing"].startswith("Someone who reports having typed a password")
    assert "rollout undo" in best["Rollback"]
    assert "Office parking" not in best
    assert "not covered: Office parking\n" in result.stderr


def test_edited_output_serves_as_decisions(link):
    (row,) = link().rows
    Path("decided.jsonl").write_text(json.dumps(row | {"verdict": "rejected"}))
    assert DISKS not in [row["text"] for row in link("--decisions", "decided.jsonl").rows]
    Path("decided.jsonl").write_text(f"{json.dumps(row)}\n{json.dumps(row | {'verdict': 'no'})}")
    assert "decided.jsonl, line 2: unknown verdict" in link("--decisions", "decided.jsonl").stderr


def test_csv_keeps_text_as_text(link):
    link("-o", "links.csv")
    (row,) = csv.DictReader(Path("links.csv").read_text("utf-8-sig").splitlines())
    assert (row["label"], row["rank"], row["text"]) == (f"'{LABEL}", "1", DISKS)


def test_turtle_reads_back(link):
    rdflib = pytest.importorskip("rdflib")
    link("-o", "links.ttl", "--base-url", "https://x.test/")
    values = {
        str(name).split("#")[-1]: value for _, name, value in rdflib.Graph().parse("links.ttl")
    }
    assert str(values["exact"]) == DISKS
    assert str(values["hasSource"]) == "https://x.test/a%20book.md"
    assert (int(values["start"]), int(values["end"])) == (21, 21 + len(DISKS))


def test_the_page_links_each_topic_to_its_passage(link):
    link("-o", "links.html")
    page = lxml.html.parse("links.html").getroot()
    assert page.xpath("string(//*[@class='uncovered'])") == "Volcanoes not covered"
    assert page.xpath("string(//summary)") == LABEL
    (address,) = page.xpath("//a/@href")
    passage = page.get_element_by_id(address[1:]).getparent()
    assert passage.text_content() == DISKS.replace("<script>alert(1)</script>", "")
    assert len(page.xpath("//script")) == 1


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--query", "cats"], 2, "either --topics FILE or --query TEXT"),
        (["--topics", "absent.txt"], 1, "absent.txt"),
        (["-o", "map.txt"], 1, "uses that file already"),
        (["-o", "links.doc"], 1, ".ttl"),
    ],
)
def test_mistakes(link, arguments, status, message):
    result = link(*arguments)
    assert (result.exit_code, message in result.stderr) == (status, True)
