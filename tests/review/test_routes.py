import json
import re
from pathlib import Path

import pytest

from textseam.review.importing import update_project
from textseam.review.project import Project
from textseam.text.document import Document

BOTH = ["problem", "solution"]
HANDBOOK = {"document": "handbook.md"}


@pytest.fixture
def save(client):
    def save(name):
        Path(f"{name}.json").write_bytes(client.get("/api/export", params={"name": name}).content)
        return f"{name}.json"

    return save


def test_labels_work_in_split_and_evaluate(api, run, save):
    api("PUT", "label", id="T-1001", offsets=[50], roles=BOTH)
    api("PUT", "label", id="T-1002", offsets=[], roles=["problem"])
    api("PUT", "label", id="T-1003", offsets=[8], roles=BOTH[::-1])
    api("POST", "retrain")
    found = run("split", "tickets.csv", "--labels", save("labels"))
    assert [(row["boundaries"], row["flags"]) for row in found.rows[:3]] == [
        ([1], ["labelled"]),
        ([], ["labelled", "no_solution"]),
        ([1], ["labelled", "solution_first"]),
    ]
    assert list(map(json.loads, Path(save("splits")).read_text().splitlines())) == found.rows
    (figures,) = run("evaluate", "labels.json", "splits.json", "--subset").rows
    assert (figures["documents"], figures["exact"]) == (3, 1)


def test_retraining_tells_what_changed(api):
    ids = [row["id"] for row in api("GET", "reports")]
    before = {id: api("GET", "report", id=id) for id in ids}
    for id in ids[:30]:  # a seam that the model would not choose
        api("PUT", "label", id=id, offsets=[before[id]["sentences"][1]["start"]], roles=BOTH)
    summary = api("POST", "retrain")
    after = {id: api("GET", "report", id=id)["guess"] for id in ids[30:]}
    moved = {id for id in after if after[id]["offsets"] != before[id]["guess"]["offsets"]}
    assert moved
    assert summary == {"labels": 30, "changed": len(moved)}
    assert {row["id"] for row in api("GET", "reports") if row["changed"]} == moved
    assert all(after[id]["before"]["offsets"] == before[id]["guess"]["offsets"] for id in moved)
    assert api("POST", "retrain")["changed"] == 0
    assert {row["id"] for row in api("GET", "reports") if row["changed"]} == moved


def test_find_reads_all_of_a_report_in_any_order(tmp_path, client_for):
    texts = {"long": f"The Disk is full. {'And so on. ' * 30}Deleted the logs.", "logs": "Disk."}
    update_project(Project(tmp_path / "p"), reports=[Document(t, id) for id, t in texts.items()])
    client = client_for(Project(tmp_path / "p"))

    def found(query):
        return [row["id"] for row in client.get("/api/reports", params={"query": query}).json()]

    assert found("deleted disk") == found('"Deleted, disk?"') == ["long"]
    assert (found("LOGS"), found("deleted printer")) == (["logs", "long"], [])


def test_a_threads_label_works_in_split(thread_desk, client_for, run):
    client = client_for(thread_desk)
    label = client.get("/api/fix?id=D-2001&message=1").json()
    client.put("/api/label", json=label | {"id": "D-2001"})
    Path("labels.jsonl").write_bytes(client.get("/api/export?name=labels").content)
    (first, *_) = run("split", "threads.jsonl", "--labels", "labels.jsonl").rows
    assert [[span["start"], span["end"]] for span in first["fix"]] == label["fix"]
    assert first["fix"][0]["message"] == 1


def test_doubtful_reports_come_first(api):
    confidences = [row["confidence"] for row in api("GET", "reports")]
    assert max(confidences[:10]) < min(confidences[-10:])


def test_a_label_may_leave_out_a_part(tmp_path, client_for):
    project, text = Project(tmp_path / "p"), "It fails. A bug did it. Upgrade."
    update_project(project, reports=[Document(text, "1")], parts="symptoms,cause,fix")
    client = client_for(project)
    client.put("/api/label", json={"id": "1", "offsets": [24], "roles": ["symptoms", "fix"]})
    assert client.post("/api/retrain").json()["labels"] == 1
    parts = client.get("/api/export?name=splits").json()["parts"]
    assert [(part["role"], part["start"]) for part in parts] == [("symptoms", 0), ("fix", 24)]


