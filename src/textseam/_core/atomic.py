"""Replace a file in one step, so that a failure never leaves it half-written."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from textseam._core.errors import InputError

_REMEDIES = {errno.ENOSPC: "free some space", errno.EACCES: "close it if it is open elsewhere"}


def check_writable(path: Path) -> None:
    """Raise InputError if `replacing(path)` is bound to fail. Creates nothing."""
    with _as_input_error(path):
        target = _followed(path)
        if target.is_dir():
            raise InputError(f"{path}: is a folder: give a file name")
        if not target.parent.is_dir():
            raise InputError(f"{path}: there is no folder {target.parent}: create it first")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"{path}: is read-only: give another file name")
        if not _is_special(target) and not os.access(target.parent, os.W_OK):
            raise InputError(f"{path}: the folder is read-only: give another folder")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content becomes the file at `path`, unless the block raises."""
    check_writable(path)
    with _as_input_error(path):
        target = _followed(path)
        # Renaming would put a file in the place of a named pipe or a device.
        with target.open("wb") if _is_special(target) else _aside(target) as stream:
            yield stream


@contextmanager
def _aside(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".textseam-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)  # first, so that private text is never readable
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _as_input_error(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, "check the path")
        reason = error.strerror or error
        raise InputError(f"{path}: can't be written ({reason}): {remedy}") from error


def _followed(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises RuntimeError on a loop of links


def _is_special(path: Path) -> bool:
    return path.exists() and not path.is_file()
