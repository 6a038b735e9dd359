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


@pytest.fixture(scope="session")
def threads_folder(tmp_path_factory, examples):
    folder = tmp_path_factory.mktemp("threads")
    threads = Path(shutil.copy(examples / "threads.jsonl", folder))
    CaseBase(folder / "kb.db", encoder="none").add(threads)
    project = Project(folder / "desk.review")
    update_project(project, reports=read_reports([str(threads)]), cases=str(folder / "kb.db"))
    return folder


@pytest.fixture
def thread_desk(threads_folder, tmp_path, monkeypatch):
    """A project of the example threads and their case base, in the working folder."""
    shutil.copytree(threads_folder, tmp_path, dirs_exist_ok=True)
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

    def start(*arguments, verb="review"):
        command = [sys.executable, "-m", "textseam", verb, *arguments, "--port", "0"]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True))
        return processes[-1], processes[-1].stdout.readline().strip()

    yield start
    for process in processes:
        process.kill()
        process.communicate()


class Window:
    """Playwright's page, with steps that wait until the page has done all that it was asked."""

    def __init__(self, page, server, address):
        self.page, self.server, self.address = page, server, address

    def __getattr__(self, name):
        return getattr(self.page, name)

    def press(self, *keys):
        """Without a pause between the keys, as a quick typist would."""
        for key in keys:
            self.keyboard.press(key)
        self.wait_for_selector("body[aria-busy=false]")
        return self

    def enter(self, text):
        self.keyboard.insert_text(text)
        return self.press("Enter")

    def search(self, text):
        """And leave the box."""
        return self.press("Escape", "/").enter(text).press("Escape")

    def switch(self, name):
        number = ["Reports", "Documents", "Compare", "Links", "Cases"].index(name) + 1
        return self.press(str(number)).arrive(name)

    def arrive(self, name):
        self.wait_for_selector(f"nav [aria-current]:has-text('{name}')")
        return self.press()

    def tap(self, selector):
        self.click(selector)
        return self.press()

    def choose(self, label):
        return self.tap(f"dialog button:text-is('{label}')")

    def refresh(self):
        self.reload()
        return self.press()

    def shows(self, selector):
        """Whether the element's middle is on screen, and under nothing else."""
        return self.locator(selector).evaluate("""element => {
            const { x, y, width, height } = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }""")

    @property
    def status(self):
        return self.inner_text("#status")


@pytest.fixture
def visit(browser, start):
    """Open a project's page. A script error, an alert or an outside request fails the test."""
    pages, troubles = [], []

    def visit(*arguments, beside=None, at="", size=(1280, 720)):
        """`beside` another window, it uses that one's server."""
        server, address = (beside.server, beside.address) if beside else start(*arguments)
        pages.append(page := browser.new_page(viewport={"width": size[0], "height": size[1]}))
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("dialog", lambda one: one.type == "beforeunload" or troubles.append(one))
        page.on("request", lambda r: r.url.startswith(address) or troubles.append(r.url))
        page.goto(address + at)
        return Window(page, server, address).press()

    yield visit
    for page in pages:
        page.close()
    assert troubles == []
