"""What the seat on turn may know in each hand of a batch. The policy network's inputs use it."""

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.suits import SuitReading

_SUITS = bits.SUITS[:, None]


def directions(players: int) -> Array:
    """Each seat's direction from seat 0: itself (0), left (1), opposite (2) or right (3).

    The network sees a table of any size as these four, so several seats can be opposite.
    """
    return np.array([0, 1, *[2] * (players - 3), 3])


def by_direction(by_seat: Array, merge: np.ufunc = np.bitwise_or) -> Array:
    """Merge values by seat into one for each of the four `directions`.

    With three seats nobody is opposite, and that value is zero.
    """
    if len(by_seat) == 4:
        return by_seat
    opposite = merge.reduce(by_seat[2:-1]) if len(by_seat) > 3 else np.zeros_like(by_seat[0])
    return np.array([by_seat[0], by_seat[1], opposite, by_seat[-1]])


class Knowledge:
    """What the seat on turn knows, as arrays whose last axis is the hands of a batch.

    Seats are renumbered, so that the seat on turn is 0 and the others follow clockwise. Sets of
    cards are masks. What a seat has taken includes its partner's tricks. Points are standard
    points, of which a hand has 26 under any scoring.
    """

    def __init__(self, batch: Batch) -> None:
        rules = batch.rules
        hands = np.arange(len(batch))
        seats = (batch.turn + np.arange(rules.players)[:, None]) % rules.players
        # Taking these indexes from one of the batch's arrays by seat and hand renumbers its seats.
        flat_index = seats * len(batch) + hands
        self.batch = batch
        self.rules = rules
        self.partner = rules.players // 2
        """The seat opposite, which means something only where the rules have partners."""

        unplayed = batch.unplayed()
        self.held = batch.held.take(flat_index[0])
        self.unseen = unplayed & ~self.held
        """The cards that the other seats hold between them."""
        self.passed = batch.passed.take(flat_index[0])
        self.given = self.passed & unplayed
        """The cards passed that the receiver still holds."""
        self.received = batch.passed.take(flat_index[-batch.receiver]) * (not batch.is_passing)
        self.played = batch.played.take(flat_index)
        self.led = batch.led.take(flat_index)
        self.skipped = batch.skipped.take(flat_index)
        """By seat: the cards that would have been safer to play than one that it did play."""
        self.voids = batch.lacks.take(flat_index)[:, None] & _SUITS == _SUITS
        """By seat and suit: whether the seat has shown that it holds none of the suit."""
        self.suits = SuitReading(batch, self.held, self.unseen, self.given, self.voids[1:])
        self.winner = (batch.winner - batch.turn) % rules.players * (batch.place > 0)
        """The seat that is winning the trick, or 0 if it has no card yet."""

        sides = scoring.side_count(rules)
        self.taken = scoring.pooled(rules, batch.taken.take(flat_index))
        self.penalised = self.taken & scoring.penalty_cards(rules) != 0
        """By seat: whether its side has taken a penalty card."""
        self.penalised_sides = self.penalised[:sides].sum(axis=0)
        """How many sides have taken a penalty card. With two or more, there can be no moon."""
        self.may_shoot = scoring.may_shoot(rules, self.taken)
        self.may_take_sun = rules.sun & scoring.has_every_trick(rules, self.taken)

        totals = batch.totals.take(flat_index)
        running_totals = totals + scoring.points(rules, self.taken)
        unit = scoring.unit(rules)
        self.totals = totals / unit
        self.target = np.inf if rules.hands else rules.target / unit
        self.room = scoring.room(rules, running_totals) / unit
        """How many more points would bring each seat to the target."""
        self.ahead_by = (running_totals[1:sides].min(axis=0) - running_totals[0]) / unit
        """How far this seat is ahead of its closest rival, counting the tricks taken so far."""
        self.is_last_hand = batch.hands_left == 0
        results = np.arange(3)[:, None, None]
        self.interest = batch.interest[batch.turn, results, seats, hands] / 10
        """By result and seat: what this seat gains if that seat's side has that result.

        The three results are taking many points, taking none, and shooting the moon.
        """

    def points(self, cards: Array | int) -> Array:
        return scoring.standard_points(self.rules, cards)
