"""Rows as JSONL or as a JSON array, in UTF-8. Every string reads back as it was."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, BinaryIO

from textseam._core.values import plain

Row = Mapping[str, Any]

_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=plain)
_LINE_ENDS = "\x85\u2028\u2029"  # legal in JSON, but `str.splitlines` cuts at them


def write_jsonl(rows: Iterable[Row], stream: BinaryIO) -> None:
    stream.writelines(_encode(row) + b"\n" for row in rows)


def write_json(rows: Iterable[Row], stream: BinaryIO) -> None:
    stream.write(b"[")
    for index, row in enumerate(rows):
        stream.write((b",\n" if index else b"\n") + _encode(row))
    stream.write(b"\n]\n")


def _encode(row: Row) -> bytes:
    try:
        line = _ENCODER.encode(row)
    except (TypeError, ValueError):  # an odd key or a NaN: too rare to search every row for
        line = _ENCODER.encode(plain(row))
    for character in _LINE_ENDS:
        line = line.replace(character, f"\\u{ord(character):04x}")
    # Python's escape for a lone surrogate is also JSON's.
    return line.encode("utf-8", "backslashreplace")
