"""Vectors kept on disk between runs. Whatever goes wrong here costs only time."""

import hashlib
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import platformdirs

_MAX_BYTES = 10**9
_LOCK_SECONDS = 2
_SETUP = """
    PRAGMA page_size = 16384;  -- in the default size, a quarter of each page would stay empty
    PRAGMA synchronous = OFF;  -- the checksums catch what a power cut leaves
    CREATE TABLE IF NOT EXISTS entries (key BLOB UNIQUE, value BLOB, checksum INTEGER);
"""
_DROP_OLDEST_QUARTER = """
    DELETE FROM entries WHERE rowid <=
        (3 * (SELECT min(rowid) FROM entries) + (SELECT max(rowid) FROM entries)) / 4
"""


class VectorCache:
    """Bytes by text, in one SQLite file. Each call connects anew, so threads and forks are safe."""

    def __init__(self, namespace: bytes) -> None:
        self._namespace = hashlib.sha256(namespace).digest()

    def get(self, texts: Iterable[str]) -> dict[str, bytes]:
        """What is known of these texts."""
        found = {}
        query = "SELECT CAST(value AS BLOB), checksum FROM entries WHERE key = ?"
        if path := _cache_file():
            with _forgiving(path), _connected(path) as database:
                database.execute("BEGIN")  # one lock for all the look-ups
                for text in texts:
                    key = self._key(text)
                    value, checksum = database.execute(query, [key]).fetchone() or (None, None)
                    if value and checksum == zlib.crc32(key + value):
                        found[text] = value
        return found

    def put(self, values: Mapping[str, bytes]) -> None:
        if path := _cache_file():
            keyed = ((self._key(text), value) for text, value in values.items())
            rows = [(key, value, zlib.crc32(key + value)) for key, value in keyed]
            with _forgiving(path), _connected(path) as database:
                database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
                while _used_bytes(database) > _MAX_BYTES:
                    if not database.execute(_DROP_OLDEST_QUARTER).rowcount:
                        break

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(self._namespace + text.encode(errors="surrogatepass")).digest()[:16]


def _cache_file() -> Path | None:
    chosen = os.environ.get("TEXTSEAM_CACHE", "")
    if chosen.lower() == "off":
        return None
    try:
        folder = chosen or platformdirs.user_cache_dir("textseam", appauthor=False, opinion=False)
        return Path(folder).expanduser() / "vectors-1.sqlite"
    except RuntimeError:  # an account without a home folder
        return None


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    path.parent.mkdir(0o700, parents=True, exist_ok=True)  # vectors tell much about their texts
    with closing(sqlite3.connect(path, timeout=_LOCK_SECONDS)) as database, database:
        database.executescript(_SETUP)
        yield database


@contextmanager
def _forgiving(path: Path) -> Iterator[None]:
    """Pass over a cache that is locked, full or read-only, and remove one that is damaged."""
    try:
        yield
    except (OSError, sqlite3.OperationalError):
        pass
    except (sqlite3.DatabaseError, UnicodeError):
        with suppress(OSError):
            path.unlink()


def _used_bytes(database: sqlite3.Connection) -> int:
    pages, free, size = (
        database.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * size)
