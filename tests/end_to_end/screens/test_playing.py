"""Playing cards, by keys and by mouse."""

import re
from functools import partial

import pytest

from netcards.hearts import Rules
from netcards.hearts.rules import PENALTY_CARDS
from scripts.memory_game import MemoryGame
from scripts.programs import Lobby, Script
from scripts.seed_database import seed_seat
from tests.support.screen import CARD, SOLO, choose, hand, labels


def test_a_whole_game_by_mouse_arrows_and_typing_then_a_rematch(open_window, t, tmp_path):
    window = open_window("--target", 50, "--level", "easy")
    choose(window, t("Play against bots"))
    window.see(t("Target"))
    window.press("enter")
    turn, passing = (t("Your turn"), t("Your lead")), t("{choose} to pass to {name}")
    for move in range(1000):
        state = window.see(t("Game over"), passing, *turn)
        cards = hand(window)
        if state == t("Game over"):
            break
        if state == passing:
            window.click(*cards[0][1])
            window.press("right", " ", "right", "enter")
            window.click_on(t("Press Enter or click here to pass {cards} to {name}"))
        else:
            label, place, _ = next(card for card in cards if not card[2])
            ways = [partial(window.click, *place), partial(window.press, label, "enter")]
            [*ways, partial(window.press, "enter")][move % 3]()
        window.wait(lambda held=cards: labels(window) != [label for label, _, _ in held])
    window.see(t("Games won this evening: {wins}"))
    assert t("Hand {number}: deal verified.") in window.text
    assert re.search(r"1\. \w+ +[12]\. \w+ +[123]\. \w+ +[1-4]\. \w+", window.text)
    assert (b"\a" in window.raw, f"]2;{t('Your turn')}".encode() in window.raw) == (True, True)
    assert len(list(tmp_path.rglob("*.hearts"))) == 1
    window.press("r")
    window.see(passing)
    assert len(hand(window)) == 13
    assert len(list(tmp_path.rglob("*.seat"))) == 1


def test_the_title_bar_has_room_for_the_tables_rules(lobby, open_window, t):
    window = open_window(lobby.address, *SOLO, "--target", 150, "--jack-of-diamonds")
    window.see(t("{choose} to pass to {name}"))
    assert window.lines[0].rstrip().endswith(f"{t('old moon')}, {t('J♦ −10')}")


def test_refusals_hints_and_pages(lobby, open_window, t):
    window = open_window(lobby.address, *SOLO)
    window.see(t("{choose} to pass to {name}"))
    held = labels(window)
    for typed, objection in [
        (f"{held[0]} {held[0]} {held[0]}", "You must pass three different cards."),
        ("zz", "“{word}” is not a card. Try qs, 10c or queen of spades."),
        (" ".join(held[:4]), "You must pass exactly three cards."),
    ]:
        window.press(typed, "enter")
        window.see(t(objection))
        assert labels(window) == held
    window.press("!")
    window.see(t("Hint: {cards}."))
    assert window.text.count("✓") == 3
    window.press("enter")
    window.see(t("Your turn"), t("Your lead"))
    for key, shown in [("?", "The rules at this table"), ("=", "Scores"), ("<", "Last trick")]:
        window.press(key)
        window.see(t(shown))
        window.press("kd", "enter")
        window.wait(lambda shown=shown: t(shown) not in window.text)
        assert "▌" not in window.text
    assert sum(line.count(t("new")) for line in window.lines[16:18]) == 3
    window.press("escape")
    choose(window, t("Fairness"))
    window.see(t("What was committed"))


@pytest.fixture
def sit_when(start, open_window, tmp_path):
    """Ann's window, at the first turn of a seeded game on which her view meets a condition."""

    def sit(condition):
        table = MemoryGame(2, Rules())
        ann = table.seats[0]
        table.run(until=lambda: (view := ann.question()) and view.board and condition(view))
        seed_seat(tmp_path / "Ann", table, 0)
        window = open_window(start(Lobby(tmp_path / "Ann/lobby")).address)
        window.see("▲")
        return window, ann.question()

    return sit


def test_unplayable_cards_are_dimmed_and_say_why(sit_when, t):
    window, view = sit_when(lambda view: view.board.trick.cards and 1 < len(view.legal_moves()) < 5)
    dimmed = [place for _, place, is_dim in hand(window) if is_dim]
    assert len(dimmed) == len(view.cards) - len(view.legal_moves())
    window.click(*dimmed[-1])
    window.see(t("You must follow {suit}."))
    assert len(hand(window)) == len(view.cards)


def test_what_is_typed_stays_while_cards_arrive(lobby, open_window, start, t):
    window = open_window(lobby.address, "--bots", 2, "--level", "easy")
    window.see(t("Friends join with:"))
    other = start(Script(lobby.address))
    window.see(t("{choose} to pass to {name}"))
    window.press(" ".join(labels(window)[:3]), "enter", "dame de")
    window.see("> dame de▌")
    other.answer(other.play_until("ask_pass"))
    window.wait(lambda: sum(line.count(t("new")) for line in window.lines[16:18]) == 3)
    assert "> dame de▌" in window.text


def test_claiming_the_rest(sit_when, t):
    window, _ = sit_when(
        lambda view: (
            len(view.cards) > 1
            and view.board.can_claim(view.cards)
            and view.board.unplayed & PENALTY_CARDS
        )
    )
    window.see(t("Every card you hold is a winner: press * to claim the rest."))
    window.press("*")
    window.see("Ann " + t("{name} claims the rest: {cards}."))


def test_an_ambiguous_card_asks(sit_when, t):
    def pair(view):
        ranks = [card.rank for card in view.legal_moves() if card.rank < 10]
        return next((rank for rank in ranks if ranks.count(rank) > 1), None)

    window, view = sit_when(pair)
    window.press(str(pair(view).value), "enter")
    window.see(t("Which one?"))
    window.press("enter")
    window.wait(lambda: len(hand(window)) == len(view.cards) - 1)


def test_a_finished_trick_and_the_score_sheet_stay_and_a_spectator_sees_no_hand(
    lobby, open_window, start, t
):
    player = start(Script(lobby.address, *SOLO))
    question = player.play_until("ask_play", 12)
    fan = open_window(lobby.address, "--watch", pace="fast")
    fan.see(t("{names} to play"))
    assert hand(fan) == []
    player.answer(question)
    player.answer(player.play_until("ask_play"))
    fan.wait(lambda: "★" in fan.text and t("{name} takes the trick.").rstrip(".") in fan.text)
    fan.see(t("next hand"))
    assert t("Hand {number}: deal verified.") in fan.text
    assert len(CARD.findall(fan.text)) >= 52


@pytest.mark.parametrize("language", ["en"])
def test_the_turn_timer_plays_for_the_player(lobby, open_window):
    open_window(lobby.address, *SOLO, "--turn-timer", 1).see("Last trick")
