import trio

from netcards.io import unattended
from netcards.messages import Refusal
from netcards.table import events, moves
from netcards.table.deal import Step
from tests.support.memory import game, hands_scored, until, with_bots, world


async def two_and_two_bots(w):
    """Ann plays by herself. Bob has been asked to pass, and does nothing."""
    ann, bob = await w.seated("Ann", with_bots(2), plays=True), await w.seated("Bob")
    await until(lambda: bob.question() and game(ann).deal.due == {1} == game(bob).deal.due)
    return ann, bob


async def test_a_dead_link_is_noticed_within_fifteen_seconds_and_nobody_passes(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        ann, bob = await two_and_two_bots(w)
        cards = bob.question().cards
        w.network.cut("Bob", silently=True)
        await until(lambda: not bob.online, seconds=15)
        await until(bob.question)
        assert (bob.question().cards, game(ann).deal.step) == (cards, Step.PASS)
        bob.stop()
        await until(lambda: ann.away() == {1}, seconds=15)


async def test_a_leaver_is_stood_in_for_and_gets_the_seat_back_between_hands(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        ann, bob = await two_and_two_bots(w)
        cards = bob.question().cards
        await bob.leave()
        bob.stop()
        back = await w.seated("Bob", secret=bob.secret)
        await until(lambda: back.online)
        assert not back.seat.in_control
        await until(back.question)
        assert (back.question().number, game(ann).sheets[0].dealt[1]) == (2, cards)
        assert game(ann).log.holders[1].name == "Bob"


async def test_bots_follow_a_vote_on_a_missing_player(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob = await two_and_two_bots(w)
        bob.stop()
        await until(ann.away)
        ann.submit(moves.Vote((1,)))
        await hands_scored(ann, 1)
        assert (len(game(ann).voided), game(ann).log.holders[1].hosted) == (1, True)


async def test_bots_wait_before_voting_out_a_player_who_is_there(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, _bob = await two_and_two_bots(w)
        ann.submit(moves.Vote((1,), end=True))
        await trio.sleep(unattended.PATIENCE - 5)
        assert game(ann).result is None
        await until(lambda: game(ann).result, seconds=30)
        assert game(ann).result.winners == ()


async def test_one_player_cannot_vote_out_the_three_others(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob = await two_and_two_bots(w)
        bob.submit(moves.Vote((0, 2, 3)))
        await until(lambda: bob.remarks)
        assert (list(bob.remarks), game(ann).deal.serial) == ([Refusal.STILL_HERE], 1)
        assert bob.question()


async def test_a_cheat_is_voted_out_and_does_not_get_the_seat_back(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob = await two_and_two_bots(w)
        bob.submit(moves.Play("2C", b""))
        await until(lambda: len(game(ann).log.votes) == 2)
        ann.submit(moves.Vote((1,)))
        await hands_scored(ann, 2)
        [halt] = [event for event, _ in ann.events if isinstance(event, events.Halted)]
        assert (halt.verdict.proof.signer.name, bob.seat.in_control) == ("Bob", False)
