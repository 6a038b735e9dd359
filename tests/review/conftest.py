import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from textseam.cases.casebase import CaseBase
from textseam.io.documents import read_documents
from textseam.io.reports import read_reports
from textseam.review.importing import update_project
from textseam.review.project import Project


@pytest.fixture(scope="session")
def desk_folder(tmp_path_factory, examples):
    """A project of all the examples, beside its sources."""
    folder = tmp_path_factory.mktemp("desk")
    for name in ("tickets.csv", "handbook.md", "topics.txt"):
        shutil.copy(examples / name, folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        CaseBase("kb.db", encoder="none").add(Path("tickets.csv"))
        update_project(
            Project("desk.review"),
            reports=read_reports(["tickets.csv"]),
            documents=list(read_documents(["handbook.md"])),
            topics="topics.txt",
            cases="kb.db",
            encoder="none",
        )
    return folder


@pytest.fixture
def desk(desk_folder, tmp_path, monkeypatch):
    """A copy of it in the working folder."""
    shutil.copytree(desk_folder, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return Project("desk.review")


@pytest.fixture
def client_for():
    from starlette.testclient import TestClient

    from textseam.review.app import make_app

    return lambda project: TestClient(make_app(project), base_url="http://127.0.0.1:7326")


@pytest.fixture
def client(desk, client_for):
    return client_for(desk)


@pytest.fixture
def api(client):
    """Call a route that must succeed."""

    def call(method, route, **fields):
        place = "params" if method == "GET" else "json"
        response = client.request(method, f"/api/{route}", **{place: fields})
        assert response.status_code == 200, response.text
        return response.json()

    return call


@pytest.fixture
def start(tmp_path):
    """Run the real command; gives the process and its address."""
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "textseam", "review", *arguments, "--port", "0"]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True))
        return processes[-1], processes[-1].stdout.readline().strip()

    yield start
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture(scope="module")
def browser():
    """Only CI insists on one."""
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        give_up("playwright is not installed")
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        give_up("there is no chromium on the PATH")
    with sync_playwright() as playwright:
        # Its own background services are to look up no host.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=path, args=[offline])
        yield browser
        browser.close()
