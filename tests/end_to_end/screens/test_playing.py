"""Playing cards in a real terminal. The finer points are in tests/client/test_table_*.py."""

import re
from functools import partial

import pytest

from tests.support.programs import Script
from tests.support.screen import SOLO, choose, hand, in_english, labels


@pytest.mark.parametrize(("language", "players"), [("en", 6), ("fr", 5)])
def test_a_whole_game_by_mouse_and_typing_then_a_rematch(lobby, open_window, t, tmp_path, players):
    table = ("--players", players, "--bots", players - 1, "--level", "easy", "--hands", 1)
    window = open_window(lobby.address, *table)
    turn = (t("Your turn"), t("Your lead"))
    passing = t("{choose} to pass to {name}")
    window.see(passing)
    size = len(hand(window))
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
            [partial(window.click, *place), partial(window.press, label, "enter")][move % 2]()
        window.wait(lambda held=cards: labels(window) != [label for label, _, _ in held])
    assert len(re.findall(r"\d\. \w+ +[▁-▇]+", window.text)) == players
    assert (b"\a" in window.raw, f"]2;{t('Your turn')}".encode() in window.raw) == (True, True)
    window.wait(lambda: list(tmp_path.rglob("*.hearts")))
    window.press("escape")
    choose(window, t("Rematch"))
    window.see(passing)
    assert len(hand(window)) == size


def test_the_title_bar_has_room_for_the_tables_rules(lobby, open_window, t):
    window = open_window(lobby.address, *SOLO, "--target", 150, "--jack-of-diamonds")
    window.see(t("{choose} to pass to {name}"))
    assert window.lines[0].rstrip().endswith(t("J♦ scores −10"))
    assert "150" in window.lines[0]


@in_english
def test_a_hint_picks_the_pass_and_is_counted_on_the_score_sheet(lobby, open_window):
    window = open_window(lobby.address, "--players", 3, "--bots", 2, "--level", "easy")
    window.see("to pass to")
    assert len(hand(window)) == 17
    window.press("!")
    window.see("Hint:")
    assert window.text.count("✓") == 3
    window.press("enter")
    window.see("Your turn", "Your lead")
    assert sum(line.count("new") for line in window.lines[17:19]) == 3
    window.press("=")
    window.wait(lambda: re.search(r"Ann +0 +1 ", window.text))


@in_english
def test_what_is_typed_or_pasted_stays_text_while_cards_arrive(lobby, open_window, start):
    other = start(Script(lobby.address, "--bots", 2, "--level", "easy"))
    other.play_until("waiting")
    window = open_window(lobby.address)
    window.see("to pass to")
    window.press(" ".join(labels(window)[:3]), "enter", "dame de")
    window.see("> dame de▌")
    other.answer(other.play_until("ask_pass"))
    window.wait(lambda: len(hand(window)) == 13)
    window.paste(" pique\n")
    window.see("> dame de pique ▌")
    assert len(hand(window)) == 13


@in_english
def test_the_tables_clock_plays_for_the_player(lobby, open_window):
    open_window(lobby.address, *SOLO, "--clock", 1).see("Last trick")
