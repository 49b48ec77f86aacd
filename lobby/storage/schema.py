"""The tables of `lobby.db`, and how a file of each earlier version is brought up to date."""

import json
import logging
import sqlite3
from base64 import b64decode
from contextlib import closing
from pathlib import Path

from netcards.crypto.primitives import labelled, sha256
from netcards.game import record
from netcards.io import disk
from netcards.protocol.log import Log

VERSION = 3
APPLICATION_ID = int.from_bytes(b"ncrd")
RECORDS = "records"
"""The folder, beside the database, for games that an upgrade could not keep at a table."""

_logger = logging.getLogger("lobby")
# The statements that each version added. A new file is built by running them all, so new files and
# upgraded files have the same schema. In `tables`, `plan` is a table's seating as JSON. `cleared`
# lists the games of which this lobby has discarded a copy.
_STATEMENTS = {
    1: (
        "CREATE TABLE tables (id INTEGER PRIMARY KEY, plan BLOB NOT NULL, finished_at REAL)",
        "CREATE TABLE seats (key BLOB PRIMARY KEY,"
        " table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE)",
        "CREATE INDEX seats_by_table ON seats (table_id)",
        "CREATE TABLE lines (table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,"
        " place INTEGER NOT NULL, at REAL NOT NULL, text TEXT NOT NULL,"
        " PRIMARY KEY (table_id, place))",
        f"PRAGMA application_id = {APPLICATION_ID}",
    ),
    2: (
        "CREATE TABLE people (key BLOB NOT NULL,"
        " table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, UNIQUE (key, table_id))",
        "CREATE INDEX people_by_table ON people (table_id)",
        "INSERT INTO people SELECT key, table_id FROM seats",
        "DROP TABLE seats",
        "CREATE TABLE cleared (game BLOB PRIMARY KEY)",
        "CREATE TABLE bans (address TEXT PRIMARY KEY, name TEXT)",
    ),
    3: (
        "ALTER TABLE tables ADD COLUMN game BLOB",
        "ALTER TABLE tables ADD COLUMN checksum BLOB",
        "CREATE INDEX tables_by_game ON tables (game)",
        "ALTER TABLE bans ADD COLUMN checksum BLOB",
    ),
}
_DROPPED_FROM_PLANS = ("stand_ins", "old_clients", "played_here")
"""The fields of a stored seating that earlier versions had, and this version does not."""


def checksum(*fields: bytes | int) -> bytes:
    """A row's checksum. SQLite checks the structure of its file, but not the values in its rows."""
    return sha256(labelled("row", *fields))[:8]


def has_schema_of(version: int, database: sqlite3.Connection) -> bool:
    """Whether the database has exactly the tables and indexes that this version should have."""
    with closing(sqlite3.connect(":memory:")) as model:
        for step in range(1, version + 1):
            _run_statements(model, step)
        return _schema(database) == _schema(model)


def upgrade(database: sqlite3.Connection, version: int, folder: Path) -> None:
    """Upgrade from `version` in one transaction. Version 0 is an empty file."""
    with database:
        database.execute("BEGIN")
        for step in range(version + 1, VERSION + 1):
            _run_statements(database, step)
        _upgrade_tables(database, folder)
        _upgrade_bans(database)
        database.execute(f"PRAGMA user_version = {VERSION}")


def _run_statements(database: sqlite3.Connection, step: int) -> None:
    for statement in _STATEMENTS[step]:
        database.execute(statement)


def _schema(database: sqlite3.Connection) -> set[tuple[bytes, ...]]:
    query = "SELECT CAST(name AS BLOB), CAST(coalesce(sql, '') AS BLOB) FROM sqlite_master"
    return {(name, b"".join(sql.split())) for name, sql in database.execute(query)}


def _upgrade_tables(database: sqlite3.Connection, folder: Path) -> None:
    """Upgrade the stored tables, and write those that cannot be kept as record files.

    A version 1 game cannot be kept, because it can no longer be played. Nor can a second table for
    the same game, which earlier versions allowed.
    """
    games_kept: set[bytes] = set()
    for table_id, plan in _readable_plans(database):
        lines = _lines(database, table_id)
        try:
            log = Log(lines[0]) if lines else None
            game = b64decode(str(plan["game"])) if plan.get("game") else None
        except ValueError:
            continue
        if log and (log.charter.version == 1 or log.game_id in games_kept):
            _write_record(folder / RECORDS / f"{log.game_id[:8].hex()}-{table_id}.hearts", lines)
            for table, column in (("lines", "table_id"), ("people", "table_id"), ("tables", "id")):
                database.execute(f"DELETE FROM {table} WHERE {column} = ?", (table_id,))
            continue
        if log:
            games_kept.add(log.game_id)
        kept = {field: value for field, value in plan.items() if field not in _DROPPED_FROM_PLANS}
        data = json.dumps(kept).encode()
        database.execute(
            "UPDATE tables SET plan = ?, game = ?, checksum = ? WHERE id = ?",
            (data, game, checksum(table_id, data), table_id),
        )


def _readable_plans(database: sqlite3.Connection) -> list[tuple[int, dict[str, object]]]:
    """Each table's id and seating, in the order of preference for keeping them.

    Tables at which moves were played come before tables whose whole log was uploaded. Then longer
    logs come before shorter ones.

    A damaged row is left out. It gets no checksum, so it is reported whenever it is read.
    """
    query = """SELECT id, CAST(plan AS BLOB) FROM tables
        ORDER BY (SELECT count(*) FROM lines WHERE table_id = id) DESC"""
    plans = []
    for table_id, data in database.execute(query).fetchall():
        try:
            plans.append((table_id, dict(json.loads(data))))
        except (ValueError, TypeError):
            continue
    return sorted(plans, key=lambda row: row[1].get("played_here") is False)


def _lines(database: sqlite3.Connection, table_id: int) -> list[str]:
    query = "SELECT CAST(text AS BLOB) FROM lines WHERE table_id = ? ORDER BY place"
    return [text.decode(errors="replace") for (text,) in database.execute(query, (table_id,))]


def _write_record(path: Path, lines: list[str]) -> None:
    disk.make_folder(path.parent)
    disk.write(path, record.dump(lines))
    _logger.info("A stored game cannot go on at this version. Its record is %s", path)


def _upgrade_bans(database: sqlite3.Connection) -> None:
    query = "SELECT rowid, CAST(address AS BLOB), CAST(coalesce(name, '') AS BLOB) FROM bans"
    for row, address, name in database.execute(query).fetchall():
        values = (checksum(address, name), row)
        database.execute("UPDATE bans SET checksum = ? WHERE rowid = ?", values)
