"""Sets of cards as 64-bit masks, so that numpy can work on thousands of hands at once."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netcards import cards
from netcards.cards import DECK, Card
from netcards.hearts.rules import PENALTY_CARDS

Array = NDArray[Any]


def mask(these: Iterable[Card]) -> int:
    return sum(1 << card.number for card in these)


def count(masks: Array) -> Array:
    counts: Array = np.bitwise_count(masks)
    return counts


def spread(masks: Array) -> Array:
    """The masks with one more axis: a 0 or 1 for each card."""
    octets = np.ascontiguousarray(masks, dtype="<i8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=len(DECK), bitorder="little")


ALL = mask(DECK)
PENALTY = mask(PENALTY_CARDS)
HEARTS = mask(cards.SUITS[cards.Suit.HEARTS])
TWO_OF_CLUBS = mask([cards.TWO_OF_CLUBS])
JACK = mask([cards.JACK_OF_DIAMONDS])
QUEEN = mask([cards.QUEEN_OF_SPADES])
SUITS = np.array([mask(cards.SUITS[suit]) for suit in cards.Suit])

# Indexed by a card's number. ABOVE and BELOW stay within the card's suit.
CARD = np.array([mask([card]) for card in DECK])
SUIT_OF = np.repeat(SUITS, 13)
BELOW = SUIT_OF & (CARD - 1)
ABOVE = SUIT_OF & ~BELOW & ~CARD
