"""Votes and requests for a seat, on the game screen."""

import pytest
import trio

from client.actions import leaving, playing
from client.text import language, narration, voting
from netcards.game.events import Proposal
from netcards.game.verdict import Offence, Proof, Verdict
from netcards.hearts import Rules
from netcards.player.commands import Agree, Decline, Sit
from netcards.player.snapshot import Ballot, Shortfall, Status
from netcards.protocol.moves import Seated
from tests.support.screen import labels
from tests.support.staged import (
    LONG_NAMES,
    StagedSession,
    game_screen,
    is_shown,
    person,
    waiting_for_bob,
)

WITHOUT_BOB = Proposal(out=(1,))


def offer(session, proposal):
    """Ask Ann to vote on `proposal`. The seats that it replaces have been away for 40 s."""
    others = (p for seat, p in enumerate(session.charter.players) if seat not in proposal.out)
    ballot = Ballot(proposal, (), tuple(p for p in others if not p.hosted), voids_hand=False)
    away = dict.fromkeys(proposal.out, trio.current_time() - 40)
    session.change(vote=ballot, offers=(ballot,), away=away)
    return ballot


@pytest.mark.parametrize("code", ["en", "fr"])
async def test_a_vote_is_asked_in_full_and_hides_no_card(autojump_clock, code):
    language.speak(code)
    session = waiting_for_bob(rules=Rules(players=6), names=LONG_NAMES)
    async with game_screen(session) as screen:
        held = labels(screen)
        ballot = offer(session, WITHOUT_BOB)
        await trio.sleep(0.1)
        assert is_shown(voting.question(ballot, session.snapshot, trio.current_time()), screen)
        assert is_shown(voting.still_to_agree(ballot, session.snapshot.me), screen)
        assert labels(screen) == held


async def test_a_question_too_long_for_the_banner_keeps_its_end(autojump_clock):
    session = waiting_for_bob(rules=Rules(players=6), names=LONG_NAMES)
    async with game_screen(session, (72, 24)) as screen:
        offer(session, Proposal(out=(1, 2, 3, 4, 5)))
        await trio.sleep(1)
        assert screen.lines[1].startswith(" …")
        assert is_shown("Let a bot finish the hand?", screen)


@pytest.mark.parametrize(("key", "answer"), [("+", Agree), ("-", Decline)])
async def test_one_key_answers_a_vote_once_there_was_time_to_read_it(autojump_clock, key, answer):
    session = waiting_for_bob()
    async with game_screen(session) as screen:
        offer(session, WITHOUT_BOB)
        await trio.sleep(0.1)
        await screen.press(key, "enter", gap=1.2)
        assert session.sent == []
        await screen.press(key)
        assert session.sent == [answer(WITHOUT_BOB)]


async def test_a_key_meant_for_one_vote_does_not_answer_the_next(autojump_clock):
    session = waiting_for_bob(bots=(3,))
    async with game_screen(session) as screen:
        offer(session, Proposal(admit=Seated(3, person("Zoe"))))
        await trio.sleep(5)
        assert "Zoe" in screen.text
        offer(session, WITHOUT_BOB)
        await trio.sleep(0.1)
        await screen.press("+")
        assert session.sent == []


async def test_whoever_has_agreed_sees_who_is_missing_and_can_withdraw(autojump_clock):
    session = waiting_for_bob()
    ann, _bob, chloe, dev = session.charter.players
    ballot = Ballot(WITHOUT_BOB, (ann, chloe), (dev,), voids_hand=False)
    session.change(ballots=(ballot,))
    async with game_screen(session) as screen:
        assert is_shown(voting.still_to_agree(ballot, session.snapshot.me), screen)
        await screen.click_on("- withdraw")
        assert session.sent == [Decline(WITHOUT_BOB)]


async def test_a_cheat_is_named_and_the_vote_stays_one_key_away(autojump_clock):
    session = waiting_for_bob()
    verdict = Verdict(1, Proof(9, 1, session.charter.players[1], Offence.NOT_HELD), ())
    session.change_table(halted=True, verdict=verdict)
    offer(session, WITHOUT_BOB)
    session.change(vote=None)
    async with game_screen(session) as screen:
        assert is_shown(narration.verdict(verdict, session.charter.players), screen)
        await screen.press("+", "enter")
        assert session.sent == [Agree(WITHOUT_BOB)]


