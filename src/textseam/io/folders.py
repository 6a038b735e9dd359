"""The files in a folder and below it."""

import os
import re
from collections.abc import Iterator

from textseam._core.errors import InputError
from textseam._core.observer import current_observer

_HIDDEN = (".", "~$")  # the second marks Office's lock files


def files_in(folder: str | os.PathLike[str], *, skip_unreadable: bool = False) -> Iterator[str]:
    """All but hidden ones, 2.txt before 10.txt. Links to folders could loop: they are files."""
    try:
        entries = sorted(os.scandir(folder), key=_natural_order)
    except OSError as error:
        message = f"{folder}: cannot be read ({error.strerror}); check its permissions"
        if not skip_unreadable:
            raise InputError(message) from None
        current_observer().warn(message)
        return
    for entry in entries:
        if entry.name.startswith(_HIDDEN):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from files_in(entry.path, skip_unreadable=skip_unreadable)
        else:
            yield entry.path


def _natural_order(entry: os.DirEntry[str]) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), entry.name.casefold()), entry.name
