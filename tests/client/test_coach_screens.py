"""The coach's screens, on a stored game of two hands at three seats and its stored analysis."""

import shutil
import threading
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import trio

from client.review import Review
from client.screens.looking_back import history, replay, standings
from client.storage import archive
from client.storage.archive import PlayedGame
from client.text import coaching, language
from client.text.cards import label
from netcards.bots import coach
from netcards.bots.coach import advice, luck
from netcards.hearts import Rules
from tests.support.staged import LONG_NAMES, StagedSession, StagedTerminal, game_screen

FIXTURES = Path(__file__).parents[1] / "fixtures"
STORED = FIXTURES / "v2/client/games/164f5d6b27e31e58-seat0.hearts"


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = shutil.copytree(STORED.parent, tmp_path_factory.mktemp("stored") / "games")
    [saved], _errors = archive.past_games(folder)
    return PlayedGame.of_record(*saved)


@pytest.fixture
def game(stored, tmp_path):
    shutil.copytree(STORED.parent, tmp_path / "games")
    return stored._replace(path=tmp_path / "games" / STORED.name)


@pytest.fixture
def quick_coach(monkeypatch, game):
    """A coach that repeats the stored findings at once, instead of working them out.

    It blocks in the second hand while `gate` is clear. `hands_done` lists the hands that it
    analysed.
    """
    stored = Review(game).report
    quick = SimpleNamespace(gate=threading.Event(), hands_done=[])

    def judge(view, _chosen):
        assert view.number == 1 or quick.gate.wait(60)
        trick = len(view.board.tricks) + 1 if view.board else 0
        verdicts = {(verdict.number, verdict.trick): verdict for verdict in stored.verdicts}
        return verdicts[view.number, trick]

    def in_hand(hand, _seat):
        quick.hands_done.append(hand.number)
        return stored.luck[hand.number - 1]

    quick.gate.set()
    monkeypatch.setattr(advice, "judge", judge)
    monkeypatch.setattr(luck, "in_hand", in_hand)
    yield quick
    quick.gate.set()


@asynccontextmanager
async def showing(screen, folder, *arguments, size=(80, 24)):
    terminal = StagedTerminal(size, games=folder)
    async with terminal.running(lambda: screen(terminal.display, *arguments)):
        yield terminal


async def press_and_wait(terminal, key, then):
    """Press a key and wait for the text `then`, as the mock clock does not wait for threads."""
    await terminal.press(key)
    await terminal.see(then)
    await trio.sleep(1)


@asynccontextmanager
async def coach_opened(game, until="Luck and skill"):
    async with showing(replay.show_game, game.path.parent, game) as terminal:
        await press_and_wait(terminal, "c", until)
        yield terminal


async def test_a_kept_analysis_opens_without_new_work(autojump_clock, game, quick_coach):
    async with coach_opened(game) as terminal:
        assert "25 real choices: 18 good, 2 inaccuracies, 2 mistakes, 3 blunders." in terminal.words
        assert "The cards you were dealt +7.9" in terminal.words
        assert "Your mistakes -27.9" in terminal.words
        assert "Your result -24.6" in terminal.words
    assert quick_coach.hands_done == []


async def test_the_better_card_is_shown_only_after_a_try(autojump_clock, game):
    analysis = Review(game)
    mistake = analysis.report.mistakes[0]
    async with coach_opened(game) as terminal:
        await terminal.press("enter")
        assert "▶ Hand 2, trick 9: you played 3♥" in terminal.words
        await terminal.press("enter")
        await terminal.type("3h")
        await press_and_wait(terminal, "enter", "3♥: no better than your move in the game.")
        assert "✓" not in terminal.text
        await terminal.press("<")
        assert "You passed J♦ Q♥ A♥ to Chloé." in terminal.words
        await terminal.press("escape")
        assert not any("The coach plays" in str(frame) for frame in terminal.frames)
        [best] = mistake.better
        await terminal.type(str(best))
        await press_and_wait(terminal, "enter", f"✓ {label(best)}: a good choice.")
        assert "The coach plays the K♥. Go for the moon:" in terminal.words
        await terminal.press("enter")
        assert "you passed J♦ Q♥ A♥ (blunder)" in terminal.words
        await terminal.press("!")
        assert "The coach passes 2♣ 9♣ J♦." in terminal.words
        await terminal.press("escape")
        assert terminal.text.count("✓") == 1, "an answer that was only shown earns no tick"


