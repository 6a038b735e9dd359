import io
import sys

import pytest

from textseam._core.observer import Observer, observing
from textseam.io.reports import read_reports


class _Listener(Observer):
    uses_flags = True

    def __init__(self):
        self.heard = []
        self.notice = self.warn = self.heard.append


@pytest.fixture
def notices():
    """Notices and warnings, worded as for the command line."""
    with observing(listener := _Listener()):
        yield listener.heard


@pytest.fixture
def read(tmp_path, monkeypatch, notices):
    """Read reports from content, saved under a name or piped in for "-"."""
    monkeypatch.chdir(tmp_path)

    def read(content, name="a.csv", **options):
        data = content.encode() if isinstance(content, str) else content
        if name == "-":
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        else:
            (tmp_path / name).write_bytes(data)
        return read_reports([name], **options)

    return read
