"""Odds about each suit that a good player works out, and that a small network learns badly.

They become inputs of the policy network. A seat is void in a suit if it holds none of it. An exit
is a card that I can lead and another seat must beat, so that I no longer have the lead.

The odds are rough. They suppose that each unseen card falls to its holder independently.
"""

from typing import NamedTuple

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.cards import Suit

_SUITS = bits.SUITS[:, None]
# Added to avoid dividing by zero, or taking its logarithm.
_TINY = np.float32(1e-4)


class TrickOdds(NamedTuple):
    """What the seats that have still to play may do to the card that is winning a trick."""

    stands: Array
    """The chance that none of those seats is forced to beat the card."""
    unbeatable: Array
    """The chance that none of them holds a card that beats it."""
    discards: Array
    """How many of them can be expected to discard."""
    queen: Array
    """The chance that one of them can discard the queen of spades."""


class SuitReading:
    """What the seat on turn can work out about how each suit lies.

    `unseen` is the cards that the other seats hold, and `given` is those of them that this seat
    passed. The axes of `voids` are the other seats (clockwise from this one), suit and hand.
    """

    def __init__(self, batch: Batch, held: Array, unseen: Array, given: Array, voids: Array):
        self._unknown = unseen & ~given
        """The cards whose holder this seat does not know."""
        self._given = given
        self._receiver = batch.receiver - 1
        """The index among the other seats of the one that I pass to, or -1 if there is no pass."""
        self._seats_to_play = batch.rules.players - 1 - batch.place
        mine = held & _SUITS
        theirs = unseen & _SUITS
        holding_chances = _holding_chances(~voids, bits.count(theirs))
        self._log_miss = np.log(1 + _TINY - holding_chances)
        """By other seat and suit: the log of the chance that it lacks a given unknown card."""
        self._holds_queen = holding_chances[:, Suit.SPADES] * (self._unknown & bits.QUEEN != 0)
        self._holds_queen[self._receiver] += given & bits.QUEEN != 0

        my_lowest = bits.lowest_few(mine, 3)
        under_my_lowest = _SUITS & np.maximum(my_lowest - 1, 0)
        void = self._holds_none(self._log_miss, self._unknown, given, _SUITS)
        # A seat is forced to beat my lowest card if it has cards of the suit, but no lower one.
        forced = self._holds_none(self._log_miss, self._unknown, given, under_my_lowest[0]) - void
        no_exit = np.where(mine, (1 - forced).prod(axis=0), 1)
        up_to_top = bits.up_to_top(theirs)
        sure_losers = bits.count(mine & np.maximum((theirs & -theirs) - 1, 0))

        self.summary = np.array(
            [
                *bits.count(theirs & under_my_lowest) / np.float32(4),
                sure_losers / np.float32(2),
                bits.count(mine & ~up_to_top) / np.float32(2),
                1 - no_exit,
                1 - (1 - void).prod(axis=0),
            ]
        )
        """Seven rows, each by suit and hand.

        The first three count the unseen cards under each of my three lowest. The next two count my
        cards that are sure to lose, and those that are sure to win. The last two are the chance
        that my lowest card is an exit, and the chance that another seat is void.
        """
        self.losers = bits.count(mine & up_to_top).sum(axis=0)
        """How many of my cards can be beaten."""
        self.no_other_exit = (no_exit + _TINY).prod(axis=0) / (no_exit + _TINY)
        """By suit: the chance that I have no exit in any other suit."""

    def trick_odds(self, hands: Array, best: Array) -> TrickOdds:
        """How the trick may end in the hands at these indexes, if `best` is winning it so far."""
        later = self._log_miss[: self._seats_to_play]
        # For each seat still to play, pick the entry for the suit of `best` in each hand.
        log_miss = later.reshape(len(later), later.shape[1] * later.shape[2]).take(
            bits.SUIT[best] * later.shape[2] + hands, axis=1
        )
        sets = np.array([bits.SUIT_OF[best], bits.BELOW[best], bits.ABOVE[best]])
        void, no_lower, no_higher = self._holds_none(
            log_miss[:, None], self._unknown[hands], self._given[hands], sets
        ).swapaxes(0, 1)
        return TrickOdds(
            (1 - no_lower + void).prod(axis=0),
            no_higher.prod(axis=0),
            void.sum(axis=0),
            (void * self._holds_queen[: self._seats_to_play].take(hands, axis=1)).sum(axis=0),
        )

    def _holds_none(self, log_miss: Array, unknown: Array, given: Array, cards: Array) -> Array:
        """By other seat: the chance that it holds none of these cards, which are of one suit."""
        chances: Array = np.exp(log_miss * bits.count(unknown & cards))
        if 0 <= self._receiver < len(chances):
            chances[self._receiver] *= given & cards == 0
        return chances


def _holding_chances(may_hold: Array, unseen: Array) -> Array:
    """By other seat and suit: the chance that it holds a given unseen card of that suit."""
    holding_chances = may_hold.astype(np.float32)
    holding_chances /= holding_chances.sum(axis=0) + _TINY
    # All seats hold about as many cards, so a seat that is void in one suit has more of the others.
    holding_chances /= (holding_chances * unseen).sum(axis=1, keepdims=True) + _TINY
    holding_chances /= holding_chances.sum(axis=0) + _TINY
    return holding_chances
