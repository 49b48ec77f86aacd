"""A machine that runs a lobby, and what can happen to it."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

import trio

from tests.support.simulation.network import Network


class Machine:
    def __init__(self, address: str, folder: Path, rng: random.Random) -> None:
        self.address = address
        self.network = Network(rng)
        self.network.key = rng.randbytes(32)
        self.network.secret = rng.randbytes(32)
        self._folder = folder
        self._rng = rng
        self._files = 0
        self._database = self._new_file()
        self._backup: Path | None = None
        self._is_on = True
        self._running = trio.CancelScope()

    async def run(self) -> None:
        """The lobby starts again a few seconds after each crash."""
        self._is_on = True
        while self._is_on:
            with trio.CancelScope() as self._running:
                async with self.network.lobby(self._database):
                    await trio.sleep_forever()
            await trio.sleep(self._rng.uniform(0.1, 8))

    @property
    def is_serving(self) -> bool:
        return self.network._serving is not None

    def crash(self) -> None:
        self.network.cut(silently=self._rng.random() < 0.3)
        self._running.cancel()

    def switch_off(self) -> None:
        self._is_on = False
        self.crash()

    def lose_database(self) -> None:
        self._database = self._new_file()
        self.crash()

    def back_up(self) -> None:
        self._backup = self._new_file()
        with (
            closing(sqlite3.connect(self._database)) as source,
            closing(sqlite3.connect(self._backup)) as copy,
        ):
            source.backup(copy)

    def restore(self) -> bool:
        """False if there is no backup."""
        if self._backup is None:
            return False
        self._database = self._backup
        self._backup = None
        self.crash()
        return True

    def has_copy_of(self, game_id: bytes) -> bool:
        with closing(sqlite3.connect(self._database)) as database:
            if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                return False
            query = "SELECT 1 FROM tables JOIN lines ON table_id = id WHERE game = ?"
            return bool(database.execute(query, (game_id,)).fetchone())

    def let_days_pass(self, days: int) -> None:
        with closing(sqlite3.connect(self._database)) as database, database:
            # The lobby may never have started on this file.
            if database.execute("SELECT 1 FROM sqlite_master").fetchone():
                database.execute("UPDATE lines SET at = at - ?", (days * 24 * 3600,))

    def _new_file(self) -> Path:
        self._files += 1
        return self._folder / f"{self.address}-{self._files}.db"
