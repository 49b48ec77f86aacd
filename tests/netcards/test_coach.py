import random
import statistics

import msgspec
import numpy as np
import pytest

from netcards.bots import coach, make_bot
from netcards.bots.coach import Grade, Topic, advice
from netcards.bots.coach.luck import worth_of_cards, worth_of_pass
from netcards.hearts import Hand, Rules
from scripts.luck import luck_of_a_deal
from tests.support.positions import cards, deal, position, random_hand
from tests.support.referee.trials import random_deal

QUEEN_LED = "2C 3C 4C AC 5S QS 6S"
LOW_CARDS = "2C 3C 4C 2D 3D 4D 2H 3H 4H 2S 3S 4S 5S"
AWKWARD_CARDS = "7C 9C JC 7D 9D JD 7H 9H JH QH TH QS KS"


def facing_the_queen():
    mine = "AS 4S 4C 5C 8C 3D 6D 9D TD 2H 5H 7H 8H"
    return position("AC 5S", "2C QS", "3C 6S", mine, played=QUEEN_LED).view(3)


def test_taking_the_queen_for_nothing_is_a_blunder_and_the_queen_is_the_reason():
    verdict = coach.judge(facing_the_queen(), cards("AS"))
    assert (verdict.trick, verdict.better, verdict.grade) == (2, cards("4S"), Grade.BLUNDER)
    assert verdict.cost > 8 and 8 < verdict.points_lost < 16 and verdict.chance_lost > 0.05
    assert verdict.why.topic is Topic.QUEEN
    assert verdict.why.better == 0 and verdict.why.worse > 0.9


def test_a_hint_says_what_it_avoids():
    hint = coach.hint(facing_the_queen())
    assert (hint.cards, hint.instead_of, hint.why.topic) == (cards("4S"), cards("AS"), Topic.QUEEN)


def test_passing_the_queens_only_guards_is_a_mistake():
    view = Hand(Rules(), deal("QS 2S 3S 4S 2C 5C 8C 3D 6D 9D 2H 5H 7H")).view(0)
    verdict = coach.judge(view, cards("2S 3S 4S"))
    assert verdict.trick == 0 and verdict.grade in (Grade.MISTAKE, Grade.BLUNDER)


@pytest.mark.parametrize("players", [3, 6])
def test_following_the_hint_is_never_faulted(players):
    hand = random_hand(1, players, -3 * players)
    view = hand.view(hand.turn)
    verdict = coach.judge(view, coach.hint(view).cards)
    assert (verdict.grade, verdict.cost, verdict.better) == (Grade.GOOD, 0, verdict.chosen)


@pytest.mark.parametrize(("spread", "grade"), [(5, Grade.MISTAKE), (20, Grade.GOOD)])
def test_the_same_cost_is_no_mistake_if_it_is_within_the_noise(monkeypatch, spread, grade):
    payoffs = np.array([[3 + spread, 3 - spread] * 50, [0] * 100])
    playouts = advice._Playouts(payoffs, payoffs / 100, payoffs, {})
    monkeypatch.setattr(advice, "_play_out", lambda *_: playouts)
    verdict = coach.judge(facing_the_queen(), cards("AS"))
    assert (verdict.cost, verdict.error, verdict.grade) == (3, spread / 10, grade)


def test_an_analysis_comes_a_step_at_a_time_and_can_be_stored():
    rules, bot = Rules(players=6), make_bot("easy", 1)
    dealt = tuple(map(tuple, random_deal(random.Random(1), rules)))
    hand = Hand(rules, dealt)
    passed = tuple(bot.choose_pass(hand.view(seat)) for seat in rules.seats)
    for seat in rules.seats:
        hand.pass_cards(seat, passed[seat])
    while not hand.over:
        hand.play(bot.choose_play(hand.view(hand.turn)))
    played = coach.PlayedHand(1, rules.no_score, dealt, passed, hand.view(0).board)

    analysis = coach.Analysis(rules, [played], seat=2)
    report, choices = coach.Report.of(analysis), coach.choices(rules, played, 2)
    assert len(analysis) == len(report.verdicts) + len(report.luck)
    assert [verdict.trick for verdict in report.verdicts] == list(choices)
    assert choices[0].chosen == passed[2] and rules.hand_size not in choices
    assert report.luck[0].result == statistics.mean(hand.scores()) - hand.scores()[2]
    assert msgspec.json.decode(msgspec.json.encode(report), type=coach.Report) == report


def test_low_cards_are_lucky_and_a_bare_queen_is_not():
    assert worth_of_cards(Rules(), 4, cards(LOW_CARDS), deals=64) > 1.5
    assert worth_of_cards(Rules(), 4, cards(AWKWARD_CARDS), deals=64) < -1.5


@pytest.mark.parametrize("number", [1, 2])
def test_a_pass_is_lucky_or_not_by_what_it_brings(number):
    dealt, passed = cards("2S 4C 6C 8C TC 3D 5D 7D 9D 4H 6H 8H TH"), cards("TC 9D TH")
    good, bad = (
        worth_of_pass(Rules(), number, dealt, passed, cards(received), deals=64)
        for received in ("3C 2D 2H", "QS KS QH")
    )
    assert good > 1 and bad < -1


def test_luck_averages_zero():
    samples = [luck_of_a_deal(Rules(players=6), seed, deals=24) for seed in range(24)]
    for values in zip(*samples, strict=True):
        assert abs(statistics.mean(values)) < 3 * statistics.stdev(values) / len(values) ** 0.5
