"""Tables, their logs and bans on disk. Writes are committed in batches, off the event loop."""

import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

import msgspec
import trio

from lobby.phases.seating import Seating
from lobby.storage import database
from lobby.storage.schema import checksum
from netcards import codec
from netcards.codec import Malformed
from netcards.io.tasks import Notifier, Offload, background

_logger = logging.getLogger("lobby")
_Row = tuple[object, ...]
_Statement = tuple[str, Sequence[_Row]]
_SEATING = msgspec.json.Decoder(Seating)
# An INSERT that ends with this does nothing if the table has been deleted. That is needed because a
# bot's move can still arrive just after the deletion.
_IF_TABLE_EXISTS = "FROM tables WHERE id = ?"
# The casts give each value the expected type even if its row is damaged. The damage is then found
# by the row's checksum, or when the log is replayed.
_TABLES = """
SELECT id, CAST(plan AS BLOB), checksum, finished_at IS NOT NULL,
    coalesce(CAST(place AS INTEGER) + 1, 0), CAST(at AS REAL)
FROM tables LEFT JOIN lines ON table_id = id
    AND place = (SELECT max(place) FROM lines WHERE table_id = id)
"""
_LINES = """
SELECT CAST(coalesce(text, '') AS BLOB) FROM lines
WHERE table_id = ? AND place >= ? AND place < ? ORDER BY place
"""
_BANS = """
SELECT CAST(coalesce(address, '') AS BLOB), CAST(coalesce(name, '') AS BLOB), checksum FROM bans
"""


class StoredTable(NamedTuple):
    """What the database holds about a table, apart from the lines of its log."""

    id: int
    seating: Seating
    has_ended: bool = False
    """The game is over, or the host has closed it."""
    length: int = 0
    """How many lines its log has."""
    last_move_at: float | None = None
    """When the latest line was stored, in seconds since the epoch. None if there are no lines."""


