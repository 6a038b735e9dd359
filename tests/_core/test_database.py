import sqlite3
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from textseam import CaseBase, InputError
from textseam._core.database import uri_of


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PurePosixPath("/a b/kb?.db"), "file:///a%20b/kb%3F.db"),
        (PureWindowsPath(r"C:\desk\kb.db"), "file:///C:/desk/kb.db"),
        (PureWindowsPath(r"\\server\share\kb.db"), "file:////server/share/kb.db"),
    ],
)
def test_no_uri_has_a_host(path, uri):
    assert uri_of(path) == uri


def test_an_unlisted_error_is_quoted_and_not_called_damage(tmp_path, monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *_, **__: connect("file://server/kb", uri=True))
    with pytest.raises(InputError, match=r"SQLite can't use it \(invalid uri authority"):
        CaseBase(tmp_path / "kb.db", encoder=None).add("It leaks. Replaced the seal.")
