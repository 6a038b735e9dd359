"""The file format of a review project, and what linking reads from one."""

import json
import os
from typing import Any

from textseam._core.database import Database, Kind, decoding

VERSION = 2

# What people decide is keyed by the text and not by its id, so that it outlasts any import.
_SCHEMA = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value);
CREATE TABLE reports (id TEXT PRIMARY KEY, text_hash TEXT NOT NULL, content TEXT NOT NULL);
CREATE TABLE documents (id TEXT PRIMARY KEY, text_hash TEXT NOT NULL, content TEXT NOT NULL);
CREATE TABLE guesses (
    id TEXT PRIMARY KEY,
    text_hash TEXT NOT NULL,
    rank INTEGER NOT NULL,
    guess TEXT NOT NULL
);
CREATE TABLE labels (text_hash TEXT PRIMARY KEY, label TEXT NOT NULL);
CREATE TABLE codings (
    text_hash TEXT NOT NULL,
    coder TEXT NOT NULL,
    offsets TEXT NOT NULL,
    done INTEGER NOT NULL,
    PRIMARY KEY (text_hash, coder)
);
CREATE TABLE golds (text_hash TEXT PRIMARY KEY, offsets TEXT NOT NULL);
CREATE TABLE decisions (
    topic TEXT NOT NULL,
    document TEXT NOT NULL,
    text_hash TEXT NOT NULL,
    decision TEXT NOT NULL,
    PRIMARY KEY (topic, document, text_hash)
)
"""
# How each case was cut before a label corrected it.
_FORMER_CUTS = "former_cuts (id TEXT PRIMARY KEY, cut TEXT NOT NULL)"
PROJECT = Kind(
    application_id=int.from_bytes(b"srev"),
    version=VERSION,
    schema=_SCHEMA,
    later_tables={_FORMER_CUTS: 2},
    example="desk.review",
    foreign="not a textseam review project; give a file made by `textseam review`, or a new name",
    damaged="the project is damaged; restore a backup, or start a new one",
    missing="no such project; check the path, or start one with --reports, --documents or --cases",
)


def is_sqlite(path: str | os.PathLike[str]) -> bool:
    """Reads only ordinary files: what is taken from a pipe is gone."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113 (is_file may raise)
        return False
    with open(path, "rb") as file:  # noqa: PTH123
        return file.read(16) == b"SQLite format 3\0"


def stored_decisions(path: str | os.PathLike[str]) -> list[dict[str, Any]]:
    """The oldest first."""
    return _values(path, "SELECT decision FROM decisions ORDER BY rowid")


def stored_encoder(path: str | os.PathLike[str]) -> str:
    stored = _values(path, "SELECT value FROM settings WHERE name = 'encoder'")
    return str(stored[0]) if stored else "auto"


def _values(path: str | os.PathLike[str], query: str) -> list[Any]:
    with Database(path, PROJECT).reading() as connection, decoding():
        return [json.loads(value) for (value,) in connection.execute(query)]
