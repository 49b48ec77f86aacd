"""What the main menu offers between games."""

import shutil

from client.storage import profile
from tests.support.programs import ROOT
from tests.support.screen import CARD, choose, in_english, labels


def test_past_games_replay_statistics_and_preferences(open_window, t, tmp_path):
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
    choose(window, t("Statistics"))
    window.see(t("Queens taken"))
    assert "▁" in window.text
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
