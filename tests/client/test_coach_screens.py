"""The coach's screens, on a stored game of two hands at three seats and its kept analysis."""

import json
import shutil
import threading
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

import pytest
import trio

from client.screens.looking_back import history, replay, standings
from client.screens.looking_back.review.analysis import GameAnalysis
from client.storage import analyses, archive
from client.storage.archive import PlayedGame
from client.text import coaching, language
from client.text.cards import label
from netcards.bots import coach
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
def quick_coach(monkeypatch):
    """Gives the stored findings again. It waits before the second hand while `gate` is clear."""

    class Analysis:
        gate, asked = threading.Event(), []

        def __init__(self, _rules, hands, _seat):
            self.number = hands[0].number

        def __iter__(self):
            self.asked.append(self.number)
            assert self.number == 1 or self.gate.wait(60)
            hand = analyses.load(STORED)[self.number - 1]
            yield from (*hand.verdicts, hand.luck)

    Analysis.gate.set()
    monkeypatch.setattr(coach, "Analysis", Analysis)
    yield Analysis
    Analysis.gate.set()


@asynccontextmanager
async def showing(screen, folder, *arguments, size=(80, 24)):
    terminal = StagedTerminal(size, games=folder)
    async with terminal.running(lambda: screen(terminal.display, *arguments)):
        yield terminal


async def step(terminal, key, then):
    """The clock does not wait for threads, so a test waits for what a key should bring."""
    await terminal.press(key)
    await terminal.see(then)
    await trio.sleep(1)


@asynccontextmanager
async def coached(game, until="Luck and skill"):
    async with showing(replay.of_game, game.path.parent, game) as terminal:
        await step(terminal, "c", until)
        yield terminal


async def test_a_kept_analysis_opens_without_new_work(autojump_clock, game, quick_coach):
    async with coached(game) as terminal:
        assert "25 real choices: 18 good, 2 inaccuracies, 2 mistakes, 3 blunders." in terminal.words
        assert "The cards you were dealt +7.9" in terminal.words
        assert "Your choices -26.3" in terminal.words
        assert "Your result -24.6" in terminal.words
    assert quick_coach.asked == []


async def test_the_better_card_is_shown_only_after_a_try(autojump_clock, game):
    analysis = GameAnalysis(game)
    mistake = analysis.report.mistakes[0]
    async with coached(game) as terminal:
        await terminal.press("enter")
        assert "▶ Hand 2, trick 9: you played 3♥" in terminal.words
        await terminal.press("enter")
        await terminal.type("3h")
        await step(terminal, "enter", "3♥: blunder.")
        await terminal.press("<")
        assert "You passed J♦ Q♥ A♥ to Chloé." in terminal.words
        await terminal.press("escape")
        assert not any("The coach plays" in str(frame) for frame in terminal.frames)
        [best] = coach.hint(analysis.view_of(mistake)).cards
        await terminal.type(str(best))
        await step(terminal, "enter", f"✓ {label(best)}: a good choice.")
        assert "The coach plays K♥. With K♥, you shoot the moon about 5 times" in terminal.words
        await terminal.press("enter")
        assert "you passed J♦ Q♥ A♥ (blunder)" in terminal.words
        await terminal.press("!")
        assert "The coach passes 2♣ 9♣ J♦." in terminal.words
        await terminal.press("escape")
        assert terminal.text.count("✓") == 2


async def test_the_replay_grades_each_choice_and_offers_a_second_try(autojump_clock, game):
    async with coached(game) as terminal:
        await terminal.press("escape")
        assert "a good choice." in terminal.words
        await terminal.press(*["right"] * 5)
        assert "5♦: mistake." in terminal.words
        assert "The coach plays" not in terminal.words
        await terminal.press("t", "!", "enter")
        assert "Hand 1 of 2 · trick 5" in terminal.words
        assert "The coach plays 10♦. With 5♦, you take the queen" in terminal.words


async def test_a_stopped_analysis_goes_on_from_its_hand(autojump_clock, game, quick_coach):
    game.path.with_suffix(".coach").unlink()
    quick_coach.gate.clear()
    async with coached(game, until="Going over hand 2 of 2") as terminal:
        await step(terminal, "escape", "Luck and skill, so far")
    assert analyses.load(game.path) == analyses.load(STORED)[:1]
    quick_coach.gate.set()
    async with coached(game, until="25 real choices"):
        assert quick_coach.asked.count(1) == 1
    assert analyses.load(game.path) == analyses.load(STORED)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda text: text[:100], "damaged"),
        (lambda text: text.replace('"cost":0.0', '"cost":1e308'), "damaged"),
        (lambda _text: '{"version": 2}', "newer"),
    ],
)
async def test_an_unreadable_analysis_is_named_and_left(
    autojump_clock, game, quick_coach, spoil, complaint
):
    path = game.path.with_suffix(".coach")
    path.write_text(spoilt := spoil(path.read_text()))
    async with coached(game, until="This analysis is not kept.") as terminal:
        assert complaint in terminal.words
        await step(terminal, "escape", "25 real choices")
    assert path.read_text() == spoilt


@pytest.mark.parametrize(
    "spoil",
    [
        lambda hands: hands[0].update(digest=hands[1]["digest"]),
        lambda hands: hands[0]["verdicts"][1].update(trick=99),
        lambda hands: hands[0]["luck"].update(number=7),
        lambda hands: hands[0]["verdicts"][0].update(
            why={"topic": "queen_to_rival", "better": 1, "worse": 0, "rival": 3}
        ),
    ],
)
def test_findings_about_another_hand_are_not_used(game, spoil):
    path = game.path.with_suffix(".coach")
    content = json.loads(path.read_text())
    spoil(content["hands"])
    path.write_text(json.dumps(content))
    assert GameAnalysis(game).hands_left == [1]


