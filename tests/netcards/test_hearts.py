import pytest

from netcards.cards import DECK, Card
from netcards.hearts import Direction, Hand, IllegalMove, Reason, Rules
from tests.support.positions import cards, deal, position

NO_CLUBS = "QS 5H 9D 2D 3D 4D 5D 6D 7D 8D 2S 3S 4S"
HEARTS_AND_QUEEN = "QS 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH"


def refusal(hand, text):
    before = [hand.view(seat) for seat in range(4)]
    with pytest.raises(IllegalMove) as refused:
        hand.play(Card.parse(text))
    assert [hand.view(seat) for seat in range(4)] == before
    return refused.value


def test_the_holder_of_the_two_of_clubs_leads_it_in_a_hand_with_no_pass():
    hand = Hand(Rules(), deal("", "", "2C AS"), number=4)
    assert (hand.turn, hand.legal_moves()) == (2, cards("2C"))
    assert refusal(hand, "AS").reason is Reason.LEAD_TWO_OF_CLUBS


def test_following_suit():
    error = refusal(position("2C", "AC AD", played="2C"), "AD")
    assert (error.reason, str(error)) == (Reason.FOLLOW_SUIT, "You must follow clubs")


def test_a_card_not_held():
    assert str(refusal(position("2C", "AS"), "AS")) == "You do not hold AS"


@pytest.mark.parametrize("card", ["QS", "5H"])
def test_points_wait_for_the_second_trick(card):
    hand = position("2C AC", NO_CLUBS, "KC QC", "3C", played="2C")
    assert refusal(hand, card).reason is Reason.POINTS_ON_FIRST_TRICK
    for played in cards("9D KC 3C QC"):
        hand.play(played)
    while hand.turn != 1:
        hand.play(hand.legal_moves()[0])
    assert Card.parse(card) in hand.legal_moves()


def test_points_may_fall_on_the_first_trick_from_a_hand_of_nothing_else():
    assert len(position("2C", HEARTS_AND_QUEEN + " KH", played="2C").legal_moves()) == 13


def test_a_leader_with_only_hearts_and_the_queen_must_lead_the_queen():
    hand = position("2C KS", HEARTS_AND_QUEEN + " AC", "3C 2S", "4C 3S", played="2C AC 3C 4C")
    assert hand.legal_moves() == cards("QS")
    assert refusal(hand, "2H").reason is Reason.HEARTS_NOT_BROKEN


def test_the_queen_breaks_hearts():
    hand = position("2C KS AH", "AC QS", "3C 2S", "4C 3S", played="2C AC 3C 4C QS 2S 3S KS")
    assert Card.parse("AH") in hand.legal_moves()


def test_the_pass_goes_left_right_across_then_nowhere():
    names = [Rules().direction(number).name for number in range(1, 6)]
    assert names == ["LEFT", "RIGHT", "ACROSS", "NONE", "LEFT"]
    assert Rules(passing="none").direction(1) is Direction.NONE


@pytest.mark.parametrize(("number", "receiver"), [(1, 1), (2, 3), (3, 2)])
def test_nobody_sees_a_pass_until_all_have_passed(number, receiver):
    dealt = deal()
    hand = Hand(Rules(), dealt, number)
    for seat in (0, 1, 2):
        hand.pass_cards(seat, dealt[seat][:3])
    assert hand.view(receiver).received == ()
    assert (hand.turn, hand.legal_moves()) == (None, ())
    hand.pass_cards(3, dealt[3][:3])
    assert hand.view(receiver).received == tuple(dealt[0][:3])
    assert hand.turn == receiver


@pytest.mark.parametrize(
    ("chosen", "reason"),
    [
        ("qd qd qd", Reason.PASS_REPEATS),
        ("qd 2c", Reason.PASS_THREE),
        ("qd 2c 3c 4c", Reason.PASS_THREE),
        ("qd 2c as", Reason.NOT_HELD),
    ],
)
def test_a_bad_pass_changes_nothing(chosen, reason):
    hand = Hand(Rules(), deal("QD"))
    before = hand.view(0)
    with pytest.raises(IllegalMove) as refused:
        hand.pass_cards(0, cards(chosen))
    assert (refused.value.reason, hand.view(0)) == (reason, before)


@pytest.mark.parametrize(
    ("options", "taken", "scores"),
    [
        ({}, [Rules().values.penalty_cards, (), (), ()], (0, 26, 26, 26)),
        ({"moon": "new"}, [Rules().values.penalty_cards, (), (), ()], (-26, 0, 0, 0)),
        (
            {"jack_of_diamonds": True},
            [Rules().values.penalty_cards, cards("JD"), (), ()],
            (0, 16, 26, 26),
        ),
        ({"jack_of_diamonds": True, "moon": "new"}, [DECK, (), (), ()], (-36, 0, 0, 0)),
        # 16 is what a moon with the jack would sum to.
        (
            {"jack_of_diamonds": True},
            [
                cards("QS 2H 3H 4H"),
                cards("JD"),
                Rules().values.penalty_cards - set(cards("QS 2H 3H 4H")),
                (),
            ],
            (16, -10, 10, 0),
        ),
    ],
)
def test_scores(options, taken, scores):
    assert Rules(**options).scores(taken) == scores


def test_the_game_ends_at_the_target_and_a_tie_is_shared():
    assert Rules().winners([99, 0, 3, 4]) == ()
    assert Rules().winners([100, -2, 3, -2]) == (1, 3)


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="moon must be one of"):
        Rules(moon="blue")
    with pytest.raises(ValueError, match="each card once"):
        Hand(Rules(), [DECK[:13]] * 4)
    with pytest.raises(ValueError, match="seats are 0 to 3"):
        Hand(Rules(), deal()).view(-1)
