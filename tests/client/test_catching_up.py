"""What a lying lobby can do by saying that a game went on without me."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from client.connect import carrying_on, catching_up, enquiry
from client.storage import archive, endings
from client.storage.seats import SavedSeat, SeatFile
from netcards.game.deal import Step
from netcards.hearts import Rules
from netcards.io.connect import Connector
from netcards.player.journal import Save
from netcards.protocol.moves import Result
from tests.support.memory_game import MemoryGame
from tests.support.stored import keep_record, keep_seat


@pytest.fixture
def offer(tmp_path, monkeypatch):
    """A function that runs `take_real_copy` against a lobby which answers with the given lines."""

    async def take(lines):
        async def fetch(_game):
            return list(lines)

        @asynccontextmanager
        async def opened(_connector):
            yield SimpleNamespace(fetch=fetch)

        monkeypatch.setattr(enquiry, "opened", opened)
        [game] = endings.survey(tmp_path).games
        return await catching_up.take_real_copy(Connector(None), game)

    return take


def played_until(condition, hands=1):
    """Play the same game each time, so that a test can make two copies diverge at any line."""
    table = MemoryGame(rules=Rules(players=3, hands=hands))
    return table.run(until=lambda: condition(table.game))


def is_passing(game):
    return game.deal.step is Step.PASS


async def test_a_seat_that_follows_the_real_copy_keeps_no_seed(tmp_path, offer):
    mine = played_until(is_passing)
    mine.step()
    seat = keep_seat(tmp_path, mine.lines, mine.secrets[0])
    with SeatFile.unless_in_use(seat) as file:
        file.save([Save(seed=(2, bytes(32)))])
    real = played_until(is_passing)
    real.carry(0)
    assert await offer(real.lines)
    with SeatFile.unless_in_use(seat) as file:
        assert (file.journal.lines, file.journal.seeds) == (real.lines, {})


async def test_a_seat_that_has_signed_a_result_follows_no_other_copy(tmp_path, offer):
    mine = played_until(lambda game: game.result)
    seat = keep_seat(tmp_path, mine.lines, mine.secrets[0])
    with SeatFile.unless_in_use(seat) as file:
        file.save([Save(unsent=mine.seats[0].sign(Result(mine.game.totals)))])
    before = seat.read_bytes()
    other = played_until(lambda game: game.deal.step is Step.REVEAL)
    other.carry(0)
    assert not catching_up._start_again(SavedSeat.read(seat), other.lines)
    assert (await offer(other.lines), seat.read_bytes()) == (None, before)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda lines: [" " + lines[0], *lines[1:]],
        lambda lines: [lines[0], lines[1] + " ", *lines[2:]],
        lambda lines: [*lines[:-1], lines[-1] + "\njunk"],
        lambda lines: [*lines, lines[-1]],
        lambda lines: [],
    ],
)
async def test_a_copy_with_any_junk_in_it_changes_nothing(tmp_path, offer, spoil):
    table = played_until(is_passing)
    mine = list(table.lines)
    seat = keep_seat(tmp_path, mine, table.secrets[0])
    table.carry(0)
    assert await offer(spoil(table.lines)) is None
    [record] = tmp_path.glob("games/*.hearts")
    assert archive.saved_lines(record) == SavedSeat.read(seat).lines == mine


def test_an_ending_that_hides_my_return_does_not_take_my_seat(tmp_path):
    mine, fork = (played_until(lambda game: True) for _copy in range(2))
    for table in (mine, fork):
        table.leave(0)
    mine.seat_again(0, mine.identities[0])
    mine.make(0, mine.seats[0].commit())
    seat = keep_seat(tmp_path, mine.lines, mine.secrets[0])
    keep_record(tmp_path, fork.run().lines, mine.identities[0].key)
    endings.survey(tmp_path)
    assert seat.exists()


@pytest.mark.parametrize("hands_in_my_copy", [1, 2])
def test_an_ending_without_me_binds_me_only_to_the_hands_that_i_played(tmp_path, hands_in_my_copy):
    mine = played_until(lambda game: len(game.sheets) == hands_in_my_copy, hands=3)
    theirs = played_until(lambda game: game.sheets, hands=3)
    theirs.carry(0)
    for table in (mine, theirs.run()):
        keep_record(tmp_path, table.lines, mine.identities[0].key)
    [seen] = carrying_on.seen_games(endings.survey(tmp_path).copies, "Ann").values()
    assert (seen.is_over, seen.hands, seen.totals) == (False, hands_in_my_copy, mine.game.totals)
