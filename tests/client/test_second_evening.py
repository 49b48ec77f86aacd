"""What the usual command does about the games of an earlier evening."""

from functools import partial

import pytest
import trio

from client import standings
from client.connect import carrying_on
from client.connect.lobby import Resume
from client.storage import archive
from client.storage.endings import State
from client.text import problems
from client.text.problems import Problem
from netcards.game.events import Proposal
from netcards.hearts import Rules
from netcards.player.commands import Agree, Choose
from netcards.player.errors import CannotCarryOn, RefusedByLobby
from netcards.protocol.messages import Refusal, SeatRequest
from tests.support.memory import world
from tests.support.memory_game import MemoryGame
from tests.support.simulation.network import fix_chance
from tests.support.stored import keep_record, keep_seat, let_days_pass
from tests.support.visitors import Visitor, play_on


@pytest.fixture(scope="module")
def first_hand():
    table = MemoryGame(rules=Rules(players=3, hands=2))
    return table.run(until=lambda: table.game.sheets)


@pytest.fixture
def friends(tmp_path, first_hand):
    """They have just played the first of two hands at the usual lobby, which has lost the game."""
    fix_chance(0)
    visitors = [Visitor(tmp_path, player.name) for player in first_hand.charter.players]
    for visitor, secret in zip(visitors, first_hand.secrets, strict=False):
        keep_seat(visitor.user.folder, first_hand.lines, secret, visitor.name)
    return visitors


async def together(*jobs):
    async with trio.open_nursery() as nursery:
        for job in jobs:
            nursery.start_soon(job)


async def gather(lobby, friends):
    """This gives the lobby the game, and deals its second hand."""

    async def look_in(friend):
        async with friend.at(lobby):
            await trio.sleep(20)

    await together(*(partial(look_in, friend) for friend in friends))


async def finish(lobby, friends):
    await together(*(partial(friend.play, lobby) for friend in friends))


async def finish_without_the_third(lobby, ann, bob, resume=Resume.HERE):
    async with ann.at(lobby, resume=resume) as controller:
        controller.send(Agree(Proposal(out=(2,))))
        bob_follows = partial(bob.play, lobby, resume=resume)
        await together(bob_follows, partial(play_on, lobby, controller))


async def starts_afresh(lobby, friend, *, attended=False):
    async with friend.at(lobby, attended=attended) as controller:
        is_waiting = controller.snapshot.table is None
        if is_waiting:
            await controller.leave()
        return is_waiting


def outcome(friend):
    return standings.outcome(friend.games[0].summary)


async def test_a_leaver_is_told_how_the_game_ended_and_starts_a_new_one(
    autojump_clock, tmp_path, friends
):
    ann, bob, chloe = friends
    async with world(tmp_path) as lobby:
        await gather(lobby, friends)
        async with chloe.at(lobby) as controller:
            await controller.leave()
        await finish(lobby, [ann, bob])
        assert await starts_afresh(lobby, chloe)
    [notice] = chloe.user.take_notices()
    assert "has ended without you" in notice
    assert archive.saved_lines(chloe.games[0].record) == archive.saved_lines(ann.games[0].record)
    assert (outcome(chloe), chloe.has_seat_file) == (standings.Outcome.LEFT_EARLY, False)


@pytest.mark.parametrize("attended", [False, True])
async def test_someone_voted_out_sees_the_ending_once_signs_nothing_and_keeps_the_seat(
    autojump_clock, tmp_path, friends, attended
):
    ann, bob, chloe = friends
    async with world(tmp_path) as lobby:
        await gather(lobby, friends)
        await finish_without_the_third(lobby, ann, bob)
        # A script is shown the game itself, and a person is told of it.
        assert await starts_afresh(lobby, chloe, attended=attended) is attended
        assert len(chloe.user.take_notices()) == attended
        assert await starts_afresh(lobby, chloe, attended=attended)
    [game] = chloe.games
    assert (game.state, game.summary.me.has_signed) == (State.OVER, False)
    assert (chloe.has_seat_file, chloe.user.take_notices()) == (True, [])


