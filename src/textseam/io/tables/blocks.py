"""A source in blocks of whole lines, so that a table of any size can be read piece by piece."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import AnyStr

from textseam._core.errors import InputError
from textseam.io import limits
from textseam.io.decoding import decode
from textseam.io.tables.table import TableOptions

BLOCK_BYTES = 1 << 25


def byte_blocks(source: str | os.PathLike[str]) -> Iterator[bytes]:
    """At least one block, and just one for a source of usual size."""
    is_piped = os.fspath(source) == limits.STANDARD_INPUT
    try:
        with nullcontext(sys.stdin.buffer) if is_piped else Path(source).open("rb") as stream:
            yield stream.read(BLOCK_BYTES) + stream.readline(limits.MAX_FILE_BYTES)
            while block := stream.read(BLOCK_BYTES):
                yield block + stream.readline(limits.MAX_FILE_BYTES)
    except OSError as error:
        raise unreadable(source, error) from None


def unreadable(source: str | os.PathLike[str], error: OSError) -> InputError:
    name = limits.source_name(source)
    if isinstance(error, FileNotFoundError):
        return InputError(f"{name}: no such file; check the path")
    if os.path.isdir(source):  # noqa: PTH112 (Path.is_dir may raise)
        return InputError(f"{name}: this is a folder; name a file in it")
    return InputError(
        f"{name}: cannot be read ({error.strerror}); check the path and its permissions"
    )


def within_limit(blocks: Iterable[AnyStr], name: str) -> Iterator[AnyStr]:
    """For a format that must be read whole."""
    size = 0
    for block in blocks:
        check_size(size := size + len(block), name)
        yield block


def check_size(size: int, name: str) -> None:
    if size > limits.MAX_FILE_BYTES:
        raise InputError(
            f"{name}: more than the limit of {limits.MAX_FILE_BYTES >> 20:,} MiB in one piece; "
            "export it as CSV or JSONL in UTF-8, or as Parquet, which may have any size"
        )


def decoded(blocks: Iterable[bytes], name: str, options: TableOptions) -> Iterator[str]:
    lines = 0
    for block in blocks:
        check_size(len(block), name)
        try:
            text = decode(block, name, options.encoding)
        except InputError:
            if lines:  # fail again, with the line counted from the top of the file
                decode(b"\n" * lines + block, name, options.encoding)
            raise
        lines += block.count(b"\n")
        yield text
