"""Name and read a source: a path, "-" for standard input, or a file that the caller has opened."""

import io
import os
import re
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, AnyStr, BinaryIO, TypeGuard

from textseam._core.errors import InputError
from textseam._core.values import without_surrogates
from textseam.io import limits

Source = str | os.PathLike[str] | IO[Any]

STANDARD_INPUT = "-"
BLOCK_BYTES = 1 << 25

_PACKED_ENDING = re.compile(r"\.(?:gz|bz2|xz|zst)$", re.IGNORECASE)


def is_source(value: object) -> TypeGuard[os.PathLike[str] | IO[Any]]:
    """Whether it is a path or an open file. A string is left out, as it may be the text itself."""
    return isinstance(value, os.PathLike) or callable(getattr(value, "read", None))


def path_of(source: Source) -> str:
    """The path as it was given, or "-" for a stream that has none."""
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    name = getattr(source, "name", None)  # may be a descriptor, or like "<stdin>"
    path = os.fsdecode(name) if isinstance(name, str | bytes | os.PathLike) else ""
    return path if path and not path.startswith("<") else STANDARD_INPUT


def source_name(source: Source) -> str:
    """What to call a source in messages."""
    if (path := path_of(source)) != STANDARD_INPUT:
        return path
    return "standard input" if isinstance(source, str | os.PathLike) else "the open file"


def ending_of(source: Source) -> str:
    """In lower case. `gzip.open("a.csv.gz")` gives what "a.csv" holds."""
    path = path_of(source)
    return Path(path if _stream(source) is None else _PACKED_ENDING.sub("", path)).suffix.lower()


def is_folder(source: Source) -> bool:
    return _stream(source) is None and os.path.isdir(path_of(source))  # noqa: PTH112 (never raises)


def is_on_disk(source: Source) -> bool:
    """Whether it is the path of a file on disk, and no stream or pipe."""
    return _stream(source) is None and os.path.isfile(path_of(source))  # noqa: PTH113


def encoding_of(source: Source, named: str | None) -> str | None:
    """The named encoding, unless the caller's file has decoded the text already."""
    return None if hasattr(source, "encoding") else named


def read_bytes(source: Source) -> bytes:
    return b"".join(within_limit(byte_blocks(source), source))


def byte_blocks(source: Source) -> Iterator[bytes]:
    """Blocks of whole lines: at least one, and just one for a source of usual size."""
    try:
        with _open(source) as stream:
            head, rest = stream.read(BLOCK_BYTES), stream.readline(BLOCK_BYTES)
            if len(rest) == BLOCK_BYTES and not rest.endswith(b"\n"):  # probably all one line
                limits.check_size(_known_size(source), source_name(source))
                rest += stream.readline(limits.MAX_FILE_BYTES)
            yield head + rest
            while block := stream.read(BLOCK_BYTES):
                yield block + stream.readline(limits.MAX_FILE_BYTES)
    except InputError:
        raise
    except (OSError, ValueError, EOFError, zlib.error) as error:
        raise unreadable(source, error) from None


def within_limit(blocks: Iterable[AnyStr], source: Source) -> Iterator[AnyStr]:
    """For a format that must be read whole. A pipe does not tell its size beforehand."""
    name, size = source_name(source), 0
    limits.check_size(_known_size(source), name)
    for block in blocks:
        limits.check_size(size := size + len(block), name)
        yield block


def unreadable(source: Source, error: Exception) -> InputError:
    name, reason = source_name(source), getattr(error, "strerror", None) or error
    if isinstance(error, FileNotFoundError):
        return InputError(f"{name}: no such file; check the path")
    if is_folder(source):
        return InputError(f"{name}: this is a folder; name a file in it")
    if isinstance(error, UnicodeDecodeError):
        return InputError(f"{name}: not valid {error.encoding}; open it in binary mode ('rb')")
    is_path = _stream(source) is None
    remedy = "check the path and its permissions" if is_path else "check how it was opened"
    return InputError(f"{name}: cannot be read ({reason}); {remedy}")


def _stream(source: Source) -> IO[Any] | None:
    """None for a path."""
    if not isinstance(source, str | os.PathLike):
        return source
    return getattr(sys.stdin, "buffer", sys.stdin) if path_of(source) == STANDARD_INPUT else None


def _open(source: Source) -> BinaryIO:
    if (stream := _stream(source)) is None:
        return Path(path_of(source)).open("rb")
    return io.BufferedReader(_Borrowed(stream))


def _known_size(source: Source) -> int:
    """Zero for a pipe, or a stream in memory."""
    stream = _stream(source)
    with suppress(OSError, ValueError, AttributeError):
        status = Path(path_of(source)).stat() if stream is None else os.fstat(stream.fileno())
        return status.st_size if stat.S_ISREG(status.st_mode) else 0
    return 0


class _Borrowed(io.RawIOBase):
    """Someone else's stream as bytes, with text in UTF-8. Closing this leaves theirs open."""

    def __init__(self, stream: IO[Any]) -> None:
        self._stream, self._ready, self._has_ended = stream, io.BytesIO(), False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if (size := self._ready.readinto(buffer)) or self._has_ended:  # a terminal would wait again
            return size
        piece = self._stream.read(len(buffer))
        data = without_surrogates(piece).encode() if isinstance(piece, str) else piece
        self._ready, self._has_ended = io.BytesIO(data), not data
        return self._ready.readinto(buffer)
