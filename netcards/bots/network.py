"""The policy network: it rates each legal card, from what one seat may know."""

from functools import cache
from typing import Any

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.features import Features, describe
from netcards.bots.layers import Layers

POINTS_PER_LOGIT = 0.2
"""Training makes a logit stand for this many points of payoff."""

# More hands than this at once overflow the processor's cache.
_HANDS_AT_ONCE = 512


class Network(Layers):
    def understand(self, position: Any) -> Any:
        """The hidden layers' summary of each position, which `rate` combines with each card."""
        return self._hidden("second", self._hidden("first", position))

    def rate(self, understood: Any, seen: Features) -> Any:
        """A logit for each legal card.

        All cards share these layers, so what training learns about one card applies to the others.
        """
        mixed = self._linear("option", seen.options)
        mixed += self._linear("context", understood)[seen.hands]
        mixed += self.weights["card"][seen.cards]
        return self._linear("logit", self._hidden("judge", self._relu(mixed)))[:, 0]

    def logits(self, batch: Batch) -> Array:
        """A logit for each card of each hand; minus infinity where it is illegal."""
        seen = describe(batch)
        return by_card(seen, self.rate(self.understand(seen.position), seen))

    def choose(self, batch: Batch, hands: Array | np.bool_ = np.True_) -> Array:
        """The number of a card for the seat on turn in each hand of the batch.

        It is the best-rated card in the hands for which `hands` is true, by default all of them. In
        the others, and wherever the choice cannot matter, it is the lowest-numbered legal card.
        """
        legal = batch.legal()
        cards = bits.lowest(legal)
        choosing = np.flatnonzero(hands & has_choice(batch, legal))
        for start in range(0, len(choosing), _HANDS_AT_ONCE):
            some = choosing[start : start + _HANDS_AT_ONCE]
            cards[some] = self.logits(batch.pick(some)).argmax(axis=1)
        return cards


def has_choice(batch: Batch, legal: Array) -> Array:
    """Whether the seat on turn has cards that differ, and something left to play for."""
    matters: Array = (bits.count(batch.distinct(legal)) > 1) & batch.undecided()
    return matters


def by_card(seen: Features, logits: Array) -> Array:
    """Spread a value for each legal card into a table by hand and card, with -inf elsewhere."""
    table = np.full((len(seen.position), 52), -np.inf, np.float32)
    table[seen.hands, seen.cards] = logits
    return table


@cache
def shipped() -> Network:
    """The network with the weights that come with the package."""
    return Network.shipped("policy")
