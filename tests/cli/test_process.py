import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


@contextmanager
def segmenting(folder, *flags):
    """The command amid its work: it has read a file, and waits for standard input."""
    (folder / "a.txt").write_text("Cats purr. " * 20_000)
    command = [sys.executable, "-m", "textseam", "segment", "a.txt", "-", "--encoder=none", *flags]
    with subprocess.Popen(
        [*command, "-o", "out.jsonl"],
        cwd=folder,
        stdin=subprocess.PIPE,
        # Tests that run in the background inherit a SIGINT that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_for(lambda: list(folder.glob(".*.tmp")))
        yield process


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_stopped_command_leaves_no_draft(name, tmp_path):
    with segmenting(tmp_path) as process:
        process.send_signal(getattr(signal, name))
        assert process.wait(60)
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_workers_end_with_a_killed_parent(tmp_path):
    def workers():
        children = psutil.Process(process.pid).children()
        return [child for child in children if "spawn_main" in " ".join(child.cmdline())]

    def has_ended(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    with segmenting(tmp_path, "--jobs=2") as process:
        started = wait_for(workers)
        process.kill()
        wait_for(lambda: all(map(has_ended, started)))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_help_on_a_full_disk_is_one_line():
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "textseam", "--help"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "Error: [Errno 28] No space left on device\n")
