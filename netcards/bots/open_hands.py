"""The forecast's inputs: how every seat stands between two tricks, with all the cards face up.

Each seat gets the same inputs, so "I" in the comments is any one seat. The weights depend on the
order and scale of every input. A new input goes at the end.
"""

from typing import Any, NamedTuple

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.batch import Batch, hearts_barred
from netcards.bots.bits import Array
from netcards.cards import Suit
from netcards.hearts.rules import SIZES

_ROUNDS = 4
"""How many tricks in one suit are looked ahead. A suit is seldom led more often than this."""
PLAIN_STYLES = 6
"""How many values of `Batch.style`, other than 0, the forecaster can tell apart."""
_ZERO_TO_THREE = np.arange(_ROUNDS, dtype=np.uint8)[:, None, None, None]
"""Comparing a count with this gives one input for each of these values."""


class OpenHands(NamedTuple):
    """The inputs of the forecasting network for one batch."""

    seats: Array
    """A row of inputs for each seat of each hand, seat by seat."""
    roles: Array
    """By hand, role and seat: the seat's share in that role, which the network uses as a weight.

    There are three roles. All seats share the first equally. The second belongs to the leader, and
    the third to the holder of the queen of spades.
    """


def describe(batch: Batch) -> OpenHands:
    players = batch.rules.players
    place = (np.arange(players)[:, None] - batch.turn) % players
    has_queen = batch.held & bits.QUEEN != 0
    suits = _Suits(batch.held)
    inputs = bits.rows(
        batch.held.shape,
        *suits.inputs(has_queen),
        _by_suit(batch.lacks) == bits.ONE_SUIT,  # The voids that my plays have shown.
        *_order(place, has_queen),
        *_queen_and_jack(batch),
        *_score(batch, suits),
        *_values(batch),
        *_players(batch),
    )
    roles = np.array([np.full(place.shape, 1 / players), place == 0, has_queen], np.float32)
    return OpenHands(inputs.reshape(len(inputs), -1).T, np.moveaxis(roles, -1, 0).copy())


class _Suits:
    """How each seat stands in each suit. The last three axes are suit, seat and hand.

    Each mask is of one suit, shifted as by `bits.in_suit`.
    """

    def __init__(self, held: Array) -> None:
        self.mine = _by_suit(held)
        self.theirs = np.bitwise_or.reduce(self.mine, axis=1, keepdims=True) ^ self.mine
        self.length = bits.count(self.mine)
        self.winners = bits.count(self.mine & ~bits.up_to_top(self.theirs))
        """How many of my cards are higher than all of the other seats' cards."""
        longest_other = _merge_other_seats(self.length, np.maximum)
        # Once my winners have drawn all the others' cards, the rest of mine win too.
        self.losers = (self.length - self.winners) * (self.winners < longest_other)
        self.my_lowest = bits.lowest_few(self.mine, _ROUNDS)
        top = _highest(self.mine)
        self.my_highest = np.array([top, _highest(self.mine ^ top)])
        self.must_win = (self.my_lowest == self.my_lowest.max(axis=2, keepdims=True)) & (
            self.my_lowest != 0
        )
        """For each round of the suit: whether I win it if everyone plays their lowest card."""

    def inputs(self, has_queen: Array) -> list[Any]:
        length = self.length
        theirs = self.theirs
        my_lowest = self.my_lowest
        # How many of the others' cards are under each of my four lowest, and over my two highest.
        under = bits.count(theirs & (my_lowest - (my_lowest != 0)))
        over = bits.count(theirs & -self.my_highest)
        shortest_other = _merge_other_seats(length, np.minimum)
        queen_holders_length = np.where(has_queen, length, bits.RANKS).min(axis=1, keepdims=True)
        quarter = np.float32(0.25)
        return [
            length * quarter,
            length <= _ZERO_TO_THREE,
            bits.count(theirs) * quarter / 2,
            under * quarter,
            # Whether my lowest card, and my next lowest, are under all of the others' cards.
            (under[:2] == 0) & (my_lowest[:2] != 0),
            self.must_win,
            over * quarter,
            self.winners != 0,
            self.winners * quarter,
            self.losers * quarter,
            # Whether another seat is void or nearly so, and whether all of them are void.
            shortest_other <= _ZERO_TO_THREE[:2],
            _merge_other_seats(length == 0, np.logical_and),
            # Whether the queen's holder runs out of the suit soon, and before I do.
            (queen_holders_length <= _ZERO_TO_THREE[:3]) & (length > queen_holders_length),
        ]


def _order(place: Array, has_queen: Array) -> list[Any]:
    """Where each seat plays in the coming trick, and how far it sits after the queen's holder."""
    players = len(place)
    after_queen = (place - (place * has_queen).sum(axis=0)) % players * has_queen.any(axis=0)
    return [
        place == 0,
        place == 1,
        place == players - 1,
        np.float32(1 / players) * place,
        after_queen == 1,
        after_queen == players - 1,
        np.array([players == size for size in SIZES if size != 4])[:, None, None],
    ]


