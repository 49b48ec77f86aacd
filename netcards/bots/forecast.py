"""How a hand is likely to end, given all the cards, so that a playout can stop after one trick.

A standard point is a point scaled so that a hand has 26 of them under any scoring.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.layers import Layers
from netcards.bots.open_hands import OpenHands, describe
from netcards.bots.payoff import BIG_LOSS, margins
from netcards.bots.scoring import STANDARD_TOTAL
from netcards.hearts import Rules
from netcards.hearts.rules import JACK_POINTS, ZERO_TRICKS_POINTS

# More hands than this at once overflow the processor's cache.
_HANDS_AT_ONCE = 256


class Forecast(NamedTuple):
    """What each seat is expected to have by the end. Each field is an array by seat and hand."""

    hearts: Array
    """The standard points that the seat itself will have taken in hearts."""
    honours: Array
    """The standard points that the seat itself will have taken in other penalty cards."""
    jack: Array
    """The chance that the seat itself takes the jack of diamonds."""
    moon: Array
    """The chance that the seat's side shoots the moon."""
    no_trick: Array
    """The chance that the seat's side takes no trick."""
    sun: Array
    """The chance that the seat's side takes every trick."""

    @classmethod
    def of(cls, rules: Rules, taken: Array, logits: Array) -> "Forecast":
        """What each seat has taken, plus its expected share of the cards still to be taken.

        `logits` are the network's output, with one row for each field.
        """
        hearts, honours, jack, *for_sides = np.exp(np.clip(logits, -30, 30))
        moon, no_trick, sun = (scoring.pooled(rules, odds, _geometric_mean) for odds in for_sides)
        untaken = bits.mask(rules.deck) & ~bits.union(taken)

        def points_in(cards: int, odds: Array) -> Array:
            shared = scoring.standard_points(rules, untaken & cards) * odds / odds.sum(axis=0)
            expected: Array = scoring.standard_points(rules, taken & cards) + shared
            return expected

        # Turn odds into chances. The odds of an event's not happening are 1 while that is still
        # possible, and 0 once it is not.
        moon = moon * scoring.may_shoot(rules, taken)
        may_be_no_moon = (untaken & scoring.penalty_cards(rules) != 0) | ~moon.any(axis=0)
        moon = moon / (moon[: scoring.side_count(rules)].sum(axis=0) + may_be_no_moon)
        is_going_on = untaken != 0
        return cls(
            points_in(bits.HEARTS, hearts),
            points_in(scoring.honours(rules), honours),
            (taken & bits.JACK != 0) + (untaken & bits.JACK != 0) * jack / jack.sum(axis=0),
            moon,
            (scoring.pooled(rules, taken) == 0) * no_trick / (no_trick + is_going_on),
            moon * scoring.has_every_trick(rules, taken) * sun / (sun + is_going_on),
        )

    def payoff(self, batch: Batch) -> Array:
        """An estimate of `batch.payoff`, which treats the payoff as linear in the points taken."""
        rules = batch.rules
        sides = scoring.side_count(rules)

        def without_moon(points: Array, cards: int) -> Array:
            """Each side's expected points in `cards`, less those that it takes in a moon."""
            points_in_moons = scoring.standard_points(rules, cards) * self.moon
            outside_moons: Array = scoring.pooled(rules, points, np.add) - points_in_moons
            return outside_moons

        honours = without_moon(self.honours, scoring.honours(rules))
        jack = JACK_POINTS * rules.jack_of_diamonds * scoring.pooled(rules, self.jack, np.add)
        no_trick = ZERO_TRICKS_POINTS * rules.zero_tricks_bonus * self.no_trick
        bonuses = (jack + no_trick) / scoring.unit(rules)
        other_points = without_moon(self.hearts, bits.HEARTS) + bonuses
        # A sun counts as a second moon.
        moons = self.moon + rules.sun * self.sun

        big_loss_interest, no_points_interest, moon_interest = batch.interest.swapaxes(0, 1)
        # An interest is what a seat gains from another seat's result, beyond the points themselves.
        # It is known for a big loss and for taking nothing, so the interest in one point is the
        # slope between those two. A side that takes nothing is ahead of each other side by an equal
        # share of the hand's points, which is why that share is added to the distance.
        points_apart = BIG_LOSS + STANDARD_TOTAL / (sides - 1)
        interest_per_point = (big_loss_interest - no_points_interest) / points_apart
        interest = (
            big_loss_interest * honours / BIG_LOSS
            + interest_per_point * other_points
            + moon_interest * moons
        )
        from_points = margins(honours + other_points - STANDARD_TOTAL * moons)
        worth: Array = from_points + interest[:, :sides].sum(axis=1)
        return worth


def _geometric_mean(first: Array, second: Array) -> Array:
    mean: Array = np.sqrt(first) * np.sqrt(second)
    return mean


class Forecaster(Layers):
    """The network that makes a `Forecast`, from the inputs in `open_hands`."""

    def rate(self, rules: Rules, inputs: OpenHands) -> Any:
        """The logits for a `Forecast`, with the axes seat, hand and field.

        Every seat is run through the same layers. A seat is first looked at alone, and is then
        combined with its partner, with the seats that have a role, and with the average seat.
        """
        by_seat_shape = (rules.players, len(inputs.roles), -1)
        alone = self._hidden("first", inputs.seats)
        by_role = inputs.roles @ alone.reshape(by_seat_shape).swapaxes(0, 1)
        mixed = self._linear("second", alone).reshape(by_seat_shape)
        if rules.partners:
            opposite = np.roll(rules.seats, rules.players // 2)
            mixed = mixed + self._linear("partner", alone).reshape(by_seat_shape)[opposite]
        mixed = self._relu(mixed + self._linear("table", by_role.reshape(len(by_role), -1)))
        judged = self._linear("third", mixed.reshape(len(alone), -1)).reshape(by_seat_shape)
        judged = self._relu(judged + self._linear("rivals", mixed.mean(0)))
        return self._linear("logit", judged.reshape(len(alone), -1)).reshape(by_seat_shape)

    def forecast(self, batch: Batch) -> Forecast:
        """The forecast for every hand of the batch, which must be between two tricks."""
        parts = np.array_split(np.arange(len(batch)), math.ceil(len(batch) / _HANDS_AT_ONCE))
        logits = [self.rate(batch.rules, describe(batch.pick(part))) for part in parts]
        by_field = np.moveaxis(np.concatenate(logits, axis=1), -1, 0)
        return Forecast.of(batch.rules, batch.taken, by_field)


@cache
def shipped() -> Forecaster:
    """The forecaster with the trained weights that come with the package."""
    return Forecaster.shipped("forecast")
