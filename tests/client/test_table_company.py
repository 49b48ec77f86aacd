"""Votes, knocks, slow friends and lost lobbies, on the game screen."""

import re

import pytest
import trio
from msgspec.structs import replace

from client.actions import leaving, playing
from client.controller import Venue
from client.screens.visiting.front import ScreenFront
from client.text import language, narration, problems, voting
from netcards.game.events import GameOver, Proposal
from netcards.game.verdict import Offence, Proof, Verdict
from netcards.hearts import Rules
from netcards.player.commands import Agree, Decline, Leave, Sit
from netcards.player.errors import LobbyFault, LobbyOffence
from netcards.player.snapshot import Ballot, Shortfall, Status
from netcards.protocol.fingerprint import game_words
from netcards.protocol.messages import Chat, Nudge, Nudged, Refusal, Refused
from netcards.protocol.moves import Seated
from tests.support.screen import labels
from tests.support.staged import LONG_NAMES, StagedSession, StagedTerminal, game_screen, person

WITHOUT_BOB = Proposal(out=(1,))


def waiting_for_bob(**options):
    return StagedSession(**options).advance(lambda now: now.table.due == {1}, shown=False)


def offer(session, proposal):
    """Ask Ann to vote on `proposal`. The seats that it replaces have been away for 40 s."""
    others = (p for seat, p in enumerate(session.charter.players) if seat not in proposal.out)
    ballot = Ballot(proposal, (), tuple(p for p in others if not p.hosted), voids_hand=False)
    away = dict.fromkeys(proposal.out, trio.current_time() - 40)
    session.change(vote=ballot, offers=(ballot,), away=away)
    return ballot


def is_shown(sentence, screen):
    return " ".join(sentence.split()) in screen.words


async def test_a_slow_player_is_timed_and_can_be_nudged(autojump_clock):
    session = waiting_for_bob()
    async with game_screen(session) as screen:
        assert ("thinking" in screen.text, "nudge" in screen.text) == (False, False)
        await trio.sleep(25)
        assert "thinking for 25 s" in screen.text
        await screen.click_on("@ nudge")
        assert (session.sent, "You nudged Bob." in screen.text) == ([Nudge(1)], True)
        await trio.sleep(60)
        drawn = len(screen.frames)
        await trio.sleep(600)
        assert ("thinking for 11 min" in screen.text, len(screen.frames) - drawn) == (True, 10)


async def test_a_friend_who_dropped_is_said_to_be_back(autojump_clock):
    session = waiting_for_bob()
    async with game_screen(session) as screen:
        session.change(away={1: trio.current_time()})
        await trio.sleep(1)
        # While I am cut off myself, nobody is listed as away.
        session.change(away={}, online=False)
        await trio.sleep(1)
        assert "Bob is back." not in screen.text
        session.change(online=True)
        await trio.sleep(1)
        assert "Bob is back." in screen.text
        session.change(away={1: trio.current_time()})
        await trio.sleep(1)
        assert "Bob is back." not in screen.text


@pytest.mark.parametrize(("name", "bells"), [("Bob", 1), ("Pest", 0)])
async def test_a_nudge_rings_unless_its_sender_is_muted(autojump_clock, name, bells):
    session = StagedSession()
    async with game_screen(session, bell=False) as screen:
        screen.display.user.mutes.toggle("Pest")
        session.hear(Nudged(name))
        await trio.sleep(1)
        assert screen.bells == bells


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


@pytest.mark.parametrize(
    ("choice", "outcome"),
    [
        ("Esc back", None),
        ("Host this game here", leaving.HostHere()),
        ("Follow it", leaving.Follow()),
    ],
)
async def test_a_lost_lobby_offers_to_move_the_game(autojump_clock, choice, outcome):
    session = waiting_for_bob()
    async with game_screen(session) as screen:
        session.change(online=False)
        await trio.sleep(1)
        assert ("Reconnecting" in screen.text, "move the game" in screen.text) == (True, False)
        session.change(failed_connections=3)
        await trio.sleep(1)
        await screen.press("+")
        await screen.click_on(choice)
        assert screen.outcome == outcome


async def test_the_new_host_is_shown_how_the_others_follow(autojump_clock):
    session = waiting_for_bob()
    session.change(room=replace(session.snapshot.room, gathering=True), away={2: 0, 3: 0})
    async with game_screen(session) as screen:
        assert "hearts-client 10.0.0.5:5213 --resume" in screen.text
        assert "Waiting for Chloé and Dev to come back." in screen.text


async def test_leaving_with_no_link_says_what_did_not_happen(autojump_clock):
    session = waiting_for_bob()
    session.change(online=False, status=Status.LEAVING)
    async with game_screen(session) as screen:
        await screen.press("c-c")
        await screen.click_on("give my seat to a bot")
        await trio.sleep(10)
        assert (session.sent, screen.outcome) == ([Leave()], None)
        assert "no bot has taken your seat" in screen.text
        await screen.click_on("Go anyway")
        assert screen.outcome == leaving.Leave()


