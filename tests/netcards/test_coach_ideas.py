"""The coach's ideas: each is true of its position, and is the one that a player would give."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from netcards.bots.coach import Idea, Theme, Topic, reasons
from netcards.cards import Card, Suit
from netcards.hearts import Hand, Rules
from scripts.hints import Tally, hints_that_matter
from tests.support.coach.claims import CLAIMS, is_true
from tests.support.coach.trials import false_ideas
from tests.support.positions import cards, deal, position

ACE = Card.parse("AS")
QUEEN = Card.parse("QS")
NINE = Card.parse("9D")
# Seat 0 takes the first trick, and is on lead.
OPENING = "2C 3C 4C AC"


def ideas(hand, move, *topics, seat=None):
    """The ideas for a move, each of which the separate check must also find true."""
    seat = hand.turn if seat is None else seat
    found = reasons.ideas_behind(hand.view(seat), cards(move), topics)
    assert all(is_true(idea, hand, seat, cards(move)) for idea in found)
    return list(found)


def on_lead(mine):
    return position(f"AC {mine}", "2C", "3C", "4C", played=OPENING)


def last_to_play(mine, **options):
    hands = ("AC 9D", "2C 3D", "3C 4D", f"4C {mine}")
    return position(*hands, played=f"{OPENING} 9D 3D 4D", **options)


def test_duck_under_the_nine():
    mine = "2C 2D 8D KD 5C 6C 7C 2H 3H 4H 2S 3S 4S"
    hand = position("AC 9D", mine, "3C", "4C", played=f"{OPENING} 9D")
    assert ideas(hand, "8D") == [Idea(Theme.DUCK_HIGH, cards("8D"), NINE)]


def test_take_this_one_it_is_safe_and_you_are_last():
    hand = last_to_play("2D AD 2H 3H 4H 5H 6H 2S 3S 4S 5S 6S")
    assert ideas(hand, "AD") == [Idea(Theme.TAKE_LAST, cards("AD"))]


def test_lead_spades_to_flush_her_out():
    hand = on_lead("2S 5S JS 5C 6C 7C 2D 3D 4D 2H 3H 4H")
    assert ideas(hand, "JS") == [Idea(Theme.FLUSH, cards("JS"), QUEEN)]


def test_void_your_clubs_so_that_you_can_drop_the_queen():
    hand = on_lead("QS 2S 5S JS 9C 2D 3D 4D 5D 2H 3H 4H")
    assert ideas(hand, "9C") == [Idea(Theme.VOID_FOR_BIG, other=QUEEN, suit=Suit.CLUBS)]


def test_keep_low_spades_to_guard_the_ace():
    hand = Hand(Rules(), deal("AS 2S 3S 4S AH KH QH 2H 2C 3C 2D 3D 4D"))
    assert ideas(hand, "QH KH AH", seat=0) == [
        Idea(Theme.KEEP_GUARDED, other=ACE, count=3),
        Idea(Theme.PASS_HIGH_HEARTS, cards("QH KH AH")),
    ]


def test_keeping_a_heart_to_stop_a_moon_is_the_reason_only_where_the_playouts_fear_one():
    mine = "2C AH 2H 3H 2S 3S 4S 5S 6S 7S 5C 6C 7C"
    hand = position("AC AD KD", mine, "3C 2D", "4C 3D", played=f"{OPENING} AD 3H 2D 3D KD")
    stopper = Idea(Theme.KEEP_STOPPER, other=Card.parse("AH"), seats=(0,))
    assert ideas(hand, "7C", Topic.MOON_AGAINST) == [stopper]
    assert ideas(hand, "7C") != [stopper]


def test_the_queen_is_dropped_on_an_opponent_and_kept_off_a_partner():
    alone = holding_the_queen_with_no_diamond()
    assert ideas(alone, "QS") == [Idea(Theme.DUMP_BIG, (QUEEN,), suit=Suit.DIAMONDS)]
    paired = holding_the_queen_with_no_diamond(partners=True)
    assert ideas(paired, "8C") == [Idea(Theme.SPARE_PARTNER, seats=(0,))]
    fault = reasons.fault_in(paired.view(2), (QUEEN,), cards("8C"), [])
    assert fault == Idea(Theme.HIT_PARTNER, seats=(0,))


def holding_the_queen_with_no_diamond(**options):
    mine = "3C QS 2S 3S 4S 2H 3H 4H 5H 5C 6C 7C 8C"
    return position("AC AD", "2C 2D", mine, "4C", played=f"{OPENING} AD 2D", **options)


def test_the_queen_ends_a_game_that_i_lead_and_waits_in_one_that_i_trail():
    leading = holding_the_queen_with_no_diamond(totals=(90, 60, 40, 70))
    assert ideas(leading, "QS", Topic.WIN_GAME) == [
        Idea(Theme.END_GAME, (QUEEN,), seats=(0,), count=100)
    ]
    trailing = holding_the_queen_with_no_diamond(totals=(90, 30, 40, 70))
    assert ideas(trailing, "8C", Topic.LOSE_GAME)[0].theme is Theme.KEEP_GAME_GOING
    fixed_length = holding_the_queen_with_no_diamond(totals=(90, 60, 40, 70), hands=8)
    assert ideas(fixed_length, "QS", Topic.WIN_GAME)[0].theme is Theme.DUMP_BIG


@pytest.mark.parametrize(
    ("scoring", "theme"), [("standard", Theme.PASS_CATCHERS), ("black-maria", Theme.PASS_UNGUARDED)]
)
def test_the_ace_of_spades_is_feared_for_what_the_scoring_makes_of_it(scoring, theme):
    rules = Rules(scoring=scoring)
    hand = Hand(rules, deal("AS 2S AH KH QH 2H 2C 3C 4C 2D 3D 4D 5D"))
    assert ideas(hand, "KH AH AS", seat=0)[0].theme is theme


def test_the_separate_check_covers_every_theme_and_rejects_a_false_idea():
    assert set(CLAIMS) == set(Theme)
    hand = last_to_play("2D AD 2H 3H 4H 5H 6H 2S 3S 4S 5S 6S")
    true = Idea(Theme.DUCK_LEAD, other=NINE)
    assert is_true(true, hand, 3, cards("2D"))
    assert not is_true(true, hand, 3, cards("AD"))
    assert not is_true(replace(true, other=Card.parse("4D")), hand, 3, cards("2D"))
    assert not is_true(replace(true, theme=Theme.DUCK_RISK), hand, 3, cards("2D"))


def test_no_idea_for_or_against_any_card_is_false():
    seen = Counter()
    assert [idea for seed in range(12) for idea in false_ideas(seed, seen)] == []
    assert len(seen) > 0.7 * len(Theme)


def test_nearly_every_hint_has_an_idea_and_none_is_false():
    tally = Tally()
    assert len(list(islice(hints_that_matter(1, tally), 10))) == tally.hints["all"]
    assert tally.false == []
    assert tally.with_an_idea["all"] >= 8