async def test_the_replay_grades_each_choice_and_offers_a_second_try(autojump_clock, game):
    async with coach_opened(game) as terminal:
        await terminal.press("escape")
        assert "a good choice." in terminal.words
        await terminal.press(*["right"] * 5)
        assert "5♦: mistake." in terminal.words
        assert "The coach plays" not in terminal.words
        await terminal.press("t", "!", "enter")
        assert "Hand 1 of 2 · trick 5" in terminal.words
        assert "The coach plays the 10♦." in terminal.words


async def test_a_stopped_analysis_goes_on_from_its_hand(autojump_clock, game, quick_coach):
    game.path.with_suffix(".coach").unlink()
    quick_coach.gate.clear()
    async with coach_opened(game, until="Going over hand 2 of 2") as terminal:
        await press_and_wait(terminal, "escape", "Luck and skill, so far")
    assert Review(game).hands_left == [2]
    quick_coach.gate.set()
    async with coach_opened(game, until="20 real choices"):
        assert quick_coach.hands_done.count(1) == 1
    assert Review(game).hands_left == []


async def test_why_in_a_replay_explains_any_card_before_any_review(autojump_clock, game):
    game.path.with_suffix(".coach").unlink()
    [*_, trick, _last] = game.sheets[0].board.tricks
    played = dict(trick.plays())
    async with showing(replay.show_game, game.path.parent, game) as terminal:
        await terminal.press(*["right"] * (len(game.sheets[0].board.tricks) - 1))
        await press_and_wait(terminal, ":", "Why?")
        await press_and_wait(terminal, "enter", f"{label(played[0])}: ")
        await press_and_wait(terminal, ":", "Why?")
        await terminal.press("down")
        await press_and_wait(terminal, "enter", "If you were Bob:")
        assert f"{label(played[1])}: " in terminal.words
        await terminal.press("right")
        assert "If you were" not in terminal.words


async def test_a_newer_analysis_is_named_and_left(autojump_clock, game, quick_coach):
    game.path.with_suffix(".coach").write_text('{"version": 3}')
    async with coach_opened(game, until="This analysis is not kept.") as terminal:
        assert "newer" in terminal.words
        await press_and_wait(terminal, "escape", "20 real choices")


def table_after_a_hand(players, **options):
    session = StagedSession(Rules(players=players, **options), names=LONG_NAMES)
    return session.advance(lambda now: now.table.sheets).snapshot.table


async def test_a_hand_still_on_the_table_is_analysed_and_kept(
    autojump_clock, tmp_path, monkeypatch
):
    monkeypatch.setattr(advice, "_VERDICT_DEALS", 16)
    table = table_after_a_hand(6)
    async with showing(replay.show_table, tmp_path / "games", table) as terminal:
        await press_and_wait(terminal, "c", "Luck and skill")
    analysis = Review(PlayedGame.of_table(tmp_path / "games", table))
    [hand] = analysis.report.luck
    assert hand.result == pytest.approx(sum(table.totals) / 6 - table.totals[0])
    assert analysis.report.verdicts[0].chosen == table.sheets[0].passed[0]


async def test_the_replay_of_a_carried_on_game_of_pairs(autojump_clock, tmp_path):
    table = StagedSession(Rules(partners=True)).advance(lambda now: now.table.sheets).snapshot.table
    [sheet] = table.sheets
    totals = tuple(points + 30 for points in sheet.points)
    carried = replace(table, sheets=(replace(sheet, number=5, totals=totals),))
    async with showing(replay.show_table, tmp_path, carried) as terminal:
        await terminal.see("Hand 5 of 5 · the deal")
        assert f"Ann+Chloé {totals[0]}, Bob+" in terminal.words
        await terminal.press(*["right"] * 12)
        await press_and_wait(terminal, ":", "Why?")
        await press_and_wait(
            terminal, "enter", f"{label(dict(sheet.board.tricks[11].plays())[0])}: "
        )


