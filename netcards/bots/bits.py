"""Sets of cards as 64-bit masks, so that numpy can work on thousands of hands at once."""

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


def mask(these: Iterable[Card]) -> int:
    return sum(1 << card.number for card in these)


def count(masks: Array) -> Array:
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
    """The number of the first card in each mask, which must not be empty."""
    return count((masks & -masks) - 1).astype(int)


def lowest_few(masks: Array, few: int) -> Array:
    """The `few` lowest cards of each mask, as one-card masks along a new first axis.

    Where a mask runs out of cards, the rest are zero.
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

    A part that broadcasts to `shape` is one input. One with more axes in front is several.
    """
    # `np.shape` would first make an array of each plain number, which is slow.
    heights = [math.prod(getattr(part, "shape", ())[: -len(shape)]) for part in parts]
    stacked = np.empty((sum(heights), *shape), np.float32)
    top = 0
    for part, height in zip(parts, heights, strict=True):
        block = part.reshape(height, *part.shape[-len(shape) :]) if height > 1 else part
        stacked[top : top + height] = block
        top += height
    return stacked


ALL = mask(DECK)
HIGH = mask(card for card in DECK if card.rank >= cards.Rank.TEN)
HEARTS = mask(cards.SUITS[cards.Suit.HEARTS])
TWOS = mask(card for card in DECK if card.rank is cards.Rank.TWO)
JACK = mask([cards.JACK_OF_DIAMONDS])
QUEEN = mask([cards.QUEEN_OF_SPADES])
SUITS = np.array([mask(cards.SUITS[suit]) for suit in cards.Suit])

# Indexed by a card's number. ABOVE and BELOW stay within the card's suit.
CARD = np.array([mask([card]) for card in DECK])
SUIT = np.array([card.suit for card in DECK])
RANK = np.array([card.rank - cards.Rank.TWO for card in DECK])
SUIT_OF = SUITS[SUIT]
BELOW = SUIT_OF & (CARD - 1)
ABOVE = SUIT_OF & ~BELOW & ~CARD
ABOVE_QUEEN = int(ABOVE[cards.QUEEN_OF_SPADES.number])
BELOW_QUEEN = int(BELOW[cards.QUEEN_OF_SPADES.number])
