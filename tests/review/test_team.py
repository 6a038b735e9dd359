"""`textseam serve`."""

import json
import urllib.request
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from starlette.testclient import TestClient

from textseam import CaseBase
from textseam.cases import features
from textseam.cli import main
from textseam.review.guard import Tokens
from textseam.review.team import Team, make_app

TOKENS = Tokens(write="writing-0123456789", read="reading-0123456789")
CASE = {"id": "N-1", "problem": "The plotter smears magenta.", "solution": "Cleaned the head."}
WRITES = [
    ("POST", "/api/cases", {"cases": [CASE]}),
    ("PATCH", "/api/case", {"id": "T-1001", "solution": "Rebooted."}),
]


def client_of(tokens=None, token=None):
    app = make_app(Team("kb.db", "auto", "opened", None), tokens)
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return TestClient(app, base_url="http://127.0.0.1:7327", headers=headers)


@pytest.fixture
def client(desk):
    return client_of()


def test_routes_answer_as_python_does(api):
    base = CaseBase("kb.db")
    expected = base.search("vpn drops", where=["team=network"], top=2)
    for method, route in ("GET", "cases"), ("POST", "search"):
        rows = api(method, route, query="vpn drops", where=["team=network"], top=2)
        assert [(row["id"], row["score"]) for row in rows] == [(m.id, m.score) for m in expected]
    themes = [theme.to_dict() for theme in base.themes(date_column="opened")]
    assert api("GET", "themes") == json.loads(json.dumps(themes))


def test_an_added_case_is_found_without_loading_the_index(api, monkeypatch):
    monkeypatch.setattr(features, "load_features", None)
    assert api("POST", "cases", cases=[CASE])["added"] == 1
    assert api("GET", "cases", query="magenta plotter")[0]["solution"] == CASE["solution"]


def test_themes_follow_a_change(api):
    before = sum(theme["count"] for theme in api("GET", "themes"))
    CaseBase("kb.db").add([CASE])
    assert sum(theme["count"] for theme in api("GET", "themes")) == before + 1


def test_a_text_is_split_even_if_it_names_a_file(api):
    api("POST", "cases", cases=["The plotter smears. We cleaned the head.", "tickets.csv"])
    assert api("GET", "cases", query="plotter")[0]["solution"] == "We cleaned the head."
    assert "tickets.csv" in [case.problem for case in CaseBase("kb.db")]


def test_a_stale_revision_is_refused(client, api):
    seen = api("GET", "case", id="t-1001")
    api("PATCH", "case", id="T-1001", solution="First.", version=seen["version"])
    second = {"id": "T-1001", "solution": "Second.", "version": seen["version"]}
    assert client.patch("/api/case", json=second).status_code == 409
    assert api("GET", "case", id="T-1001")["solution"] == "First."


@pytest.mark.parametrize(
    ("token", "reading", "writing"),
    [(None, 401, 401), ("wrong", 401, 401), (TOKENS.read, 200, 403), (TOKENS.write, 200, 200)],
)
def test_what_a_token_allows(desk, token, reading, writing):
    client, before = client_of(TOKENS, token), list(CaseBase("kb.db"))
    for path in "/", "/themes", "/openapi.json", "/api/themes", "/api/cases?query=vpn":
        assert client.get(path).status_code == reading
    assert client.post("/api/search", json={"query": "vpn"}).status_code == reading
    for method, path, fields in WRITES:
        assert client.request(method, path, json=fields).status_code == writing
    assert (list(CaseBase("kb.db")) == before) == (writing != 200)


def test_a_browser_gives_the_token_as_a_password_and_only_for_our_page(desk):
    client, password = client_of(TOKENS), ("anyone", TOKENS.write)
    assert "Basic" in client.get("/").headers["WWW-Authenticate"]
    assert client.get("/api/base", auth=password).json()["read_only"] is False
    foreign = {"Origin": "http://other.example"}
    answer = client.post("/api/cases", json={"cases": [CASE]}, auth=password, headers=foreign)
    assert answer.status_code == 403


def test_the_description_names_every_route_and_its_fields(desk):
    description = client_of(TOKENS, TOKENS.read).get("/openapi.json").json()
    routes = {path: set(methods) for path, methods in description["paths"].items()}
    assert routes == {
        "/api/cases": {"get", "post"},
        "/api/search": {"post"},
        "/api/case": {"get", "patch"},
        "/api/themes": {"get"},
    }
    assert description["components"]["schemas"]["add"]["required"] == ["cases"]
    assert description["security"] == [{"token": []}]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["kb.db", "--host", "0.0.0.0"], "give --token"),
        (["kb.db", "--token", "a", "--read-token", "a"], "must differ"),
        (["absent.db", "--port", "0"], "no such case base"),
        (["kb.db", "--port", "0", "--date-column", "opend"], "opened"),
    ],
)
def test_what_stops_the_command(desk, arguments, message):
    result = CliRunner().invoke(main, ["serve", *arguments])
    assert result.exit_code
    assert message in result.output


def test_a_kill_loses_no_acknowledged_write(desk, start):
    server, address = start("kb.db", verb="serve")
    for number in range(5):
        body = json.dumps({"cases": [CASE | {"id": f"N-{number}"}]}).encode()
        urllib.request.urlopen(f"{address}api/cases", body).close()
    server.kill()
    server.wait()
    assert all(f"N-{number}" in CaseBase("kb.db") for number in range(5))


def test_the_page_searches_revises_and_leads_to_the_themes(desk, start, visit):
    server, address = start("kb.db", verb="serve")
    page = visit(beside=SimpleNamespace(server=server, address=address))
    page.search("T-1001").press("e")
    page.fill("textarea >> nth=-1", "Install driver 23.4.")
    page.tap("button:has-text('Save')")
    assert CaseBase("kb.db").get("T-1001").solution == "Install driver 23.4."
    page.click("nav >> text=Themes")
    page.wait_for_url("**/themes")
    assert "vpn" in page.inner_text("body").lower()
