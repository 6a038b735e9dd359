"""A folder of text files, one report each, or of the parts of a Parquet table."""

import re
from collections.abc import Iterator
from pathlib import Path

from textseam._core.errors import InputError
from textseam.io.decoding import decode
from textseam.io.limits import read_bytes
from textseam.io.tables.formats import TEXT_ENDINGS
from textseam.io.tables.parquet import PARQUET_ENDING
from textseam.io.tables.table import TableOptions, listing


def read_folder(folder: Path, options: TableOptions) -> dict[str, str]:
    """The text of each file by its relative path, in the order that people count in."""
    texts, skipped = {}, []
    for path in _files(folder):
        relative = path.relative_to(folder).as_posix().encode(errors="replace").decode()
        if not path.is_file() or (path.suffix and path.suffix.lower() not in TEXT_ENDINGS):
            skipped.append(relative)
            continue
        try:
            texts[relative] = decode(read_bytes(path), str(path), options.encoding, options.notify)
        except InputError:
            if path.suffix:
                raise
            skipped.append(relative)  # it never claimed to be text
    if not texts:
        raise InputError(f"{folder}: no text files (.txt) in this folder; name the files to read")
    if skipped:
        options.notify(f"{folder}: skipped what is not a text file: {listing(skipped, 5)}")
    return texts


def parquet_parts(folder: Path) -> list[Path]:
    """The parts of a table, as Spark and Dask write them; none in a folder of text files."""
    parts = []
    for path in _files(folder):
        if path.suffix.lower() in TEXT_ENDINGS:
            return []
        if path.suffix.lower() == PARQUET_ENDING:
            parts.append(path)
    return parts


def _files(folder: Path) -> Iterator[Path]:
    """Links to folders are not followed, as they may lead in a circle."""
    try:
        entries = sorted(folder.iterdir(), key=_natural_order)
    except OSError as error:
        raise InputError(
            f"{folder}: cannot be read ({error.strerror}); check its permissions"
        ) from None
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_dir() and not entry.is_symlink():
            yield from _files(entry)
        else:
            yield entry


def _natural_order(path: Path) -> tuple[str, str]:
    """2.txt comes before 10.txt."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold()), path.name
