"""How a hand is likely to end, given all the cards, so that a playout can stop after one trick."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.layers import Layers
from netcards.bots.open_hands import OpenHands, describe
from netcards.bots.payoff import margins
from netcards.bots.scoring import may_shoot
from netcards.hearts.rules import JACK_POINTS, MOON_POINTS, QUEEN_POINTS, ZERO_TRICKS_POINTS

# More hands than this at once overflow the processor's cache.
_HANDS_AT_ONCE = 256
_HEARTS = MOON_POINTS - QUEEN_POINTS


class Forecast(NamedTuple):
    """By seat and hand: how many hearts it will have taken, and its chance of each other thing."""

    hearts: Array
    queen: Array
    jack: Array
    moon: Array
    no_trick: Array

    @classmethod
    def of(cls, batch: Batch, logits: Array) -> "Forecast":
        """What has been taken, plus a share of the rest by these logits, one row to a field."""
        hearts, queen, jack, moon, no_trick = np.exp(np.clip(logits, -30, 30))
        unplayed = batch.unplayed()

        def share(cards: int, odds: Array) -> Array:
            left = bits.count(unplayed & cards)
            expected: Array = bits.count(batch.taken & cards) + left * odds / odds.sum(axis=0)
            return expected

        moon *= may_shoot(batch.taken)
        return cls(
            share(bits.HEARTS, hearts),
            share(bits.QUEEN, queen),
            share(bits.JACK, jack),
            moon / (moon.sum(axis=0) + ((unplayed & bits.PENALTY != 0) | ~moon.any(axis=0))),
            (batch.taken == 0) * no_trick / (no_trick + (unplayed != 0)),
        )

    def payoff(self, batch: Batch) -> Array:
        """About what `batch.payoff` will be, supposing that each point counts as the last did."""
        rules, queen = batch.rules, self.queen - self.moon
        others = (
            self.hearts
            - _HEARTS * self.moon
            + JACK_POINTS * rules.jack_of_diamonds * self.jack
            + ZERO_TRICKS_POINTS * rules.zero_tricks_bonus * self.no_trick
        )
        for_queen, for_nothing, for_moon = batch.interest.swapaxes(0, 1)
        # Those two events are this many points apart, against the other seats.
        for_point = (for_queen - for_nothing) / (QUEEN_POINTS + MOON_POINTS / (rules.players - 1))
        interest = for_queen * queen + for_point * others + for_moon * self.moon
        plain = margins(QUEEN_POINTS * queen + others - MOON_POINTS * self.moon)
        worth: Array = plain + interest.sum(axis=1)
        return worth


class Forecaster(Layers):
    def rate(self, seen: OpenHands) -> Any:
        """Logits by seat, hand and field of `Forecast`. All seats share the layers."""
        by_seat = (seen.roles.shape[-1], len(seen.roles), -1)
        alone = self._hidden("first", seen.seats)
        table = seen.roles @ alone.reshape(by_seat).swapaxes(0, 1)
        mixed = self._linear("second", alone).reshape(by_seat)
        mixed = self._relu(mixed + self._linear("table", table.reshape(len(table), -1)))
        judged = self._linear("third", mixed.reshape(len(alone), -1)).reshape(by_seat)
        judged = self._relu(judged + self._linear("rivals", mixed.mean(0)))
        return self._linear("logit", judged.reshape(len(alone), -1)).reshape(by_seat)

    def forecast(self, batch: Batch) -> Forecast:
        """For hands that are between two tricks."""
        parts = np.array_split(np.arange(len(batch)), -(-len(batch) // _HANDS_AT_ONCE))
        logits = np.concatenate([self.rate(describe(batch.pick(part))) for part in parts], axis=1)
        return Forecast.of(batch, np.moveaxis(logits, -1, 0))


@cache
def shipped() -> Forecaster:
    return Forecaster.shipped("forecast")
