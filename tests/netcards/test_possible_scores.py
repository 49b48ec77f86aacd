import itertools
import random

import pytest

from netcards.hearts import Rules
from netcards.hearts.card_values import SCORINGS
from netcards.hearts.possible_scores import could_follow
from netcards.hearts.rules import add_scores


def random_rules(rng):
    players = rng.choice([3, 4, 5, 6])
    return Rules(
        players=players,
        partners=players % 2 == 0 and rng.random() < 0.5,
        scoring=rng.choice(list(SCORINGS)),
        moon=rng.choice(["old", "new", "auto"]),
        jack_of_diamonds=rng.random() < 0.5,
        zero_tricks_bonus=rng.random() < 0.5,
        sun=rng.random() < 0.5,
    )


def lopsided_tricks(rules, rng):
    """What each seat took. Often one takes every card, or every penalty card."""
    takers = rng.sample(rules.seats, rng.randint(1, rules.players))
    is_moon = rng.random() < 0.3
    taken = [[] for _seat in rules.seats]
    for card in rules.deck:
        goes_to_shooter = is_moon and card in rules.values.penalty_cards
        taken[takers[0] if goes_to_shooter else rng.choice(takers)].append(card)
    return taken


def test_true_totals_always_pass_and_a_stray_point_never_does_without_bonuses():
    rng = random.Random(0)
    for _game in range(600):
        rules = random_rules(rng)
        history = [rules.no_score]
        for _hand in range(4):
            points = rules.scores(lopsided_tricks(rules, rng), history[-1], is_last=True)
            history.append(add_scores(history[-1], points))
        for first, last in itertools.combinations_with_replacement(range(5), 2):
            assert could_follow(rules, history[first], history[last], last - first)
        if not rules.zero_tricks_bonus:
            stray = (history[-1][0] + 1, *history[-1][1:])
            assert not could_follow(rules, rules.no_score, stray, 4)


@pytest.mark.parametrize(
    ("rules", "gains", "hands"),
    [
        (Rules(), (13, 13, 0, 0), 0),
        (Rules(), (-1, 14, 13, 0), 1),
        (Rules(), (53, 0, 26, 25), 2),
        (Rules(), (13, 13, 13, 13), 1),
        (Rules(), (0, 0, 0, 0), 1),
        (Rules(moon="new"), (0, 26, 26, 26), 1),
        (Rules(jack_of_diamonds=True), (-11, 14, 13, 0), 1),
    ],
)
def test_totals_that_no_hands_could_give(rules, gains, hands):
    before = (30, 20, 2, 0)
    assert not could_follow(rules, before, add_scores(before, gains), hands)
