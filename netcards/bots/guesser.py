"""The network that guesses the hidden cards, from what one seat has seen passed and played."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from netcards.bots import bits
from netcards.bots.bits import Array
from netcards.bots.layers import Layers

LENGTH_CAP = 7
"""A longer suit counts as this long."""


class Guess(NamedTuple):
    """Logits. The three directions are left, opposite and right."""

    holders: Any
    """By hand, card, and the direction that holds the card."""
    lengths: Any
    """By hand, direction, suit, and how many cards of the suit that direction holds."""


class Guesser(Layers):
    def guess(self, position: Any) -> Guess:
        """`position` is the same input that the policy network has."""
        hidden = self._hidden("second", self._hidden("first", position))
        return Guess(
            self._linear("holders", hidden).reshape(-1, 52, 3),
            self._linear("lengths", hidden).reshape(-1, 3, 4, LENGTH_CAP + 1),
        )


def suit_lengths(held: Array) -> Array:
    """The length of each suit in each set of cards, up to `LENGTH_CAP`, along a new last axis."""
    lengths: Array = np.minimum(bits.count(held[..., None] & bits.SUITS), LENGTH_CAP)
    return lengths


@cache
def shipped() -> Guesser:
    return Guesser.shipped("guesser")