@pytest.mark.parametrize(("players", "width"), [(6, 71), (4, 80), (3, 120)])
async def test_the_replay_shows_whole_names_where_there_is_room(
    autojump_clock, tmp_path, players, width
):
    table = table_after_a_hand(players)
    async with showing(replay.show_table, tmp_path, table, size=(width, 24)) as terminal:
        await terminal.see("the deal")
        rows = [line.strip() for line in terminal.lines]
        assert all(any(row.startswith(player.name) for row in rows) for player in table.players)


async def test_a_bots_hands_are_not_coached(autojump_clock, tmp_path):
    table = table_after_a_hand(4)
    sheet = replace(table.sheets[0], players=(table.players[1], *table.players[1:]))
    async with showing(replay.show_table, tmp_path, replace(table, sheets=(sheet,))) as terminal:
        await press_and_wait(terminal, "c", "You played none of these hands yourself.")
    assert list(tmp_path.glob("*.coach")) == []


@pytest.mark.parametrize(("players", "language_code"), [(3, "fr"), (4, "en"), (5, "en"), (6, "fr")])
async def test_the_longest_answer_fits_the_smallest_window(
    autojump_clock, tmp_path, monkeypatch, players, language_code
):
    def judge(view, chosen):
        trick = len(view.board.tricks) + 1 if view.board else 0
        why = coach.Explanation(coach.Topic.QUEEN_TO_RIVAL, 0.5, 0.2, rival=1)
        idea = coach.Idea(coach.Theme.SPLIT_POINTS, seats=(1, 2))
        return coach.MoveVerdict(
            1, trick, chosen, chosen, coach.Grade.INACCURACY, why=why, ideas=(idea,)
        )

    monkeypatch.setattr(advice, "judge", judge)
    monkeypatch.setattr(luck, "in_hand", lambda _hand, _seat: coach.Luck(1, 0, 0, 0))
    language.speak(language_code)
    table = table_after_a_hand(players)
    async with showing(replay.show_table, tmp_path, table, size=(72, 24)) as terminal:
        await press_and_wait(terminal, "c", "│ 1 ")
        first = Review(PlayedGame.of_table(tmp_path, table)).report.mistakes[0]
        sentences = [coaching.judgement(first), coaching.answer(first, LONG_NAMES)]
        for keys in (["enter", "enter", "!"], ["escape"] * 3):
            await terminal.press(*keys)
            for sentence in sentences:
                assert " ".join(sentence.split()) in terminal.words


async def test_the_standings_follow_the_error_rate_and_the_habit(autojump_clock, game, quick_coach):
    game.path.with_suffix(".coach").unlink()
    async with showing(standings.show, game.path.parent) as terminal:
        await terminal.see("Standings · 3 players")
        await trio.sleep(1)
        await press_and_wait(terminal, "c", "The coach faults")
        assert "The coach faults 35% of your choices." in terminal.words
        assert "Your main habit: three times you let a chance of the moon slip." in terminal.words
        assert "analyse" not in terminal.lines[-1]


async def test_the_last_page_leads_to_the_coach(autojump_clock, tmp_path, monkeypatch):
    async def work(_analysis, tell):
        tell(1, 0)
        await trio.sleep_forever()

    monkeypatch.setattr(Review, "work", work)
    session = StagedSession(Rules(target=25)).advance(lambda now: now.table.result, shown=False)
    async with game_screen(session, games=tmp_path) as terminal:
        assert "! coach" in terminal.lines[-1]
        await press_and_wait(
            terminal, "!", f"Going over hand 1 of {len(session.snapshot.table.sheets)}"
        )
        await terminal.press("escape", "escape")
        assert "! coach" in terminal.lines[-1]


async def test_a_missing_record_leaves_the_list_open(autojump_clock, game):
    async with showing(history.show_past_games, game.path.parent) as terminal:
        await terminal.see("Ann, Bob, Chloé")
        await trio.sleep(1)
        game.path.unlink()
        await press_and_wait(terminal, "enter", "Esc close")
        assert "does not exist" in terminal.words
        await terminal.press("escape")
        assert "Ann 42, Bob 3, Chloé 7" in terminal.words
