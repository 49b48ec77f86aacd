import pytest

from client.storage import endings
from client.storage.endings import State
from client.storage.seats import SeatFile
from netcards.hearts import Rules
from netcards.io.disk import StorageError
from netcards.protocol.charter import CarriedScores
from tests.support.memory_game import MemoryGame
from tests.support.stored import keep_record, keep_seat, let_days_pass


def states(folder):
    return [game.state for game in endings.survey(folder).games]


@pytest.fixture
def seat(tmp_path, finished):
    """The seat file of a client that was killed in the second hand, and so saved no record."""
    return keep_seat(tmp_path, finished.lines[:-20], finished.secrets[0])


@pytest.mark.parametrize(("days", "state"), [(0, State.LIVE), (1.9, State.LIVE), (3, State.OLD)])
def test_a_game_is_live_until_the_end_of_tomorrow(tmp_path, seat, days, state):
    let_days_pass(tmp_path, days)
    [game] = endings.survey(tmp_path).unfinished
    assert (game.state, game.summary.hands_scored) == (state, 1)


def test_a_dropped_game_loses_its_seat_and_keeps_its_record(tmp_path, seat):
    endings.drop(*endings.survey(tmp_path).unfinished)
    [game] = endings.survey(tmp_path).games
    assert (game.state, game.can_resume, game.can_carry_on) == (State.DROPPED, False, True)
    assert (seat.exists(), game.record.exists()) == (False, True)


def test_a_game_gives_way_to_one_that_carries_it_on_until_that_is_dropped_unscored(tmp_path, seat):
    [first] = endings.survey(tmp_path).games
    carried = CarriedScores(first.summary.game, bytes(32), 1, first.summary.totals)
    later = MemoryGame(1, first.summary.rules, carried=carried)
    keep_seat(tmp_path, later.lines, later.secrets[0])
    assert states(tmp_path) == [State.LIVE, State.CARRIED_ON]
    endings.drop(*endings.survey(tmp_path).unfinished)
    assert states(tmp_path) == [State.DROPPED, State.LIVE]


def test_a_game_in_another_window_cannot_be_dropped(tmp_path, seat):
    [game] = endings.survey(tmp_path).unfinished
    with SeatFile.unless_in_use(seat), pytest.raises(StorageError):
        endings.drop(game)
    assert seat.exists()


def test_a_seat_goes_once_its_player_has_signed_the_result(tmp_path, seat, finished):
    key = finished.identities[0].key
    keep_record(tmp_path, finished.lines[:-3], key)
    assert (states(tmp_path), seat.exists()) == ([State.OVER], True)
    keep_record(tmp_path, finished.lines, key)
    assert (states(tmp_path), seat.exists()) == ([State.OVER], False)


@pytest.mark.parametrize(("way_out", "kept_notice"), [("leave", False), ("carry", True)])
def test_an_ending_takes_a_seat_only_from_someone_who_chose_to_go(tmp_path, way_out, kept_notice):
    table = MemoryGame(rules=Rules(players=3, hands=1))
    seat = keep_seat(tmp_path, table.lines, table.secrets[0])
    getattr(table, way_out)(0)
    keep_record(tmp_path, table.run().lines, table.identities[0].key)
    assert (states(tmp_path), seat.exists()) == ([State.OVER], kept_notice)
    let_days_pass(tmp_path, 3)
    assert endings.survey(tmp_path).seats == []
    assert (tmp_path / "seats/retired" / seat.name).exists() is kept_notice
