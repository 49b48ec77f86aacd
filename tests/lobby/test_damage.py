"""A file with a flipped bit, or cut short, either reads as before or is named in a message."""

import random

import trio

from lobby.host import Host
from lobby.net import certificate
from netcards.io.disk import StorageError
from tests.support.memory import until, with_bots, world


def spoiled(data, count):
    """Copies of `data` that are cut short, or have one bit flipped (mostly in a nonzero byte)."""
    rng = random.Random(0)
    used = [place for place, byte in enumerate(data) if byte]
    for trial in range(count):
        place = rng.choice(used) if trial % 4 else rng.randrange(len(data))
        flipped = data[place] ^ 1 << rng.randrange(8)
        yield data[:place] + bytes([flipped]) + data[place + 1 :]
    for _ in range(count // 20):
        yield data[: rng.randrange(len(data))]
    yield b""


async def contents(folder, key):
    async with world(folder) as w:
        tables = w.lobby.tables
        found = [list(w.lobby.bans), tables.table_of_person(key) is not None]
        for table in tables:
            await table.wait_until_ready()
            log = table.game.log if table.game else None
            found.append((table.seating, log and log.head(len(log))))
        return found


async def flip_database(folder, caplog, count):
    """Try each damaged copy of a database. Returns how many of them the lobby reported."""
    path = folder / "lobby.db"
    async with world(folder) as w:
        ann = await w.seated("Ann", with_bots(2, players=3, passing="none"))
        await until(ann.question)
        Host(w.lobby.tables, w.lobby.groups, w.lobby.bans, folder, "Host").ban_address("192.0.2.7")
        await trio.sleep(1)
    data = path.read_bytes()
    clean = await contents(folder, ann.me.key)
    named = 0
    for damaged in spoiled(data, count):
        for leftover in folder.glob("lobby.db-*"):
            leftover.unlink()
        path.write_bytes(damaged)
        caplog.clear()
        try:
            is_named = await contents(folder, ann.me.key) != clean
            assert not is_named or str(path) in caplog.text
        except StorageError as error:
            is_named = True
            assert error.path == path
        named += is_named
    return named


async def test_damage_to_the_database_is_harmless_or_named(autojump_clock, tmp_path, caplog):
    caplog.set_level("INFO")
    assert await flip_database(tmp_path, caplog, count=100) > 50


def test_damage_to_the_certificate_is_harmless_or_named(tmp_path):
    path = tmp_path / "lobby.pem"
    clean = certificate.load(path)[1:]
    for damaged in spoiled(path.read_bytes(), 300):
        path.write_bytes(damaged)
        try:
            assert certificate.load(path)[1:] == clean
        except StorageError as error:
            assert error.path == path
