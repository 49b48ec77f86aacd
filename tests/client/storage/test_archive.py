import sys
from types import SimpleNamespace

import pytest

from client.connect.keeper import Keeper
from client.options import Options
from client.storage import archive, endings
from client.storage.archive import PlayedGame
from client.storage.seats import SeatFile, SeatFileOwner
from client.user import User
from netcards.hearts import Rules
from netcards.io.connect import Connector
from netcards.io.disk import StorageError
from netcards.player.seat import Seat
from netcards.protocol.moves import Seated
from tests.support.memory_game import MemoryGame
from tests.support.stored import LOBBY, keep_record


def keep(folder, table, length=None, seat=1):
    """Store the first `length` lines of the table's log, as the record of the player at `seat`."""
    return keep_record(folder, table.lines[:length], table.identities[seat].key)


@pytest.mark.parametrize(
    ("suffix", "newer"), [(".hearts", b"netcards-record 9\n"), (".json", b'{"version": 9}')]
)
def test_a_newer_versions_file_is_left_alone(tmp_path, finished, suffix, newer):
    newer_file = keep(tmp_path, finished, 1).with_suffix(suffix)
    newer_file.write_bytes(newer)
    assert archive.saved_lines(keep(tmp_path, finished)) == finished.lines
    _games, [error] = archive.past_games(tmp_path / "games")
    assert (error.path, newer_file.read_bytes()) == (newer_file, newer)


def test_a_record_is_never_replaced_by_a_shorter_one(tmp_path, finished):
    path = keep(tmp_path, finished)
    assert keep(tmp_path, finished, 1) == path
    assert archive.saved_lines(path) == finished.lines


def test_a_late_signature_is_added_and_keeps_the_date(tmp_path, finished):
    path = keep(tmp_path, finished, -1)
    [before], _errors = archive.past_games(path.parent)
    assert keep(tmp_path, finished) == path
    [after], _errors = archive.past_games(path.parent)
    assert [person.has_signed for person in before.summary.people] == [True, True, False]
    assert all(person.has_signed for person in after.summary.people)
    assert after.summary.last_advanced_at == before.summary.last_advanced_at


def test_of_two_copies_that_disagree_both_are_kept_and_the_signed_one_is_listed(tmp_path, finished):
    fork = MemoryGame(rules=finished.charter.rules)
    fork.leave(0)
    real = keep(tmp_path, finished)
    assert keep(tmp_path, fork) != real
    assert [game.record for game in endings.survey(tmp_path).games] == [real]


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_text("{")])
def test_a_summary_is_rebuilt_even_for_someone_whose_seat_went_to_another(tmp_path, spoil):
    table = MemoryGame(rules=Rules(players=3))
    table.run(until=lambda: table.game.sheets)
    table.leave(0)
    table.carry(admit=Seated(0, table.newcomer("Zoe")))
    path = keep(tmp_path, table, seat=0)
    [before], _errors = archive.past_games(path.parent)
    spoil(path.with_suffix(".json"))
    assert archive.past_games(path.parent) == ([before], [])
    assert (before.summary.seat, list(before.summary.hands_played_by(0))) == (0, [1])


def test_a_summary_knows_which_hands_a_bot_finished(tmp_path):
    table = MemoryGame(rules=Rules(players=3))
    table.run(until=lambda: table.game.sheets)
    table.leave(0)
    table.run(until=lambda: len(table.game.sheets) == 2)
    path = keep(tmp_path, table)
    [(_path, summary)], _errors = archive.past_games(path.parent)
    assert [list(summary.hands_played_by(seat)) for seat in range(3)] == [[1], [1, 2], [1, 2]]
    assert PlayedGame.of_record(path, summary).summary.hands == summary.hands
    assert PlayedGame.of_table(path.parent, table.seats[1].table_view()).path == path


def test_a_record_cut_short_is_named_and_costs_its_summary_nothing(tmp_path, finished):
    path = keep(tmp_path, finished)
    [before], _errors = archive.past_games(path.parent)
    archive.export(path, finished.lines[:-1])
    [after], [error] = archive.past_games(path.parent)
    assert (after, error.path) == (before, path)
    with pytest.raises(StorageError):
        PlayedGame.of_record(*after)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_record_is_written_through_a_link(tmp_path, finished):
    (tmp_path / "link").symlink_to(tmp_path / "target")
    archive.check_destination(tmp_path / "link")
    archive.export(tmp_path / "link", finished.lines)
    assert archive.saved_lines(tmp_path / "target") == finished.lines


async def test_a_player_who_quits_during_an_audit_keeps_that_hands_score(tmp_path, finished):
    seat = Seat(finished.lines[0], finished.identities[0])
    for line in finished.lines[1:]:
        seat.add(line, seat.game.check(line))
        if seat.game.audit_due:
            break
    file = SeatFile.create(tmp_path, SeatFileOwner(LOBBY, "Ann"), None, finished.secrets[0])
    player = SimpleNamespace(seat=seat)
    keeper = Keeper(User(Options(tmp_path)), Connector(None), file, player, is_hosting=False)
    await keeper.keep_record()
    [game] = endings.survey(tmp_path).games
    assert (seat.game.sheets, game.summary.hands_scored) == ((), 1)
