"""Choosing cards, the pace of the table, and presses that must choose nothing."""

from collections import deque
from dataclasses import replace

import pytest
import trio
import trio.testing
from hypothesis import given, settings
from hypothesis import strategies as st

from client.actions import leaving
from client.controller import Controller
from client.screens.common.cards import arranged
from client.screens.starting import tutorial
from client.text import coaching, language, lessons
from client.text.cards import label, labels
from netcards.bots import coach
from netcards.hearts import Rules
from netcards.player.commands import Choose, Claim
from netcards.protocol.charter import TableOptions
from netcards.protocol.messages import Hinted, Say
from tests.support.screen import hand
from tests.support.staged import NAMES, StagedSession, StagedTerminal, game_screen


def is_playing(snapshot):
    return snapshot.question and snapshot.question.board


def has_a_choice(snapshot):
    view = snapshot.question
    return view and 1 < len(view.legal_moves()) < len(view.cards)


def with_others_to_play():
    """Ann is third to play to the second trick or a later one."""

    def is_two_before_ann(snapshot):
        board = snapshot.table.board
        return board and board.tricks and board.turn == 2 and not board.trick.cards

    return StagedSession().advance(is_two_before_ann, shown=False)


async def test_passing_by_keys_by_clicks_and_by_typing(autojump_clock):
    session = StagedSession()
    held = arranged(session.snapshot.question.cards)
    async with game_screen(session) as screen:
        await screen.press(" ")
        await screen.click_on(label(held[5]))
        await screen.type(label(held[-1]))
        await screen.press("enter")
        assert session.sent == []
        await screen.click_on("click here to pass")
        assert session.sent == [Choose(tuple(sorted([held[0], held[5], held[-1]])))]


async def test_a_card_that_may_not_be_played_says_why(autojump_clock):
    session = StagedSession().advance(has_a_choice, shown=False)
    legal = arranged(session.snapshot.question.legal_moves())
    async with game_screen(session) as screen:
        await screen.click_on("┆" + next(name for name, _place, is_dim in hand(screen) if is_dim))
        assert "You must follow" in screen.text
        await screen.press("right", "enter")
        assert session.sent == [Choose(legal[1:2])]


async def test_an_ambiguous_card_asks_and_what_is_typed_outlasts_the_wait(autojump_clock):
    session = with_others_to_play()
    held = session.snapshot.table.view.cards
    rank = next(c.rank for c in held if c.rank < 10 and sum(d.rank == c.rank for d in held) > 1)
    async with game_screen(session) as screen:
        await screen.press(str(rank.value), "enter")
        assert "It is not your turn." in screen.text
        session.advance(is_playing)
        await trio.sleep(1)
        assert f"> {rank.value}▌" in screen.text
        await screen.press("enter")
        assert "Which one?" in screen.text


async def test_claiming(autojump_clock):
    session = StagedSession(Rules(target=500)).advance(lambda now: now.can_claim, shown=False)
    async with game_screen(session) as screen:
        await screen.click_on("* claim")
        assert session.sent == [Claim()]


async def test_a_hint_is_counted_once_and_only_where_it_is_allowed(autojump_clock):
    session = StagedSession()
    advice = " ".join(coaching.hint(coach.hint(session.snapshot.question), NAMES).split())
    async with game_screen(session) as screen:
        screen.send("!")
        await screen.see("Hint:")
        await screen.press("!")
        assert screen.text.count("Hint:") == 1
        assert (session.sent, screen.text.count("✓")) == ([Hinted()], 3)
        assert advice in screen.words
        await screen.press("enter")
        assert advice not in screen.words
    session = StagedSession(options=TableOptions(hints=False))
    async with game_screen(session) as screen:
        assert "! hint" not in screen.text
        await screen.press("!")
        assert (session.sent, "Hint:" in screen.text) == ([], False)


async def test_why_asks_the_coach_about_the_raised_card(autojump_clock):
    session = StagedSession().advance(has_a_choice, shown=False)
    view = session.snapshot.question
    answer = coaching.why(coach.why(view, arranged(view.legal_moves())[1:2]), NAMES)
    async with game_screen(session) as screen:
        await screen.press("right")
        screen.send(":")
        await screen.see(answer[:40])
        assert session.sent == [Hinted()]


