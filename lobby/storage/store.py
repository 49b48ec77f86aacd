"""Tables and their logs on disk. Writes are committed in groups, off the event loop."""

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
from netcards.io.tasks import Notifier, Offload

_Statement = tuple[str, tuple[object, ...]]
_SEATING = msgspec.json.Decoder(Seating)
_TABLES = """
SELECT id, plan, finished_at IS NOT NULL, coalesce(place + 1, 0), at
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
        if seating.is_full:
            for player in seating.people:
                self._queue("INSERT OR REPLACE INTO seats VALUES (?, ?)", player.key, table_id)

    def append(self, table_id: int, place: int, line: str) -> None:
        self._queue("INSERT INTO lines VALUES (?, ?, ?, ?)", table_id, place, time.time(), line)

    def finish(self, table_id: int) -> None:
        self._queue("UPDATE tables SET finished_at = ? WHERE id = ?", time.time(), table_id)

    def delete(self, table_id: int) -> None:
        self._queue("DELETE FROM tables WHERE id = ?", table_id)

    def finished_before(self, moment: float) -> list[int]:
        return [row[0] for row in self._read("SELECT id FROM tables WHERE finished_at < ?", moment)]

    def unfinished(self) -> list[Stored]:
        return self._tables("finished_at IS NULL")

    def find(self, key: bytes, table_id: int | None) -> Stored | None:
        """The game in which `key` has a seat, or else the one with this id."""
        where = "id = coalesce((SELECT table_id FROM seats WHERE key = ?), ?)"
        return next(iter(self._tables(where, key, table_id)), None)

    def lines(self, table_id: int, start: int, stop: int) -> list[str]:
        query = "SELECT text FROM lines WHERE table_id = ? AND place >= ? AND place < ?"
        return [row[0] for row in self._read(f"{query} ORDER BY place", table_id, start, stop)]

    def _tables(self, where: str, *values: object) -> list[Stored]:
        with database.using(self._path):
            return [
                Stored(table_id, codec.decode(_SEATING, seating), bool(finished), length, at)
                for table_id, seating, finished, length, at in self._read(
                    f"{_TABLES} WHERE {where}", *values
                )
            ]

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
