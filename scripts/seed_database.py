"""Puts games that were signed in advance into a lobby's database, as if it had been stopped."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import trio

from client.storage.seats import Owner, SeatFile
from lobby.net import certificate
from lobby.storage.store import Store
from lobby.tables.seating import Seating
from netcards.io.tasks import background
from netcards.protocol.charter import Charter
from scripts.memory_game import MemoryGame


def seed_lobby(folder: Path, logs: Iterable[list[str]]) -> bytes:
    """Returns the lobby's key."""

    async def fill() -> None:
        with closing(Store(folder / "lobby.db", trio.to_thread.run_sync)) as store:
            async with background() as nursery:
                nursery.start_soon(store.run)
                for table_id, lines in enumerate(logs):
                    it = Charter.parse(lines[0])
                    seating = Seating(it.name, it.rules, False, bytes(32), it.players, it.stand_ins)
                    store.save_seating(table_id, seating)
                    for place, line in enumerate(lines):
                        store.append(table_id, place, line)
                await store.settle()

    folder.mkdir(parents=True)
    trio.run(fill)
    return certificate.load(folder / "lobby.pem")[1]


def seed_seat(folder: Path, table: MemoryGame, seat: int) -> None:
    """Lays `folder/lobby` with the circle's game, and `folder` as that seat's own data."""
    key, lines = seed_lobby(folder / "lobby", [table.lines]), table.lines
    last = max(place for place, line in enumerate(lines) if f'{{"seat":{seat},' in line)
    name = table.charter.players[seat].name
    file = SeatFile.create(folder / "seats", Owner(key, name), None, table.secrets[seat])
    file.save(lines[:last], lines[last])
    file.close()
