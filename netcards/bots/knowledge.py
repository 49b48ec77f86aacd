"""What the seat on turn may know, turned so that this seat comes first."""

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.suits import SuitReading

_SUITS = bits.SUITS[:, None]


def sides(players: int) -> Array:
    """The network sees any table as four sides: itself, left, everyone opposite, and right."""
    return np.array([0, 1, *[2] * (players - 3), 3])


def by_side(by_seat: Array, merge: np.ufunc = np.bitwise_or) -> Array:
    """Values by seat as values by side. With three seats, the side opposite has zeros."""
    if len(by_seat) == 4:
        return by_seat
    opposite = merge.reduce(by_seat[2:-1]) if len(by_seat) > 3 else np.zeros_like(by_seat[0])
    return np.array([by_seat[0], by_seat[1], opposite, by_seat[-1]])


class Knowledge:
    """Arrays by seat start with the seat on turn, and go clockwise."""

    def __init__(self, batch: Batch) -> None:
        self.batch, self.rules = batch, batch.rules
        players, hands = batch.rules.players, np.arange(len(batch))
        seats = (batch.turn + np.arange(players)[:, None]) % players
        turned = seats * len(batch) + hands
        self.played, self.taken = batch.played.take(turned), batch.taken.take(turned)
        self.totals, self.lacks = batch.totals.take(turned), batch.lacks.take(turned)
        self.interest = batch.interest[batch.turn, np.arange(3)[:, None, None], seats, hands] / 10
        self.held, unplayed = batch.held.take(turned[0]), batch.unplayed()
        self.unseen = unplayed & ~self.held
        self.passed, self.led = batch.passed.take(turned[0]), batch.led.take(turned)
        self.given = self.passed & unplayed
        self.received = batch.passed.take(turned[-batch.receiver]) * (batch.move >= 0)
        self.voids = self.lacks[:, None] & _SUITS == _SUITS
        self.winner = (batch.winner - batch.turn) % players * (batch.place > 0)
        self.penalised = self.taken & bits.PENALTY != 0
        self.takers = self.penalised.sum(axis=0)
        self.may_shoot = scoring.may_shoot(self.taken)
        self.running = self.totals + scoring.points(self.rules, self.taken)
        self.lead = self.running[1:].min(axis=0) - self.running[0]
        self.suits = SuitReading(batch, self.held, self.unseen, self.given, self.voids[1:])
