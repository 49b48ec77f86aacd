"""The network's inputs: only what the seat on turn may know, with that seat first.

The weights depend on the order and scale of every column. A new input goes at the end, where
training gives it zero weights, so that the network keeps what it has learnt.
"""

from typing import Any, NamedTuple

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.batch import Batch, hearts_barred
from netcards.bots.bits import Array
from netcards.bots.knowledge import Knowledge, by_side, sides
from netcards.bots.options import describe_options
from netcards.hearts.rules import SIZES

CARD_INPUTS = 8 * 52
"""A position starts with eight sets of cards."""

_FOUR = np.arange(4)[:, None]
_SUITS = bits.SUITS[:, None]


class Features(NamedTuple):
    position: Array
    """A row for each hand."""
    options: Array
    """A row for each legal card of each hand."""
    hands: Array
    """The hand that each option belongs to."""
    cards: Array
    """The number of each option's card."""


def describe(batch: Batch) -> Features:
    seat, (hands, cards) = Knowledge(batch), bits.members(batch.legal())
    parts = (_shape, _trick, _score, _prospects, _clues)
    numbers = bits.rows((len(batch),), *(row for part in parts for row in part(seat)))
    position = np.concatenate([_planes(seat), numbers.T], axis=1, dtype=np.float32)
    return Features(position, describe_options(seat, hands, cards), hands, cards)


def _planes(seat: Knowledge) -> Array:
    sets = [seat.held, seat.unseen, seat.batch.trick, seat.given, seat.received]
    return bits.spread(np.array([*sets, *by_side(seat.played)[1:]]).T).reshape(-1, CARD_INPUTS)


def _shape(seat: Knowledge) -> list[Any]:
    lengths = bits.count(seat.held & _SUITS)
    return [
        by_side(seat.voids, np.bitwise_and),
        lengths / 4,
        lengths[:, None] == _FOUR[:3],
        bits.count(seat.unseen & _SUITS) / 6,
        bits.count(by_side(seat.played)[1:, None] & _SUITS) / 3,
    ]


def _trick(seat: Knowledge) -> list[Any]:
    batch, players = seat.batch, seat.rules.players
    following, side = batch.place > 0, sides(players)
    # Leading, early, last but one, or last.
    place = following * max(batch.place + 4 - players, 1)
    return [
        batch.move < 0,
        0 <= batch.move < players,
        batch.move / 26,
        place == _FOUR,
        following & (bits.SUIT[batch.best] == _FOUR),
        side[seat.winner] == _FOUR[1:],
        following * bits.RANK[batch.best] / 6,
        scoring.points(seat.rules, batch.trick) / 6,
        batch.trick & bits.PENALTY != 0,
        np.logical_not(hearts_barred(seat.rules, bits.union(seat.played))),
        side[batch.receiver] == _FOUR,
    ]


def _score(seat: Knowledge) -> list[Any]:
    rules, totals, penalised = seat.rules, seat.totals, by_side(seat.penalised)
    may_end = scoring.may_end_game(rules, totals)
    return [
        scoring.points(rules, by_side(seat.taken)) / 8,
        penalised,
        penalised & (seat.takers == 1),
        seat.takers > 1,
        rules.jack_of_diamonds,
        rules.moon == "new",
        may_end,
        may_end * np.minimum(rules.target - by_side(totals, np.maximum), 40) / 20,
        may_end * _within(by_side(totals - totals[0], np.minimum)[1:], 40) / 20,
    ]


def _prospects(seat: Knowledge) -> list[Any]:
    """The house rules, the state of the game, and how the suits lie."""
    rules, batch = seat.rules, seat.batch
    room = rules.target - seat.running
    left = scoring.points(rules, (seat.held | seat.unseen | batch.trick) & bits.PENALTY)
    may_end = room.min(axis=0) <= left
    no_trick = by_side(seat.taken == 0)
    return [
        np.array([[rules.players == size] for size in SIZES if size != 4]),
        not rules.queen_breaks_hearts,
        rules.first_trick_points and batch.move < rules.players,
        rules.zero_tricks_bonus & no_trick,
        rules.sun & ((seat.taken != 0).sum(axis=0) <= 1),
        by_side(seat.interest.swapaxes(0, 1), np.add),
        by_side(1 - np.minimum(np.maximum(room, 0), 30) / 30, np.maximum),
        by_side(room <= left),
        room.min(axis=0) <= 0,
        may_end * np.sign(seat.lead),
        may_end * _within(seat.lead, 15) / 8,
        left / 13,
        seat.suits.summary,
        seat.suits.losers / 4,
        seat.may_shoot[0] / (1 + seat.suits.losers),
    ]


def _clues(seat: Knowledge) -> list[Any]:
    """What the leads and the pass suggest, and where the queen and the jack may be."""
    places = np.array([seat.held, seat.unseen, seat.given, seat.batch.trick])
    queen_is_out = (seat.held | seat.unseen) & bits.QUEEN != 0
    guards = bits.count(seat.held & bits.BELOW_QUEEN)
    return [
        by_side(seat.led)[1:, None] & _SUITS != 0,
        bits.count(np.array([seat.received, seat.passed])[:, None] & _SUITS) / np.float32(2),
        places & bits.QUEEN != 0,
        seat.rules.jack_of_diamonds & (places & bits.JACK != 0),
        queen_is_out * bits.count(places[:2] & bits.ABOVE_QUEEN),
        queen_is_out & (guards <= _FOUR),
        (seat.unseen & bits.QUEEN != 0) & by_side(seat.voids.any(axis=1), np.bitwise_and)[1:],
    ]


def _within(values: Array, limit: int) -> Array:
    return np.maximum(np.minimum(values, limit), -limit)
