"""A host who was cut off, while the others moved the game and finished it."""

import pytest
import trio

from client import standings
from client.connect.lobby import Resume
from client.standings import Outcome
from client.storage import archive
from lobby.limits import Limits
from netcards.game.deal import Step
from netcards.game.events import Proposal
from netcards.hearts import Rules
from netcards.player.commands import Agree
from netcards.player.errors import RefusedByLobby
from netcards.player.journal import Journal
from netcards.protocol.messages import SeatRequest, Setup
from netcards.protocol.moves import Result
from tests.lobby.games import deliver, holding, upload, whereabouts
from tests.support.memory import until, world
from tests.support.memory_game import MemoryGame
from tests.support.simulation.network import fix_chance
from tests.support.stored import keep_record, keep_seat
from tests.support.visitors import Visitor, play_on

NEW_GAME = SeatRequest("next", Setup(Rules(players=3), ("easy",)))


def hosted_by_ann(people, until, seed=0):
    """Bots have the seats after the people's. It is the same game each time, so copies can part."""
    fix_chance(0)
    table = MemoryGame(seed, Rules(hands=1))
    for seat in range(people, 4):
        table.leave(seat)
    return table.run(until=lambda: until(table.game.deal))


def is_played_out(deal):
    return deal.step is Step.REVEAL


def waits_for_bob(deal):
    return deal.board and deal.due == {1}


def signed_by_ann_alone(people):
    """Her lobby logged the others' seeds, but they never heard of that."""
    table = hosted_by_ann(people, is_played_out)
    for line in [seat.sign(seat.duty()) for seat in table.seats[1:]]:
        table.post(line)
    table.make(0, Result(table.game.totals))
    return table


def dealt_again_without_ann(people, since=is_played_out, seed=0):
    table = hosted_by_ann(people, since, seed)
    table.carry(0, *range(people, 4))
    return table.run()


def holder_of(table, folder, seat):
    visitor = Visitor(folder, table.charter.players[seat].name)
    keep_record(visitor.user.folder, table.lines, table.identities[seat].key)
    return visitor


async def serve(lobby, table, seat):
    """That seat's player brings this copy to the lobby, and goes away."""
    client = await lobby.seated("Someone", journal=Journal(table.secrets[seat], list(table.lines)))
    client.stop()
    await trio.sleep(60)


async def look_in(lobby, visitor):
    async with visitor.at(lobby, NEW_GAME) as controller:
        await controller.leave()
    return visitor.user.take_notices()


def result_of(visitor):
    game = visitor.games[-1].summary
    return game.totals, standings.outcome(game) is Outcome.LEFT_EARLY


@pytest.mark.parametrize("place", ["the host's lobby", "the other lobby"])
async def test_the_ending_that_more_people_played_replaces_one_that_i_signed_alone(
    autojump_clock, tmp_path, place
):
    alone = signed_by_ann_alone(3)
    real = dealt_again_without_ann(3)
    ann = holder_of(alone, tmp_path, 0)
    bob = holder_of(real, tmp_path, 1)
    assert result_of(ann) == (alone.game.totals, False)
    async with world(tmp_path) as lobby:
        await serve(lobby, *((alone, 0) if place == "the host's lobby" else (real, 1)))
        # Ann is there first, so at her own lobby she can only learn it once Bob has come.
        async with ann.at(lobby, NEW_GAME), bob.at(lobby, NEW_GAME):
            await trio.sleep(20)
    [notice] = ann.user.take_notices()
    assert "Their ending counts instead" in notice
    assert (result_of(ann), result_of(bob)) == ((real.game.totals, True), (real.game.totals, False))
    assert archive.saved_lines(ann.games[-1].record) == real.lines
    assert (standings.mine([ann.games[-1].summary]).wins, bob.user.take_notices()) == (0, [])