def test_codings_work_in_agree_and_gold_in_evaluate(api, run, save):
    starts = [unit["start"] for unit in api("GET", "document", id="handbook.md")["units"]]
    for coder, cuts in {"coder-a": [3, 6], "coder-b": [3, 7], "coder-c": [6]}.items():
        offsets = [starts[cut] for cut in cuts]
        api("PUT", "coding", **HANDBOOK, coder=coder, offsets=offsets, done=coder != "coder-c")
    assert api("GET", "coding", **HANDBOOK, coder="coder-d") == {"offsets": [], "done": False}

    comparison = api("GET", "comparison", **HANDBOOK)
    assert [column["name"] for column in comparison["coders"]] == ["coder-a", "coder-b"]
    assert [column["name"] for column in comparison["methods"]] == ["auto", "texttiling", "c99"]
    assert (comparison["gold"], comparison["settled"]) == ([starts[3]], False)
    gaps = len(starts) - 1
    chance = (2 / gaps) ** 2 + (1 - 2 / gaps) ** 2
    kappa = pytest.approx((1 - 2 / gaps - chance) / (1 - chance), abs=1e-3)
    assert comparison["agreement"]["cohen_kappa"] == kappa
    assert run("agree", save("codings")).rows[0]["cohen_kappa"] == kappa

    api("PUT", "gold", **HANDBOOK, offsets=comparison["methods"][0]["offsets"])
    run("segment", "handbook.md", "--encoder", "none", "-o", "found.jsonl")
    assert run("evaluate", save("gold"), "found.jsonl").rows[0]["exact"] == 1


def test_decisions_hold_when_link_runs_again(api, run, save):
    topic = next(topic for topic in api("GET", "links") if topic["label"] == "VPN")
    rejected, pinned = topic["targets"][0], api("GET", "passages", query="backups")[0]
    for target, verdict in ((rejected, "rejected"), (pinned, "pinned")):
        api("PUT", "decision", topic=topic["id"], **HANDBOOK, text=target["text"], verdict=verdict)
    (again,) = [other for other in api("GET", "links") if other["id"] == topic["id"]]
    assert [t["verdict"] for t in again["targets"] if t["verdict"]] == ["rejected", "pinned"]
    for decisions in ("desk.review", save("decisions")):
        flags = "--topics", "topics.txt", "--encoder", "none", "--decisions", decisions
        rows = run("link", "handbook.md", *flags).rows
        texts = [row["text"] for row in rows if row["topic"] == topic["id"]]
        assert texts[0] == pinned["text"]
        assert rejected["text"] not in texts


def test_cases_are_searched_and_revised_from_any_folder(desk, client_for, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path.parent)
    client = client_for(Project(tmp_path / "desk.review"))
    client.patch("/api/case", json={"id": "T-1001", "solution": "Install driver 23.4."})
    (match,) = client.get("/api/cases?query=vpn+laptop+wakes&top=1&where=team%3Dnetwork").json()
    assert (match["id"], match["solution"]) == ("T-1001", "Install driver 23.4.")
    assert client.get("/api/cases?query=vpn&where=team%3Dnobody").json() == []


LABEL = {"id": "T-1001", "offsets": [50], "roles": BOTH}
DECISION = {"topic": "Networks", **HANDBOOK, "text": "VPN", "verdict": "pinned"}


