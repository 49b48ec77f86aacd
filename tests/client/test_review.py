"""The coach's review of stored games, and the file in which it is kept."""

import json
import random
import shutil
from dataclasses import replace

import pytest
from msgspec.structs import replace as replace_fields

from client.review import Review, saved_report
from client.storage import analyses, archive
from client.storage.archive import PlayedGame
from netcards.bots.coach import Explanation, Grade, Luck, MoveVerdict, Theme, Topic, advice, luck
from netcards.hearts import IllegalMove, Rules
from netcards.io.disk import StorageFailure
from netcards.protocol.charter import CarriedScores
from tests.support.memory_game import MemoryGame
from tests.support.stored import copy_of_release, keep_record


def only_game(folder):
    [saved], _errors = archive.past_games(folder / "games")
    return PlayedGame.of_record(*saved)


@pytest.fixture
def game(tmp_path):
    """Two hands at three seats, with an analysis in the file's first format."""
    return only_game(copy_of_release(2, tmp_path))


@pytest.fixture
def judged(monkeypatch):
    """Stands in for the playouts, faulting every choice. It lists the views that it was given."""
    views = []

    def judge(view, chosen):
        views.append(view)
        trick = len(view.board.tricks) + 1 if view.board else 0
        return MoveVerdict(view.number, trick, chosen, chosen, Grade.BLUNDER, 9, points_lost=9)

    monkeypatch.setattr(advice, "judge", judge)
    monkeypatch.setattr(luck, "in_hand", lambda hand, _seat: Luck(hand.number, 0, 0, 0))
    return views


def test_a_version_1_file_opens_whole_and_gains_ideas(game):
    path = game.path.with_suffix(".coach")
    stored = [it for hand in json.loads(path.read_bytes())["hands"] for it in hand["verdicts"]]
    report = saved_report(game.path, game.summary)
    assert [(it.grade, it.cost) for it in report.verdicts] == [
        (it["grade"], it["cost"]) for it in stored
    ]
    assert report.mistakes[0].fault.theme is Theme.MISSED_MOON
    assert all(mistake.ideas for mistake in report.mistakes)
    assert json.loads(path.read_bytes())["version"] == 2
    assert Review(game).report == report


def test_the_costs_of_each_hand_stay_within_its_score(game):
    report = Review(game).report
    for sheet in game.sheets:
        costs = [it.points_lost for it in report.verdicts if it.number == sheet.number]
        assert 0 < sum(costs) <= sheet.points[0]


def test_any_damage_is_noticed(game):
    Review(game)
    path = game.path.with_suffix(".coach")
    clean = path.read_bytes()
    whole = analyses.load(game.path)
    rng = random.Random(0)
    # The first bytes hold the version, and a higher one is reported as a newer release's.
    for place in rng.sample(range(len('{"version":2'), len(clean)), 200):
        flipped = bytearray(clean)
        flipped[place] ^= 1 << rng.randrange(8)
        for damaged in (flipped, clean[:place]):
            path.write_bytes(damaged)
            assert analyses.load(game.path) in ((), whole)


async def test_a_damaged_file_is_rebuilt_from_the_record(game, judged):
    Review(game)
    path = game.path.with_suffix(".coach")
    path.write_bytes(path.read_bytes().replace(b'"blunder"', b'"mistake"', 1))
    review = Review(game)
    assert review.hands_left == [1, 2]
    await review.work()
    assert review.trouble is None
    assert len(judged) == len(review.report.verdicts) == 20
    assert Review(game).report == review.report


async def test_a_newer_file_is_left_alone(game, judged):
    path = game.path.with_suffix(".coach")
    path.write_text('{"version": 3}')
    review = Review(game)
    await review.work()
    assert review.trouble.failure is StorageFailure.NEWER
    assert review.hands_left == []
    assert path.read_text() == '{"version": 3}'


def with_first_verdict(hand, **changes):
    first, *others = hand.verdicts
    return replace_fields(hand, verdicts=(replace(first, **changes), *others))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda hand: replace_fields(hand, digest=bytes(32)),
        lambda hand: replace_fields(hand, luck=replace(hand.luck, number=7)),
        lambda hand: with_first_verdict(hand, trick=99),
        lambda hand: with_first_verdict(hand, better=()),
        lambda hand: with_first_verdict(hand, why=Explanation(Topic.QUEEN_TO_RIVAL, 1, 0, 3)),
    ],
)
def test_findings_about_another_hand_are_not_used(game, spoil):
    first, second = analyses.load(game.path)
    analyses.save(game.path, [spoil(first), second])
    assert Review(game).hands_left == [1]


async def test_a_version_1_record_is_reviewed_beside_the_earlier_games(game, tmp_path, judged):
    folder = game.path.parent
    old = only_game(copy_of_release(1, tmp_path / "old"))
    path = folder / old.path.name
    shutil.copy(old.path, path)
    later = game.summary.last_advanced_at.replace(year=game.summary.last_advanced_at.year + 1)
    review = Review(
        old._replace(path=path, summary=replace_fields(old.summary, last_advanced_at=later))
    )
    await review.work()
    assert [hand.number for hand in review.report.luck] == [sheet.number for sheet in old.sheets]
    assert review.earlier == [Review(game).report]


async def test_a_game_of_pairs_that_was_carried_on_and_ended_by_agreement(tmp_path, judged):
    totals = (80, 76, 80, 76)
    carried = CarriedScores(bytes(32), bytes(32), hands=6, totals=totals)
    played = MemoryGame(rules=Rules(partners=True), carried=carried)
    played.run(until=lambda: played.game.deal.board)
    played.carry(last="hand")
    played.run()
    keep_record(tmp_path, played.lines, played.game.roster.players[1].key)
    review = Review(only_game(tmp_path))
    await review.work()
    [sheet] = review.game.sheets
    assert {(view.number, view.totals, view.is_last) for view in judged} == {(7, totals, True)}
    assert sum(it.points_lost for it in review.report.verdicts) <= sheet.points[1]
    assert Review(review.game).hands_left == []


async def test_why_in_a_replay_is_about_any_seat_and_any_card(game):
    review = Review(game)
    trick = game.sheets[0].board.tricks[-2]
    number = len(game.sheets[0].board.tricks) - 1
    for seat, card in trick.plays():
        verdict = await review.why(1, number, seat)
        assert verdict.chosen == (card,) and verdict.ideas
    mistake = review.report.mistakes[0]
    assert await review.why(mistake.number, mistake.trick, 0) == mistake
    assert (await review.why(mistake.number, mistake.trick, 0, mistake.better)).is_good
    with pytest.raises(IllegalMove):
        await review.why(9, 1, 0)