class Store:
    """The lobby's database, as opened by `open_store`.

    A method that writes only queues the write, and returns at once. Use `when_durable` or
    `wait_until_durable` to learn when it is on disk. Reads see only what is on disk, except for
    `was_copy_discarded`. A table or a ban whose row is damaged is logged, and left out of a read.
    """

    def __init__(self, path: Path, writer: sqlite3.Connection, offload: Offload) -> None:
        self.path = path
        self._offload = offload
        self._writer = writer
        # In WAL mode a reader never waits for the writer, and sees only what is committed.
        self._reader = sqlite3.connect(path)
        self._reader.text_factory = bytes
        self._statements: list[_Statement] = []
        self._callbacks: list[Callable[[], None]] = []
        self._discards_not_yet_stored: set[bytes] = set()
        self._queued = Notifier()

    def close(self) -> None:
        self._reader.close()

    async def commit_forever(self) -> NoReturn:
        """Commit the queued writes. Writes that are queued during one commit share the next."""
        while True:
            await self._queued.until(lambda: self._statements or self._callbacks)
            statements = self._statements
            callbacks = self._callbacks
            self._statements = []
            self._callbacks = []
            if statements:
                await self._offload(partial(self._commit, statements))
            for callback in callbacks:
                callback()

    def when_durable(self, callback: Callable[[], None]) -> None:
        """Call back, in order, once everything queued so far is durable."""
        self._callbacks.append(callback)
        self._queued.notify()

    async def wait_until_durable(self) -> None:
        """Wait until everything queued so far is durable."""
        is_on_disk = trio.Event()
        self.when_durable(is_on_disk.set)
        await is_on_disk.wait()

    def save_seating(self, table_id: int, seating: Seating) -> None:
        plan = codec.encode(seating)
        self._queue(
            "INSERT INTO tables (id, plan, game, checksum) VALUES (?, ?, ?, ?) ON CONFLICT (id)"
            " DO UPDATE SET plan = excluded.plan, game = excluded.game,"
            " checksum = excluded.checksum",
            table_id,
            plan,
            seating.game,
            checksum(table_id, plan),
        )

    def add_person(self, table_id: int, key: bytes) -> None:
        """Store that this key is in this table's game, for `table_ids_of`."""
        self._queue(f"INSERT OR IGNORE INTO people SELECT ?, id {_IF_TABLE_EXISTS}", key, table_id)

    def append(self, table_id: int, start: int, lines: Sequence[str]) -> None:
        now = time.time()
        rows = [(place, now, line, table_id) for place, line in enumerate(lines, start)]
        self._queue_rows(f"INSERT INTO lines SELECT id, ?, ?, ? {_IF_TABLE_EXISTS}", rows)

    def note_ending(self, table_id: int) -> None:
        self._queue("UPDATE tables SET finished_at = ? WHERE id = ?", time.time(), table_id)

    def undo_ending(self, table_id: int) -> None:
        self._queue("UPDATE tables SET finished_at = NULL WHERE id = ?", table_id)

    def delete(self, table_id: int) -> None:
        self._queue("DELETE FROM tables WHERE id = ?", table_id)

    def ban(self, address: str, name: str) -> None:
        check = checksum(address.encode(), name.encode())
        self._queue("INSERT OR REPLACE INTO bans VALUES (?, ?, ?)", address, name, check)

    def unban(self, address: str) -> None:
        self._queue("DELETE FROM bans WHERE address = ?", address)

    def bans(self) -> list[tuple[str, str]]:
        """Each ban, as its address and the name of the person who was banned."""
        bans = []
        for address, name, check in self._read(_BANS):
            if check == checksum(address, name):
                bans.append((_text(address), _text(name)))
            else:
                _logger.info("A ban in %s is damaged, and no longer applies.", self.path)
        return bans

    def note_copy_discarded(self, game: bytes) -> None:
        self._queue("INSERT OR IGNORE INTO cleared VALUES (?)", game)
        self._discards_not_yet_stored.add(game)
        self.when_durable(partial(self._discards_not_yet_stored.discard, game))

    def was_copy_discarded(self, game: bytes) -> bool:
        """Whether this lobby has ever deleted an undamaged copy of this game, or stopped running
        its bots in it. The answer includes writes that are still queued."""
        rows = self._read("SELECT 1 FROM cleared WHERE game = ?", game)
        return bool(rows) or game in self._discards_not_yet_stored

    def open_tables(self) -> list[StoredTable]:
        """The tables that have not ended."""
        return self._tables("finished_at IS NULL")

    def ended_before(self, moment: float) -> list[StoredTable]:
        """The tables that ended before this time, the latest first."""
        return self._tables("finished_at < ? ORDER BY finished_at DESC", moment)

    def table(self, table_id: int) -> StoredTable | None:
        return next(iter(self._tables("id = ?", table_id)), None)

    def table_of_game(self, game: bytes) -> StoredTable | None:
        return next(iter(self._tables("game = ?", game)), None)

    def table_ids_of(self, key: bytes) -> list[int]:
        """The ids of the tables whose games name this person, oldest first."""
        query = "SELECT table_id FROM people WHERE key = ? ORDER BY rowid"
        return [row[0] for row in self._read(query, key)]

    def lines(self, table_id: int, start: int, stop: int) -> list[str]:
        """A few lines of a table's log. To read many, use `whole_log` in a thread."""
        return [_text(row[0]) for row in self._read(_LINES, table_id, start, stop)]

    def whole_log(self, table_id: int, length: int) -> list[str]:
        """Read the first `length` lines. It opens its own connection, so a thread may call it."""
        with database.using(self.path), closing(sqlite3.connect(self.path)) as reader:
            return [_text(row[0]) for row in reader.execute(_LINES, (table_id, 0, length))]

    def _tables(self, where: str, *values: object) -> list[StoredTable]:
        tables = []
        for row in self._read(f"{_TABLES} WHERE {where}", *values):
            table_id, plan, check, has_ended, length, last_move_at = row
            try:
                if table_id < 0 or plan is None or check != checksum(table_id, plan):
                    raise Malformed("wrong checksum")
                seating = codec.decode(_SEATING, plan)
            except Malformed:
                _logger.info("A table in %s is damaged. Its players can bring it back.", self.path)
            else:
                tables.append(StoredTable(table_id, seating, bool(has_ended), length, last_move_at))
        return tables

    def _read(self, query: str, *values: object) -> list[sqlite3.Row]:
        with database.using(self.path):
            return self._reader.execute(query, values).fetchall()

    def _queue(self, statement: str, *values: object) -> None:
        self._queue_rows(statement, [values])

    def _queue_rows(self, statement: str, rows: Sequence[_Row]) -> None:
        self._statements.append((statement, rows))
        self._queued.notify()

    def _commit(self, statements: list[_Statement]) -> None:
        with database.using(self.path), self._writer:
            for statement, rows in statements:
                self._writer.executemany(statement, rows)


@asynccontextmanager
async def open_store(path: Path, offload: Offload) -> AsyncIterator[Store]:
    # Shielded, because a connection that was opened and then forgotten would stay open.
    with trio.CancelScope(shield=True):
        writer = await offload(partial(database.connect, path))
    with closing(writer), closing(Store(path, writer, offload)) as store:
        async with background() as nursery:
            nursery.start_soon(store.commit_forever)
            yield store


def _text(stored: bytes) -> str:
    return stored.decode(errors="replace")