async def test_a_holder_who_missed_the_ending_signs_late_and_a_friend_gains_the_signature(
    autojump_clock, tmp_path, friends
):
    ann, _bob, chloe = friends
    whole = MemoryGame(rules=Rules(players=3, hands=2)).run()
    keep_record(ann.user.folder, whole.lines[:-1], whole.identities[0].key)
    async with world(tmp_path) as lobby:
        async with chloe.at(lobby):
            pass
        let_days_pass(tmp_path, 7)
        assert await starts_afresh(lobby, ann)
        assert await starts_afresh(lobby, chloe)
        assert await starts_afresh(lobby, ann)
    assert archive.saved_lines(ann.games[0].record) == whole.lines
    assert (chloe.games[0].summary.is_signed_by_me, chloe.has_seat_file) == (True, False)


async def test_an_ending_that_i_did_not_sign_does_not_keep_me_from_friends_who_play_on(
    autojump_clock, tmp_path, first_hand, friends
):
    ann, bob, chloe = friends
    forged = MemoryGame(rules=first_hand.charter.rules)
    forged.carry(2)
    async with world(tmp_path) as lobby:
        await gather(lobby, friends)
        keep_record(chloe.user.folder, forged.run().lines, first_hand.identities[2].key)
        assert chloe.games[0].state is State.OVER
        async with ann.at(lobby), bob.at(lobby):
            assert not await starts_afresh(lobby, chloe)


async def test_an_old_game_comes_back_only_when_someone_asks_for_it(
    autojump_clock, tmp_path, friends
):
    ann, bob, _chloe = friends
    async with world(tmp_path) as lobby:
        await gather(lobby, friends)
        let_days_pass(tmp_path, 7)
        assert await starts_afresh(lobby, bob)
        assert await starts_afresh(lobby, bob)
        [notice] = bob.user.take_notices()
        assert "is kept" in notice
        async with ann.at(lobby, resume=ann.games[0]):
            assert not await starts_afresh(lobby, bob)
    assert bob.games[0].state is State.LIVE


async def test_a_lobby_that_has_lost_tonights_game_gets_it_back_but_not_from_a_leaver(
    autojump_clock, tmp_path, friends
):
    ann, _bob, chloe = friends
    async with world(tmp_path / "before") as lobby:
        await gather(lobby, friends)
        async with chloe.at(lobby) as controller:
            await controller.leave()
    async with world(tmp_path / "after") as lobby:
        assert await starts_afresh(lobby, chloe)
        assert not await starts_afresh(lobby, ann)


async def test_a_watcher_who_follows_a_move_keeps_no_seat_file(autojump_clock, tmp_path, friends):
    watcher = Visitor(tmp_path, "Wes")
    async with world(tmp_path) as lobby:
        await gather(lobby, friends)
        async with (
            friends[0].at(lobby),
            watcher.at(lobby, SeatRequest(watch=True), Resume.FROM_ANY_LOBBY),
        ):
            await trio.sleep(1)
    assert (len(watcher.games), watcher.has_seat_file) == (1, False)


async def test_a_closed_table_comes_back_only_with_resume(autojump_clock, tmp_path, friends):
    ann, _bob, _chloe = friends
    async with world(tmp_path) as lobby:
        await gather(lobby, friends)
        [table] = lobby.lobby.tables
        lobby.lobby.tables.close(table)
        assert await starts_afresh(lobby, ann)
        assert "closed the table" in ann.user.take_notices()[0]
        async with ann.at(lobby, resume=Resume.FROM_ANY_LOBBY) as controller:
            assert len(controller.snapshot.table.sheets) == 1


async def test_a_host_who_slept_while_the_game_moved_is_told_by_the_next_visitor(
    autojump_clock, tmp_path, friends
):
    ann, bob, host = friends
    async with world(tmp_path / "host") as asleep:
        await gather(asleep, friends)
        async with host.at(asleep) as controller:
            # A line that the others never see.
            controller.send(Choose(controller.snapshot.question.cards[:3]))
            await trio.sleep(5)
        async with world(tmp_path / "ann", machine=1) as elsewhere:
            await finish_without_the_third(elsewhere, ann, bob, Resume.FROM_ANY_LOBBY)
        with pytest.raises(RefusedByLobby) as refused:
            async with host.at(asleep, attended=True):
                await starts_afresh(asleep, ann)
                await trio.sleep(60)
        assert refused.value.why is Refusal.WENT_ON_ELSEWHERE
        assert "has ended without you" in host.user.take_notices()[0]
        assert await starts_afresh(asleep, host)
    assert archive.saved_lines(host.games[0].record) == archive.saved_lines(ann.games[0].record)


