"""The scoring of `Rules` as array operations. The first axis of `taken` and `totals` is seats."""

import numpy as np

from netcards.bots import bits
from netcards.bots.bits import Array
from netcards.hearts import Rules
from netcards.hearts.rules import JACK_POINTS, MOON_POINTS, QUEEN_POINTS, ZERO_TRICKS_POINTS


def scoring_cards(rules: Rules) -> int:
    return bits.PENALTY | rules.jack_of_diamonds * bits.JACK


def points(rules: Rules, cards: Array) -> Array:
    """What these cards count for their taker, before any moon."""
    worth: Array = bits.count(cards & bits.HEARTS) + QUEEN_POINTS * (cards & bits.QUEEN != 0)
    if rules.jack_of_diamonds:
        worth += JACK_POINTS * (cards & bits.JACK != 0)
    return worth


def shot(taken: Array) -> Array:
    """Whether each seat has shot the moon."""
    has_all: Array = taken & bits.PENALTY == bits.PENALTY
    return has_all


def may_shoot(taken: Array) -> Array:
    """Whether each seat has all the penalty cards taken so far."""
    theirs = taken & bits.PENALTY
    has_all: Array = theirs == bits.union(theirs)
    return has_all


def scores(rules: Rules, taken: Array, totals: Array) -> Array:
    shooter = shot(taken)
    is_sun = rules.sun & ((taken != 0).sum(axis=0) == 1)
    moon = MOON_POINTS * (1 + is_sun) * shooter.any(axis=0)
    bonus = ZERO_TRICKS_POINTS * rules.zero_tricks_bonus * (taken == 0)
    new: Array = points(rules, taken) + bonus - (MOON_POINTS + moon) * shooter
    old: Array = new + moon
    if rules.moon == "auto":
        return np.where((shooter & losers(rules, totals + old)).any(axis=0), new, old)
    return new if rules.moon == "new" else old


def may_end_game(rules: Rules, totals: Array) -> Array:
    """Whether a hand that starts from these totals can be the last."""
    may_end: Array = totals.max(axis=0) + MOON_POINTS >= rules.target
    return may_end


def losers(rules: Rules, totals: Array) -> Array:
    """Whether each seat has lost the game: none has until someone reaches the target."""
    lost: Array = (totals.max(axis=0) >= rules.target) & (totals > totals.min(axis=0))
    return lost