async def test_the_clock_counts_down(autojump_clock):
    session = StagedSession(options=TableOptions(clock=30))
    async with game_screen(session) as screen:
        assert "(30 s)" in screen.text
        await trio.sleep(20)
        assert "(10 s)" in screen.text


async def wait_for_the_clock(session):
    await trio.sleep(30)
    # The rest of the move is worked out in a thread, which the mock clock does not wait for.
    await session.changed.until(lambda: session.sent)


async def test_the_clock_passes_the_cards_that_were_picked_or_typed(autojump_clock):
    session = StagedSession(options=TableOptions(clock=30))
    lowest = sorted(session.snapshot.question.cards, key=lambda card: card.rank)[:2]
    async with game_screen(session) as screen:
        await screen.click_on(label(lowest[0]))
        await screen.type(label(lowest[1]))
        await wait_for_the_clock(session)
    [passed] = session.sent
    assert set(lowest) < set(passed.cards)


@pytest.mark.parametrize(("key", "place"), [("home", 0), ("end", -1)])
async def test_the_clock_plays_the_card_that_the_player_raised(autojump_clock, key, place):
    session = StagedSession(options=TableOptions(clock=30)).advance(has_a_choice, shown=False)
    raised = arranged(session.snapshot.question.legal_moves())[place]
    async with game_screen(session) as screen:
        await screen.press(key)
        await wait_for_the_clock(session)
    assert session.sent == [Choose((raised,))]


async def test_agreeing_on_the_last_hand_keeps_the_cards_picked(autojump_clock):
    session = StagedSession()
    async with game_screen(session) as screen:
        await screen.press(" ", "right", " ")
        session.change(question=replace(session.snapshot.question, is_agreed_last=True))
        session.change_table(is_last=True)
        await trio.sleep(1)
        assert screen.text.count("✓") == 2
        assert "Hand 1, the last" in screen.lines[0]


def places_of(card, frames):
    """Each column and row at which the card was drawn in these frames, in order."""
    lines = (["".join(text for _style, text in row) for row in frame] for frame in frames)
    found = (
        (line.index(f"│{label(card)}"), y)
        for frame in lines
        for y, line in enumerate(frame)
        if f"│{label(card)}" in line
    )
    return list(dict.fromkeys(found))


@pytest.mark.parametrize(("pace", "places"), [("normal", 4), ("instant", 1)])
async def test_a_card_travels_in_a_few_frames_but_not_at_instant_pace(autojump_clock, pace, places):
    session = with_others_to_play()
    async with game_screen(session, (140, 45), pace=pace) as screen:
        card = session.advance(lambda now: now.table.board.turn == 3).hand.view(0).board.trick.best
        await trio.sleep(0.3)
        assert len(places_of(card, screen.frames)) == places


async def test_a_trick_goes_to_its_taker_within_its_pause(autojump_clock):
    session = with_others_to_play().advance(lambda now: now.table.board.turn == 1, shown=False)
    async with game_screen(session, (140, 45), pace="normal") as screen:
        board = session.advance(lambda now: not now.table.board.trick.cards).hand.view(0).board
        await trio.sleep(1.25)
        assert "takes the trick" in screen.text
        del screen.frames[:-1]
        await trio.sleep(0.3)
        assert len(places_of(board.tricks[-1].best, screen.frames)) >= 4
        assert "takes the trick" not in screen.text


async def test_coming_back_shows_none_of_the_hands_that_are_past(autojump_clock, monkeypatch):
    session = StagedSession().advance(lambda now: now.table.number == 2)
    session.happenings = deque(happening._replace(is_old=True) for happening in session.happenings)
    shown = []
    monkeypatch.setattr(Controller, "show", lambda _controller, table: shown.append(table.number))
    async with game_screen(session) as screen:
        assert "Hand 2" in screen.lines[0]
        assert 1 not in shown


async def test_nothing_is_redrawn_while_the_player_thinks(autojump_clock):
    async with game_screen(StagedSession(bots=(1, 2, 3)), pace="normal") as screen:
        drawn = len(screen.frames)
        await trio.sleep(3600)
        assert len(screen.frames) == drawn
        assert (screen.bells, screen.title) == (1, "Your turn - Hearts")