async def test_a_game_that_is_carried_on_counts_once_and_cannot_be_played_again(
    autojump_clock, tmp_path, friends
):
    ann, bob, chloe = friends
    [first] = ann.games
    let_days_pass(tmp_path, 7)
    async with world(tmp_path / "second", machine=1) as lobby:
        request = carrying_on.request(ann.user, first.record, solo=False)
        async with ann.at(lobby, request, Resume.NO) as controller:
            await together(
                partial(finish, lobby, [chloe, bob]), partial(play_on, lobby, controller)
            )
    for friend in friends:
        assert [game.state for game in friend.games] == [State.OVER, State.CARRIED_ON]
        me = standings.mine(game.summary for game in friend.games)
        assert (me.games, len(me.points)) == (1, 2)
    later, earlier = ann.games
    with pytest.raises(Problem, match="is finished"):
        carrying_on.request(ann.user, later.record, solo=True)
    with pytest.raises(CannotCarryOn, match="HAS_ENDED"):
        carrying_on.request(ann.user, earlier.record, solo=True)


async def test_friends_whose_records_stop_at_different_lines_carry_on_at_one_table(
    autojump_clock, tmp_path, friends
):
    ann, bob, _chloe = friends
    async with world(tmp_path) as lobby:
        await gather(lobby, friends)
        archive.export(tmp_path / "shorter", archive.saved_lines(ann.games[0].record)[:-1])
        hers = carrying_on.request(ann.user, tmp_path / "shorter", solo=False)
        his = carrying_on.request(bob.user, bob.games[0].record, solo=False)
        assert hers.setup.carried.head != his.setup.carried.head
        async with ann.at(lobby, hers, Resume.NO), bob.at(lobby, his, Resume.NO) as controller:
            assert [it and it.name for it in controller.snapshot.room.players] == [
                "Ann",
                "Bob",
                None,
            ]


async def test_nobody_who_played_accepts_an_earlier_hand(autojump_clock, tmp_path, friends):
    _ann, bob, _chloe = friends
    archive.export(tmp_path / "cut", archive.saved_lines(bob.games[0].record)[:10])
    with pytest.raises(CannotCarryOn, match="WENT_FURTHER"):
        carrying_on.request(bob.user, tmp_path / "cut", solo=False)
    forger = Visitor(tmp_path / "new laptop", "Ann")
    request = carrying_on.request(forger.user, tmp_path / "cut", solo=False)
    async with world(tmp_path / "second", machine=1) as lobby, forger.at(lobby, request):
        with pytest.raises(CannotCarryOn) as refused:
            await bob.play(lobby)
    assert "to the end of hand 1" in problems.describe(refused.value)


async def test_someone_who_saw_the_game_end_is_told_so_at_a_table_that_carries_it_on(
    autojump_clock, tmp_path, friends
):
    ann, bob, chloe = friends
    async with world(tmp_path) as lobby:
        await gather(lobby, friends)
        await finish_without_the_third(lobby, ann, bob)
    request = carrying_on.request(chloe.user, chloe.games[0].record, solo=False)
    async with (
        world(tmp_path / "second", machine=1) as lobby,
        chloe.at(lobby, request, Resume.NO) as controller,
    ):
        with pytest.raises(CannotCarryOn) as refused:
            await bob.play(lobby)
        await trio.sleep(5)
        assert controller.snapshot.room.players[1] is None
    sentence = problems.describe(refused.value)
    assert sentence == "You have seen that game end, so it cannot be carried on."
    assert not bob.has_seat_file


async def test_a_leaver_who_carries_on_against_bots_has_still_left_early(
    autojump_clock, tmp_path, friends
):
    _ann, _bob, chloe = friends
    async with world(tmp_path) as lobby:
        await gather(lobby, friends)
        async with chloe.at(lobby) as controller:
            await controller.leave()
    before = standings.mine(game.summary for game in chloe.games)
    request = carrying_on.request(chloe.user, chloe.games[0].record, solo=True)
    async with world(tmp_path / "solo", machine=1) as lobby:
        await chloe.play(lobby, request, Resume.NO)
    assert chloe.games[0].summary.is_signed_by_me
    assert standings.mine(game.summary for game in chloe.games) == before
    assert before.left_early == 1