@pytest.mark.parametrize(
    ("request_", "body", "status", "message"),
    [
        ("GET report", None, 400, "no 'id'"),
        ("GET report?id=none", None, 404, "no report has the id 'none'"),
        ("GET cases?query=x&top=many", None, 400, "'top' is 'many'"),
        ("GET cases?query=x&where=team", None, 400, "NAME=VALUE"),
        ("GET cases?query=", None, 400, "no text"),
        ("GET export?name=all", None, 404, "use one of labels"),
        ("GET nothing", None, 404, "Not Found"),
        ("POST reports", {}, 405, "Method Not Allowed"),
        ("PUT label", b"{", 400, "the body"),
        ("PUT label", b"\xff", 400, "not UTF-8"),
        pytest.param("PUT label", b" " * 9_000_000, 413, "over 8 MB", id="large"),
        ("PUT label", [], 400, "not a JSON object"),
        ("PUT label", LABEL | {"cut": 1}, 400, "unknown field 'cut'"),
        ("PUT label", LABEL | {"offsets": [True]}, 400, "'offsets' holds True"),
        ("PUT label", LABEL | {"offsets": ["50"]}, 400, "give a valid integer"),
        ("PUT label", None, 400, "no 'id'; the route takes id, offsets, roles, text_hash, fix"),
        ("GET project?all=1", None, 400, "unknown field 'all'; use none"),
        ("GET cases?query=x&top=5.0", None, 400, "'top' is '5.0'"),
        ("PATCH case", {"id": "T-1001", "solution": None}, 400, "'solution' is None"),
        ("PUT label", LABEL | {"offsets": [9999]}, 400, "a part with no text"),
        ("PUT label", LABEL | {"offsets": [-1]}, 400, "offsets"),
        ("PUT label", LABEL | {"roles": ["a", "b"]}, 400, "from problem, solution"),
        ("PUT label", LABEL | {"roles": []}, 400, "from problem, solution"),
        ("PUT label", LABEL | {"id": "\ud800"}, 404, "no report"),
        ("PUT label", LABEL | {"text_hash": "0"}, 409, "has a new text"),
        ("PUT coding", HANDBOOK | {"coder": " ", "offsets": []}, 400, "a name"),
        ("PUT gold", HANDBOOK | {"offsets": [1]}, 400, "no break can stand at 1"),
        ("PUT decision", DECISION | {"verdict": "fine"}, 400, "unknown verdict"),
        ("PUT decision", DECISION | {"topic": "none"}, 404, "no topic"),
        ("PUT decision", DECISION | {"text": "zebra"}, 400, "doesn't hold"),
        ("PATCH case", {"id": "none", "solution": "x"}, 404, "no case"),
    ],
)
def test_bad_requests(client, request_, body, status, message):
    method, route = request_.split()
    content = body if isinstance(body, bytes | None) else json.dumps(body)
    response = client.request(method, f"/api/{route}", content=content)
    assert response.status_code == status
    assert message in response.json()["error"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "127.0.0.1.example.com:7326"},
        {"Origin": "http://example.com"},
        {"Origin": "http://127.0.0.1:8000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_are_refused(client, api, headers):
    assert client.get("/api/reports", headers=headers).status_code == 403
    assert client.put("/api/label", json=LABEL, headers=headers).status_code == 403
    assert api("GET", "report", id="T-1001")["label"] is None


@pytest.mark.parametrize("claimed", ["", "text/plain", "application/x-www-form-urlencoded"])
def test_a_body_is_json_whatever_it_claims(client, claimed):
    headers = {"Content-Type": claimed} if claimed else {}
    response = client.put("/api/label", content=json.dumps(LABEL), headers=headers)
    assert response.json() == {"roles": BOTH, "offsets": [50]}


def test_head_answers_as_get_does(client):
    paths = "/", "/api/project", "/api/report?id=none", "/api/label"
    assert [client.head(path).status_code for path in paths] == [200, 200, 404, 405]


def test_only_the_page_is_served(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    for path in ("/desk.review", "/app.py", "/%2e%2e/app.py", "/static/app.js", "/docs", "/redoc"):
        assert client.get(path).status_code == 404


def test_the_manual_has_every_route(client, examples):
    manual = (examples.parent / "docs" / "review.md").read_text(encoding="utf-8")
    paths = client.app.openapi()["paths"]
    served = {(method.upper(), path) for path, methods in paths.items() for method in methods}
    assert set(re.findall(r"`([A-Z]+) (/api/[\w-]+)`", manual)) == served
