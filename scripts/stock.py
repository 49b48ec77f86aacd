"""Puts games that were signed in advance into a lobby's database, as if it had been stopped."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import trio

from client.storage.seats import Owner, SeatFile
from lobby import certificate
from lobby.plan import Plan
from lobby.store import Store
from netcards.io.tasks import background
from netcards.table.charter import Charter
from scripts.circle import Circle


def stock_lobby(folder: Path, logs: Iterable[list[str]]) -> bytes:
    """Returns the lobby's key."""

    async def fill() -> None:
        with closing(Store(folder / "lobby.db", trio.to_thread.run_sync)) as store:
            async with background() as nursery:
                nursery.start_soon(store.run)
                for table_id, lines in enumerate(logs):
                    it = Charter.parse(lines[0])
                    plan = Plan(it.name, it.rules, False, bytes(32), it.players, it.stand_ins)
                    store.save_plan(table_id, plan)
                    for place, line in enumerate(lines):
                        store.append(table_id, place, line)
                await store.settle()

    folder.mkdir(parents=True)
    trio.run(fill)
    return certificate.load(folder / "lobby.pem")[1]


def stock_seat(folder: Path, circle: Circle, seat: int) -> None:
    """Lays `folder/lobby` with the circle's game, and `folder` as that seat's own data."""
    key, lines = stock_lobby(folder / "lobby", [circle.lines]), circle.lines
    last = max(place for place, line in enumerate(lines) if f'{{"seat":{seat},' in line)
    name = circle.charter.players[seat].name
    file = SeatFile.create(folder / "seats", Owner(key, name), None, circle.secrets[seat])
    file.save(lines[:last], lines[last])
    file.close()
