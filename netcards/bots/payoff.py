"""What a bot plays for: its chance of winning the game, which a small network learnt from totals.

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

# Points count a little for themselves, so that a bot far ahead or behind still plays properly.
_WORTH_OF_A_POINT = 0.25
_WORTH_OF_A_WIN = 70

BIG_LOSS = STANDARD_TOTAL / 2
"""In standard points: half of a hand's total, as when the queen is taken in the standard game."""


class TotalsNetwork(Layers):
    def rate(self, standings: Any) -> Any:
        """A logit for each side. All sides share the layers, so any size of table fits."""
        hidden = self._hidden("second", self._hidden("first", standings))
        return self._linear("logit", hidden)[..., 0]


@cache
def _shipped() -> TotalsNetwork:
    return TotalsNetwork.shipped("totals")


def standings(rules: Rules, totals: Array, hands_left: Array) -> Array:
    """The inputs of `TotalsNetwork`, with the sides on the last axis but one."""
    sides = scoring.side_count(rules)
    room = np.maximum(scoring.room(rules, totals[:sides]), 0) / scoring.unit(rules)
    least_room, next_least_room, *_ = np.sort(room, axis=0)
    totals = totals[:sides] / scoring.unit(rules)
    lowest, next_lowest, *_ = np.sort(totals, axis=0)
    behind = totals - np.where(totals == lowest, next_lowest, lowest)
    # About how many more points each side will take. Luck grows with the square root of that.
    to_come = np.minimum(least_room, hands_left * STANDARD_TOTAL / sides)
    luck = 3 * np.sqrt(to_come + 10)
    columns = np.broadcast_arrays(
        behind / luck,
        (totals - totals.mean(axis=0)) / luck,
        np.clip(behind, -8, 8) / 8,
        np.minimum(room, 60) / 30,
        np.minimum(next_least_room, 60) / 30,
        np.minimum(to_come, 40) / 20,
        np.minimum(to_come, 6) / 6,
        10 / luck,
        sides - 4,
        rules.partners,
        to_come < least_room,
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
    """By seat: about how much of its payoff rides on one standard point."""
    interest: Array
    """How much each seat stands to gain from another's result, beyond what the points would say.

    The first three axes are the seat, the result and the other seat. The three results are that the
    other's side takes a `BIG_LOSS`, takes nothing, or shoots the moon.
    """


def outlook(rules: Rules, totals: Array, hands_left: Array) -> Outlook:
    sides = scoring.side_count(rules)
    unit = scoring.unit(rules)
    before = totals[:, None]
    is_other = np.eye(rules.players, dtype=int)[:, :, None]
    is_on_their_side = scoring.pooled(rules, is_other)
    big_loss = unit * (BIG_LOSS * is_on_their_side + (STANDARD_TOTAL - BIG_LOSS) / sides)
    nothing = rules.values.total * (1 - is_on_their_side) / (sides - 1)
    # The next seat takes a trick, so that the moon is not a sun.
    piles = is_other * scoring.penalty_cards(rules) | np.roll(is_other, 1, axis=0) * bits.CARD[0]
    moon = scoring.scores(rules, piles, before, hands_left)
    scores = np.stack(np.broadcast_arrays(big_loss, nothing, moon, before)[:-1], axis=1)

    worth = payoff(rules, before[:, None], scores, hands_left)
    plain = margins(scores) / unit
    # A big loss and taking nothing are commoner than a moon, so those two set the scale.
    worth -= worth[:, :2].mean(axis=(1, 2), keepdims=True)
    point_value = worth[:, :2].std(axis=(1, 2)) / plain[:, :2].std(axis=(1, 2))
    point_value = np.maximum(point_value, _WORTH_OF_A_POINT)
    interest = worth / point_value[:, None, None] - plain
    return Outlook(point_value, interest.astype(np.float32))
