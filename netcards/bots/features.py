"""The network's inputs: only what the seat on turn may know, with that seat first.

The shipped weights depend on the order and scale of every column here.
"""

from typing import NamedTuple

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch, worth
from netcards.bots.bits import Array
from netcards.bots.payoff import may_end

_FOUR = np.arange(4)
_ABOVE_QUEEN = int(bits.ABOVE[bits.CARD == bits.QUEEN][0])


class Features(NamedTuple):
    position: Array
    """A row for each hand."""
    options: Array
    """A row for each legal card of each hand."""
    rows: Array
    """The hand that each option belongs to."""
    cards: Array
    """The number of each option's card."""


def from_turn(batch: Batch, by_seat: Array) -> Array:
    """The columns turned so that the seat on turn comes first."""
    return np.take_along_axis(by_seat, (batch.turn[:, None] + _FOUR) % 4, axis=1)


def describe(batch: Batch) -> Features:
    hands = np.arange(len(batch))
    held, gone = batch.held[hands, batch.turn], batch.gone()
    given = batch.passed[hands, batch.turn] & ~gone
    received = batch.passed[hands, (batch.turn - batch.direction) % 4] * (batch.move >= 0)
    unseen = bits.ALL & ~held & ~gone
    played = from_turn(batch, batch.played)[:, 1:]
    voids = from_turn(batch, batch.lacks)[:, :, None] & bits.SUITS == bits.SUITS
    planes = bits.spread(np.column_stack([held, unseen, batch.trick, given, received, played]))
    position = _columns(
        planes,
        voids,
        *_shape(held, unseen, played),
        *_trick(batch, gone),
        *_score(batch),
    )
    rows, cards = np.nonzero(bits.spread(batch.legal()))
    options = _options(batch, rows, cards, held[rows], unseen[rows], given[rows], voids)
    return Features(position, options, rows, cards)


def _shape(held: Array, unseen: Array, played: Array) -> list[Array]:
    lengths = bits.count(held[:, None] & bits.SUITS)
    return [
        lengths / 4,
        lengths[:, :, None] == np.arange(3),
        bits.count(unseen[:, None] & bits.SUITS) / 6,
        bits.count(played[:, :, None] & bits.SUITS) / 3,
    ]


def _trick(batch: Batch, gone: Array) -> list[Array]:
    following = batch.place > 0
    stage = [batch.move < 0, 0 <= batch.move < 4, batch.move / 26, *np.eye(4)[batch.place]]
    return [
        np.broadcast_to(np.array(stage), (len(batch), len(stage))),
        following & (batch.best[:, None] // 13 == _FOUR),
        following & ((batch.winner - batch.turn)[:, None] % 4 == _FOUR[1:]),
        following * (batch.best % 13) / 6,
        worth(batch.trick, batch.jack) / 6,
        batch.trick & bits.PENALTY != 0,
        gone & bits.PENALTY != 0,
        batch.direction[:, None] == _FOUR,
    ]


def _score(batch: Batch) -> list[Array]:
    taken, totals = from_turn(batch, batch.taken), from_turn(batch, batch.totals)
    penalised = taken & bits.PENALTY != 0
    takers = penalised.sum(axis=1, keepdims=True)
    ending = may_end(batch)[:, None]
    return [
        from_turn(batch, batch.points()) / 8,
        penalised,
        penalised & (takers == 1),
        takers > 1,
        batch.jack,
        batch.new_moon,
        ending,
        ending * np.minimum(batch.target[:, None] - totals, 40) / 20,
        ending * np.clip(totals[:, 1:] - totals[:, :1], -40, 40) / 20,
    ]


def _options(
    batch: Batch, rows: Array, cards: Array, held: Array, unseen: Array, given: Array, voids: Array
) -> Array:
    """How each card stands among those left in its suit, which matters more than its rank."""
    card, above, below = bits.CARD[cards], bits.ABOVE[cards], bits.BELOW[cards]
    neighbours = bits.count(
        np.column_stack([unseen & above, unseen & below, held & above, held & below])
    )
    best, following = batch.best[rows], batch.place > 0
    beats = following & (card & bits.ABOVE[best] != 0)
    ducks = following & (card & bits.BELOW[best] != 0)
    still_to_play = voids[rows, 1 : 4 - batch.place, cards // 13]
    suit = bits.SUIT_OF[cards]
    return _columns(
        neighbours / 4,
        neighbours == 0,
        neighbours[:, :2] == 1,
        cards[:, None] // 13 == _FOUR,
        cards % 13 / 6,
        beats,
        ducks,
        following & ~beats & ~ducks,
        ducks & (held & above & bits.BELOW[best] == 0),
        beats * worth(batch.trick[rows] | card, batch.jack[rows]) / 6,
        still_to_play.sum(axis=1),
        bits.count(given & above) / 2,
        bits.count(given & below) / 2,
        unseen & suit & bits.QUEEN != 0,
        held & suit & bits.QUEEN != 0,
        (card & _ABOVE_QUEEN != 0) & (unseen & bits.QUEEN != 0),
        batch.jack[rows] * (unseen & below & bits.JACK != 0),
        batch.jack[rows] * (card == bits.JACK),
    )


def _columns(*parts: Array) -> Array:
    flat = [part.reshape(len(part), -1) for part in parts]
    return np.concatenate(flat, axis=1, dtype=np.float32, casting="unsafe")
