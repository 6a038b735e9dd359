import csv
import json
import os
import random
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from textseam._core.errors import InputError
from textseam.cli import main
from textseam.text.encoder import load_encoder
from textseam.text.encoder.hub import DEFAULT_MODEL

ROOT = Path(__file__).parents[1]

_AWKWARD = [
    *"ab .?!:;,()[]\"'-*>#|=\t\n\n\r",
    *["\r\n", "\n\n", "  ", "\u00a0", "\u2028", "\x0c", "\x1c", "\x85", "\x00", "\ud800", "\ufeff"],
    *[
        "😀",
        "é",
        "e\u0301",
        "İ",
        "बीमारी। ",
        "磁盘已满。",
        "؟",
        "“",
        "”",
        "…",
        "1. ",
        "Fig. ",
        "```",
    ],
    *["Disk full. ", "Cats purr. ", "This is so. ", "Fix: ", "Hi,\n", "Thanks,\n", "\n# Title\n"],
]


@pytest.fixture(scope="session", autouse=True)
def own_vector_cache(tmp_path_factory):
    """Keeps the tests, and the processes that they start, out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTSEAM_CACHE", str(tmp_path_factory.mktemp("vectors")))
        yield


@pytest.fixture(scope="session")
def awkward_strings():
    """Seeded strings of the characters that trip text tools."""
    rng = random.Random(0)
    return ["".join(rng.choices(_AWKWARD, k=rng.randrange(60))) for _ in range(400)]


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def fixtures():
    return ROOT / "tests" / "fixtures"


@pytest.fixture(scope="session")
def tickets(examples):
    """The example tickets, each with the offset of its solution."""
    with (examples / "tickets.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    lines = (examples / "tickets-solutions.jsonl").read_text().splitlines()
    return [row | json.loads(line) for row, line in zip(rows, lines, strict=True)]


@pytest.fixture(scope="session")
def threads(examples):
    """The example threads."""
    return list(map(json.loads, (examples / "threads.jsonl").read_bytes().splitlines()))


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the command in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, input=None):
        result = CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)
        if result.stdout.startswith("{"):
            result.rows = [json.loads(line) for line in result.stdout.split("\n") if line]
        return result

    return run


@pytest.fixture(scope="session")
def encoder():
    """The default encoder. Only CI insists on it."""
    try:
        return load_encoder(DEFAULT_MODEL)
    except InputError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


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


@pytest.fixture(scope="session")
def two_seams():
    """Reports of three parts in no language, and the cuts before the second and the third."""
    rng = random.Random(0)

    def part(prefix):
        words = [f"{prefix}{letter}" for letter in "bcdfgh"]
        return [" ".join(rng.choices(words, k=6)) for _ in range(rng.randint(1, 4))]

    reports = [list(map(part, ["zoxq", "vixq", "quxq"])) for _ in range(120)]
    rows = [{"id": str(i), "sentences": a + b + c} for i, (a, b, c) in enumerate(reports)]
    return rows, [[len(a) for a, _, _ in reports], [len(a + b) for a, b, _ in reports]]
