"""Lost seats and votes at a version 1 table."""

import pytest
import trio

from lobby.tables import hosted_bots
from lobby.tables.table import Table
from netcards.game import events
from netcards.game.deal import Step
from netcards.player.commands import Agree, Choose
from netcards.player.snapshot import Status
from netcards.protocol import entries, moves, v1
from netcards.protocol.messages import Finished, Refusal, Refused
from tests.support.memory import game, hands_scored, until, with_bots, world

PATIENCE, PATIENCE_WHEN_AWAY = 60, 15


async def two_and_two_bots(w):
    """Ann plays by herself. Bob has been asked to pass, and does nothing."""
    ann, bob = (
        await w.seated("Ann", with_bots(2), plays=True, attended=True),
        await w.seated("Bob", attended=True),
    )
    await until(lambda: bob.question() and game(ann).deal.due == {1} == game(bob).deal.due)
    return ann, bob


async def test_a_dead_link_is_noticed_within_fifteen_seconds_and_nobody_passes(
    autojump_clock, tmp_path
):
    async with world(tmp_path, version=1) as w:
        ann, bob = await two_and_two_bots(w)
        cards = bob.question().cards
        w.network.cut("Bob", silently=True)
        await until(lambda: not bob.online, seconds=15)
        await until(bob.question)
        assert (bob.question().cards, game(ann).deal.step) == (cards, Step.PASS)
        bob.stop()
        await until(lambda: set(ann.away) == {1}, seconds=15)


async def test_a_leaver_is_stood_in_for_and_gets_the_seat_back_between_hands(
    autojump_clock, tmp_path
):
    async with world(tmp_path, version=1) as w:
        ann, bob = await two_and_two_bots(w)
        cards = bob.question().cards
        await bob.leave()
        bob.stop()
        back = await w.seated("Bob", secret=bob.secret)
        await until(lambda: back.online)
        assert not back.seat.in_control
        await until(back.question)
        assert (back.question().number, game(ann).sheets[0].dealt[1]) == (2, cards)
        assert game(ann).roster.holders[1].name == "Bob"


@pytest.mark.parametrize("bob_is_connected", [False, True])
async def test_a_leaver_who_returns_to_a_stalled_table_gets_the_seat_back_to_vote(
    autojump_clock, tmp_path, bob_is_connected
):
    async with world(tmp_path, version=1) as w:
        ann, bob = await two_and_two_bots(w)
        cards = ann.seat.table_view().view.cards
        await ann.leave()
        ann.stop()
        if not bob_is_connected:
            bob.stop()
        back = await w.seated("Ann", secret=ann.secret, plays=True)
        await until(lambda: back.online and back.seat.in_control, seconds=PATIENCE + 5)
        assert (back.seat.table_view().number, back.seat.table_view().view.cards) == (1, cards)
        await trio.sleep(PATIENCE)
        back.send(Agree(back.offers[0].proposal))
        await hands_scored(back, 1)
        assert [holder.hosted for holder in game(back).roster.holders] == [False, True, True, True]


async def test_bots_follow_a_vote_on_a_missing_player(autojump_clock, tmp_path):
    async with world(tmp_path, version=1) as w:
        ann, bob = await two_and_two_bots(w)
        bob.stop()
        await until(lambda: ann.away)
        ann.submit(v1.Vote((1,)))
        await hands_scored(ann, 1)
        assert (len(game(ann).voided), game(ann).roster.holders[1].hosted) == (1, True)


async def test_bots_wait_before_voting_out_a_player_who_is_there(autojump_clock, tmp_path):
    async with world(tmp_path, version=1) as w:
        ann, _bob = await two_and_two_bots(w)
        ann.submit(v1.Vote((1,), end=True))
        await trio.sleep(PATIENCE - 5)
        assert game(ann).result is None
        await until(lambda: game(ann).result, seconds=30)
        assert game(ann).result.winners == ()


async def test_an_idle_player_who_is_voted_out_does_not_stall_the_table_again(
    autojump_clock, tmp_path
):
    async with world(tmp_path, version=1) as w:
        ann, bob = await two_and_two_bots(w)
        ann.submit(v1.Vote((1,)))
        for _ in range(3):
            await trio.sleep(25)
            if bob.seat.in_control:
                bob.submit(v1.Vote((0,)))
        assert game(ann).voided
        await hands_scored(ann, 2)
        assert bob.status is Status.REPLACED


async def test_a_player_who_gives_no_seed_is_out_for_good(autojump_clock, tmp_path):
    async with world(tmp_path, version=1) as w:
        ann, bob = await two_and_two_bots(w)
        bob.submit(moves.Reveal(None))
        await until(lambda: len(game(ann).roster.votes) == 2 and ann.is_settled)
        ann.submit(v1.Vote((1,)))
        await until(lambda: game(ann).voided)
        await w.seated("Bob again", secret=bob.secret)
        await hands_scored(ann, 2)
        assert game(ann).roster.holders[1].hosted


async def test_a_blip_does_not_let_one_player_deal_again_alone(autojump_clock, tmp_path):
    async with world(tmp_path, version=1) as w:
        ann, *others = [await w.seated(name, attended=True) for name in ("Ann", "Bob", "Cy", "Dev")]
        await until(ann.question)
        for other in others:
            other.stop()
        for wait, deals in [(2, 1), (30, 2)]:
            await trio.sleep(wait)
            ann.submit(v1.Vote((1, 2, 3)))
            await until(lambda: ann.is_settled)
            assert game(ann).deal.serial == deals


