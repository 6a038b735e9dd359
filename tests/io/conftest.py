import io
import sys

import pytest

from textseam.io.reports import read_reports


@pytest.fixture
def notices():
    return []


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
        return read_reports([name], notify=notices.append, **options)

    return read
