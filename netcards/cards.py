"""The 52 cards and their language-neutral spellings."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

__all__ = ["DECK", "Card", "Rank", "Suit", "UnreadableCard"]

_RANK_LETTERS = "23456789TJQKA"
_SUIT_LETTERS = "CDHS"
# Phones and chat programs add a variation selector to a suit symbol.
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", _SUIT_LETTERS * 2, "\ufe0e\ufe0f")


class UnreadableCard(ValueError):
    """The text names no card."""


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]


class Rank(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14


class Card(NamedTuple):
    """A playing card. Cards sort by suit, then from the two up to the ace."""

    suit: Suit
    rank: Rank

    @staticmethod
    def parse(text: str) -> "Card":
        """Read `QS`, `qs`, `Q♠`, `♠Q`, `10c`, `10 C` and the like."""
        plain = unicodedata.normalize("NFKC", text).translate(_SYMBOLS).upper()
        plain = re.sub(r"\s", "", plain).replace("10", "T")
        card = _BY_NAME.get(plain) or _BY_NAME.get(plain[::-1])
        if card is None:
            raise UnreadableCard(f"{text[:40]!r} is not a card; write a rank and a suit, as in QS")
        return card

    @property
    def number(self) -> int:
        """This card's index in `DECK`, from 0 to 51."""
        return self.suit * 13 + self.rank - 2

    def __str__(self) -> str:
        return _RANK_LETTERS[self.rank - 2] + _SUIT_LETTERS[self.suit]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


DECK = tuple(Card(suit, rank) for suit in Suit for rank in Rank)
_BY_NAME = {str(card): card for card in DECK}

Cards = tuple[Card, ...]

TWO_OF_CLUBS = Card(Suit.CLUBS, Rank.TWO)
JACK_OF_DIAMONDS = Card(Suit.DIAMONDS, Rank.JACK)
QUEEN_OF_SPADES = Card(Suit.SPADES, Rank.QUEEN)
SUITS = {suit: frozenset(card for card in DECK if card.suit is suit) for suit in Suit}
"""The thirteen cards of each suit."""


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards))
