import pytest

from netcards.cards import DECK, Card, Rank, Suit, UnreadableCard


@pytest.mark.parametrize(
    "text", ["10c", "tc", "10♣", "♣10", "10 C", " TC\r\n", "10♣\ufe0f", "１０Ｃ", "10\u00a0♧"]
)
def test_spellings_of_the_ten_of_clubs(text):
    assert Card.parse(text) == Card(Suit.CLUBS, Rank.TEN)


@pytest.mark.parametrize("text", ["", "Q", "1C", "11C", "QSS", "01C", "SS", "queen"])
def test_text_that_names_no_card(text):
    with pytest.raises(UnreadableCard, match="is not a card"):
        Card.parse(text)


def test_every_card_survives_its_name_and_number():
    assert [Card.parse(str(card)).number for card in DECK] == list(range(52))
    assert str(Card.parse("♠q")) == "QS"
