import pytest

from netcards.bots import LEVELS, make_bot
from netcards.bots.equal_cards import natural_move
from netcards.hearts import Hand, Rules
from tests.support.positions import cards, deal, position

HANDS = ("AC 2D 3D KD AD", "2C 4D 5D 8D 9D", "3C 7D JD QD", "4C 6D TD")


@pytest.mark.parametrize(
    ("played", "card", "natural"),
    [
        pytest.param("", "3D", "2D", id="leads low"),
        pytest.param("", "KD", "AD", id="leads its top winner"),
        pytest.param("KD", "4D", "5D", id="ducks high"),
        pytest.param("2D", "9D", "8D", id="hopes to be beaten"),
        pytest.param("2D 9D", "QD", "JD", id="still hopes"),
    ],
)
def test_a_person_gets_rid_of_the_higher_card_unless_it_may_be_beaten(played, card, natural):
    hand = position(*HANDS, played=f"2C 3C 4C AC {played}")
    assert natural_move(hand.view(hand.turn), cards(card)) == cards(natural)


def test_the_last_player_wins_with_its_highest():
    hand = position("AC 2D", "2C 3D", "3C 4D", "4C 9D TD", played="2C 3C 4C AC 2D 3D 4D")
    assert natural_move(hand.view(3), cards("9D")) == cards("TD")


@pytest.mark.parametrize(
    ("scoring", "move", "natural"),
    [
        ("standard", "9H TH KS", "JH QH AS"),
        ("standard", "2C 3C QS", "2C 4C QS"),
        ("black-maria", "9H TH KS", "JH QH KS"),
        ("spot", "9H TH KS", "9H TH AS"),
    ],
)
def test_a_pass_takes_the_top_of_each_run_of_cards_that_count_the_same(scoring, move, natural):
    dealt = deal("2C 3C 4C 2D 4D 6D 9H TH JH QH QS KS AS")
    assert natural_move(Hand(Rules(scoring=scoring), dealt).view(0), cards(move)) == cards(natural)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_picks_the_natural_card(level):
    bot = make_bot(level, 1)
    for lead, natural in [("KD", "7D"), ("2D", "5D")]:
        mine = "2C 5D 6D 7D 2H 3H 4H 5H 6H 2S 3S 4S 5S"
        hand = position(f"AC {lead}", mine, "3C", "4C", played=f"2C 3C 4C AC {lead}")
        assert bot.choose_play(hand.view(1)) == cards(natural)[0]