def _queen_and_jack(batch: Batch) -> list[Any]:
    """The queen of spades and the jack of diamonds, and the cards that guard or catch them."""
    held = batch.held
    unplayed = batch.unplayed()
    inputs: list[Any] = []
    for card in (bits.QUEEN, bits.JACK):
        number = card.bit_length() - 1
        is_in_play = (unplayed & card != 0) & (card == bits.QUEEN or batch.rules.jack_of_diamonds)
        # Guards are lower cards of the suit, which can be played instead when the suit is led.
        guards = bits.count(held & bits.BELOW[number])
        holds = is_in_play & (held & card != 0)
        above = is_in_play * bits.count(held & bits.ABOVE[number])
        inputs += [is_in_play, holds, above, holds & (guards <= _ZERO_TO_THREE[:, 0])]
        # Whether I hold a higher card with few guards, and so may be forced to capture this one.
        inputs += [(above != 0) & ~holds & (guards <= _ZERO_TO_THREE[:3, 0])]
    # The last input is whether I passed the queen, and it is still unplayed.
    return [*inputs, batch.passed & unplayed & bits.QUEEN != 0]


def _score(batch: Batch, suits: _Suits) -> list[Any]:
    """The stage of the hand, who has taken penalty cards, and each seat's hopes of a moon."""
    rules = batch.rules
    taken = scoring.pooled(rules, batch.taken)
    penalised = taken & scoring.penalty_cards(rules) != 0
    penalised_sides = penalised[: scoring.side_count(rules)].sum(axis=0)
    can_shoot = scoring.may_shoot(rules, taken)
    # An exit is a suit in which I can lead my lowest card and lose the trick.
    exits = (suits.length != 0) & ~suits.must_win[0]
    return [
        batch.move == 0 and not rules.first_trick_points,
        # The number of tricks left, and its inverse.
        batch.moves_left / rules.players / 6,
        4 * rules.players / batch.moves_left,
        hearts_barred(rules, ~batch.unplayed()),
        not rules.queen_breaks_hearts,
        penalised_sides == 0,
        penalised_sides == 1,
        can_shoot & penalised,
        can_shoot * bits.count(taken & bits.HEARTS) / np.float32(4),
        # My hopes of a moon fall with each card of mine that can be beaten.
        can_shoot / (np.float32(1) + suits.losers.sum(axis=0, dtype=np.uint8)),
        can_shoot & (suits.losers[Suit.HEARTS] == 0),
        exits.sum(axis=0, dtype=np.uint8) <= _ZERO_TO_THREE[:2, 0],
        rules.zero_tricks_bonus & (taken == 0),
    ]


def _values(batch: Batch) -> list[Any]:
    """How the scoring differs from the standard one, and who holds its points."""
    rules = batch.rules
    unplayed = batch.unplayed()
    other_honours = scoring.honours(rules) & ~bits.QUEEN
    holds_other_honour = batch.held & other_honours != 0
    guards = bits.count(batch.held & bits.BELOW_QUEEN)
    return [
        scoring.surplus(rules, np.array([bits.HEARTS, bits.QUEEN])[:, None, None]) / 5,
        scoring.standard_points(rules, batch.held & other_honours) / 4,
        scoring.standard_points(rules, unplayed & other_honours) / 6,
        scoring.surplus(rules, batch.held & bits.HEARTS) / 3,
        holds_other_honour & (guards <= _ZERO_TO_THREE[:, 0]),
        rules.sun & scoring.has_every_trick(rules, batch.taken),
    ]


def _players(batch: Batch) -> list[Any]:
    """Whether there are partners, and which seats have a `Batch.style` other than the network's."""
    has_style = batch.style == np.arange(1, PLAIN_STYLES + 1)[:, None, None]
    return [batch.rules.partners, has_style, has_style.mean(axis=1, keepdims=True)]


def _by_suit(masks: Array) -> Array:
    return np.asarray(bits.in_suit(masks, np.arange(len(Suit))[:, None, None]), np.int16)


def _highest(masks: Array) -> Array:
    """The highest card of each mask, which must be of one suit, as a one-card mask."""
    highest: Array = masks & ~(bits.up_to_top(masks) >> 1)
    return highest


def _merge_other_seats(values: Array, merge: np.ufunc) -> Array:
    """For each seat, the other seats' values merged into one. The axes are suit, seat and hand."""
    players = values.shape[1]
    others = (np.arange(1, players)[:, None] + np.arange(players)) % players
    merged: Array = merge.reduce(values[:, others], axis=1)
    return merged