async def test_a_host_who_is_still_looking_at_her_own_ending_is_told(autojump_clock, tmp_path):
    alone = signed_by_ann_alone(3)
    real = dealt_again_without_ann(3)
    ann = Visitor(tmp_path, "Ann")
    keep_seat(ann.user.folder, alone.lines[:-1], alone.secrets[0])
    async with world(tmp_path) as lobby:
        unsigned = alone.lines[:-1]
        async with lobby.raw(
            "Ann", SeatRequest(), alone.identities[0], **holding(unsigned)
        ) as link:
            await upload(link, unsigned)
        with pytest.raises(RefusedByLobby):
            async with ann.at(lobby):
                await deliver(lobby, real.lines)
                await trio.sleep(60)
    assert "Their ending counts instead" in ann.user.take_notices()[0]
    assert result_of(ann) == (real.game.totals, True)


async def test_one_of_two_cannot_overrule_a_result_by_playing_the_last_hand_again(
    autojump_clock, tmp_path
):
    hers = signed_by_ann_alone(2)
    his = dealt_again_without_ann(2)
    ann = holder_of(hers, tmp_path, 0)
    bob = holder_of(his, tmp_path, 1)
    async with world(tmp_path) as lobby:
        await serve(lobby, hers, 0)
        for visitor in (bob, ann):
            [notice] = await look_in(lobby, visitor)
            assert "the one that you signed counts" in notice
            assert await look_in(lobby, visitor) == []
    assert (result_of(ann), result_of(bob)) == ((hers.game.totals, False), (his.game.totals, False))


@pytest.mark.parametrize("liars", [(1,), (1, 2)])
async def test_nobody_who_signed_my_ending_can_replace_it(autojump_clock, tmp_path, liars):
    mine = signed_by_ann_alone(3)
    for seat in liars:
        mine.make(seat, Result(mine.game.totals))
    ann = holder_of(mine, tmp_path, 0)
    async with world(tmp_path) as lobby:
        await serve(lobby, dealt_again_without_ann(3), 1)
        await look_in(lobby, ann)
    assert result_of(ann) == (mine.game.totals, False)


@pytest.mark.parametrize("plays_on", [False, True])
async def test_a_host_of_two_who_is_still_at_the_table_is_told_and_keeps_her_seat(
    autojump_clock, tmp_path, plays_on
):
    stale = hosted_by_ann(2, waits_for_bob)
    real = dealt_again_without_ann(2, waits_for_bob)
    ann = Visitor(tmp_path, "Ann")
    keep_seat(ann.user.folder, stale.lines, stale.secrets[0])
    async with world(tmp_path) as lobby, ann.at(lobby, resume=Resume.FROM_ANY_LOBBY) as controller:
        await serve(lobby, stale, 1)
        assert (await deliver(lobby, real.lines)).state == "playing"
        [notice] = await until(ann.user.take_notices, seconds=5)
        assert "has ended without you" in notice
        if plays_on:
            controller.send(Agree(Proposal(out=(1, 2, 3))))
            await play_on(lobby, controller)
    [game] = ann.games
    assert (archive.saved_lines(game.record) == real.lines) != plays_on
    assert (game.summary.is_signed_by_me, ann.user.has_kept_seat) == (plays_on, False)


async def test_a_lobby_keeps_only_a_few_other_endings(autojump_clock, tmp_path):
    endings = [dealt_again_without_ann(2, waits_for_bob, seed) for seed in range(2)]
    async with world(tmp_path, limits=Limits(other_endings=1)) as lobby:
        for seed, ending in enumerate(endings):
            stale = hosted_by_ann(2, waits_for_bob, seed)
            await lobby.seated("Ann", journal=Journal(stale.secrets[0], list(stale.lines)))
            await serve(lobby, stale, 1)
            await deliver(lobby, ending.lines)
        kept = [(await whereabouts(lobby, each.game.log.game_id)).other_ending for each in endings]
    assert kept == [0, len(endings[1].lines)]
