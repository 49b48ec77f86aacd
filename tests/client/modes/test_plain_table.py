"""What `--plain` says at a table whose every event the test decides."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from msgspec import structs

from client import assist
from client.actions import keeping, leaving
from client.controller import Venue
from client.modes.plain.speech import aloud
from client.text import language, rules
from client.text.cards import spoken, spoken_list
from netcards.cards import DECK, Suit
from netcards.game import events
from netcards.game.events import Proposal
from netcards.hearts import Hand, Rules
from netcards.hearts.rules import PRESETS
from netcards.player import commands
from netcards.player.happenings import Happening
from netcards.player.snapshot import Ballot, Shortfall, Status
from netcards.protocol import messages
from netcards.protocol.charter import TableOptions
from tests.support.plain import Console
from tests.support.staged import StagedSession, person, waiting_room


@pytest.fixture
def console(monkeypatch):
    return Console(monkeypatch)


def started(session):
    session.happenings.appendleft(Happening(events.Started(), session.snapshot.table, is_old=False))
    return session


def tricks_taken(count):
    return lambda now: now.question and now.table.board and len(now.table.board.tricks) >= count


def last_hand_vote(session):
    ann, bob, *others = session.charter.players
    return Ballot(Proposal(last="hand"), (bob,), (ann, *others), voids_hand=False)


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
    session.advance(lambda now: now.table.result)
    async with console.at(session):
        lines = (await console.heard()).splitlines()
    assert "Partners: Ann and Chloé; Bob and Dev." in lines
    assert any(re.fullmatch(r"Totals: Ann and Chloé \d+, Bob and Dev \d+\.", it) for it in lines)
    assert any(" win together with " in line for line in lines)
    assert not re.search(r"[^\w\s.,:;?()-]|  ", "\n".join(lines))
    repeated = {line for line, times in Counter(lines).items() if times > 1}
    assert all("takes the trick" in line for line in repeated)


async def test_a_game_against_bots_says_nothing_about_trust(autojump_clock, console):
    session = started(StagedSession(Rules(hands=2), bots=(1, 2, 3)))
    session.advance(lambda now: now.table.sheets)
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
    session.advance(lambda now: now.table.sheets)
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
    session.advance(lambda now: now.table.sheets and tricks_taken(4)(now))
    old = [happening._replace(is_old=True) for happening in session.happenings]
    session.happenings.clear()
    session.happenings.extend(old)
    async with console.at(session):
        said = await console.heard()
    assert "The game goes on" in said and "Hand 2 of 8, pass right." in said
    assert f"Your cards: {spoken_list(session.snapshot.question.cards)}." in said
    assert " plays: " not in said


async def test_the_clock_passes_the_two_picked_cards_with_a_third(
    autojump_clock, console, monkeypatch
):
    monkeypatch.setattr(assist, "best_cards", lambda view: view.cards[-3:])
    session = StagedSession(options=TableOptions(clock=20))
    first, second, *_others = session.snapshot.question.cards
    async with console.at(session) as controller:
        assert "Type 2 more cards" in await console.type(spoken(first))
        assert "Type 1 more card" in await console.type(spoken(second))
        # Agreeing on the last hand changes the view, and must lose neither picks nor time.
        deadline = controller.snapshot.deadline
        session.change(question=replace(session.snapshot.question, is_agreed_last=True))
        assert (await console.heard(), controller.snapshot.deadline) == ("", deadline)
        await controller.changed.until(lambda: session.sent)
        [passed] = session.sent
        assert f"You pass: {spoken_list(passed.cards)}." in await console.heard()
    assert passed.cards[:2] in [(first, second), (second, first)] and len(set(passed.cards)) == 3


async def test_a_player_answers_on_the_last_hand_before_their_next_card(autojump_clock, console):
    session = StagedSession().advance(tricks_taken(1), shown=False)
    card = session.snapshot.question.legal_moves()[0]
    async with console.at(session):
        session.change(vote=last_hand_vote(session))
        assert "Bob proposes that this hand be the last." in await console.heard()
        assert "First say yes or no" in await console.type(spoken(card))
        assert session.sent == []
        await console.type("y")
        session.change(vote=None)
        await console.type(spoken(card))
        session.happenings.append(
            Happening(events.LastHandLapsed(), session.snapshot.table, is_old=False)
        )
        session.change()
        assert "Not everyone agreed in time" in await console.heard()
    assert session.sent == [commands.Agree(Proposal(last="hand")), commands.Choose((card,))]


async def test_a_forced_card_waits_for_the_answer_on_the_last_hand(autojump_clock, monkeypatch):
    console = Console(monkeypatch, play_forced=True)
    session = StagedSession()
    session.advance(lambda now: now.question and len(now.question.legal_moves()) == 1, shown=False)
    session.change(vote=last_hand_vote(session))
    async with console.at(session):
        await console.heard(seconds=30)
        assert session.sent == []
        session.change(vote=None)
        await console.heard()
    assert isinstance(session.sent[0], commands.Choose)


async def test_the_last_person_here_is_told_why_and_can_carry_on(autojump_clock, console):
    session = StagedSession()
    async with console.at(session):
        assert "cannot go on as it is" in await console.type("carry on")
        missing = session.charter.players[1:]
        session.change(shortfall=Shortfall(1, 2, missing), away=dict.fromkeys([1, 2, 3], 0))
        said = await console.heard()
        assert "Missing: Bob, Chloé and Dev. It takes 2 of the game's people" in said
        assert said.endswith("Type carry on.")
        await console.type("carry on")
    assert console.way_out == leaving.CarryOn()


async def test_a_question_names_the_missing_seeds_and_is_asked_once(autojump_clock, console):
    session = StagedSession()
    ann, bob, chloe, dev = session.charter.players
    ballot = Ballot(
        Proposal((1, 2)),
        (),
        (ann, dev),
        voids_hand=True,
        missing_seeds=(bob, chloe),
        cost_a_deal_before=True,
    )
    async with console.at(session):
        await console.heard()
        session.change(vote=ballot, away={1: 0, 2: 0})
        said = await console.heard(seconds=20)
        assert "seeds are missing for Bob and Chloé. That has already cost a deal" in said
        session.change(online=True)
        assert await console.heard() == ""


async def test_a_long_wait_says_that_a_vote_is_possible(autojump_clock, console):
    session = StagedSession().advance(lambda now: now.table.board and 1 in now.table.due)
    session.change(offers=(Ballot(Proposal((1,)), (), (), voids_hand=False),))
    async with console.at(session):
        assert "vote" not in await console.heard(seconds=61)
        session.change(online=True)
        assert "a long time for Bob. You can type nudge, or vote." in await console.heard()


async def test_a_mute_follows_a_new_name_and_a_reconnection(autojump_clock, console):
    session = waiting_room("Ann", "Pest", None, None)
    ann, pest, *empty = session.snapshot.room.players

    async def is_heard(name, speaker, *players):
        session.change(room=structs.replace(session.snapshot.room, players=(ann, *players)))
        session.hear(messages.Chat(name, "psst", 1, speaker=speaker))
        return "psst" in await console.heard()

    async with console.at(session):
        assert await is_heard("Pest", 7, pest, *empty)
        assert await console.type("mute PEST") == "Pest is muted."
        renamed = structs.replace(pest, name="Saint")
        assert not await is_heard("Saint", 0, renamed, *empty)
        assert not await is_heard("Angel", 7, person("Angel"), *empty)
        assert await is_heard("Bob", 8, person("Angel"), person("Bob"), None)
        assert await console.type("mute angel") == "Angel is no longer muted."
        assert await is_heard("Angel", 7, person("Angel"), *empty)


async def test_a_mute_lasts_into_the_next_game(autojump_clock, console):
    async with console.at(StagedSession()):
        await console.type("mute Bob")
    session = StagedSession()
    async with console.at(session):
        session.hear(messages.Chat("Bob", "psst", 1, speaker=3))
        session.hear(messages.Chat("Dev", "hello", 3, speaker=1))
        said = await console.heard()
    assert "Dev: hello" in said and "psst" not in said


@pytest.mark.parametrize(
    ("names", "line", "level"),
    [
        (("Ann", "Bob", "Chloé", None), "start", None),
        (("Ann", "Bob", "Chloé", None), "bots", "normal"),
        (("Ann", "Bob", None, None), "start", "normal"),
    ],
)
async def test_three_people_start_with_no_bot(autojump_clock, console, names, line, level):
    session = waiting_room(*names)
    async with console.at(session):
        await console.type(line)
    assert session.sent == [messages.Start(level)]


async def test_two_people_are_warned_that_one_machine_would_hold_the_other_hands(
    autojump_clock, console
):
    async with console.at(waiting_room("Ann", "Bob", None, None, seat=1)):
        assert "Ann could work out your cards" in await console.heard()
    async with console.at(waiting_room("Ann", "Bob", "Chloé", None, seat=1)):
        assert "your cards" not in await console.heard()


async def test_a_partner_who_asks_can_be_accepted(autojump_clock, console):
    session = waiting_room(
        *("Ann", "Bob", "Chloé", "Dev"),
        rules=Rules(partners=True),
        partner_wishes=(None, 0, None, None),
        held_by="Bob",
    )
    async with console.at(session):
        assert "Bob asks to be your partner. Type yes to accept." in await console.heard()
        await console.type("yes")
    assert session.sent == [messages.ChoosePartner(1)]


async def test_asking_for_a_seat_always_gets_an_answer(autojump_clock, console):
    session = StagedSession(seat=None)
    session.change(status=Status.KNOCKING)
    async with console.at(session):
        assert "No seat is free" in await console.type("sit")
    async with console.at(StagedSession()):
        assert await console.type("sit") == "You already have a seat."


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("quit it", "takes nothing after it"),
        ("start", "for the waiting room"),
        ("again", "not over"),
        ("replay", "No hand has been finished"),
        ("tricks", "last trick only"),
        ("last hand now", "No hand has been scored"),
        ("mute nobody", "Nobody else here"),
        ("vote 99999999999", "nothing to vote on"),
        ("say", "1 to 200 characters"),
        ("preferences pace warp", "slow, normal, fast, instant"),
        ("preferences Turn Timer 45", "Turn timer: 45 s."),
        ("préférences language fr", "Langue : Français."),
        ("xyzzy", "not a card"),
    ],
)
async def test_each_line_gets_a_sentence(autojump_clock, console, line, answer):
    async with console.at(StagedSession()):
        assert answer in await console.type(line)
    assert console.way_out is None


async def test_each_absence_and_return_is_said_once(autojump_clock, console):
    session = StagedSession()
    async with console.at(session):
        await console.heard()
        for change, news in [
            ({"away": {1: 0}}, "Waiting for Bob to come back."),
            ({"away": {1: 0, 2: 0}}, "Waiting for Chloé to come back."),
            ({"online": False, "retries": 1, "away": {}}, "Connection lost. Reconnecting…"),
            ({"online": True, "retries": 0, "away": {1: 0, 2: 0}}, "The connection is back."),
            ({"away": {2: 0}}, "Bob is back."),
        ]:
            session.change(**change)
            assert await console.heard() == news


async def test_the_waiting_room_says_only_what_has_changed(autojump_clock, console):
    session = waiting_room(
        "Ann", "Bob", "Chloé", None, None, None, rules=Rules(players=6, partners=True)
    )
    ann, bob, chloe, *_empty = session.snapshot.room.players
    async with console.at(session):
        assert "Seated so far: 1. Ann, 2. Bob and 3. Chloé." in await console.heard()
        for players, news in [
            ((ann, None, chloe, bob, None, None), "Bob takes seat 4.\nAnn and Bob are partners."),
            (
                (ann, None, chloe, bob, None, person("Dev")),
                "Dev takes seat 6.\nChloé and Dev are partners.",
            ),
            ((ann, None, chloe, bob, None, None), "Dev has left the table."),
        ]:
            session.change(room=structs.replace(session.snapshot.room, players=players))
            assert await console.heard() == news


async def test_someone_who_was_replaced_is_told_how_the_game_ended(autojump_clock, console):
    session = started(StagedSession(Rules(hands=1))).advance(lambda now: now.table.result)
    old = [
        Happening(event, replace(table, in_control=False), is_old=True)
        for event, table, _is_old in session.happenings
    ]
    session.happenings.clear()
    session.happenings.extend(old)
    async with console.at(session):
        said = await console.heard()
    assert "The game went on without you" in said and "The game goes on" not in said
    assert re.search(r"wins? with", said) and " plays: " not in said


async def test_a_vote_does_not_wait_for_the_reader_by_name(autojump_clock, console):
    session = StagedSession()
    ann, bob, chloe, dev = session.charter.players
    async with console.at(session):
        vote = last_hand_vote(session)
        session.change(vote=vote, ballots=(vote,))
        assert "Still to agree: Chloé and Dev." in await console.heard()
        vote = replace(vote, agreed=(bob, chloe, dev), missing=(ann,))
        session.change(vote=None, ballots=(vote,))
        assert (await console.heard()).endswith("Everyone else has agreed.")


async def test_an_unknown_word_on_your_turn_points_to_help(autojump_clock, console):
    session = StagedSession()
    session.advance(tricks_taken(1))
    async with console.at(session):
        assert (await console.type("pardon")).endswith("Type help for the commands.")
        assert await console.type("repeat") == await console.type("trick")


async def test_a_lost_lobby_is_told_once_with_its_cause(autojump_clock, console):
    session = StagedSession()
    async with console.at(session):
        session.hear(messages.Refused(messages.Refusal.LOBBY_STOPPED))
        session.change(online=False, retries=1)
        assert (await console.heard()).count("The host has stopped the lobby.") == 1
        session.change(retries=2, has_key_changed=True)
        assert "The lobby has a new key" in await console.heard()


@pytest.mark.parametrize("has_begun", [False, True])
async def test_someone_with_no_seat_can_go_to_a_group(autojump_clock, console, has_begun):
    session = waiting_room("Ann", "Bob", "Chloé", "Dev", seat=None)
    if has_begun:
        session.change(table=StagedSession(seat=None).snapshot.table)
    async with console.at(session):
        assert "group Friday" in await console.type("group")
        await console.type("group Friday")
    assert console.way_out == keeping.GoToGroup("Friday")
    assert "Friday" in session.sent[-1].text


async def test_a_player_can_follow_to_a_group_only_after_the_game(autojump_clock, console):
    session = StagedSession(Rules(hands=1))
    async with console.at(session):
        assert "has no seat or has finished" in await console.type("group Friday")
        session.advance(lambda now: now.table.result)
        await console.type("group Friday")
    assert console.way_out == keeping.GoToGroup("Friday")


async def test_a_private_room_leads_to_no_open_group(autojump_clock, console):
    session = waiting_room("Ann", "Bob", "Chloé", "Dev", seat=None, second_table=5)
    session.change(room=structs.replace(session.snapshot.room, private=True))
    async with console.at(session):
        assert "--group and --private" in await console.type("group Friday")
    assert console.way_out is None
