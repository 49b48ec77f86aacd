"""Fixed lengths, passing right, the other tables of card values, and partners."""

import pytest

from netcards.cards import DECK, SUITS, Suit
from netcards.hearts import Hand, IllegalMove, Reason, Rules
from netcards.hearts.rules import LAST_POSSIBLE_HAND, PRESETS, SIZES
from tests.support.positions import cards, deal, position

HEARTS = tuple(SUITS[Suit.HEARTS])
QUEEN = cards("QS")
A_TRICK = cards("2C 3C 4C 5C")


@pytest.mark.parametrize(
    ("scoring", "total", "worths"),
    [
        ("standard", 26, [1, 1, 1, 13, 0, 0, 0]),
        ("black-maria", 43, [1, 1, 1, 13, 10, 7, 0]),
        ("spot", 129, [2, 11, 14, 25, 0, 0, 0]),
    ],
)
def test_each_scoring_has_its_values(scoring, total, worths):
    rules = Rules(scoring=scoring)
    assert [rules.points([card]) for card in cards("2H JH AH QS KS AS JS")] == worths
    assert rules.points(DECK) == total


@pytest.mark.parametrize(
    ("options", "taken", "scores"),
    [
        ({"scoring": "black-maria"}, [HEARTS + QUEEN, cards("KS AS"), (), ()], (26, 17, 0, 0)),
        ({"scoring": "black-maria"}, [HEARTS + cards("QS KS AS"), (), (), ()], (0, 43, 43, 43)),
        ({"scoring": "spot", "moon": "new"}, [HEARTS + QUEEN, (), (), ()], (-129, 0, 0, 0)),
        ({"scoring": "spot", "sun": True}, [DECK, (), (), ()], (0, 258, 258, 258)),
        (
            {"scoring": "spot", "jack_of_diamonds": True, "zero_tricks_bonus": True},
            [HEARTS, QUEEN, cards("JD"), ()],
            (104, 25, -10, -5),
        ),
    ],
)
def test_a_moon_needs_every_penalty_card_and_bonuses_keep_their_values(options, taken, scores):
    assert Rules(**options).scores(taken) == scores


@pytest.mark.parametrize(
    ("options", "taken", "scores"),
    [
        ({}, [HEARTS[:5], QUEEN, HEARTS[5:8], HEARTS[8:]], (8, 18, 8, 18)),
        ({}, [HEARTS, A_TRICK, QUEEN, ()], (0, 26, 0, 26)),
        ({"moon": "new"}, [HEARTS, A_TRICK, QUEEN, ()], (-26, 0, -26, 0)),
        ({"sun": True}, [DECK[:40], (), DECK[40:], ()], (0, 52, 0, 52)),
        ({"zero_tricks_bonus": True}, [HEARTS, QUEEN, (), ()], (13, 13, 13, 13)),
        (
            {"players": 6, "zero_tricks_bonus": True},
            [HEARTS, (), (), (), (), QUEEN],
            (13, -5, 13, 13, -5, 13),
        ),
    ],
)
def test_a_pair_scores_as_one_player(options, taken, scores):
    assert Rules(partners=True, **options).scores(taken) == scores


def test_partners_win_together():
    assert Rules(partners=True).winners((100, 60, 100, 60)) == (1, 3)


def test_the_first_trick_rule_covers_every_penalty_card():
    no_clubs = "QS KS AS 2H 3H 4H 5H 6H 7H 8H 9H TH 2D"
    hand = position("2C", no_clubs, played="2C", scoring="black-maria")
    assert hand.legal_moves() == cards("2D")
    with pytest.raises(IllegalMove) as refused:
        hand.play(*cards("KS"))
    assert refused.value.reason is Reason.POINTS_ON_FIRST_TRICK


def test_the_king_and_ace_of_spades_do_not_break_hearts():
    hands = ("2C AS AH", "AC KS", "3C 2S", "4C 3S")
    hand = position(*hands, played="2C AC 3C 4C KS 2S 3S AS", scoring="black-maria")
    assert cards("AH")[0] not in hand.legal_moves()


@pytest.mark.parametrize("players", SIZES)
def test_passing_right_is_the_same_in_every_hand(players):
    rules = Rules(players=players, passing="right")
    assert {rules.receiver(number, 0) for number in range(1, 14)} == {players - 1}


def test_a_fixed_length_ignores_the_target():
    rules = Rules(hands=3)
    assert rules.winners((200, 5, 9, 5)) == ()
    assert rules.winners((20, 5, 9, 5), is_last=True) == (1, 3)


@pytest.mark.parametrize(
    ("hands", "number", "is_agreed", "is_last"),
    [
        (3, 2, False, False),
        (3, 3, False, True),
        (0, 1, True, True),
        (0, LAST_POSSIBLE_HAND, False, True),
        (0, LAST_POSSIBLE_HAND + 1, False, False),
    ],
)
def test_the_automatic_moon_knows_which_hand_ends_the_game(hands, number, is_agreed, is_last):
    rules = Rules(hands=hands, moon="auto", passing="none")
    dealt = deal(" ".join(map(str, SUITS[Suit.CLUBS])))
    hand = Hand(rules, dealt, number, (40, 0, 0, 0), is_agreed_last=is_agreed)
    while not hand.over:
        hand.play(hand.legal_moves()[0])
    assert hand.view(0).is_last == is_last
    assert hand.scores() == ((-26, 0, 0, 0) if is_last else (0, 26, 26, 26))


def test_the_presets():
    assert PRESETS["spot"] == Rules(scoring="spot", target=500)
    assert PRESETS["black-maria"] == Rules(
        scoring="black-maria", passing="right", must_break_hearts=False, first_trick_points=True
    )


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"partners": True, "players": 3}, "partners need four or six players, not 3"),
        ({"partners": True, "players": 5}, "partners need four or six players, not 5"),
        ({"partners": 1}, "partners must be true or false"),
        ({"hands": 101}, "hands must be a whole number from 0 to 100"),
        ({"hands": -1}, "hands must be a whole number"),
        ({"hands": True}, "hands must be a whole number"),
        ({"scoring": "Spot"}, "scoring must be one of standard, black-maria, spot"),
        ({"scoring": ["spot"]}, "scoring must be one of"),
    ],
)
def test_rules_that_make_no_sense_are_refused_with_the_reason(options, reason):
    with pytest.raises(ValueError, match=reason):
        Rules(**options)
