"""The payoff, which is what a bot plays for: mostly its chance of winning the whole game.

A small network estimates that chance from the totals. A standard point is a point scaled so that a
hand has 26 of them under any scoring.

The first axis of `totals` and `scores` is seats. `hands_left` is how many more hands the game can
have once those totals are reached.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.bits import Array
from netcards.bots.layers import Layers, log_chances
from netcards.bots.scoring import STANDARD_TOTAL
from netcards.hearts import Rules

# The payoff for one standard point, and for winning the game. Points count a little for themselves,
# so that a bot far ahead or behind still plays properly.
_WORTH_OF_A_POINT = 0.25
_WORTH_OF_A_WIN = 70

BIG_LOSS = STANDARD_TOTAL / 2
"""In standard points: half of a hand's total, as when the queen is taken in the standard game."""


class TotalsNetwork(Layers):
    """Estimates each side's chance of winning the game, from the inputs that `standings` gives."""

    def rate(self, standings: Any) -> Any:
        """A logit for each side. All sides share the layers, so any size of table fits."""
        hidden = self._hidden("second", self._hidden("first", standings))
        return self._linear("logit", hidden)[..., 0]


@cache
def _shipped() -> TotalsNetwork:
    return TotalsNetwork.shipped("totals")


def standings(rules: Rules, totals: Array, hands_left: Array) -> Array:
    """The inputs of `TotalsNetwork`. The last two axes are the side and the input."""
    sides = scoring.side_count(rules)
    # Room is how many more points would bring a side to the target.
    room = np.maximum(scoring.room(rules, totals[:sides]), 0) / scoring.unit(rules)
    least_room, next_least_room, *_ = np.sort(room, axis=0)
    totals = totals[:sides] / scoring.unit(rules)
    lowest, next_lowest, *_ = np.sort(totals, axis=0)
    # How far each side is behind its best rival. It is negative for a side that is ahead of all.
    behind = totals - np.where(totals == lowest, next_lowest, lowest)
    # About how many more points each side will take before the game ends.
    points_to_come = np.minimum(least_room, hands_left * STANDARD_TOTAL / sides)
    # About how far luck can still move a total, which grows with the square root of those points.
    spread = 3 * np.sqrt(points_to_come + 10)
    columns = np.broadcast_arrays(
        behind / spread,
        (totals - totals.mean(axis=0)) / spread,
        np.clip(behind, -8, 8) / 8,
        np.minimum(room, 60) / 30,
        np.minimum(next_least_room, 60) / 30,
        np.minimum(points_to_come, 40) / 20,
        np.minimum(points_to_come, 6) / 6,
        10 / spread,
        sides - 4,
        rules.partners,
        # Whether the game is likely to run out of hands before anyone reaches the target.
        points_to_come < least_room,
        1 / np.maximum(hands_left, 1),
        # The more that one card is worth, the more a hand's scores vary.
        4 * max(rules.values.points.values()) / rules.values.total - 2,
    )
    return np.moveaxis(np.array(columns, np.float32), (0, 1), (-1, -2))


def winning_chances(rules: Rules, totals: Array, hands_left: Array) -> Array:
    """Each seat's chance of winning the game from these totals; exact once it is over."""
    logits = _shipped().rate(standings(rules, totals, hands_left))
    chances = np.moveaxis(np.exp(log_chances(logits)), -1, 0)
    is_lowest = totals[: len(chances)] == totals.min(axis=0)
    is_over = scoring.is_game_over(rules, totals, hands_left)
    by_side = np.where(is_over, is_lowest / is_lowest.sum(axis=0), chances)
    by_seat: Array = by_side[np.arange(rules.players) % len(by_side)]
    return by_seat


def margins(scores: Array) -> Array:
    """How many points each seat scored less than the table's average."""
    below: Array = scores.mean(axis=0) - scores
    return below


def payoff(rules: Rules, totals: Array, scores: Array, hands_left: Array) -> Array:
    """What a hand's scores are worth to each seat. Higher is better."""
    for_points = _WORTH_OF_A_POINT * margins(scores) / scoring.unit(rules)
    for_winning = _WORTH_OF_A_WIN * winning_chances(rules, totals + scores, hands_left)
    worth: Array = for_points + for_winning
    return worth


class Outlook(NamedTuple):
    """How the totals change what is at stake in a hand."""

    point_value: Array
    """By seat: about how much its payoff changes with one standard point."""
    interest: Array
    """How much each seat gains from another seat's result, beyond the change in its `margins`.

    For example, a seat has an interest in the leader's taking points. The unit is standard points.

    The first three axes are the seat, the result and the other seat. The three results are that the
    other's side takes a `BIG_LOSS`, takes nothing, or shoots the moon.
    """


def outlook(rules: Rules, totals: Array, hands_left: Array) -> Outlook:
    """What is at stake in a hand that starts from these totals, found by trying three results."""
    sides = scoring.side_count(rules)
    unit = scoring.unit(rules)
    totals_before = totals[:, None]
    # In the next arrays, the second axis is the seat whose result is being tried: the "other" seat.
    is_other = np.eye(rules.players, dtype=int)[:, :, None]
    is_on_their_side = scoring.pooled(rules, is_other)
    big_loss = unit * (BIG_LOSS * is_on_their_side + (STANDARD_TOTAL - BIG_LOSS) / sides)
    no_points = rules.values.total * (1 - is_on_their_side) / (sides - 1)
    # For a moon, the other seat takes every penalty card. The seat after it takes one harmless
    # card, so that the moon does not count as a sun.
    piles = is_other * scoring.penalty_cards(rules) | np.roll(is_other, 1, axis=0) * bits.CARD[0]
    moon = scoring.scores(rules, piles, totals_before, hands_left)
    # `totals_before` is here only to give the three results their full shape.
    scores = np.stack(np.broadcast_arrays(big_loss, no_points, moon, totals_before)[:-1], axis=1)

    worth = payoff(rules, totals_before[:, None], scores, hands_left)
    standard_margins = margins(scores) / unit
    # A big loss and taking nothing are commoner than a moon, so `point_value` is fitted to them.
    worth -= worth[:, :2].mean(axis=(1, 2), keepdims=True)
    point_value = worth[:, :2].std(axis=(1, 2)) / standard_margins[:, :2].std(axis=(1, 2))
    point_value = np.maximum(point_value, _WORTH_OF_A_POINT)
    interest = worth / point_value[:, None, None] - standard_margins
    return Outlook(point_value, interest.astype(np.float32))
