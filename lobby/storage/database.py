"""The lobby's SQLite file: opening it safely, and what its errors mean."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from netcards.codec import Malformed
from netcards.io import disk
from netcards.io.disk import StorageError, StorageFailure

VERSION = 2
_APPLICATION_ID = int.from_bytes(b"ncrd")
# A new file is made at version 1 and then upgraded, so that there is one path to today's schema.
_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (id INTEGER PRIMARY KEY, plan BLOB NOT NULL, finished_at REAL);
CREATE TABLE seats (
    key BLOB PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE
);
CREATE INDEX seats_by_table ON seats (table_id);
CREATE TABLE lines (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    place INTEGER NOT NULL,
    at REAL NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (table_id, place)
);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = 1;
COMMIT;
"""
_TO_VERSION_2 = (
    "CREATE TABLE people (key BLOB NOT NULL,"
    " table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, UNIQUE (key, table_id))",
    "CREATE INDEX people_by_table ON people (table_id)",
    "INSERT INTO people SELECT key, table_id FROM seats",
    "DROP TABLE seats",
    "CREATE TABLE cleared (game BLOB PRIMARY KEY)",
    "CREATE TABLE bans (address TEXT PRIMARY KEY, name TEXT)",
    "PRAGMA user_version = 2",
)
_FAILURE_OF = {
    sqlite3.SQLITE_FULL: StorageFailure.FULL,
    sqlite3.SQLITE_READONLY: StorageFailure.FORBIDDEN,
    sqlite3.SQLITE_CANTOPEN: StorageFailure.FORBIDDEN,
    sqlite3.SQLITE_BUSY: StorageFailure.IN_USE,
    sqlite3.SQLITE_IOERR: StorageFailure.FAILED,
}


@contextmanager
def using(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, Malformed) as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise StorageError(_FAILURE_OF.get(primary_code, StorageFailure.DAMAGED), path) from error


def connect(path: Path) -> sqlite3.Connection:
    """Nothing is written to a file until it is known to be ours, whole, and not too new."""
    if not path.exists():
        # SQLite gives its side files the mode of this one, and they hold the bots' keys.
        disk.write(path, b"")
    with using(path):
        database = sqlite3.connect(path, check_same_thread=False)
        try:
            _prepare(database, path)
        except BaseException:
            database.close()
            raise
    return database


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    def pragma(name: str) -> object:
        return database.execute(f"PRAGMA {name}").fetchone()[0]

    if path.stat().st_size == 0 or pragma("page_count") == 0:
        database.executescript(_SCHEMA)
    if pragma("application_id") != _APPLICATION_ID:
        raise StorageError(StorageFailure.DAMAGED, path)
    if pragma("user_version") not in range(1, VERSION + 1):
        raise StorageError(StorageFailure.NEWER, path)
    if pragma("quick_check(1)") != "ok":
        raise StorageError(StorageFailure.DAMAGED, path)
    if pragma("user_version") == 1:
        _upgrade(database)
    # FULL, because in WAL mode anything less can lose the last commits in a power cut.
    # fullfsync is what makes that true on macOS.
    for setting in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        database.execute(f"PRAGMA {setting}")
    # This read opens the write-ahead log, so that any trouble with it shows at the start.
    pragma("user_version")


def _upgrade(database: sqlite3.Connection) -> None:
    """In one transaction. Everyone seated so far had a version 1 client."""
    with database:
        database.execute("BEGIN")
        for statement in _TO_VERSION_2:
            database.execute(statement)
        rows = database.execute("SELECT id, CAST(plan AS BLOB) FROM tables").fetchall()
        for table_id, stored in rows:
            # A damaged row stays as it is, and costs only its own table.
            with suppress(ValueError, KeyError, TypeError):
                plan = json.loads(stored)
                del plan["stand_ins"]
                plan["old_clients"] = [p["key"] for p in plan["players"] if p and not p["hosted"]]
                values = json.dumps(plan).encode(), table_id
                database.execute("UPDATE tables SET plan = ? WHERE id = ?", values)
