import os
import subprocess
import sys
from pathlib import Path

import pytest

from textseam.io.documents import read_documents
from textseam.review.importing import update_project
from textseam.review.project import Project

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")

COMMANDS = pytest.mark.parametrize(
    "arguments",
    [
        "split tickets.csv --quiet",  # fails while writing
        "agree codings.json",  # so short that it fails only when flushed
        "review desk.review --export codings",
    ],
)


@pytest.fixture
def run_into(tmp_path, examples):
    (tmp_path / "tickets.csv").symlink_to(examples / "tickets.csv")
    (tmp_path / "codings.json").write_text('{"items": {"d": {"a": [2, 3], "b": [3, 2]}}}')
    documents = list(read_documents([str(examples / "handbook.md")]))
    update_project(Project(tmp_path / "desk.review"), documents=documents)

    def run_into(stdout, arguments, **options):
        command = [sys.executable, "-m", "textseam", *arguments.split()]
        buffered = os.environ | {"PYTHONUNBUFFERED": ""}
        done = subprocess.run(
            command, stdout=stdout, stderr=subprocess.PIPE, cwd=tmp_path, env=buffered, **options
        )
        return done.returncode, done.stderr.decode().splitlines()

    return run_into


@COMMANDS
def test_a_full_disk_is_told_in_one_line(run_into, arguments):
    with Path("/dev/full").open("wb") as full:
        status, (line,) = run_into(full, arguments)
    assert status == 1
    assert line.startswith("Error: standard output: can't be written (No space left on device)")


@COMMANDS
def test_a_closed_pipe_ends_in_silence(run_into, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        assert run_into(pipe, arguments) == (1, [])


def test_no_standard_output_at_all(run_into):
    status, (line,) = run_into(None, "agree codings.json", preexec_fn=lambda: os.close(1))
    assert status == 1
    assert "standard output is closed" in line
