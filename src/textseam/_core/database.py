"""Our SQLite files: their transactions, their versions, and what can be wrong with them."""

import os
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from urllib.parse import quote

from textseam._core.checks import check_path
from textseam._core.errors import InputError
from textseam._core.observer import current_observer

ERASE = "erase"  # a setting that asks for what was deleted to be wiped from the file

_PATIENCE_SECONDS = 60  # for another writer to finish
_CHECKED_BYTES = 32 << 20  # checking a larger file would cost more than a small write does
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "another program is writing to it; try again when that is done",
    sqlite3.SQLITE_CANTOPEN: "can't be opened; check the path and its permissions",
    sqlite3.SQLITE_READONLY: "is read-only; check its permissions and those of its folder",
    sqlite3.SQLITE_FULL: "the disk is full, so nothing was changed; free some space",
    sqlite3.SQLITE_IOERR: "the disk failed, so nothing was changed; check that it has space",
    sqlite3.SQLITE_TOOBIG: "a text is too long to store; shorten it",
}
# These have no code of their own.
_SIGNS_OF_DAMAGE = "no such table", "no such column", "unsupported file format", "Could not decode"


class _DamageError(sqlite3.DatabaseError):
    """Damage that we found ourselves."""


@dataclass(frozen=True, kw_only=True)
class Kind:
    """A file format, and what to say of a file that is foreign, damaged or missing."""

    application_id: int
    version: int
    schema: str  # with a table `settings`, where each write leaves a new `edition`
    later_tables: Mapping[str, int] = field(
        default_factory=dict
    )  # with the version that added each
    example: str  # of a file name
    foreign: str
    damaged: str
    missing: str


class Database:
    """Each transaction has a connection of its own, so threads share nothing."""

    def __init__(self, path: str | os.PathLike[str], kind: Kind) -> None:
        check_path("path", path)
        self.name = os.fspath(path)
        self._kind = kind
        self._path = Path(path).absolute()
        self._is_checked = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A view that stays as it is, whatever is written meanwhile."""
        with self._connected(may_create=False) as connection:
            connection.execute("BEGIN")
            if not self._has_tables(connection):
                raise self._missing()
            for table in _lacking_tables(connection, self._kind):  # an older file stays as it is
                connection.execute(f"CREATE TEMPORARY TABLE {table}")
            yield connection

    @contextmanager
    def writing(self, *, may_create: bool = False) -> Iterator[sqlite3.Connection]:
        """All of the block's changes are stored, or none."""
        with self._connected(may_create) as connection:
            if self._has_tables(connection):
                self._check_pages(connection)
            elif not may_create:
                raise self._missing()
            connection.execute("PRAGMA journal_mode = WAL")  # readers don't wait for the writer
            connection.execute("PRAGMA synchronous = FULL")  # not every build's default
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("BEGIN IMMEDIATE")
            if not self._has_tables(connection):
                _create_tables(connection, self._kind)
            for table in _lacking_tables(connection, self._kind):
                connection.execute(f"CREATE TABLE {table}")
            connection.execute(f"PRAGMA user_version = {self._kind.version}")
            yield connection
            edition = secrets.token_hex(8)
            connection.execute("REPLACE INTO settings VALUES ('edition', ?)", [edition])
            connection.execute("COMMIT")
            if connection.execute("SELECT 1 FROM settings WHERE name = ?", [ERASE]).fetchall():
                self._erase(connection)

    def _erase(self, connection: sqlite3.Connection) -> None:
        """Only a file that is written anew surely has no copy of what was deleted."""
        try:
            connection.execute("VACUUM")
            ((is_busy, *_),) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if not is_busy:
                connection.execute("DELETE FROM settings WHERE name = ?", [ERASE])
                return
            reason = "another program keeps reading it"
        except sqlite3.OperationalError as error:
            reason = str(error)
        current_observer().warn(
            f"{self.name}: the change is stored, but the old text may stay in the file until the "
            f"next one ({reason})"
        )

    @contextmanager
    def _connected(self, may_create: bool) -> Iterator[sqlite3.Connection]:
        if os.path.isdir(self._path):  # noqa: PTH112 (Path.is_dir may raise)
            example = self._kind.example
            raise InputError(f"{self.name}: is a folder; give a file name, such as {example}")
        if not may_create and not os.path.exists(self._path):  # noqa: PTH110
            raise self._missing()
        address = f"{uri_of(self._path)}?{self._mode(may_create)}"
        try:
            connection = sqlite3.connect(address, _PATIENCE_SECONDS, isolation_level=None, uri=True)
            with closing(connection):
                yield connection
        except sqlite3.DatabaseError as error:
            raise InputError(f"{self.name}: {self._trouble(error)}") from error

    def _trouble(self, error: sqlite3.DatabaseError) -> str:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        is_damage = isinstance(error, _DamageError) or code == sqlite3.SQLITE_CORRUPT
        if is_damage or str(error).startswith(_SIGNS_OF_DAMAGE):
            return self._kind.damaged
        if code == sqlite3.SQLITE_NOTADB:
            return self._kind.foreign
        return _TROUBLES.get(code, f"SQLite can't use it ({error}), so nothing was changed")

    def _mode(self, may_create: bool) -> str:
        if os.access(self._path.parent, os.W_OK) or os.access(f"{self._path}-wal", os.F_OK):
            return "mode=rwc" if may_create else "mode=rw"
        return "mode=ro&immutable=1"  # SQLite could not make its log in a read-only folder

    def _has_tables(self, connection: sqlite3.Connection) -> bool:
        """False for an empty file, which is what a first write leaves if it is killed."""
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        # SQLite takes a file of one byte for an empty one.
        if not (application or version or tables) and self._path.stat().st_size != 1:
            return False
        if application != self._kind.application_id:
            raise InputError(f"{self.name}: {self._kind.foreign}")
        if version > self._kind.version:
            raise InputError(f"{self.name}: made by a newer textseam; upgrade to open it")
        return True

    def _check_pages(self, connection: sqlite3.Connection) -> None:
        if not self._is_checked and self._path.stat().st_size <= _CHECKED_BYTES:
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise _DamageError
            self._is_checked = True

    def _missing(self) -> InputError:
        return InputError(f"{self.name}: {self._kind.missing}")


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host, so that of a Windows share goes into the path."""
    return "file://" + quote(
        os.fsencode(("/" if path.drive.endswith(":") else "") + path.as_posix()), "/:"
    )


@contextmanager
def decoding() -> Iterator[None]:
    """For reading stored values, in which SQLite can't see damage."""
    try:
        yield
    except (ValueError, TypeError, IndexError) as error:
        raise _DamageError from error


def _create_tables(connection: sqlite3.Connection, kind: Kind) -> None:
    for statement in kind.schema.split(";"):  # executescript would commit
        connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {kind.application_id}")


def _lacking_tables(connection: sqlite3.Connection, kind: Kind) -> list[str]:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    return [table for table, since in kind.later_tables.items() if since > version]
