"""The scoring of `Rules` as array operations. The first axis of `taken` and `totals` is seats.

Sets of cards are masks, as in `bits`. A moon is taking every penalty card, and a sun is taking
every trick. `hands_left` is how many more hands the game can have after the one being scored.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from netcards.bots import bits
from netcards.bots.bits import Array
from netcards.cards import DECK, Suit
from netcards.hearts import Rules
from netcards.hearts.rules import ZERO_TRICKS_POINTS

_STANDARD = Rules()
STANDARD_TOTAL = _STANDARD.values.total


def unit(rules: Rules) -> float:
    """How many of these rules' points make one standard point.

    Standard points are points scaled so that a hand has 26, as in the standard game. The networks
    count in them, so that every scoring has the same total.
    """
    return rules.values.total / STANDARD_TOTAL


@cache
def penalty_cards(rules: Rules) -> int:
    return bits.mask(rules.values.penalty_cards)


@cache
def honours(rules: Rules) -> int:
    """The penalty cards that are not hearts, such as the queen of spades."""
    return bits.mask(rules.values.honours)


def scoring_cards(rules: Rules) -> int:
    """The penalty cards, and the jack of diamonds if the rules give it a value."""
    return penalty_cards(rules) | rules.jack_of_diamonds * bits.JACK


def points(rules: Rules, cards: Array | int) -> Array:
    """What these cards count for their taker, before any moon."""
    tables = _points_by_suit(rules.scoring, jack_of_diamonds=rules.jack_of_diamonds)
    by_suit = (table[bits.in_suit(cards, suit)] for suit, table in tables.items())
    return np.asarray(sum(by_suit))


def standard_points(rules: Rules, cards: Array | int) -> Array:
    return np.asarray(points(rules, cards) / unit(rules))


def surplus(rules: Rules, cards: Array) -> Array:
    """How much more the penalty cards among these count than in the standard game.

    The answer is in standard points. It is negative if they count less.
    """
    if rules.values is _STANDARD.values:
        return np.zeros(cards.shape, np.float32)
    usual = points(_STANDARD, cards)
    more: Array = standard_points(rules, cards & penalty_cards(rules)) - usual
    return more


@cache
def _points_by_suit(scoring: str, *, jack_of_diamonds: bool) -> dict[Suit, Array]:
    """For each suit that scores, the points in every possible set of its cards."""
    rules = Rules(scoring=scoring, jack_of_diamonds=jack_of_diamonds)
    worth = np.array([rules.points([card]) for card in DECK]).reshape(len(Suit), bits.RANKS)
    every_set = bits.spread(np.arange(1 << bits.RANKS))[:, : bits.RANKS]
    return {suit: every_set @ worth[suit] for suit in Suit if worth[suit].any()}


def side_count(rules: Rules) -> int:
    """How many sides there are. With n sides, the first n seats are each on a different one."""
    return rules.players // 2 if rules.partners else rules.players


def pooled(
    rules: Rules, by_seat: Array, merge: Callable[[Array, Array], Array] = np.bitwise_or
) -> Array:
    """Each seat's value merged with its partner's, if it has one."""
    if not rules.partners:
        return by_seat
    merged: Array = merge(by_seat, np.roll(by_seat, rules.players // 2, axis=0))
    return merged


def shot(rules: Rules, taken: Array) -> Array:
    """Whether each seat's side has shot the moon."""
    has_all: Array = pooled(rules, taken) & penalty_cards(rules) == penalty_cards(rules)
    return has_all


def may_shoot(rules: Rules, taken: Array) -> Array:
    """Whether each seat's side has all the penalty cards taken so far."""
    return has_every_trick(rules, taken & penalty_cards(rules))


def has_every_trick(rules: Rules, taken: Array) -> Array:
    """Whether each seat's side has all the cards taken so far."""
    has_all: Array = pooled(rules, taken) == bits.union(taken)
    return has_all


def scores(rules: Rules, taken: Array, totals: Array, hands_left: Array) -> Array:
    """Each seat's score for a finished hand."""
    piles = pooled(rules, taken)
    is_shooter = shot(rules, taken)
    is_sun = rules.sun & has_every_trick(rules, taken).any(axis=0)
    moon = rules.values.total * (1 + is_sun) * is_shooter.any(axis=0)
    bonus = ZERO_TRICKS_POINTS * rules.zero_tricks_bonus * (piles == 0)
    # A "new" moon takes points off the shooter. An "old" moon adds them to everyone else instead.
    with_new_moon: Array = points(rules, piles) + bonus - (rules.values.total + moon) * is_shooter
    with_old_moon: Array = with_new_moon + moon
    if rules.moon == "auto":
        # The old moon is used unless it would end the game with the shooter losing.
        would_lose = is_shooter & losers(rules, totals + with_old_moon, hands_left)
        return np.where(would_lose.any(axis=0), with_new_moon, with_old_moon)
    return with_new_moon if rules.moon == "new" else with_old_moon


def room(rules: Rules, totals: Array) -> Array:
    """How far each total is below the target. Infinite if the game has a fixed number of hands."""
    return np.full(totals.shape, np.inf) if rules.hands else rules.target - totals


def is_game_over(rules: Rules, totals: Array, hands_left: Array) -> Array:
    """Whether these totals, after a hand, are the final ones."""
    is_over: Array = (hands_left == 0) | (room(rules, totals).min(axis=0) <= 0)
    return is_over


def losers(rules: Rules, totals: Array, hands_left: Array) -> Array:
    """Whether each seat has lost the game. Before the game is over, no seat has lost."""
    has_lost: Array = is_game_over(rules, totals, hands_left) & (totals > totals.min(axis=0))
    return has_lost
