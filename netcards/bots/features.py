"""The network's inputs: only what the seat on turn may know, with that seat first.

The weights depend on the order and scale of every column. A new input goes at the end, where
training gives it zero weights, so that the network keeps what it has learnt. The divisors only
bring each input near 1.
"""

from typing import Any, NamedTuple

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.batch import Batch, hearts_barred
from netcards.bots.bits import Array
from netcards.bots.knowledge import Knowledge, by_direction, directions
from netcards.bots.options import describe_options
from netcards.hearts.rules import SIZES

CARD_INPUTS = 8 * 52
"""A position starts with eight sets of cards."""

_ZERO_TO_THREE = np.arange(4)[:, None]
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
    seat = Knowledge(batch)
    hands, cards = bits.members(batch.legal())
    parts = (_shape, _trick, _score, _prospects, _clues, _values, _partner, _ending, _habits)
    numbers = bits.rows((len(batch),), *(row for part in parts for row in part(seat)))
    position = np.concatenate([_card_sets(seat), numbers.T], axis=1, dtype=np.float32)
    return Features(position, describe_options(seat, hands, cards), hands, cards)


def _card_sets(seat: Knowledge) -> Array:
    sets = [seat.held, seat.unseen, seat.batch.trick, seat.given, seat.received]
    played_by_others = by_direction(seat.played)[1:]
    return bits.spread(np.array([*sets, *played_by_others]).T).reshape(-1, CARD_INPUTS)


def _shape(seat: Knowledge) -> list[Any]:
    lengths = bits.count(seat.held & _SUITS)
    return [
        by_direction(seat.voids, np.bitwise_and),
        lengths / 4,
        lengths[:, None] == _ZERO_TO_THREE[:3],
        bits.count(seat.unseen & _SUITS) / 6,
        bits.count(by_direction(seat.played)[1:, None] & _SUITS) / 3,
    ]


def _trick(seat: Knowledge) -> list[Any]:
    batch = seat.batch
    players = seat.rules.players
    is_following = batch.place > 0
    direction = directions(players)
    # Leading, early, last but one, or last.
    place = is_following * max(batch.place + 4 - players, 1)
    return [
        batch.move < 0,
        0 <= batch.move < players,
        batch.move / 26,
        place == _ZERO_TO_THREE,
        is_following & (bits.SUIT[batch.best] == _ZERO_TO_THREE),
        direction[seat.winner] == _ZERO_TO_THREE[1:],
        is_following * bits.RANK[batch.best] / 6,
        seat.points(batch.trick) / 6,
        batch.trick & scoring.penalty_cards(seat.rules) != 0,
        np.logical_not(hearts_barred(seat.rules, bits.union(seat.played))),
        direction[batch.receiver] == _ZERO_TO_THREE,
    ]


def _score(seat: Knowledge) -> list[Any]:
    penalised = by_direction(seat.penalised)
    may_end = seat.batch.may_end_game()
    room = np.minimum(seat.target - by_direction(seat.totals, np.maximum), 40)
    leads = by_direction(seat.totals - seat.totals[0], np.minimum)[1:]
    return [
        seat.points(by_direction(seat.taken)) / 8,
        penalised,
        penalised & (seat.penalised_sides == 1),
        seat.penalised_sides > 1,
        seat.rules.jack_of_diamonds,
        seat.rules.moon == "new",
        may_end,
        may_end * room / 20,
        may_end * _within(leads, 40) / 20,
    ]


def _prospects(seat: Knowledge) -> list[Any]:
    """The house rules, the state of the game, and how the suits lie."""
    rules = seat.rules
    batch = seat.batch
    in_play = seat.held | seat.unseen | batch.trick
    points_left = seat.points(in_play & scoring.penalty_cards(rules))
    least_room = seat.room.min(axis=0)
    may_end = seat.is_last | (least_room <= points_left)
    return [
        np.array([[rules.players == size] for size in SIZES if size != 4]),
        not rules.queen_breaks_hearts,
        rules.first_trick_points and batch.move < rules.players,
        rules.zero_tricks_bonus & by_direction(seat.taken == 0),
        seat.may_take_sun.any(axis=0),
        by_direction(seat.interest.swapaxes(0, 1), np.add),
        by_direction(1 - np.minimum(np.maximum(seat.room, 0), 30) / 30, np.maximum),
        by_direction(seat.room <= points_left),
        seat.is_last | (least_room <= 0),
        may_end * np.sign(seat.lead),
        may_end * _within(seat.lead, 15) / 8,
        points_left / 13,
        seat.suits.summary,
        seat.suits.losers / 4,
        seat.may_shoot[0] / (1 + seat.suits.losers),
    ]


