"""What the main menu offers between games."""

import re
import shutil

from client.storage import profile
from tests.support.programs import ROOT
from tests.support.screen import CARD, choose, in_english, labels, play_until


def test_past_games_replay_standings_and_preferences(open_window, t, tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/v1/client/games", tmp_path / "Ann/games")
    window = open_window(size=(140, 45))
    choose(window, t("Past games"))
    window.see(t("won"), t("lost"))
    window.press("enter")
    window.see(t("passed to {name}"))
    assert len(CARD.findall(window.text)) == 52 + 12
    window.press("right")
    window.see(t("{name} takes the trick."))
    window.press("escape")
    window.see(t("Past games"))
    window.press("escape")
    choose(window, t("Standings"))
    window.see(f"─ {t('Standings')}")
    window.press("escape")
    choose(window, t("Preferences"))
    choose(window, t("Four-colour suits"))
    window.wait(lambda: profile.load(tmp_path / "Ann").four_colours)
    window.click_on(f"◀ {t('normal')} ▶")
    window.wait(lambda: profile.load(tmp_path / "Ann").bot_level == "easy")


@in_english
def test_the_preferences_change_language_whole(open_window):
    window = open_window()
    choose(window, "Preferences")
    choose(window, "Language")
    window.see("─ Préférences ─")
    assert "retour" in window.lines[-1]


@in_english
def test_the_rules_form_deals_what_was_chosen_and_remembers_it(open_window):
    window = open_window("--level", "easy")
    choose(window, "Play against bots")
    window.see("◀ 4 ▶")
    window.press("down", "left", "down", "right")
    window.see("Only a heart breaks hearts.")
    choose(window, "Deal")
    assert len(window.wait(lambda: labels(window))) == 17
    window.press("escape")
    choose(window, "Main menu")
    choose(window, "Play against bots")
    window.see("◀ Classic ▶")
    assert "◀ 3 ▶" in window.text
    window.press("escape")
    choose(window, "How to play")
    assert len(window.wait(lambda: "How to play" in window.lines[0] and labels(window))) > 3


@in_english
def test_an_unfinished_game_is_one_key_away_and_can_be_carried_on_or_dropped(open_window, tmp_path):
    def to_the_main_menu():
        window.press("escape")
        choose(window, "Main menu")
        window.see("Play against bots")
        assert "Back to my game against bots" in window.text

    window = open_window("--level", "easy", "--players", 6, "--passing", "none")
    choose(window, "Play against bots")
    choose(window, "Deal")
    play_until(window, "Hand 2")
    window.see("Your turn", "Your lead")
    held = labels(window)
    totals = re.findall(r"total \d+", window.text)
    to_the_main_menu()
    window.see("▶ Back to my game")
    window.press("enter")
    assert window.wait(lambda: labels(window)) == held

    to_the_main_menu()
    for row in ("Unfinished games…", "Ann, ", "Carry on from these scores"):
        choose(window, row)
    window.see("Your turn", "Your lead")
    assert "Hand 2" in window.lines[0]
    assert re.findall(r"total \d+", window.text) == totals

    to_the_main_menu()
    for row in ("Unfinished games…", "Ann, ", "Drop this game", "Drop it"):
        choose(window, row)
    window.see("▶ Play against bots")
    assert "Unfinished games" not in window.text
    assert len(list(tmp_path.glob("Ann/games/*.hearts"))) == 2