async def test_two_players_can_vote_out_a_cheat_and_an_absentee_together(autojump_clock, tmp_path):
    async with world(tmp_path, version=1) as w:
        ann, bob, cy, dev = [
            await w.seated(name, attended=True) for name in ("Ann", "Bob", "Cy", "Dev")
        ]
        await until(lambda: all(player.question() for player in (ann, bob, cy, dev)))
        dev.stop()
        cy.submit(moves.Play("2C", b""))
        await trio.sleep(40)
        for voter in (ann, bob):
            voter.send(Agree(voter.offers[0].proposal))
        await until(lambda: game(ann).voided)
        assert [holder.hosted for holder in game(ann).roster.holders] == [False, False, True, True]


async def test_a_player_who_has_left_cannot_declare_the_game_over(autojump_clock, tmp_path):
    async with world(tmp_path, version=1) as w:
        ann, bob = await two_and_two_bots(w)
        await bob.leave()
        bob.tell(Finished((0, 0, 0, 0)))
        await hands_scored(ann, 1)
        assert len(await w.tables()) == 1


async def test_one_player_cannot_vote_out_the_three_others(autojump_clock, tmp_path):
    async with world(tmp_path, version=1) as w:
        ann, bob = await two_and_two_bots(w)
        bob.submit(v1.Vote((0, 2, 3)))
        await until(lambda: bob.remarks)
        assert (list(bob.remarks), game(ann).deal.serial) == ([Refused(Refusal.STILL_HERE)], 1)
        assert bob.question()


async def test_a_cheat_is_voted_out_and_does_not_get_the_seat_back(autojump_clock, tmp_path):
    async with world(tmp_path, version=1) as w:
        ann, bob = await two_and_two_bots(w)
        bob.submit(moves.Play("2C", b""))
        await until(lambda: len(game(ann).roster.votes) == 2 and ann.is_settled)
        ann.submit(v1.Vote((1,)))
        await hands_scored(ann, 2)
        [halt] = [event for event, _ in ann.events if isinstance(event, events.Halted)]
        assert (halt.verdict.proof.signer.name, bob.seat.in_control) == ("Bob", False)


async def test_the_last_honest_player_can_end_a_game_that_a_cheat_holds(autojump_clock, tmp_path):
    async with world(tmp_path, version=1) as w:
        ann, bob, *gone = [
            await w.seated(name, attended=True) for name in ("Ann", "Bob", "Cy", "Dev")
        ]
        await until(lambda: all(player.question() for player in (ann, bob, *gone)))
        for player in gone:
            player.stop()
        bob.submit(moves.Play("2C", b""))
        await trio.sleep(40)
        for offer in ann.offers:
            ann.send(Agree(offer.proposal))
            await until(lambda: ann.is_settled)
        assert (game(ann).deal.serial, game(ann).result.winners) == (1, ())


async def test_a_hosted_bot_that_fails_starts_again(autojump_clock, tmp_path, monkeypatch):
    def fail_once(*_):
        monkeypatch.undo()
        raise MemoryError

    monkeypatch.setattr(hosted_bots, "make_bot", fail_once)
    async with world(tmp_path, version=1) as w:
        ann = await w.seated("Ann", with_bots(3))
        await trio.sleep(5)
        assert not ann.question()
        await until(ann.question, seconds=30)


async def test_a_pass_voided_by_a_vote_held_back_is_not_chosen_twice(
    autojump_clock, tmp_path, monkeypatch
):
    held_back, passes, offer = [], [], Table.offer

    def hold_back_votes(table, member, line):
        move = entries.parse(line, v1.BODY).body.move
        if member.player.name == "Ann" and isinstance(move, v1.Vote):
            held_back.append(line)
            member.link.send(Refused(Refusal.STILL_HERE))
        elif member.player.name == "Ann" and isinstance(move, moves.Pass):
            passes.append(move)
            offer(table, member, held_back.pop() if held_back else line)
        else:
            offer(table, member, line)

    monkeypatch.setattr(Table, "offer", hold_back_votes)
    async with world(tmp_path, version=1) as w:
        ann, _bob = await w.seated("Ann", with_bots(2)), await w.seated("Bob")
        await until(ann.question)
        ann.submit(v1.Vote((1,)))
        view = await until(ann.question)
        ann.send(Choose(view.cards[:3]))
        await trio.sleep(5)
        assert (passes, ann.question()) == ([game(ann).deal.passes[0]] * 2, None)


async def test_a_staller_cannot_evict_a_player_who_owes_nothing(autojump_clock, tmp_path):
    async with world(tmp_path, version=1) as w:
        ann, bob = await two_and_two_bots(w)
        bob.submit(v1.Vote((0,)))
        await trio.sleep(PATIENCE + 5)
        ann.stop()
        await trio.sleep(PATIENCE)
        assert (game(bob).voided, list(game(bob).roster.votes)) == ([], [1])


async def test_a_blip_does_not_shorten_a_slow_players_time(autojump_clock, tmp_path):
    async with world(tmp_path, version=1) as w:
        ann, bob = await two_and_two_bots(w)
        ann.submit(v1.Vote((1,)))
        await trio.sleep(PATIENCE_WHEN_AWAY + 5)
        bob.stop()
        await trio.sleep(5)
        assert game(ann).voided == []
