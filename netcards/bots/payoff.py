"""What a bot plays for: its chance of winning the game, which a small network learnt from totals.

The first axis of `totals` and `scores` is seats.
"""

from functools import cache
from typing import Any

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.bits import Array
from netcards.bots.layers import Layers, log_chances
from netcards.hearts import Rules
from netcards.hearts.rules import MOON_POINTS, QUEEN_POINTS

# Points count a little for themselves, so that a bot far ahead or behind still plays properly.
_POINT = 0.25
_WIN = 70


class TotalsNetwork(Layers):
    def rate(self, standings: Any) -> Any:
        """A logit for each seat. All seats share the layers, so any size of table fits."""
        return self._linear("logit", self._hidden("second", self._hidden("first", standings)))[
            ..., 0
        ]


@cache
def _shipped() -> TotalsNetwork:
    return TotalsNetwork.shipped("totals")


def standings(target: int | Array, totals: Array) -> Array:
    """The inputs of `TotalsNetwork`, with the seats on the last axis but one."""
    ranked = np.sort(totals, axis=0)
    rival = np.where(totals == ranked[0], ranked[1], ranked[0])
    room = np.maximum(target - ranked[-1], 0)
    # Luck grows with the square root of the play that is left.
    luck = 3 * np.sqrt(room + 10)
    columns = np.broadcast_arrays(
        (totals - rival) / luck,
        (totals - totals.mean(axis=0)) / luck,
        np.clip(totals - rival, -8, 8) / 8,
        np.minimum(target - totals, 60) / 30,
        np.minimum(target - ranked[-2], 60) / 30,
        np.minimum(room, 40) / 20,
        np.minimum(room, 6) / 6,
        10 / luck,
        np.array(len(totals) - 4),
    )
    return np.moveaxis(np.array(columns, np.float32), (0, 1), (-1, -2))


def winning_chances(rules: Rules, totals: Array) -> Array:
    """Each seat's chance of winning the game from these totals; exact once it is over."""
    logits = _shipped().rate(standings(rules.target, totals))
    chances = np.moveaxis(np.exp(log_chances(logits)), -1, 0)
    lowest = totals == totals.min(axis=0)
    return np.where(totals.max(axis=0) >= rules.target, lowest / lowest.sum(axis=0), chances)


def margins(scores: Array) -> Array:
    """How many points each seat scored less than the table's average."""
    below: Array = scores.mean(axis=0) - scores
    return below


def payoff(rules: Rules, totals: Array, scores: Array) -> Array:
    """What a hand's scores are worth to each seat. Higher is better."""
    worth: Array = _POINT * margins(scores) + _WIN * winning_chances(rules, totals + scores)
    return worth


def outlook(rules: Rules, totals: Array) -> tuple[Array, Array]:
    """How these totals change what is at stake in a hand: `point_value` and `interest`.

    `point_value[seat]` is about how much of that seat's payoff rides on one point.
    `interest[seat, event, other]` is how much more the seat gains than the points alone would say,
    if the other takes the queen, takes nothing, or shoots the moon.
    """
    seats = rules.players
    is_other = np.eye(seats, dtype=int)[:, :, None]
    before = totals[:, None]
    # One other seat takes a trick, so that the moon is not a sun.
    moon = is_other * bits.PENALTY | np.roll(is_other, 1, axis=0) * bits.CARD[0]
    events = np.broadcast_arrays(
        QUEEN_POINTS * is_other + (MOON_POINTS - QUEEN_POINTS) / seats,
        MOON_POINTS * (1 - is_other) / (seats - 1),
        scoring.scores(rules, moon, before),
        before,
    )
    scores = np.stack(events[:-1], axis=1)
    worth, plain = payoff(rules, before[:, None], scores), margins(scores)
    worth -= worth[:, :2].mean(axis=(1, 2), keepdims=True)
    point_value = np.maximum(worth[:, :2].std(axis=(1, 2)) / plain[:, :2].std(axis=(1, 2)), _POINT)
    interest = worth / point_value[:, None, None] - plain
    return point_value, interest.astype(np.float32)
