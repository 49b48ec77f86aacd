"""Tables and their logs on disk. Writes are committed in groups, off the event loop."""

import logging
import sqlite3
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

import msgspec
import trio

from lobby.storage import database
from lobby.tables.seating import Seating
from netcards import codec
from netcards.codec import Malformed
from netcards.io.tasks import Notifier, Offload

_logger = logging.getLogger("lobby")
_Statement = tuple[str, tuple[object, ...]]
_SEATING = msgspec.json.Decoder(Seating)
# A bot's move can still arrive just after its table was closed.
_IF_KEPT = "FROM tables WHERE id = ?"
_TABLES = """
SELECT id, CAST(plan AS BLOB), finished_at IS NOT NULL, coalesce(place + 1, 0), at
FROM tables LEFT JOIN lines ON table_id = id
    AND place = (SELECT max(place) FROM lines WHERE table_id = id)
"""


class Stored(NamedTuple):
    id: int
    seating: Seating
    finished: bool = False
    length: int = 0
    moved_at: float | None = None


class Store:
    def __init__(self, path: Path, offload: Offload) -> None:
        self._path, self._offload = path, offload
        self._writer = database.connect(path)
        # In WAL mode a reader never waits for the writer, and sees only what is committed.
        self._reader = sqlite3.connect(path)
        self._statements: list[_Statement] = []
        self._callbacks: list[Callable[[], None]] = []
        self._cleared: set[bytes] = set()
        self._queued = Notifier()

    def close(self) -> None:
        self._reader.close()
        self._writer.close()

    async def run(self, pause: Callable[[], float] = lambda: 0) -> NoReturn:
        """Whatever is queued during a commit and the `pause` after it shares the next commit."""
        while True:
            await self._queued.until(lambda: self._statements or self._callbacks)
            statements, self._statements = self._statements, []
            callbacks, self._callbacks = self._callbacks, []
            if statements:
                await self._offload(partial(self._commit, statements))
            for callback in callbacks:
                callback()
            if statements and (seconds := pause()):
                await trio.sleep(seconds)

    def then(self, callback: Callable[[], None]) -> None:
        """Call back, in order, once everything queued so far is durable."""
        self._callbacks.append(callback)
        self._queued.notify()

    async def settle(self) -> None:
        durable = trio.Event()
        self.then(durable.set)
        await durable.wait()

    def save_seating(self, table_id: int, seating: Seating) -> None:
        self._queue(
            "INSERT INTO tables (id, plan) VALUES (?, ?)"
            " ON CONFLICT (id) DO UPDATE SET plan = excluded.plan",
            table_id,
            codec.encode(seating),
        )

    def add_person(self, table_id: int, key: bytes) -> None:
        self._queue(f"INSERT OR IGNORE INTO people SELECT ?, id {_IF_KEPT}", key, table_id)

    def append(self, table_id: int, place: int, line: str) -> None:
        statement = f"INSERT INTO lines SELECT id, ?, ?, ? {_IF_KEPT}"
        self._queue(statement, place, time.time(), line, table_id)

    def finish(self, table_id: int) -> None:
        self._queue("UPDATE tables SET finished_at = ? WHERE id = ?", time.time(), table_id)

    def delete(self, table_id: int) -> None:
        self._queue("DELETE FROM tables WHERE id = ?", table_id)

    def ban(self, address: str, name: str) -> None:
        self._queue("INSERT OR REPLACE INTO bans VALUES (?, ?)", address, name)

    def unban(self, address: str) -> None:
        self._queue("DELETE FROM bans WHERE address = ?", address)

    def bans(self) -> list[tuple[str, str]]:
        query = "SELECT CAST(address AS BLOB), CAST(coalesce(name, '') AS BLOB) FROM bans"
        return [(_text(address), _text(name)) for address, name in self._read(query)]

    def note_cleared(self, game: bytes) -> None:
        self._queue("INSERT OR IGNORE INTO cleared VALUES (?)", game)
        # Until it is durable, only this set has it.
        self._cleared.add(game)
        self.then(partial(self._cleared.discard, game))

    def was_cleared(self, game: bytes) -> bool:
        """Whether this lobby has deleted a table of this game before it was finished."""
        return game in self._cleared or bool(
            self._read("SELECT 1 FROM cleared WHERE game = ?", game)
        )

    def finished_before(self, moment: float) -> list[int]:
        return [row[0] for row in self._read("SELECT id FROM tables WHERE finished_at < ?", moment)]

    def unfinished(self) -> list[Stored]:
        return self._tables("finished_at IS NULL")

    def tables_of(self, key: bytes) -> list[int]:
        """The games that name this person, oldest first."""
        query = "SELECT table_id FROM people WHERE key = ? ORDER BY rowid"
        return [row[0] for row in self._read(query, key)]

    def table(self, table_id: int) -> Stored | None:
        return next(iter(self._tables("id = ?", table_id)), None)

    def lines(self, table_id: int, start: int, stop: int) -> list[str]:
        """Read as bytes, so that a damaged line fails its own table's checks and nothing else."""
        query = (
            "SELECT CAST(text AS BLOB) FROM lines WHERE table_id = ? AND place >= ? AND place < ?"
        )
        rows = self._read(f"{query} ORDER BY place", table_id, start, stop)
        return [_text(row[0]) for row in rows]

    def _tables(self, where: str, *values: object) -> list[Stored]:
        tables = []
        for table_id, plan, finished, length, at in self._read(f"{_TABLES} WHERE {where}", *values):
            try:
                seating = codec.decode(_SEATING, plan)
            except Malformed:
                _logger.info("A stored table is damaged, and was left as it is.")
            else:
                tables.append(Stored(table_id, seating, bool(finished), length, at))
        return tables

    def _read(self, query: str, *values: object) -> list[sqlite3.Row]:
        with database.using(self._path):
            return self._reader.execute(query, values).fetchall()

    def _queue(self, statement: str, *values: object) -> None:
        self._statements.append((statement, values))
        self._queued.notify()

    def _commit(self, statements: list[_Statement]) -> None:
        with database.using(self._path), self._writer:
            for statement, values in statements:
                self._writer.execute(statement, values)


def _text(stored: bytes) -> str:
    return stored.decode(errors="replace")
