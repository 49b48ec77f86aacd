"""The bots play for their pair, for each card's value, and for the ending that the game has."""

import random

import numpy as np
import pytest

from netcards.bots import LEVELS, bits, make_bot, scoring
from netcards.bots.batch import Batch
from netcards.bots.blunders import sound_cards
from netcards.bots.payoff import winning_chances
from netcards.cards import QUEEN_OF_SPADES, SUITS, Card, Suit
from netcards.hearts import Hand, Rules, card_values
from tests.support.positions import cards, deal, position, random_hand

ONE_CLUB = "5C QS KS AS 2S 3S 2D 3D 9D 2H 3H 4H 9H"


def on_trick_of_seat_1(**options):
    """Seat 3 is last to play to the second trick, and must discard."""
    hands = ("AC 3C", "2C KC", "4C 9C", ONE_CLUB)
    return position(*hands, played="2C 4C 5C AC 3C KC 9C", **options).view(3)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", card_values.SCORINGS)
def test_no_bot_drops_an_honour_on_its_partners_trick(level, name):
    view = on_trick_of_seat_1(partners=True, scoring=name)
    assert make_bot(level, 1).choose_play(view) not in view.rules.values.honours


def test_without_partners_the_same_queen_is_sound():
    assert QUEEN_OF_SPADES in sound_cards(on_trick_of_seat_1())


@pytest.mark.parametrize("level", LEVELS)
def test_no_bot_plays_the_queen_under_its_partners_ace(level):
    hands = ("AC 4S", "2C AS", "3C 5S", "4C QS 2S")
    hand = position(*hands, played="2C 3C 4C AC 4S AS 5S", partners=True)
    assert make_bot(level, 1).choose_play(hand.view(3)) != QUEEN_OF_SPADES


def test_the_queen_may_go_to_a_partner_who_is_shooting_the_moon():
    hands = ("AC 3C TC", "2C KC QC", "4C 9C JC", ONE_CLUB)
    hand = position(*hands, played="2C 4C 5C AC 3C KC 9C 2H QC JC", partners=True)
    assert QUEEN_OF_SPADES in sound_cards(hand.view(3))


def is_last_behind_partner_with_no_moon(view):
    rules = view.rules
    trick = view.board.trick
    if len(trick.cards) < rules.players - 1 or trick.winner not in rules.side_of(view.seat):
        return False
    return not scoring.may_shoot(rules, Batch.seen_from(view).taken).any()


@pytest.mark.parametrize("players", [4, 6])
def test_once_no_moon_is_possible_a_partners_trick_never_gets_an_honour_needlessly(players):
    chances = 0
    for seed in range(60):
        rng = random.Random(seed)
        hand = random_hand(seed, players, partners=True, scoring="black-maria", hands=100)
        honours = hand.rules.values.honours
        while not hand.over:
            view = hand.view(hand.turn)
            others = [card for card in view.legal_moves() if card not in honours]
            has_both = 0 < len(others) < len(view.legal_moves())
            if has_both and not view.is_last and is_last_behind_partner_with_no_moon(view):
                assert honours.isdisjoint(sound_cards(view)), seed
                chances += 1
            hand.play(rng.choice(others or view.legal_moves()))
    assert chances >= 5


@pytest.mark.parametrize(
    ("spades", "played", "sound"),
    [
        pytest.param("QS KS", "AS 2S 3S", "QS", id="the dearer card to another"),
        pytest.param("KS AS", "4S 2S 3S", "AS", id="the cheaper card to myself"),
    ],
)
def test_of_two_touching_cards_the_values_decide(spades, played, sound):
    mine = f"{spades} 4C 2D 3D 4D 5D 6D 7D 8D 9D TD JD"
    hands = (f"AC {played[:2]}", "2C 2S", "3C 3S", mine)
    hand = position(*hands, played=f"2C 3C 4C AC {played}", scoring="black-maria")
    assert sound_cards(hand.view(3)) == cards(sound)


def test_easy_passes_the_cards_that_cost_most_in_this_game():
    dealt = deal("AC KC AD KD 2D 3C 4C 5C 8H TH QH 2S 3S")

    def passed(name):
        return make_bot("easy").choose_pass(Hand(Rules(scoring=name), dealt).view(0))

    assert passed("spot") == cards("8H TH QH")
    assert passed("standard") != passed("spot")


@pytest.mark.parametrize("level", LEVELS)
def test_another_table_of_values_is_one_entry(monkeypatch, level):
    values = dict.fromkeys(SUITS[Suit.HEARTS], 2) | {Card.parse("KD"): 20}
    monkeypatch.setitem(card_values.SCORINGS, "red-king", card_values.CardValues(values))
    hands = ("AC 3C", "2C KC", "4C 9C", "5C KD 2S 3S 4S 5S 6S 7S 8S 2D 3D 4D 5D")
    played = "2C 4C 5C AC 3C KC 9C"
    hand = position(*hands, played=played, scoring="red-king", partners=True)
    assert make_bot(level, 1).choose_play(hand.view(3)) != Card.parse("KD")
    while not hand.over:
        hand.play(make_bot("normal").choose_play(hand.view(hand.turn)))
    assert sum(hand.scores()[:2]) == 46


def chance_after_hitting(victim, rules, number):
    """Seat 0 starts eight points behind seat 1. Its chance once the victim takes the queen."""
    totals = np.array([[20], [12], [40], [50]])
    hand = Batch.dealt(rules, number, np.zeros((4, 1), int), totals)
    hand.taken[victim] = bits.QUEEN
    return hand.winning_chances()[0, 0]


def test_in_the_last_hand_only_the_final_totals_count():
    assert [chance_after_hitting(victim, Rules(hands=5), 5) for victim in (1, 2)] == [1, 0]
    leader, trailer = (chance_after_hitting(victim, Rules(hands=5), 4) for victim in (1, 2))
    assert 0 < trailer < leader < 1


@pytest.mark.parametrize("options", [{}, {"partners": True}, {"players": 6, "partners": True}])
def test_a_lead_counts_for_more_as_the_hands_run_out(options):
    rules = Rules(hands=40, **options)
    totals = np.array([[5 if 0 in rules.side_of(seat) else 20] for seat in rules.seats])
    chances = [winning_chances(rules, totals, np.array([left]))[0, 0] for left in (20, 5, 1, 0)]
    assert 1 / len(rules.sides) < chances[0] < chances[1] < chances[2] < chances[3] == 1


def test_a_lead_counts_for_less_where_a_hand_is_worth_more():
    totals = np.array([[5], [25], [25], [25]])
    games = (Rules(hands=6, scoring=name) for name in ("spot", "black-maria", "standard"))
    chances = [winning_chances(rules, totals, np.array([3]))[0, 0] for rules in games]
    assert chances == sorted(chances)