@pytest.mark.parametrize("gap", [0.03, 0.15, 0.3, 0.5])
async def test_enter_held_or_tapped_through_the_pauses_plays_nothing(autojump_clock, gap):
    session = with_others_to_play()
    async with game_screen(session, pace="slow") as screen:
        session.advance(is_playing)
        await screen.press(*["enter"] * 12, gap=gap)
        assert ("Your turn" in screen.text, session.sent) == (True, [])
        await trio.sleep(1.2)
        await screen.press("enter")
        assert len(session.sent) == 1


@pytest.mark.parametrize(("keys", "played"), [(["enter"], 0), (["right", "enter"], 1)])
async def test_enter_just_after_a_pause_plays_only_if_the_player_has_seen_the_turn(
    autojump_clock, keys, played
):
    session = with_others_to_play()
    async with game_screen(session, pace="normal") as screen:
        session.advance(is_playing)
        await screen.see("Your turn")
        await screen.press(*keys, gap=0.05)
        assert len(session.sent) == played


async def test_a_double_click_plays_one_card_though_the_next_turn_has_come(autojump_clock):
    session = StagedSession().advance(has_a_choice, shown=False)
    async with game_screen(session) as screen:
        place = next(place for _name, place, is_dim in hand(screen) if not is_dim)
        screen.send("click", place=place)
        await trio.sleep(0.1)
        session.advance(is_playing)
        await trio.sleep(0.1)
        screen.send("click", place=place)
        await trio.sleep(1)
        assert (len(session.sent), "Your" in screen.text, "must" in screen.text) == (1, True, False)


ACCIDENTS = st.one_of(
    st.tuples(st.just("paste"), st.text("qs2c +*-q\n", max_size=12)),
    st.tuples(st.just("burst"), st.text("qs2c +*-!", min_size=2, max_size=12)),
    st.tuples(st.just("hold"), st.sampled_from(["enter", " ", "escape"])),
    st.tuples(st.just("unknown"), st.sampled_from(["alt-b", "f5", "alt-enter", "c-x"])),
)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(ACCIDENTS, max_size=4), st.booleans())
def test_no_stream_of_repeats_pastes_and_unknown_keys_makes_a_move(accidents, is_passing):
    async def check():
        session = StagedSession()
        session.advance(lambda now: is_passing or is_playing(now), shown=False)
        async with game_screen(session) as screen:
            for kind, text in accidents:
                if kind == "paste":
                    screen.send("paste", text=text)
                elif kind == "unknown":
                    screen.send(text)
                elif kind == "burst":
                    await screen.press(*text, gap=0)
                else:
                    # The key goes down to close the help, and stays down.
                    await screen.press("f1", text, gap=0.5)
                    await screen.press(*[text] * 10, gap=0.03)
                await trio.sleep(2)
            assert (session.sent, screen.outcome) == ([], None)

    trio.run(check, clock=trio.testing.MockClock(autojump_threshold=0))


async def test_on_the_last_page_typing_is_chat_and_enter_is_a_rematch(autojump_clock):
    session = StagedSession(Rules(target=25)).advance(lambda now: now.table.result, shown=False)
    async with game_screen(session) as screen:
        await screen.type("quite a game, right?")
        await screen.press("enter")
        assert (session.sent, screen.outcome) == ([Say("quite a game, right?")], None)
        await screen.press("enter")
        assert screen.outcome == leaving.Rematch()


@pytest.mark.parametrize("code", ["en", "fr"])
async def test_the_guided_hand_from_its_welcome_to_its_end(autojump_clock, code):
    language.speak(code)
    screen = StagedTerminal()

    def says(sentence, **fields):
        expected = language._(sentence).format(**fields).split()
        return " ".join(expected) in screen.words

    async with screen.running(lambda: tutorial.run(screen.display)):
        assert says(lessons.WELCOME)
        await screen.press("enter", " ", "right", " ", "right", " ", "enter")
        assert says("That is allowed, but this time try {cards}.", cards=labels(lessons.PASS.cards))
        for lesson in (lessons.PASS, *lessons.TRICKS):
            wanted = labels(lesson.cards if lesson is lessons.PASS else lesson.cards[:1])
            assert says(lesson.before, cards=wanted)
            await screen.type(wanted)
            await screen.press("enter")
            assert says(lesson.after)
            await screen.press("enter")
        await screen.press(*["enter"] * 9)
        assert any(
            says(lessons.FAREWELL, points=f"{n} point{s}") for n in range(27) for s in ("", "s")
        )
        await screen.press("enter")
        assert screen.outcome == "closed"
