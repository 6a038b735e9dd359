"""The model file: a zip of one JSON header and NumPy arrays. Nothing in it is executable."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from textseam._core.atomic import replacing
from textseam._core.errors import InputError
from textseam.io.archives import ZIP_SIGNATURE, check_archive

FORMAT = "textseam model"
VERSION = 3  # 1 knew nothing of threads, and 2 had one language and no doubts

_HEADER = "model.json"
_FIRST_NAME_END = 30 + len(_HEADER)  # in a zip file whose first member is the header
_DAMAGE = (ValueError, KeyError, TypeError, EOFError, OSError, MemoryError, NotImplementedError)


def pack(fields: Mapping[str, Any]) -> bytes:
    """The same fields always give the same bytes."""
    arrays = {name: value for name, value in fields.items() if isinstance(value, np.ndarray)}
    header = {name: value for name, value in fields.items() if name not in arrays}
    members = {_HEADER: json.dumps({"format": FORMAT, "version": VERSION, **header}).encode()}
    for name, array in arrays.items():
        np.save(member := io.BytesIO(), array, allow_pickle=False)
        members[f"{name}.npy"] = member.getvalue()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return packed.getvalue()


def unpack(data: bytes, name: str) -> dict[str, Any]:
    """The fields that were packed. `name` is what to call the file in messages."""
    foreign = InputError(f"{name}: not a textseam model; give one that was saved as a model")
    if not data.startswith(ZIP_SIGNATURE):
        raise foreign
    check_archive(data, name)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            fields = json.loads(archive.read(_HEADER)) if _HEADER in archive.namelist() else None
            if not isinstance(fields, dict) or fields.get("format") != FORMAT:
                raise foreign
            if fields["version"] > VERSION:
                raise InputError(f"{name}: made by a newer textseam; upgrade to open it")
            for member in archive.namelist():
                if member.endswith(".npy"):
                    content = io.BytesIO(archive.read(member))
                    fields[member.removesuffix(".npy")] = np.load(content, allow_pickle=False)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, RecursionError, *_DAMAGE) as error:
        raise damaged(name) from error
    return fields


def save(content: bytes, path: Path) -> None:
    check_replaceable(path)
    with replacing(path) as stream:
        stream.write(content)


def check_replaceable(path: Path) -> None:
    """A model's name has no fixed ending, so a slip could cost a user any other file."""
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            start = file.read(_FIRST_NAME_END)
        if not (start.startswith(ZIP_SIGNATURE) and start.endswith(_HEADER.encode())):
            raise InputError(f"{path}: exists, and is not a textseam model; give another name")


def damaged(name: str) -> InputError:
    return InputError(f"{name}: the model is damaged; learn and save it again")
