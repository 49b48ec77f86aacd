"""Upgrading the databases that earlier releases stored."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from lobby.storage import database, schema
from netcards.game import record
from netcards.protocol.messages import SeatRequest
from tests.support.memory import game, names, run_sql, until, world

FIXTURES = Path(__file__).parents[1] / "fixtures"


def released(version, folder):
    return Path(shutil.copyfile(FIXTURES / f"v{version}/lobby/lobby.db", folder / "lobby.db"))


def read(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return [row[0] for row in connection.execute(query)]


def stored_lines(path):
    return read(path, "SELECT text FROM lines ORDER BY place")


def add_table(path, table_id, **changes):
    """Another table like the fixture's, as that release would have stored it."""
    plan = json.loads(read(path, "SELECT plan FROM tables")[0]) | changes
    with closing(sqlite3.connect(path)) as connection, connection:
        values = (table_id, json.dumps(plan).encode())
        connection.execute("INSERT INTO tables (id, plan) VALUES (?, ?)", values)


async def test_an_unfinished_version_1_game_is_written_out_as_a_record(
    autojump_clock, tmp_path, real_masks
):
    lines = stored_lines(released(1, tmp_path))
    async with world(tmp_path) as w:
        assert len(w.lobby.tables) == 0
    [written] = (tmp_path / "records").iterdir()
    assert written.read_bytes() == record.dump(lines)
    assert len(record.load(written.read_bytes()).game.log) == len(lines) == 36
    assert read(tmp_path / "lobby.db", "PRAGMA user_version") == [schema.VERSION]


async def test_an_unfinished_version_2_game_is_there_with_its_bots(
    autojump_clock, tmp_path, real_masks
):
    lines = stored_lines(released(2, tmp_path))
    run_sql(tmp_path / "lobby.db", "UPDATE lines SET at = strftime('%s', 'now')")
    async with world(tmp_path) as w:
        [table] = w.lobby.tables
        fan = await w.seated("Fan", SeatRequest("den", watch=True))
        await until(lambda: fan.online)
        assert (fan.seat.lines[: len(lines)], game(fan).log.charter.version) == (lines, 2)
        bots = {holder.key for holder in table.players if holder.hosted}
        assert len(bots & table.playing.referee.bots.secrets.keys()) == len(bots) >= 3


@pytest.mark.parametrize("version", [1, 2])
async def test_a_waiting_room_with_a_six_digit_code_still_opens(autojump_clock, tmp_path, version):
    path = released(version, tmp_path)
    players = json.loads(read(path, "SELECT plan FROM tables")[0])["players"]
    changes = {"old_clients": [players[0]["key"]], "game": None} if version == 2 else {}
    players[1] = None
    add_table(path, 7, name="482-913", private=True, players=players, **changes)
    async with world(tmp_path) as w:
        zoe = await w.seated("Zoé", SeatRequest("482 913"))
        assert (names(zoe)[:2], zoe.room.opener) == ([players[0]["name"], "Zoé"], 0)


async def test_bans_are_kept(autojump_clock, tmp_path):
    run_sql(released(2, tmp_path), "INSERT INTO bans VALUES ('192.0.2.7', 'Zoé')")
    async with world(tmp_path) as w:
        assert list(w.lobby.bans) == [("192.0.2.7", "Zoé")]


def test_of_two_tables_for_one_game_the_one_that_was_played_stays(tmp_path):
    path = released(2, tmp_path)
    [played] = read(path, "SELECT id FROM tables")
    add_table(path, 7, played_here=False)
    run_sql(path, "INSERT INTO lines SELECT 7, place, at, text FROM lines")
    database.connect(path).close()
    assert read(path, "SELECT id FROM tables") == [played]
    assert len(list((tmp_path / "records").iterdir())) == 1


def test_an_upgrade_that_cannot_write_a_record_changes_nothing(tmp_path):
    path = released(1, tmp_path)
    lines = stored_lines(path)
    (tmp_path / "records").touch()
    with pytest.raises(database.StorageError):
        database.connect(path)
    assert (read(path, "PRAGMA user_version"), stored_lines(path)) == ([1], lines)
