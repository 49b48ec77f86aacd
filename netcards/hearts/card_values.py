"""The penalty cards of each variant of Hearts, and what each card is worth."""

from collections.abc import Mapping

from netcards.cards import QUEEN_OF_SPADES, SUITS, Card, Rank, Suit


class CardValues:
    def __init__(self, points: Mapping[Card, int]) -> None:
        self.points = points
        self.penalty_cards = frozenset(points)
        self.honours = self.penalty_cards - SUITS[Suit.HEARTS]
        """The penalty cards that are not hearts, such as the queen of spades."""
        self.total = sum(points.values())
        """The points of all the penalty cards together, which is also what a moon is worth."""


_HEARTS = SUITS[Suit.HEARTS]
_ONE_POINT_PER_HEART = dict.fromkeys(_HEARTS, 1)
_KING_OF_SPADES = Card(Suit.SPADES, Rank.KING)
_ACE_OF_SPADES = Card(Suit.SPADES, Rank.ACE)

SCORINGS: Mapping[str, CardValues] = {
    "standard": CardValues(_ONE_POINT_PER_HEART | {QUEEN_OF_SPADES: 13}),
    "black-maria": CardValues(
        _ONE_POINT_PER_HEART | {QUEEN_OF_SPADES: 13, _KING_OF_SPADES: 10, _ACE_OF_SPADES: 7}
    ),
    "spot": CardValues({card: int(card.rank) for card in _HEARTS} | {QUEEN_OF_SPADES: 25}),
}
"""The key is the value of `Rules.scoring`. Stored games are scored again from these tables, so an
entry must never change."""
