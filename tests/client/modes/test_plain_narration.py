"""What `--plain` says as a game goes on, and when a player comes back to one."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from client.controller import Venue
from client.modes.plain.speech import aloud
from client.text import language, rules
from client.text.cards import spoken, spoken_list
from netcards.cards import DECK, Suit
from netcards.game import events
from netcards.hearts import Hand, Rules
from netcards.hearts.rules import PRESETS
from netcards.player.happenings import Happening
from netcards.protocol import messages
from tests.client.modes.positions import tricks_taken
from tests.support.staged import StagedSession


def started(session):
    session.happenings.appendleft(Happening(events.Started(), session.snapshot.table, is_old=False))
    return session


@pytest.mark.parametrize("code", language.available())
@pytest.mark.parametrize("preset", PRESETS)
def test_the_rules_are_said_in_words(preset, code):
    language.speak(code)
    table_rules = replace(PRESETS[preset], players=6, partners=True, moon="auto")
    said = aloud(" ".join([rules.summary(table_rules), *rules.explain(table_rules)]))
    assert not re.search(r"[^\w\s.,:;()'’-]|\b[JQKVDR]\b", said)
    for card in table_rules.values.penalty_cards - {c for c in DECK if c.suit is Suit.HEARTS}:
        assert spoken(card) in said


async def test_a_whole_hand_has_no_symbol_and_no_line_twice_running(autojump_clock, console):
    session = started(StagedSession(Rules(hands=1, scoring="black-maria", partners=True)))
    session.advance(lambda snapshot: snapshot.table.result)
    async with console.at(session):
        lines = (await console.heard()).splitlines()
    assert "Partners: Ann and Chloé; Bob and Dev." in lines
    assert any(
        re.fullmatch(r"Totals: Ann and Chloé \d+, Bob and Dev \d+\.", line) for line in lines
    )
    assert any(" win together with " in line for line in lines)
    assert not re.search(r"[^\w\s.,:;?()-]|  ", "\n".join(lines))
    repeated = {line for line, times in Counter(lines).items() if times > 1}
    assert all("takes the trick" in line for line in repeated)


async def test_a_game_against_bots_says_nothing_about_trust(autojump_clock, console):
    session = started(StagedSession(Rules(hands=2), bots=(1, 2, 3)))
    session.advance(lambda snapshot: snapshot.table.sheets)
    async with console.at(session, Venue.SOLO):
        said = await console.heard()
        said += await console.type("who") + await console.type("help")
    assert "Seat 2: Bob, normal bot." in said
    assert not re.search("ingerprint|verified|host|vote|chat|mute", said)


async def test_the_score_after_a_moon_is_the_moon(autojump_clock, console):
    session = StagedSession(Rules(passing="none"))
    session._dealt = tuple(tuple(card for card in DECK if card.suit is suit) for suit in Suit)
    session.hand = Hand(session.rules, session._dealt)
    session._moved()
    session.advance(lambda snapshot: snapshot.table.sheets)
    async with console.at(session):
        assert (await console.heard()).count("shot the moon") == 1
        assert "Hand 1: Ann 0, Bob 26, Chloé 26, Dev 26." in await console.type("score")


async def test_a_game_that_moves_is_not_told_again(autojump_clock, console):
    async with console.at(started(StagedSession()).advance(tricks_taken(2))):
        before = await console.heard()
    moved = started(StagedSession()).advance(tricks_taken(3))
    old = [happening._replace(is_old=True) for happening in moved.happenings]
    moved.happenings.clear()
    moved.happenings.extend(old)
    async with console.at(moved):
        after = await console.heard()
    assert "The game begins" in before and "The game" not in after
    played = re.compile(r"^\w+ plays: .*", re.M)
    assert set(played.findall(before)).isdisjoint(played.findall(after))
    assert after.splitlines()[-1].startswith("Your turn.")


async def test_someone_who_comes_back_hears_where_the_game_stands(autojump_clock, console):
    session = started(StagedSession(Rules(hands=8)))
    session.advance(lambda snapshot: snapshot.table.sheets and tricks_taken(4)(snapshot))
    old = [happening._replace(is_old=True) for happening in session.happenings]
    session.happenings.clear()
    session.happenings.extend(old)
    async with console.at(session):
        said = await console.heard()
    assert "The game goes on" in said and "Hand 2 of 8, pass right." in said
    assert f"Your cards: {spoken_list(session.snapshot.question.cards)}." in said
    assert " plays: " not in said


async def test_each_absence_and_return_is_said_once(autojump_clock, console):
    session = StagedSession()
    async with console.at(session):
        await console.heard()
        for change, news in [
            ({"away": {1: 0}}, "Waiting for Bob to come back."),
            ({"away": {1: 0, 2: 0}}, "Waiting for Chloé to come back."),
            (
                {"online": False, "failed_connections": 1, "away": {}},
                "Connection lost. Reconnecting…",
            ),
            (
                {"online": True, "failed_connections": 0, "away": {1: 0, 2: 0}},
                "The connection is back.",
            ),
            ({"away": {2: 0}}, "Bob is back."),
        ]:
            session.change(**change)
            assert await console.heard() == news


async def test_someone_who_was_replaced_is_told_how_the_game_ended(autojump_clock, console):
    session = started(StagedSession(Rules(hands=1))).advance(lambda snapshot: snapshot.table.result)
    old = [
        Happening(event, replace(table, holds_seat=False), is_old=True)
        for event, table, _is_old in session.happenings
    ]
    session.happenings.clear()
    session.happenings.extend(old)
    async with console.at(session):
        said = await console.heard()
    assert "The game went on without you" in said and "The game goes on" not in said
    assert re.search(r"wins? with", said) and " plays: " not in said


async def test_a_lost_lobby_is_told_once_with_its_cause(autojump_clock, console):
    session = StagedSession()
    async with console.at(session):
        session.hear(messages.Refused(messages.Refusal.LOBBY_STOPPED))
        session.change(online=False, failed_connections=1)
        assert (await console.heard()).count("The host has stopped the lobby.") == 1
        session.change(failed_connections=2, has_lobby_key_changed=True)
        assert "The lobby has a new key" in await console.heard()
