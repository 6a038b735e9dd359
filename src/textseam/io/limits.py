"""Limits on size and nesting, far above real use, and the readers that enforce them."""

import io
import json
import os
import re
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from textseam._core.errors import InputError
from textseam._core.values import without_surrogates

MAX_FILE_BYTES = 1 << 30
MAX_UNPACKED_BYTES = 1 << 30
MAX_NESTING = 100
MAX_CELLS = 50_000_000

STANDARD_INPUT = "-"
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # old Office files, and new ones that have a password
ZIP_SIGNATURE = b"PK\x03\x04"

_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def source_name(path: str | os.PathLike[str]) -> str:
    """What to call a source in messages."""
    return "standard input" if os.fspath(path) == STANDARD_INPUT else os.fspath(path)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """The content of a file, or of standard input for "-"."""
    name = source_name(path)
    try:
        if os.fspath(path) == STANDARD_INPUT:
            return _read_within_limit(sys.stdin.buffer, name)
        if Path(path).is_dir():
            raise InputError(f"{name}: this is a folder; name a file in it")
        _check_size(Path(path).stat().st_size, name)
        with Path(path).open("rb") as stream:
            return _read_within_limit(stream, name)
    except FileNotFoundError:
        raise InputError(f"{name}: no such file; check the path") from None
    except OSError as error:
        raise InputError(
            f"{name}: cannot be read ({error.strerror}); check the path and its permissions"
        ) from None


def _read_within_limit(stream: BinaryIO, name: str) -> bytes:
    """Read in pieces, because a pipe does not tell its size."""
    content = io.BytesIO()
    while piece := stream.read(1 << 24):
        content.write(piece)
        _check_size(content.tell(), name)
    return content.getvalue()


def _check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"{name}: larger than the limit of {MAX_FILE_BYTES >> 20:,} MiB; "
            "divide it into smaller files"
        )


def check_archive(data: bytes, name: str) -> None:
    """Refuse a zip file (XLSX, DOCX) that is damaged, locked or too large when unpacked.

    The sizes are the declared ones, which `zipfile` never reads past.
    """
    locked = InputError(f"{name}: protected by a password; save a copy without one")
    if data.startswith(OLE_SIGNATURE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise locked
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise InputError(
            f"{name}: damaged, or not the format that its name says; save or export it again"
        ) from None
    if any(member.flag_bits & 1 for member in members):
        raise locked
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"{name}: unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20:,} MiB; "
            "divide it into smaller files"
        )


def _finite(literal: str) -> float | str:
    number = float(literal)
    return literal if abs(number) == float("inf") else number


_parse_json: Callable[[str], Any] = json.JSONDecoder(
    parse_float=_finite, parse_constant=lambda _: None, strict=False
).decode


def load_json(text: str, name: str, line: int = 1) -> Any:
    """Parse JSON that starts on `line` of its file, into values that strict JSON can hold.

    NaN and Infinity become null, and half a surrogate pair becomes U+FFFD.
    """
    try:
        value = _parse_json(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {line + error.lineno - 1}, column {error.colno}: not valid JSON "
            f"({error.msg.removesuffix(' at')}); correct it or export the file again"
        ) from None
    except RecursionError:
        raise _too_deep(name, line) from None
    except ValueError:
        raise InputError(
            f"{name}, from line {line}: a number has too many digits; put it in quotes"
        ) from None
    if text.count("[") + text.count("{") > MAX_NESTING and _nested_too_deep(value):
        raise _too_deep(name, line)
    if _SURROGATE_ESCAPE.search(text):
        return json.loads(without_surrogates(json.dumps(value, ensure_ascii=False)))
    return value


def _nested_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
    return bool(level)


def _too_deep(name: str, line: int) -> InputError:
    return InputError(
        f"{name}, from line {line}: JSON nested more than {MAX_NESTING} levels deep; "
        "export flatter records"
    )