async def test_a_host_is_asked_before_the_lobby_stops(autojump_clock):
    session = StagedSession(seat=None)
    async with game_screen(session, venue=Venue.HOSTED) as screen:
        await screen.press("c-c", "down")
        assert (screen.outcome, "Your lobby stops for everyone." in screen.text) == (None, True)


async def test_the_fairness_page_shows_every_seed_and_who_signed(autojump_clock):
    session = StagedSession(Rules(players=6, target=25))
    table = session.advance(lambda now: now.table.result, shown=False).snapshot.table
    async with game_screen(session, (100, 45)) as screen:
        assert game_words(session.charter) not in screen.text
        await screen.press("f2")
        assert game_words(session.charter) in screen.text
        assert all(seed[:4].hex() in screen.text for seed in table.sheets[-1].seeds)
        assert f"{48 * len(table.sheets)} cards checked." in screen.text
        assert "Everyone who played has signed the result." in screen.text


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


async def test_the_menu_mutes_someone(autojump_clock):
    session = StagedSession()
    async with game_screen(session) as screen:
        session.hear(Chat("Bob", "boo", 1))
        await screen.press("escape")
        assert "Bob: boo" in screen.text
        await screen.click_on("Mute someone")
        await screen.press("enter")
        assert "boo" not in screen.text
        assert "Bob is muted." in screen.text


@pytest.mark.parametrize(
    ("from_host", "shown"), [(True, "From the host: pizza"), (False, "Host (watching): pizza")]
)
async def test_an_announcement_differs_from_a_watcher_s_line(autojump_clock, from_host, shown):
    session = StagedSession()
    async with game_screen(session) as screen:
        session.hear(Chat("Host", "pizza", None, from_host=from_host))
        await trio.sleep(1)
        assert shown in screen.text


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


async def test_someone_admitted_later_is_marked_at_the_seat_and_in_the_scores(autojump_clock):
    session = waiting_for_bob()
    session.change_table(admitted=frozenset({person("Dev").key}))
    async with game_screen(session) as screen:
        assert screen.text.count("joined later") == 1
        await screen.press("=")
        assert "Dev (joined later)" in screen.text


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_a_game_against_bots_says_nothing_of_trust_chat_or_votes(autojump_clock, size):
    session = StagedSession(Rules(hands=2), bots=(1, 2, 3))
    session.advance(lambda now: now.table.sheets, shown=False)
    seen = []
    async with game_screen(session, size, venue=Venue.SOLO) as screen:
        for key in ("f2", "=", "=", "escape", "escape", "?", "end", "escape"):
            await screen.press(key)
            seen.append(screen.text)
        session.advance(lambda now: now.table.result)
        await trio.sleep(1)
        seen.append(screen.text)
    assert "Main menu" in seen[3] and "rematch" in seen[-1]
    assert not re.findall("fingerprint|fair|verif|sign|chat|vote|host|quit", "".join(seen).lower())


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


@pytest.mark.parametrize("code", ["en", "fr"])
async def test_a_fault_of_the_lobby_is_told_in_full_with_the_offer_to_move(autojump_clock, code):
    language.speak(code)
    told = problems.lobby_fault(LobbyFault(LobbyOffence.BOT_CHEATED))
    screen = StagedTerminal((71, 24))
    front = ScreenFront(screen.display)
    async with screen.running(lambda: front.offer(told, leaving.ways_to_move())):
        assert is_shown(told, screen)
        await screen.press("enter")
        assert screen.outcome.action == leaving.HostHere()


async def test_whoever_returns_to_a_finished_game_is_told_how_it_ended(autojump_clock):
    session = StagedSession(Rules(players=6, hands=1))
    session.advance(lambda now: now.table.result, shown=False)
    result = GameOver(session.snapshot.table.totals, winners=(0,))
    holders = (person("Gus", "normal"), *session.charter.players[1:])
    session.change_table(holds_seat=False, holders=holders, result=result)
    told = narration.ended_without_me(session.snapshot.table)
    async with game_screen(session) as screen:
        assert told and is_shown(told, screen)
        assert "You win!" not in screen.text


async def test_the_help_shows_a_key_that_looks_like_markup(autojump_clock):
    async with game_screen(StagedSession(), (80, 50)) as screen:
        await screen.press("?")
        assert re.search(r"# +See the standings", screen.text)


async def test_a_stopped_lobby_is_shown_once(autojump_clock):
    session = StagedSession()
    async with game_screen(session) as screen:
        session.hear(Refused(Refusal.LOBBY_STOPPED))
        session.change(online=False, failed_connections=1)
        await trio.sleep(1)
        assert screen.text.count("The host has stopped the lobby.") == 1
