import random
import statistics
from dataclasses import replace

import msgspec
import pytest

from netcards.bots import coach, make_bot
from netcards.bots.coach import (
    Grade,
    Idea,
    MoveVerdict,
    SecondTry,
    Theme,
    Topic,
    advice,
    habits,
    luck,
)
from netcards.bots.coach.analysis import PlayedHand, capped_at_points_lost
from netcards.bots.coach.luck import worth_of_cards, worth_of_pass
from netcards.bots.coach.playouts import Gap
from netcards.cards import Card
from netcards.hearts import Hand, IllegalMove, Reason, Rules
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
    verdict = advice.judge(facing_the_queen(), cards("AS"))
    assert (verdict.trick, verdict.better, verdict.grade) == (2, cards("4S"), Grade.BLUNDER)
    assert verdict.cost > 8 and 8 < verdict.points_lost < 16 and verdict.chance_lost > 0.05
    assert verdict.why.topic is Topic.QUEEN
    assert verdict.why.better == 0 and verdict.why.worse > 0.9
    assert verdict.fault == Idea(Theme.TOOK_POINTS, count=13)


@pytest.mark.parametrize("ending", ["agreed", "fixed"])
def test_in_the_last_hand_the_game_is_what_a_blunder_costs(ending):
    view = replace(facing_the_queen(), totals=(50, 50, 50, 40))
    if ending == "agreed":
        last = replace(view, is_agreed_last=True)
    else:
        last = replace(view, rules=replace(view.rules, hands=1))
    ordinary = advice.judge(view, cards("AS"))
    assert advice.judge(last, cards("AS")).chance_lost > 2 * ordinary.chance_lost


def test_a_hint_says_what_it_avoids():
    hint = coach.hint(facing_the_queen())
    assert (hint.cards, hint.instead_of, hint.why.topic) == (cards("4S"), cards("AS"), Topic.QUEEN)
    assert hint.ideas == (Idea(Theme.DUCK_POINTS, other=Card.parse("QS"), count=13),)


def test_why_explains_a_good_card_as_the_hint_does():
    verdict = coach.why(facing_the_queen(), cards("4S"))
    hint = coach.hint(facing_the_queen())
    assert verdict.is_good
    assert (verdict.ideas, verdict.why, verdict.instead_of) == (hint.ideas, hint.why, cards("AS"))


@pytest.mark.parametrize(("card", "reason"), [("2H", Reason.FOLLOW_SUIT), ("KS", Reason.NOT_HELD)])
def test_why_not_a_card_that_may_not_be_played(card, reason):
    with pytest.raises(IllegalMove) as refusal:
        coach.why(facing_the_queen(), cards(card))
    assert refusal.value.reason is reason


def test_why_completes_a_pass():
    view = Hand(Rules(players=6), deal("QS 3S 4C 8C AH KH 3D 9D", rules=Rules(players=6))).view(0)
    verdict = coach.why(view, cards("3S"))
    assert len(verdict.chosen) == 3
    assert set(verdict.chosen) - set(coach.hint(view).cards) == set(cards("3S"))


def test_cards_that_make_no_difference_are_said_to():
    view = position("2C", "5C 6C 7C 2D 3D 4D 5D 6D 7D 8D 9D TD JD", played="2C").view(1)
    assert [idea.theme for idea in coach.hint(view).ideas] == [Theme.ALL_ALIKE]
    assert [idea.theme for idea in coach.why(view, cards("6C")).ideas] == [Theme.ALL_ALIKE]


def test_a_pair_with_every_trick_still_has_the_sun_to_play_for():
    taken = [cards("2C"), (), cards("3C"), ()]
    assert Rules(sun=True, partners=True).can_still_score(taken, cards("2D"))
    assert not Rules(sun=True).can_still_score(taken, cards("2D"))


def test_a_second_try_must_beat_the_first():
    mine = "AS KS 4S 4C 8C 3D 6D 9D TD 2H 5H 7H 8H"
    view = position("AC 5S", "2C QS", "3C 6S", mine, played=QUEEN_LED).view(3)
    mistake = advice.judge(view, cards("AS"))
    assert advice.second_try(view, mistake, cards("KS")) is SecondTry.NO_BETTER
    assert advice.second_try(view, mistake, cards("4S")) is SecondTry.GOOD


