"""The lobby's SQLite file: opening it safely, and what its errors mean."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lobby.storage import schema
from netcards.io import disk
from netcards.io.disk import StorageError, StorageFailure

_logger = logging.getLogger("lobby")
_FAILURE_OF = {
    sqlite3.SQLITE_FULL: StorageFailure.FULL,
    sqlite3.SQLITE_READONLY: StorageFailure.FORBIDDEN,
    sqlite3.SQLITE_CANTOPEN: StorageFailure.FORBIDDEN,
    sqlite3.SQLITE_BUSY: StorageFailure.IN_USE,
    sqlite3.SQLITE_IOERR: StorageFailure.FAILED,
}
# In WAL mode, any `synchronous` setting below FULL can lose the last commits in a power cut. macOS
# needs `fullfsync` as well.
_SETTINGS = ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON")


@contextmanager
def using(path: Path) -> Iterator[None]:
    """Turns SQLite's errors into a `StorageError` about `path`."""
    try:
        yield
    # SQLite quotes a damaged schema in its message, which may then not be UTF-8.
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise StorageError(_FAILURE_OF.get(primary_code, StorageFailure.DAMAGED), path) from error


def connect(path: Path) -> sqlite3.Connection:
    """Open the database, creating or upgrading it if need be.

    An existing file is not written to until it is known to be a lobby's database, undamaged, and
    not from a newer version.
    """
    if not path.exists():
        # Create the file with private permissions. SQLite copies them to its `-wal` and `-shm`
        # files, which also hold the bots' secrets.
        disk.write(path, b"")
    elif path.stat().st_size == 0:
        _logger.info("%s was empty. Games come back as their players reconnect.", path)
    with using(path):
        database = sqlite3.connect(path, check_same_thread=False)
        try:
            _prepare(database, path)
        except BaseException:
            database.close()
            raise
    return database


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    # Reading first lets SQLite undo a first commit that a crash cut short.
    is_empty = _pragma(database, "page_count") == 0 and path.stat().st_size == 0
    version = 0 if is_empty else _checked_version(database, path)
    if version < schema.VERSION:
        schema.upgrade(database, version, path.parent)
    for setting in _SETTINGS:
        database.execute(f"PRAGMA {setting}")
    # This read opens the write-ahead log, so that any trouble with it shows at the start.
    _pragma(database, "user_version")


def _checked_version(database: sqlite3.Connection, path: Path) -> int:
    version = _pragma(database, "user_version")
    if _pragma(database, "application_id") != schema.APPLICATION_ID or not isinstance(version, int):
        raise StorageError(StorageFailure.DAMAGED, path)
    if version > schema.VERSION:
        raise StorageError(StorageFailure.NEWER, path)
    if (
        not schema.has_schema_of(version, database)
        or _pragma(database, "integrity_check(1)") != "ok"
    ):
        raise StorageError(StorageFailure.DAMAGED, path)
    return version


def _pragma(database: sqlite3.Connection, name: str) -> object:
    return database.execute(f"PRAGMA {name}").fetchone()[0]
