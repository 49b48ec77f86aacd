"""Sets of cards as 64-bit masks, so that numpy can work on thousands of hands at once.

A card's bit is its `number`. Each suit has 13 bits in a row, from the two up to the ace.
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netcards import cards
from netcards.cards import DECK, Card

Array = NDArray[Any]

RANKS = len(cards.Rank)
ONE_SUIT = (1 << RANKS) - 1
"""The mask of a whole suit, once `in_suit` has moved it down to the lowest bits."""


def mask(card_set: Iterable[Card]) -> int:
    return sum(1 << card.number for card in card_set)


def count(masks: Array) -> Array:
    """How many cards are in each mask."""
    counts: Array = np.bitwise_count(masks)
    return counts


def union(masks: Array) -> Array:
    """The cards in any of the masks along the first axis."""
    joined: Array = np.bitwise_or.reduce(masks)
    return joined


def in_suit(masks: Array | int, suit: Array | int) -> Array | int:
    """The cards of one suit, moved down so that its two is the lowest bit."""
    return masks >> RANKS * suit & ONE_SUIT


def lowest(masks: Array) -> Array:
    """The number of the lowest-numbered card in each mask, which must not be empty."""
    # `masks & -masks` keeps only the lowest bit.
    return count((masks & -masks) - 1).astype(int)


def lowest_few(masks: Array, few: int) -> Array:
    """The `few` lowest cards of each mask, as one-card masks along a new first axis.

    If a mask has fewer cards than that, its last one-card masks are zero.
    """
    firsts = []
    for _ in range(few):
        firsts.append(masks & -masks)
        masks = masks ^ firsts[-1]
    return np.array(firsts)


def up_to_top(masks: Array) -> Array:
    """Each mask, which must be of one suit, with every card below its highest added.

    Some bits of lower suits may be set too.
    """
    for shift in (1, 2, 4, 8):
        masks = masks | masks >> shift
    return masks


def spread(masks: Array) -> Array:
    """Each mask as 52 booleans along a new last axis, one for each card."""
    octets = np.ascontiguousarray(masks, dtype="<i8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=len(DECK), bitorder="little").view(bool)


def members(masks: Array) -> tuple[Array, Array]:
    """Two arrays, with an item for each card in each mask: the mask's index, the card's number."""
    return np.divmod(np.flatnonzero(spread(masks)), len(DECK))


def rows(shape: tuple[int, ...], *parts: Any) -> Array:
    """Stack a network's inputs along a new first axis.

    A part that broadcasts to `shape` becomes one row. A part with extra axes in front becomes one
    row for each index of those axes.
    """
    # `np.shape` would first make an array of each plain number, which is slow.
    row_counts = [math.prod(getattr(part, "shape", ())[: -len(shape)]) for part in parts]
    stacked = np.empty((sum(row_counts), *shape), np.float32)
    start = 0
    for part, row_count in zip(parts, row_counts, strict=True):
        block = part.reshape(row_count, *part.shape[-len(shape) :]) if row_count > 1 else part
        stacked[start : start + row_count] = block
        start += row_count
    return stacked


ALL = mask(DECK)
HIGH = mask(card for card in DECK if card.rank >= cards.Rank.TEN)
"""The tens and above."""
HEARTS = mask(cards.SUITS[cards.Suit.HEARTS])
TWOS = mask(card for card in DECK if card.rank is cards.Rank.TWO)
# Throughout the bots, "the jack" is the jack of diamonds and "the queen" is the queen of spades.
JACK = mask([cards.JACK_OF_DIAMONDS])
QUEEN = mask([cards.QUEEN_OF_SPADES])
SUITS = np.array([mask(cards.SUITS[suit]) for suit in cards.Suit])

# These arrays are indexed by a card's number. CARD is the mask of the card alone, and SUIT_OF is
# the mask of its whole suit. SUIT and RANK are numbers from 0. BELOW and ABOVE are the masks of the
# lower and the higher cards of its suit.
CARD = np.array([mask([card]) for card in DECK])
SUIT = np.array([card.suit for card in DECK])
RANK = np.array([card.rank - cards.Rank.TWO for card in DECK])
SUIT_OF = SUITS[SUIT]
BELOW = SUIT_OF & (CARD - 1)
ABOVE = SUIT_OF & ~BELOW & ~CARD
ABOVE_QUEEN = int(ABOVE[cards.QUEEN_OF_SPADES.number])
BELOW_QUEEN = int(BELOW[cards.QUEEN_OF_SPADES.number])
