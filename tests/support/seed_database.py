"""Puts games that were signed in advance into a lobby's database and its players' seat files."""

from collections.abc import Iterable
from pathlib import Path

import trio

from client.storage.seats import SeatFile, SeatFileOwner
from lobby.net import certificate
from lobby.phases.seating import Seating
from lobby.storage.store import open_store
from netcards.player.journal import Save
from netcards.protocol.log import Log
from tests.support.memory_game import MemoryGame


def seed_lobby(folder: Path, logs: Iterable[list[str]]) -> bytes:
    """Returns the lobby's key."""

    async def fill() -> None:
        async with open_store(folder / "lobby.db", trio.to_thread.run_sync) as store:
            for table_id, lines in enumerate(logs):
                log = Log(lines[0])
                charter = log.charter
                seating = Seating(
                    name=charter.name,
                    rules=charter.rules,
                    private=False,
                    secret=bytes(32),
                    players=charter.players,
                    nonce=charter.nonce,
                    options=charter.options,
                    game=log.game_id,
                )
                store.save_seating(table_id, seating)
                for person in seating.people:
                    store.add_person(table_id, person.key)
                store.append(table_id, 0, lines)
            await store.wait_until_durable()

    folder.mkdir(parents=True)
    trio.run(fill)
    return certificate.load(folder / "lobby.pem").key


def seed_player(folder: Path, lobby_key: bytes, game: MemoryGame, seat: int) -> tuple:
    """Gives a seat its own data folder, and returns the flags with which a client finds it."""
    name = game.charter.players[seat].name
    file = SeatFile.create(
        folder / name / "seats", SeatFileOwner(lobby_key, name), None, game.secrets[seat]
    )
    file.save([Save(game.lines)])
    file.close()
    return "--data", folder / name, "--name", name
