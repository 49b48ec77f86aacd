"""The waiting room, as its opener, a guest and a watcher use it."""

import re

import pytest

from client.storage import profile
from netcards.hearts import Rules
from tests.support.programs import Script, Window
from tests.support.screen import ROOM, choose, in_english, labels

pytestmark = in_english


def test_typing_and_pasting_are_only_chat_and_the_draft_outlasts_the_start(
    lobby, open_window, start
):
    ann = open_window(lobby.address, "--bots", 2, "--level", "easy")
    ann.see(ROOM)
    ann.press(*"bob is coming", "enter")
    ann.see("Ann: bob is coming")
    ann.hold("enter", 0.7)
    ann.paste("quick game\ntonight?\n")
    ann.see("> quick game tonight? ▌")
    ann.see("Waiting for 1 more player.")
    ann.press("\x15", "god", "left", "o")
    start(Script(lobby.address))
    ann.see("The game starts in")
    held = ann.wait(lambda: labels(ann))
    ann.press("\x05", " " + " ".join(held[:3]), "enter")
    ann.see("Ann: good " + " ".join(held[:3]))
    assert labels(ann) == held and "Ann: quick" not in ann.text


def test_the_opener_changes_the_rules_and_the_seats_then_starts(lobby, open_window, tmp_path):
    ann = open_window(lobby.address)
    ann.see(ROOM)
    bob = open_window(lobby.address, "--table", 1, "--target", 50, name="Bob")
    bob.see("its own rules apply: to 100")
    assert "Start now" not in bob.text
    choose(ann, "Rules…")
    ann.press("down", "right", "down", "right", "right")
    choose(ann, "More rules…")
    choose(ann, "Hints")
    ann.see("No hints at this table.")
    ann.press("escape")
    choose(ann, "Use these rules")
    bob.see("Waiting for 3 more players.")
    assert "5 players" in bob.lines[0] and "no hints" in bob.lines[0]
    ann.wait(lambda: not profile.load(tmp_path / "Ann").hints)
    saved = profile.load(tmp_path / "Ann")
    omnibus = Rules(players=5, jack_of_diamonds=True, zero_tricks_bonus=True)
    assert (saved.rules, saved.hints) == (omnibus, False)

    assert ann.place_of("Bob │")[0] < 40
    ann.click_on("Bob │")
    choose(ann, "Swap with 5. empty seat")
    ann.wait(lambda: "Swap" not in ann.text and ann.place_of("│ Bob")[0] > 40)
    choose(bob, "My name…")
    bob.press("Roberto", "enter")
    ann.see("│ Roberto")
    ann.click_on("│ Roberto")
    choose(ann, "Send Roberto away")
    bob.see("Esc close")
    bob.press("escape")
    bob.see("Quick join")
    choose(ann, "Start now")
    ann.see("to pass to")
    assert len(labels(ann)) == 10


@pytest.mark.parametrize(
    ("answer", "target"), [("Use these rules", 150), ("Drop the changes", 100)]
)
def test_escape_asks_about_rules_that_were_changed(lobby, open_window, answer, target):
    ann = open_window(lobby.address)
    choose(ann, "Rules…")
    choose(ann, "More rules…")
    ann.see("Target")
    ann.press("right", "escape")
    ann.see("▶ More rules…")
    ann.press("escape")
    ann.see("The rules have changed")
    choose(ann, answer)
    ann.press("done", "enter")
    ann.see("Ann: done")
    assert f"to {target}" in ann.lines[0]


def test_anyone_holds_the_countdown_and_someone_waiting_is_swapped_in(lobby, open_window):
    ann = open_window(lobby.address, "--players", 3, "--bots", 1, "--level", "easy")
    ann.see(ROOM)
    zoe = open_window(lobby.address, "--table", 1, "--watch", name="Zoe")
    ann.see("Watching: Zoe")
    bob = open_window(lobby.address, name="Bob")
    bob.see("The game starts in")
    bob.press("enter")
    ann.see("Bob is holding the start.")
    choose(zoe, "Ask for a seat")
    ann.see("Waiting for a seat: Zoe")
    ann.click_on("easy bot")
    choose(ann, "Give this seat to Zoe")
    zoe.see("Zoe  you")
    choose(bob, "Let it start")
    ann.see("The game starts in")
    choose(ann, "Start now")
    assert len(zoe.wait(lambda: labels(zoe))) == 17


def test_the_history_muting_and_quitting(lobby, open_window, tmp_path):
    ann = open_window(lobby.address)
    ann.see(ROOM)
    ann.press("welcome", "enter")
    pest = open_window(lobby.address, name="Pest")
    pest.see("Ann: welcome")
    pest.press("boo", "enter")
    ann.see("Pest: boo")
    ann.press("pageup", "tab", "enter")
    ann.see("Pest is muted.")
    ann.press("escape")
    ann.see("Type to chat")
    assert "Ann: welcome" in ann.text and "boo" not in ann.text
    pest.press("ctrl-c")
    assert pest.end() == 0
    ann.see("Waiting for 3 more players.")
    assert not list(tmp_path.glob("Pest/seats/*.seat"))


def test_the_first_run_asks_a_name_once(lobby, start, tmp_path, language):
    window = start(Window(lobby.address, "--data", tmp_path / "new"))
    window.see("What is your name?")
    window.press("Zoé", "enter")
    window.wait(lambda: re.search(r"Zoé +you", window.text))
    start(Window("--data", tmp_path / "new")).see("Play against bots")


def test_a_first_run_reaches_its_game_with_no_key_pressed(lobby, start, tmp_path, language):
    window = start(
        Window(lobby.address, "--bots", 3, "--level", "easy", "--data", tmp_path / "new")
    )
    window.see("Going on without it")
    window.wait(lambda: labels(window))
    assert profile.load(tmp_path / "new").name == ""
