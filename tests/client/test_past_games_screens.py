"""The standings and the list of past games, as they are drawn."""

from pathlib import Path

import pytest

from client.screens.looking_back import history, standings
from client.storage import endings
from client.storage.endings import State, StoredGame, Survey
from client.text import language
from client.ui.canvas import fit_all
from tests.client.test_standings import game
from tests.support.staged import StagedTerminal


@pytest.fixture
def store(monkeypatch):
    def store_games(*summaries):
        games = [
            StoredGame(Path(f"{summary.game}.hearts"), summary, State.OVER, None)
            for summary in summaries
        ]
        monkeypatch.setattr(endings, "survey", lambda folder: Survey(games, [], [], [], []))

    return store_games


async def test_the_standings_say_that_a_game_was_left_early(autojump_clock, store):
    won = game("Ann Bob Chloé", (0, 13, 13))
    not_signed = game("Ann Bob Chloé", (0, 6, 20), is_signed_by_me=False)
    store(not_signed, won)
    screen = StagedTerminal()
    async with screen.running(lambda: standings.show(screen.display)):
        await screen.see("With friends")
        assert "Ann (you) 2 1 1.0 0.0 100%" in screen.words
        assert "You left early in 1 game, which counts as it stood then." in screen.words


@pytest.mark.parametrize("code", ["en", "fr"])
async def test_past_games_cut_no_name_that_has_room_and_show_no_path(autojump_clock, store, code):
    language.speak(code)
    store(game("Ann Maximilienne Chloé Dev Elsa Farid", (0, 13, 13, 0, 0, 0)))
    screen = StagedTerminal()
    async with screen.running(lambda: history.show_past_games(screen.display)):
        await screen.see("Farid")
        assert "Ann, Maximilienne, Chloé, Dev, Elsa, Farid" in screen.text
        assert ".hearts" not in screen.text


@pytest.mark.parametrize(
    ("width", "shown"),
    [(20, "Ann Chloé Maximilienne"), (16, "Ann Chloé Maximil…"), (11, "Ann Chl… Max…")],
)
def test_the_longest_name_is_cut_first(width, shown):
    assert fit_all(["Ann", "Chloé", "Maximilienne"], width) == shown.split()
