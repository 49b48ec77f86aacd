"""Counting that a good player does and a small network learns badly: exits, voids and risks.

The odds are rough. They suppose that each unseen card falls to its holder independently.
"""

from typing import NamedTuple

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.cards import Suit

_SUITS = bits.SUITS[:, None]
_TINY = np.float32(1e-4)


class TrickOdds(NamedTuple):
    stands: Array
    """The chance that nobody still to play is forced to beat the best card."""
    unbeatable: Array
    """The chance that none of them can."""
    discards: Array
    """How many of them can be expected to discard."""
    queen: Array
    """The chance that one of them can discard the queen of spades."""


class SuitReading:
    """What the seat on turn can work out about how each suit lies.

    The axes of `voids` are the other seats (clockwise from the seat on turn), suit and hand.
    """

    def __init__(self, batch: Batch, held: Array, unseen: Array, given: Array, voids: Array):
        self._unknown = unseen & ~given
        self._given = given
        self._receiver = batch.receiver - 1
        self._to_play = batch.rules.players - 1 - batch.place
        mine = held & _SUITS
        theirs = unseen & _SUITS
        shares = _shares(~voids, bits.count(theirs))
        self._log_miss = np.log(1 + _TINY - shares)
        self._queen = shares[:, Suit.SPADES] * (self._unknown & bits.QUEEN != 0)
        self._queen[self._receiver] += given & bits.QUEEN != 0

        lowest = bits.lowest_few(mine, 3)
        under = _SUITS & np.maximum(lowest - 1, 0)
        void = self._holds_none(self._log_miss, self._unknown, given, _SUITS)
        forced = self._holds_none(self._log_miss, self._unknown, given, under[0]) - void
        stuck = np.where(mine, (1 - forced).prod(axis=0), 1)
        up_to_top = bits.up_to_top(theirs)
        lows = bits.count(mine & np.maximum((theirs & -theirs) - 1, 0))

        self.summary = np.array(
            [
                *bits.count(theirs & under) / np.float32(4),
                lows / np.float32(2),
                bits.count(mine & ~up_to_top) / np.float32(2),
                1 - stuck,
                1 - (1 - void).prod(axis=0),
            ]
        )
        """By suit: the unseen cards under my three lowest; how many of mine are sure to lose, and
        to win; the chance that my lowest gets me off lead; and the chance that someone is void."""
        self.losers = bits.count(mine & up_to_top).sum(axis=0)
        """How many of my cards can be beaten."""
        self.no_other_exit = (stuck + _TINY).prod(axis=0) / (stuck + _TINY)
        """By suit: the chance that no other suit gets me off lead."""

    def trick_odds(self, hands: Array, best: Array) -> TrickOdds:
        """How the trick may end in each of these hands, with this card winning it so far."""
        later = self._log_miss[: self._to_play]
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
            (void * self._queen[: self._to_play].take(hands, axis=1)).sum(axis=0),
        )

    def _holds_none(self, log_miss: Array, unknown: Array, given: Array, cards: Array) -> Array:
        """By other seat: the chance that it holds none of these cards, which are of one suit."""
        chances: Array = np.exp(log_miss * bits.count(unknown & cards))
        if 0 <= self._receiver < len(chances):
            chances[self._receiver] *= given & cards == 0
        return chances


def _shares(may_hold: Array, unseen: Array) -> Array:
    """By other seat and suit: the chance that it holds a given unseen card of that suit."""
    shares = may_hold.astype(np.float32)
    shares /= shares.sum(axis=0) + _TINY
    # The hands are equally long, so a seat that is void in one suit has more of the others.
    shares /= (shares * unseen).sum(axis=1, keepdims=True) + _TINY
    shares /= shares.sum(axis=0) + _TINY
    return shares