def _clues(seat: Knowledge) -> list[Any]:
    """What the leads and the pass suggest, and where the queen and the jack may be."""
    places = _places(seat)
    queen_is_out = (seat.held | seat.unseen) & bits.QUEEN != 0
    guards = bits.count(seat.held & bits.BELOW_QUEEN)
    has_discarded = by_direction(seat.voids.any(axis=1), np.bitwise_and)[1:]
    return [
        by_direction(seat.led)[1:, None] & _SUITS != 0,
        bits.count(np.array([seat.received, seat.passed])[:, None] & _SUITS) / np.float32(2),
        places & bits.QUEEN != 0,
        seat.rules.jack_of_diamonds & (places & bits.JACK != 0),
        queen_is_out * bits.count(places[:2] & bits.ABOVE_QUEEN),
        queen_is_out & (guards <= _ZERO_TO_THREE),
        (seat.unseen & bits.QUEEN != 0) & has_discarded,
    ]


def _values(seat: Knowledge) -> list[Any]:
    """How the scoring differs from the standard one, and where its points lie."""
    rules = seat.rules
    places = _places(seat)
    other_honours = scoring.honours(rules) & ~bits.QUEEN
    return [
        scoring.surplus(rules, np.array([[bits.HEARTS], [bits.QUEEN]])) / 5,
        seat.points(other_honours) / 6,
        1 - 1 / scoring.unit(rules),
        seat.points(places & other_honours) / 4,
        scoring.surplus(rules, places & bits.HEARTS) / 3,
        not rules.must_break_hearts,
    ]


def _partner(seat: Knowledge) -> list[Any]:
    batch = seat.batch
    partner = seat.partner
    inputs = [
        1,
        seat.winner == partner,
        batch.move >= 0 and batch.place < partner,
        batch.receiver == partner,
        seat.voids[partner],
        seat.led[partner] & _SUITS != 0,
        seat.may_shoot[0] & seat.penalised[0],
        seat.penalised_sides > 1,
    ]
    return [seat.rules.partners * row for row in inputs]


def _ending(seat: Knowledge) -> list[Any]:
    """How near a fixed ending is, and who may still take the sun."""
    return [
        seat.is_last,
        1 / (1 + seat.batch.hands_left) * (seat.batch.hands_left < 8),
        seat.is_last * _within(seat.lead, 3) / 3,
        seat.may_take_sun[0] * (seat.taken[0] != 0),
        seat.may_take_sun[0] / (1 + seat.suits.losers),
    ]


def _habits(seat: Knowledge) -> list[Any]:
    """How cautiously the others have played, which hints at their cards and at how they go on."""
    # A seat that plays a card which a cautious player would have played earlier is not one that
    # always ducks.
    surprises = by_direction(bits.count(seat.played & seat.skipped), np.maximum)[1:]
    skipped = by_direction(seat.skipped, np.bitwise_and)[1:]
    tricks = max(seat.batch.move, 0) // seat.rules.players
    led_by_others = bits.union(seat.led[1:])
    return [
        np.minimum(surprises, 4) / 2,
        (surprises == 0) * tricks / 6,
        np.minimum(surprises.sum(axis=0), 8) / 3,
        bits.count(skipped[:, None] & seat.unseen & _SUITS) / 3,
        skipped & seat.unseen & bits.QUEEN != 0,
        bits.count(led_by_others & bits.HIGH) / 2,
        bits.count(led_by_others & ~bits.HIGH) / 2,
        bits.count(seat.received & bits.HIGH) / 2,
    ]


def _places(seat: Knowledge) -> Array:
    return np.array([seat.held, seat.unseen, seat.given, seat.batch.trick])


def _within(values: Array, limit: int) -> Array:
    return np.maximum(np.minimum(values, limit), -limit)
