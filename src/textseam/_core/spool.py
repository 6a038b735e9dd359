"""Batches that wait for a second pass.

Pickle only carries values within one run: between its processes, and through a nameless file.
"""

import pickle
import tempfile
import weakref
from collections.abc import Iterator
from functools import cached_property
from typing import BinaryIO, Generic, TypeVar

from textseam._core.errors import InputError

Item = TypeVar("Item")

_KEPT = 8  # batches, so that an input of usual size never touches the disk


class Spool(Generic[Item]):
    """A list of batches that keeps its first few in memory, and the rest in a temporary file."""

    def __init__(self) -> None:
        self._kept: list[Item] = []
        self._places: list[int] = []

    def append(self, item: Item) -> None:
        if len(self._kept) < _KEPT:
            self._kept.append(item)
            return
        try:
            self._places.append(self._file.seek(0, 2))
            pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)
            self._file.flush()
        except OSError as error:
            raise InputError(
                f"{tempfile.gettempdir()}: can't hold a temporary file ({error.strerror}); "
                "free some space, or name another folder in TMPDIR"
            ) from error

    def __iter__(self) -> Iterator[Item]:
        yield from self._kept
        for place in self._places:
            self._file.seek(place)
            yield pickle.load(self._file)

    @cached_property
    def _file(self) -> BinaryIO:
        file = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the spool)
        weakref.finalize(self, file.close)
        return file


class Parcel(Generic[Item]):
    """A value that is pickled at most once, however many processes and spools pass it on."""

    def __init__(self, value: Item) -> None:
        self._value, self._sealed = value, b""

    def open(self) -> Item:
        return pickle.loads(self._sealed) if self._sealed else self._value

    def __getstate__(self) -> bytes:
        return self._sealed or pickle.dumps(self._value, pickle.HIGHEST_PROTOCOL)

    def __setstate__(self, sealed: bytes) -> None:
        self._sealed = sealed