def table_after_a_hand(players):
    session = StagedSession(Rules(players=players), names=LONG_NAMES)
    return session.advance(lambda now: now.table.sheets).snapshot.table


async def test_a_hand_still_on_the_table_is_analysed_and_kept(autojump_clock, tmp_path):
    table = table_after_a_hand(6)
    async with showing(replay.of_table, tmp_path / "games", table) as terminal:
        await step(terminal, "c", "Luck and skill")
    analysis = GameAnalysis(PlayedGame.of_table(tmp_path / "games", table))
    [luck] = analysis.report.luck
    assert luck.result == pytest.approx(sum(table.totals) / 6 - table.totals[0])
    assert analysis.report.verdicts[0].chosen == table.sheets[0].passed[0]


async def test_a_bots_hands_are_not_coached(autojump_clock, tmp_path):
    table = table_after_a_hand(4)
    sheet = replace(table.sheets[0], players=(table.players[1], *table.players[1:]))
    async with showing(replay.of_table, tmp_path, replace(table, sheets=(sheet,))) as terminal:
        await step(terminal, "c", "You played none of these hands yourself.")
    assert list(tmp_path.glob("*.coach")) == []


@pytest.mark.parametrize(("players", "tongue"), [(3, "fr"), (4, "en"), (5, "en"), (6, "fr")])
async def test_the_longest_answer_fits_the_smallest_window(
    autojump_clock, tmp_path, monkeypatch, players, tongue
):
    class Analysis:
        def __init__(self, rules, hands, seat):
            self.made = coach.choices(rules, hands[0], seat)

        def __iter__(self):
            why = coach.Explanation(coach.Topic.QUEEN_TO_RIVAL, 0.5, 0.2, rival=1)
            for trick, (_view, cards) in self.made.items():
                yield coach.Verdict(
                    1, trick, cards, cards, coach.Grade.INACCURACY, 10, 0, 0.5, why, 10
                )
            yield coach.Luck(1, 0, 0, 0)

    monkeypatch.setattr(coach, "Analysis", Analysis)
    language.speak(tongue)
    table = table_after_a_hand(players)
    async with showing(replay.of_table, tmp_path, table, size=(72, 24)) as terminal:
        await step(terminal, "c", "│ 1 ")
        first = GameAnalysis(PlayedGame.of_table(tmp_path, table)).report.mistakes[0]
        sentences = [coaching.judgement(first), coaching.answer(first, LONG_NAMES)]
        for keys in (["enter", "enter", "!"], ["escape"] * 3):
            await terminal.press(*keys)
            for sentence in sentences:
                assert " ".join(sentence.split()) in terminal.words


async def test_standings_by_size_with_the_error_rate(autojump_clock, game, quick_coach):
    folder = game.path.parent
    game.path.with_suffix(".coach").unlink()
    shutil.copytree(FIXTURES / "v1/client/games", folder, dirs_exist_ok=True)
    old = next(folder.glob("90*.json"))
    old.write_text(json.dumps(json.loads(old.read_bytes()) | {"saved": "2020-01-01T00:00:00Z"}))
    # The old game is Chloé's. It passes for Ann's only if no Chloé has sat with Ann.
    listed = game.path.with_suffix(".json")
    listed.write_bytes(listed.read_bytes().replace("Chloé".encode(), b"Cleo"))
    async with showing(standings.show, folder) as terminal:
        await terminal.see("Standings · 3 players")
        await trio.sleep(1)
        assert "Bob 1 1 1.0 1.5 0-1 Cleo 1 0 2.0 3.5 0-1 Ann (you) 1 0 3.0 21.0" in terminal.words
        await step(terminal, "c", "The coach faults")
        assert "The coach faults 28% of your choices. Points lost a hand: 13.1." in terminal.words
        assert "analyse" not in terminal.lines[-1]
        await terminal.press("right")
        assert "Standings · 4 players" in terminal.words
        assert "Against bots Games Wins Place Points/hand Chloé (you) 1 0 2.0 4.0" in terminal.words
    assert json.loads(old.read_bytes())["bots"] == [1, 2, 3]


async def test_the_last_page_leads_to_the_coach(autojump_clock, tmp_path, monkeypatch):
    async def work(_analysis, tell):
        tell(1, 0)
        await trio.sleep_forever()

    monkeypatch.setattr(GameAnalysis, "work", work)
    session = StagedSession(Rules(target=25)).advance(lambda now: now.table.result, shown=False)
    async with game_screen(session, games=tmp_path) as terminal:
        assert "! coach" in terminal.lines[-1]
        await step(terminal, "!", f"Going over hand 1 of {len(session.snapshot.table.sheets)}")
        await terminal.press("escape", "escape")
        assert "! coach" in terminal.lines[-1]


async def test_a_missing_record_leaves_the_list_open(autojump_clock, game):
    game.path.unlink()
    async with showing(history.show_past_games, game.path.parent) as terminal:
        await step(terminal, "enter", "Esc close")
        assert "does not exist" in terminal.words
        await terminal.press("escape")
        assert "Ann 42, Bob 3, Chloé 7" in terminal.words
