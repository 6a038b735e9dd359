import errno
import os
import stat

import pytest

from textseam._core.atomic import replacing
from textseam._core.errors import InputError
from textseam.io.output.destination import check_destination

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def write(path, content=b"new", error=None):
    with replacing(path) as stream:
        stream.write(content)
        if error:
            raise error


@pytest.mark.parametrize(
    ("error", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "full"), InputError)],
)
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path, error, raised):
    path = tmp_path / "out.csv"
    path.write_bytes(b"old")
    with pytest.raises(raised):
        write(path, error=error)
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


@posix_only
def test_links_and_permissions_survive(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link.csv"
    target.write_bytes(b"old")
    target.chmod(0o640)
    link.symlink_to(target)
    write(link)
    assert link.is_symlink()
    assert target.read_bytes() == b"new"
    assert stat.S_IMODE(target.stat().st_mode) == 0o640


def test_a_new_file_has_the_usual_permissions(tmp_path):
    (tmp_path / "usual").touch()
    write(tmp_path / "new")
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "usual").stat().st_mode


@posix_only
def test_a_named_pipe_is_written_to(tmp_path):
    path = tmp_path / "pipe.jsonl"
    os.mkfifo(path)
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write(path)
        assert reader.read() == b"new"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("out.pdf", "unknown format.*xlsx"),
        ("out", "unknown format"),
        ("missing/out.csv", "no folder"),
        (".", "is a folder"),
    ],
)
def test_bad_destinations_are_refused(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        check_destination(tmp_path / name)


def test_checking_creates_nothing(tmp_path):
    check_destination(tmp_path / "OUT.XLSX")
    check_destination(None)
    assert not list(tmp_path.iterdir())