@pytest.mark.parametrize("status", [Status.REPLACED, Status.LEFT])
async def test_whoever_lost_their_seat_can_say_that_they_are_back(autojump_clock, status):
    session = waiting_for_bob()
    bot = person("Gus", "normal")
    session.change_table(holds_seat=False, holders=(bot, *session.charter.players[1:]))
    session.change(status=status)
    async with game_screen(session) as screen:
        assert "bot for Ann" in screen.text
        await screen.click_on("I'm back")
        assert session.sent == [Sit()]


@pytest.mark.parametrize(("bots", "sent"), [((3,), [Sit()]), ((), [])])
async def test_a_watcher_can_ask_for_a_seat_if_a_bot_has_one(autojump_clock, bots, sent):
    session = StagedSession(seat=None, bots=bots)
    async with game_screen(session) as screen:
        assert ("ask for a seat" in screen.text) == bool(bots)
        await screen.press("+")
        assert session.sent == sent


@pytest.mark.parametrize(("bots", "told"), [((), "No seat is free."), ((3,), "must all agree")])
async def test_whoever_knocks_is_told_if_no_seat_can_be_had(autojump_clock, bots, told):
    session = StagedSession(seat=None, bots=bots)
    session.change(status=Status.KNOCKING)
    async with game_screen(session) as screen:
        assert is_shown(told, screen)
        await screen.press("-")
        assert not is_shown(told, screen)


async def test_a_vote_to_end_the_game_names_who_wants_it(autojump_clock):
    session = StagedSession()
    ann, bob, *others = session.charter.players
    session.change(vote=Ballot(Proposal(end=True), (bob,), (ann, *others), voids_hand=True))
    async with game_screen(session) as screen:
        assert is_shown("In favour of stopping: Bob. End the game unfinished?", screen)


@pytest.mark.parametrize(("seconds", "shown"), [(33, "30 s"), (130, "2 min")])
async def test_a_seat_and_its_vote_give_the_same_time(autojump_clock, seconds, shown):
    session = waiting_for_bob()
    offer(session, WITHOUT_BOB)
    session.change(away={1: trio.current_time() - seconds})
    async with game_screen(session) as screen:
        assert screen.text.count(f"away for {shown}") == 2


async def test_a_long_wait_says_that_a_vote_is_possible(autojump_clock):
    session = waiting_for_bob()
    offer(session, WITHOUT_BOB)
    session.change(vote=None, away={})
    async with game_screen(session) as screen:
        await trio.sleep(50)
        assert "vote" not in screen.text
        await trio.sleep(10)
        assert "You can vote to let a bot take over: press +." in screen.text
        await screen.press("+", "enter")
        assert session.sent == [Agree(WITHOUT_BOB)]


async def test_whoever_is_left_alone_is_told_why_there_is_no_vote(autojump_clock):
    session = waiting_for_bob()
    shortfall = Shortfall(here=1, needed=2, missing=session.charter.players[1:])
    session.change(shortfall=shortfall, away=dict.fromkeys((1, 2, 3), 0))
    async with game_screen(session) as screen:
        assert is_shown(voting.shortfall(shortfall), screen)
        assert "You can vote" not in screen.text
        await screen.press("+", "enter")
        assert screen.outcome is None
        await screen.press("+", "down", "enter")
        assert screen.outcome == leaving.CarryOn()


@pytest.mark.parametrize("code", ["en", "fr"])
async def test_the_last_hand_is_asked_before_the_next_card(autojump_clock, code):
    language.speak(code)
    session = StagedSession().advance(lambda now: now.question and now.question.board, shown=False)
    ann, bob, *others = session.charter.players
    last_hand = Proposal(last="hand")
    ballot = Ballot(last_hand, (bob,), (ann, *others), voids_hand=False)
    session.change(vote=ballot, ballots=(ballot,), offers=(ballot,))
    async with game_screen(session, (71, 24)) as screen:
        await screen.press("enter")
        assert session.sent == []
        assert is_shown(language._(playing.Play.needs[0].refusal), screen)
        await screen.press("+")
        assert session.sent == [Agree(last_hand)]


async def test_news_from_beside_the_table_is_shown_until_it_is_closed(autojump_clock):
    session = waiting_for_bob()
    async with game_screen(session) as screen:
        screen.display.user.notices.append("The lobby has a new key.")
        # The news is shown before a question, because it may change the answer.
        offer(session, WITHOUT_BOB)
        await trio.sleep(1)
        assert "The lobby has a new key." in screen.text
        await screen.press("-")
        assert ("new key" in screen.text, session.sent) == (False, [])
