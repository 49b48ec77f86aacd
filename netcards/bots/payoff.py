"""What a bot plays for: points against the table, and near the end, the game itself."""

import numpy as np

from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.hearts.rules import MOON_POINTS

# What winning the game is worth, in points of one hand.
_WIN = 40


def may_end(batch: Batch) -> Array:
    """Whether this hand could be the last of its game."""
    near: Array = batch.totals.max(axis=1) + MOON_POINTS >= batch.target
    return near


def payoff(batch: Batch) -> Array:
    """Each seat's result for a finished hand. Higher is better, and a row sums to zero."""
    scores = batch.scores()
    margin = scores.mean(axis=1, keepdims=True) - scores
    chance = _chance_to_win(batch.totals + scores, batch.target)
    result: Array = np.where(may_end(batch)[:, None], margin / 2 + _WIN * (chance - 0.25), margin)
    return result


def _chance_to_win(totals: Array, target: Array) -> Array:
    """Exact once the game is over. Until then a lead counts for less the more is left to play."""
    room = target - totals.max(axis=1)
    doubt = np.where(room > 0, 6 + room / 4, 0.01)
    odds = np.exp((totals.min(axis=1, keepdims=True) - totals) / doubt[:, None])
    chance: Array = odds / odds.sum(axis=1, keepdims=True)
    return chance
