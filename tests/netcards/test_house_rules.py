import pytest

from netcards.cards import DECK, Card
from netcards.hearts import Hand, IllegalMove, Reason, Rules
from tests.support.positions import cards, deal, position

QUEEN_DEAL = ("2C KS AH", "AC QS", "3C 2S", "4C 3S")
SOME_TRICKS = [Rules().values.penalty_cards, cards("JD"), cards("2C"), ()]


@pytest.mark.parametrize(
    ("players", "removed", "each", "lead", "receivers"),
    [
        (3, "2D", 17, "2C", [1, 2, 0]),
        (4, "", 13, "2C", [1, 3, 2, 0]),
        (5, "2C 2D", 10, "3C", [1, 4, 2, 3, 0]),
        (6, "2C 3C 2D 2S", 8, "4C", [1, 5, 2, 4, 3, 0]),
    ],
)
def test_each_size_has_its_deck_and_its_passes(players, removed, each, lead, receivers):
    rules = Rules(players=players)
    no_hold = Rules(players=players, passing="no-hold")
    assert (rules.removed, rules.hand_size, str(rules.first_lead)) == (cards(removed), each, lead)
    assert sorted(rules.deck + rules.removed) == list(DECK)
    numbers = range(1, 2 * players + 1)
    assert [rules.receiver(number, 0) for number in numbers] == 2 * receivers
    assert [no_hold.receiver(number, 0) for number in numbers[:-2]] == 2 * receivers[:-1]
    assert {rules.giver(number, rules.receiver(number, 2)) for number in numbers} == {2}


def test_the_first_lead_is_named_when_it_is_not_the_two():
    with pytest.raises(IllegalMove, match="You must lead the four of clubs") as refused:
        position("4C AS", players=6).play(Card.parse("AS"))
    assert refused.value.reason is Reason.LEAD_TWO_OF_CLUBS
    assert refused.value.wanted == Card.parse("4C")


def test_only_a_heart_breaks_hearts_if_the_queen_does_not():
    hand = position(*QUEEN_DEAL, played="2C AC 3C 4C QS 2S 3S KS", queen_breaks_hearts=False)
    assert Card.parse("AH") not in hand.legal_moves()


def test_hearts_may_be_led_unbroken_but_not_to_the_first_trick():
    hand = position("2C AH", "AC KH", "3C", "4C", must_break_hearts=False)
    assert hand.legal_moves() == cards("2C")
    for card in cards("2C AC 3C 4C"):
        hand.play(card)
    assert Card.parse("KH") in hand.legal_moves()


def test_points_on_the_first_trick():
    no_clubs = "QS 5H 9D 2D 3D 4D 5D 6D 7D 8D 2S 3S 4S"
    assert len(position("2C", no_clubs, played="2C", first_trick_points=True).legal_moves()) == 13


@pytest.mark.parametrize(
    ("options", "taken", "scores"),
    [
        ({"zero_tricks_bonus": True}, SOME_TRICKS, (0, 26, 26, 21)),
        ({"zero_tricks_bonus": True, "moon": "new"}, SOME_TRICKS, (-26, 0, 0, -5)),
        ({"sun": True}, SOME_TRICKS, (0, 26, 26, 26)),
        ({"sun": True}, [DECK, (), (), ()], (0, 52, 52, 52)),
        ({"sun": True, "moon": "new"}, [DECK, (), (), ()], (-52, 0, 0, 0)),
        ({"sun": True, "players": 3}, [(), Rules(players=3).deck, ()], (52, 0, 52)),
    ],
)
def test_scores(options, taken, scores):
    assert Rules(**options).scores(taken) == scores


@pytest.mark.parametrize(
    ("totals", "scores"),
    [
        ((70, 73, 0, 0), (0, 26, 26, 26)),
        ((70, 74, 43, 50), (-26, 0, 0, 0)),
        ((70, 74, 44, 50), (0, 26, 26, 26)),
    ],
)
def test_the_automatic_moon_never_ends_a_game_that_the_shooter_would_lose(totals, scores):
    assert Rules(moon="auto").scores(SOME_TRICKS, totals) == scores


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("target", 24),
        ("target", 501),
        ("target", 100.0),
        ("players", 7),
        ("players", "4"),
        ("passing", "left"),
        ("sun", 1),
        ("must_break_hearts", None),
    ],
)
def test_a_bad_option_is_named(option, value):
    with pytest.raises(ValueError, match=f"^{option} must be .*, not {value!r}$"):
        Rules(**{option: value})


def test_a_hand_must_fit_its_size():
    rules = Rules(players=3)
    with pytest.raises(ValueError, match="3 hands of 17 cards"):
        Hand(rules, [DECK[:17], DECK[17:34], DECK[34:51]])
    with pytest.raises(ValueError, match="as many totals"):
        Hand(rules, deal(rules=rules), totals=(0, 0, 0, 0))
