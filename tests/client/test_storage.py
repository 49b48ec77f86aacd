import errno
import os
import sys

import pytest
from msgspec.structs import replace

from client.screens.looking_back.history import statistics
from client.storage import archive, profile
from client.storage.seats import Owner, SeatFile
from netcards.io.disk import StorageError, StorageFailure
from netcards.player.journal import Journal, Save
from netcards.player.seat import Seat
from tests.support.memory_game import MemoryGame

LOBBY = bytes(32)
CHLOE = Owner(LOBBY, "Chloé")


@pytest.fixture(scope="module")
def table():
    table = MemoryGame()
    return table.run(until=lambda: table.game.sheets)


@pytest.fixture
def seat(tmp_path, table):
    file = SeatFile.create(tmp_path, CHLOE, None, table.secrets[0])
    file.save([Save(table.lines[:5], (1, bytes(32)), table.lines[5])])
    file.close()
    return file


def test_a_seat_is_found_only_by_its_lobby_name_and_table_and_only_once(tmp_path, seat, table):
    assert SeatFile.find(tmp_path, Owner(b"another lobby", "Chloé"), None) is None
    assert SeatFile.find(tmp_path, Owner(LOBBY, "Bob", "Bob"), None) is None
    assert SeatFile.find(tmp_path, CHLOE, "attic") is None
    found = SeatFile.find(tmp_path, Owner(LOBBY, " chloe", " chloe"), "DEN")
    assert found.journal == Journal(
        table.secrets[0], table.lines[:5], {1: bytes(32)}, table.lines[5]
    )
    assert SeatFile.find(tmp_path, CHLOE, None) is None


def test_the_same_command_finds_its_seat_after_the_remembered_name_changes(tmp_path, seat):
    named = SeatFile.create(tmp_path, Owner(LOBBY, "Bob", "Bob"), None, bytes(32))
    named.save([])
    named.close()
    assert SeatFile.find(tmp_path, Owner(LOBBY, "Bob"), None).journal.secret == seat.journal.secret
    assert (
        SeatFile.find(tmp_path, Owner(LOBBY, "Bob", "Bob"), None).journal.secret
        == named.journal.secret
    )


def test_a_game_under_way_comes_before_a_later_seat_in_a_waiting_room(tmp_path, seat):
    later = SeatFile.create(tmp_path, CHLOE, None, bytes(32))
    later.save([])
    later.close()
    assert SeatFile.find(tmp_path, CHLOE, None).journal.secret == seat.journal.secret


def test_a_write_cut_short_by_a_crash_is_ignored_and_then_mended(tmp_path, seat, table):
    with seat.path.open("ab") as file:
        file.write(b"log " + b"0" * 9000)
    found = SeatFile.find(tmp_path, CHLOE, None)
    found.save([Save(table.lines[5:7], unsent=table.lines[7])])
    found.close()
    assert SeatFile.find(tmp_path, CHLOE, None).journal.lines == table.lines[:7]


@pytest.mark.parametrize(
    ("edit", "failure"),
    [
        (lambda data: data.replace(b'"version":2', b'"version":3'), StorageFailure.NEWER),
        (lambda data: data[:20], StorageFailure.DAMAGED),
        (lambda data: data + b"\xff\n", StorageFailure.DAMAGED),
    ],
)
def test_a_bad_seat_file_is_named_and_left_alone(tmp_path, seat, edit, failure):
    seat.path.write_bytes(before := edit(seat.path.read_bytes()))
    with pytest.raises(StorageError) as error:
        SeatFile.find(tmp_path, CHLOE, None)
    assert (error.value.failure, seat.path.read_bytes()) == (failure, before)


