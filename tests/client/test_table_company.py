"""What the game screen says of the other people and of the lobby, apart from votes."""

import re

import pytest
import trio
from msgspec.structs import replace

from client.actions import leaving
from client.controller import Venue
from client.screens.visiting.front import ScreenFront
from client.text import language, narration, problems
from netcards.game.events import GameOver
from netcards.hearts import Rules
from netcards.player.commands import Leave
from netcards.player.errors import LobbyFault, LobbyOffence
from netcards.player.snapshot import Status
from netcards.protocol.fingerprint import game_words
from netcards.protocol.messages import Chat, Nudge, Nudged, Refusal, Refused
from tests.support.staged import (
    StagedSession,
    StagedTerminal,
    game_screen,
    is_shown,
    person,
    waiting_for_bob,
)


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