def test_passing_the_queens_only_guards_is_a_mistake():
    view = Hand(Rules(), deal("QS 2S 3S 4S 2C 5C 8C 3D 6D 9D 2H 5H 7H")).view(0)
    verdict = advice.judge(view, cards("2S 3S 4S"))
    assert verdict.trick == 0 and verdict.grade in (Grade.MISTAKE, Grade.BLUNDER)
    assert verdict.fault.theme in (Theme.KEPT_UNGUARDED, Theme.GAVE_UP_GUARD)


@pytest.mark.parametrize("players", [3, 6])
def test_following_the_hint_is_never_faulted(players):
    hand = random_hand(1, players, -3 * players)
    view = hand.view(hand.turn)
    verdict = advice.judge(view, coach.hint(view).cards)
    assert (verdict.grade, verdict.cost, verdict.better) == (Grade.GOOD, 0, verdict.chosen)


@pytest.mark.parametrize(("error", "grade"), [(0.5, Grade.MISTAKE), (2, Grade.GOOD)])
def test_the_same_cost_is_no_mistake_if_it_is_within_the_noise(error, grade):
    assert advice.grade(Gap(3, error)) is grade


def test_a_finished_hand_gives_back_each_choice_and_its_findings_can_be_stored():
    rules = Rules(players=6, partners=True)
    bot = make_bot("easy", 1)
    dealt = tuple(map(tuple, random_deal(random.Random(1), rules)))
    totals = (40, 10, 25, 40, 10, 25)
    hand = Hand(rules, dealt, 7, totals, is_agreed_last=True)
    views = [hand.view(2)]
    passed = tuple(bot.choose_pass(hand.view(seat)) for seat in rules.seats)
    for seat in rules.seats:
        hand.pass_cards(seat, passed[seat])
    while not hand.over:
        views += [hand.view(2)] if hand.turn == 2 else []
        hand.play(bot.choose_play(hand.view(hand.turn)))
    played = PlayedHand(7, totals, dealt, passed, hand.view(0).board, hand.scores(), is_last=True)

    assert [move.view for move in played.moves(2).values()] == views
    first, *others = played.moves_that_matter(2)
    assert first.chosen == passed[2]
    assert all(len(move.view.legal_moves()) > 1 for move in others)
    report = coach.Report((coach.why(*first),), (luck.in_hand(played, 2),))
    assert report.luck[0].result == statistics.mean(hand.scores()) - hand.scores()[2]
    assert msgspec.json.decode(msgspec.json.encode(report), type=coach.Report) == report


def mistake(points_lost=1.0, theme=None, card=None):
    fault = Idea(theme, other=card and Card.parse(card)) if theme else None
    return MoveVerdict(
        1, 1, (), (), Grade.MISTAKE, points_lost, points_lost=points_lost, fault=fault
    )


@pytest.mark.parametrize(
    ("scores", "charged"),
    [
        ((20, 6, 0, 0), [9, 6, 0, 0]),
        ((5, 21, 0, 0), [3, 2, 0, 0]),
        ((0, 13, 13, 0), [0, 0, 0, 0]),
        # Another's moon, where it takes 26 from the shooter.
        ((0, -26, 0, 0), [9, 6, 0, 0]),
    ],
)
def test_the_costs_of_a_hand_stay_within_what_was_lost_in_it(scores, charged):
    good = MoveVerdict(1, 1, (), (), points_lost=0.5)
    verdicts = capped_at_points_lost([mistake(9), mistake(6), mistake(-2), good], scores, seat=0)
    assert [verdict.points_lost for verdict in verdicts] == charged


def test_a_habit_is_the_commonest_fault_that_recurs():
    ace = mistake(1, Theme.KEPT_UNGUARDED, "AS")
    king = mistake(1, Theme.KEPT_UNGUARDED, "KS")
    hand = coach.Luck(1, 0, 0, 0)
    once = coach.Report((ace, mistake(20, Theme.LED_HIGH), mistake(), mistake()), (hand,))
    assert habits.worst([once]) is None
    twice = coach.Report((*once.verdicts, ace), (hand, hand))
    assert habits.worst([twice]) == (Theme.KEPT_UNGUARDED, 2, 2, Card.parse("AS"))
    assert habits.worst([twice, coach.Report((king,), (hand,))]) == (ace.fault.theme, 3, 3, None)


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
    samples = [luck_of_a_deal(Rules(players=6), seed, deals=16) for seed in range(12)]
    for values in zip(*samples, strict=True):
        assert abs(statistics.mean(values)) < 3 * statistics.stdev(values) / len(values) ** 0.5