@pytest.mark.parametrize(
    ("data", "failure"),
    [
        (b'{"version": 4, "name": 7}', StorageFailure.NEWER),
        (b'{"version": 1, "na', StorageFailure.DAMAGED),
        (b'{"version": 1, "pace": "ludicrous"}', StorageFailure.DAMAGED),
    ],
)
def test_a_bad_profile_is_never_overwritten(tmp_path, data, failure):
    (tmp_path / "profile.json").write_bytes(data)
    with pytest.raises(StorageError) as error:
        profile.update(tmp_path, lambda saved: replace(saved, name="Ann"))
    assert (error.value.failure, (tmp_path / "profile.json").read_bytes()) == (failure, data)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_profile_saved_by_notepad(tmp_path, encoding):
    (tmp_path / "profile.json").write_bytes('{"version": 1,\r\n"name": "Zoé"}'.encode(encoding))
    assert profile.load(tmp_path).name == "Zoé"


@pytest.mark.parametrize(
    ("number", "failure"),
    [(errno.ENOSPC, StorageFailure.FULL), (errno.EROFS, StorageFailure.FORBIDDEN)],
)
def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch, number, failure):
    profile.update(tmp_path, lambda saved: replace(saved, name="Ann"))

    def fail(_handle):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(StorageError) as error:
        profile.update(tmp_path, lambda saved: replace(saved, name="Bob"))
    assert (error.value.failure, profile.load(tmp_path).name) == (failure, "Ann")
    assert not list(tmp_path.glob(".draft*"))


def test_a_game_is_found_at_any_lobby_only_when_it_is_moved_and_then_at_both(tmp_path, seat):
    elsewhere = CHLOE._replace(lobby=b"1" * 32)
    assert SeatFile.find(tmp_path, elsewhere, None) is None
    assert SeatFile.find(tmp_path, Owner(b"1" * 32, "Bob", "Bob"), None, anywhere=True) is None
    for owner, anywhere in [(elsewhere, True), (elsewhere, False), (CHLOE, False)]:
        found = SeatFile.find(tmp_path, owner, None, anywhere)
        assert (found.path, len(found.journal.lines)) == (seat.path, 5)
        assert SeatFile.is_in_use(tmp_path, owner)
        found.close()
    assert not SeatFile.is_in_use(tmp_path, CHLOE)


def keep(folder, seat):
    return archive.save(folder, seat.table_view(), seat.lines)


@pytest.mark.parametrize(
    ("suffix", "newer"), [(".hearts", b"netcards-record 9\n"), (".json", b'{"version": 9}')]
)
def test_a_newer_versions_record_is_left_alone(tmp_path, table, suffix, newer):
    there = keep(tmp_path, Seat(table.lines[0], table.identities[1])).with_suffix(suffix)
    there.write_bytes(newer)
    assert archive.load(keep(tmp_path, table.seats[1])).game.sheets == table.game.sheets
    assert there.read_bytes() == newer


def test_a_record_is_never_replaced_by_a_shorter_one(tmp_path, table):
    path = keep(tmp_path, table.seats[1])
    assert keep(tmp_path, Seat(table.lines[0], table.identities[1])) == path
    assert archive.load(path).game.sheets == table.game.sheets


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_record_is_written_through_a_link(tmp_path, table):
    (tmp_path / "link").symlink_to(tmp_path / "target")
    archive.check_destination(tmp_path / "link")
    archive.export(tmp_path / "link", table.lines)
    assert archive.load(tmp_path / "target").game.sheets == table.game.sheets


def test_statistics(tmp_path, table):
    keep(tmp_path, table.seats[1])
    (tmp_path / "broken.json").write_text("{")
    [(_, summary)], [error] = archive.past_games(tmp_path)
    hands = (
        archive.HandSummary((0, 13, 13, 0), 1, None),
        archive.HandSummary((26, 0, 26, 26), 1, 1),
    )
    lines = statistics([replace(summary, hands=hands, winners=(1,)), replace(summary, seat=None)])
    assert error.path.name == "broken.json"
    assert lines[:6] == [
        "Games finished: 1",
        "Wins: 1",
        "Hands: 2",
        "Points a hand: 6.5",
        "Moons shot: 1",
        "Queens taken: 2",
    ]
