"""The network's inputs: only what the seat on turn may know, with that seat first.

The weights depend on the order and scale of every column. A new input goes at the end, where
training gives it zero weights, so that the network keeps what it has learnt.
"""

from typing import Any, NamedTuple

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.batch import Batch, hearts_barred
from netcards.bots.bits import Array
from netcards.bots.suits import SuitReading
from netcards.hearts.rules import MOON_POINTS, QUEEN_POINTS, SIZES

CARD_INPUTS = 8 * 52
"""A position starts with eight sets of cards."""

_FOUR = np.arange(4)[:, None]
_SUITS = bits.SUITS[:, None]
_ABOVE_QUEEN = int(bits.ABOVE[bits.CARD == bits.QUEEN][0])


class Features(NamedTuple):
    position: Array
    """A row for each hand."""
    options: Array
    """A row for each legal card of each hand."""
    hands: Array
    """The hand that each option belongs to."""
    cards: Array
    """The number of each option's card."""


def sides(players: int) -> Array:
    """The network sees any table as four sides: itself, left, everyone opposite, and right."""
    return np.array([0, 1, *[2] * (players - 3), 3])


def by_side(by_seat: Array, merge: np.ufunc = np.bitwise_or) -> Array:
    """Values by seat as values by side. With three seats, the side opposite has zeros."""
    if len(by_seat) == 4:
        return by_seat
    opposite = merge.reduce(by_seat[2:-1]) if len(by_seat) > 3 else np.zeros_like(by_seat[0])
    return np.array([by_seat[0], by_seat[1], opposite, by_seat[-1]])


def describe(batch: Batch) -> Features:
    seat = _Seat(batch)
    hands, cards = bits.members(batch.legal())
    numbers = _rows(len(batch), *seat.shape(), *seat.trick(), *seat.score(), *seat.prospects())
    position = np.concatenate([seat.planes(), numbers.T], axis=1, dtype=np.float32)
    options = _rows(len(cards), *seat.standing(hands, cards), *seat.consequences(hands, cards))
    return Features(position, options.T, hands, cards)


class _Seat:
    """What the seat on turn knows. Arrays by seat start with it and go clockwise."""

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
        self.given = batch.passed.take(turned[0]) & unplayed
        self.received = batch.passed.take(turned[-batch.receiver]) * (batch.move >= 0)
        self.voids = self.lacks[:, None] & _SUITS == _SUITS
        self.winner = (batch.winner - batch.turn) % players * (batch.place > 0)
        self.penalised = self.taken & bits.PENALTY != 0
        self.takers = self.penalised.sum(axis=0)
        self.running = self.totals + scoring.points(self.rules, self.taken)
        self.lead = self.running[1:].min(axis=0) - self.running[0]
        self.suits = SuitReading(batch, self.held, self.unseen, self.given, self.voids[1:])

    def planes(self) -> Array:
        sets = [self.held, self.unseen, self.batch.trick, self.given, self.received]
        return bits.spread(np.array([*sets, *by_side(self.played)[1:]]).T).reshape(-1, CARD_INPUTS)

    def shape(self) -> list[Any]:
        lengths = bits.count(self.held & _SUITS)
        return [
            by_side(self.voids, np.bitwise_and),
            lengths / 4,
            lengths[:, None] == _FOUR[:3],
            bits.count(self.unseen & _SUITS) / 6,
            bits.count(by_side(self.played)[1:, None] & _SUITS) / 3,
        ]

    def trick(self) -> list[Any]:
        batch, players = self.batch, self.rules.players
        following, side = batch.place > 0, sides(players)
        # Leading, early, last but one, or last.
        place = following * max(batch.place + 4 - players, 1)
        return [
            batch.move < 0,
            0 <= batch.move < players,
            batch.move / 26,
            place == _FOUR,
            following & (bits.SUIT[batch.best] == _FOUR),
            side[self.winner] == _FOUR[1:],
            following * bits.RANK[batch.best] / 6,
            scoring.points(self.rules, batch.trick) / 6,
            batch.trick & bits.PENALTY != 0,
            np.logical_not(hearts_barred(self.rules, bits.union(self.played))),
            side[batch.receiver] == _FOUR,
        ]

    def score(self) -> list[Any]:
        rules, totals, penalised = self.rules, self.totals, by_side(self.penalised)
        may_end = totals.max(axis=0) + MOON_POINTS >= rules.target
        return [
            scoring.points(rules, by_side(self.taken)) / 8,
            penalised,
            penalised & (self.takers == 1),
            self.takers > 1,
            rules.jack_of_diamonds,
            rules.moon == "new",
            may_end,
            may_end * np.minimum(rules.target - by_side(totals, np.maximum), 40) / 20,
            may_end * _within(by_side(totals - totals[0], np.minimum)[1:], 40) / 20,
        ]

    def prospects(self) -> list[Any]:
        """The house rules, the state of the game, and how the suits lie."""
        rules, batch = self.rules, self.batch
        room = rules.target - self.running
        left = scoring.points(rules, (self.held | self.unseen | batch.trick) & bits.PENALTY)
        may_end = room.min(axis=0) <= left
        no_trick = by_side(self.taken == 0)
        return [
            np.array([[rules.players == size] for size in SIZES if size != 4]),
            not rules.queen_breaks_hearts,
            rules.first_trick_points and batch.move < rules.players,
            rules.zero_tricks_bonus & no_trick,
            rules.sun & ((self.taken != 0).sum(axis=0) <= 1),
            by_side(self.interest.swapaxes(0, 1), np.add),
            by_side(1 - np.minimum(np.maximum(room, 0), 30) / 30, np.maximum),
            by_side(room <= left),
            room.min(axis=0) <= 0,
            may_end * np.sign(self.lead),
            may_end * _within(self.lead, 15) / 8,
            left / 13,
            self.suits.summary,
            self.suits.losers / 4,
            (self.takers == self.penalised[0]) / (1 + self.suits.losers),
        ]

    def standing(self, hands: Array, cards: Array) -> list[Any]:
        """How each card stands among those left in its suit, which matters more than its rank."""
        batch, jack = self.batch, self.rules.jack_of_diamonds
        held, unseen, given = self.held[hands], self.unseen[hands], self.given[hands]
        card, above, below = bits.CARD[cards], bits.ABOVE[cards], bits.BELOW[cards]
        near = bits.count(np.array([unseen & above, unseen & below, held & above, held & below]))
        best, following = batch.best[hands], batch.place > 0
        beats = following & (card & bits.ABOVE[best] != 0)
        ducks = following & (card & bits.BELOW[best] != 0)
        voids_to_play = self.voids[1 : self.rules.players - batch.place].sum(axis=0)
        suit, queens_suit = bits.SUIT[cards], bits.SUIT_OF[cards] & bits.QUEEN
        return [
            near / 4,
            near == 0,
            near[:2] == 1,
            suit == _FOUR,
            bits.RANK[cards] / 6,
            beats,
            ducks,
            following & ~beats & ~ducks,
            ducks & (held & above & bits.BELOW[best] == 0),
            beats * scoring.points(self.rules, batch.trick[hands] | card) / 6,
            voids_to_play[suit, hands],
            bits.count(given & above) / 2,
            bits.count(given & below) / 2,
            unseen & queens_suit != 0,
            held & queens_suit != 0,
            (card & _ABOVE_QUEEN != 0) & (unseen & bits.QUEEN != 0),
            jack and unseen & below & bits.JACK != 0,
            jack and card == bits.JACK,
        ]

    def consequences(self, hands: Array, cards: Array) -> list[Any]:
        """What each card may do to the trick, to a moon and to the game."""
        batch, rules, card = self.batch, self.rules, bits.CARD[cards]
        playing, best = batch.move >= 0, batch.best[hands]
        ahead = playing & ((batch.place == 0) | (card & bits.ABOVE[best] != 0))
        behind = playing & ~ahead
        odds = self.suits.trick_odds(hands, np.where(behind, best, cards))
        takes = ahead * odds.stands
        # Where to look up, in an array by seat, the seat that is winning after this card.
        taker = behind * self.winner[hands] * len(batch) + hands
        in_trick = batch.trick[hands] | card
        worth = playing * scoring.points(rules, in_trick)
        own_worth = scoring.points(rules, card) / 6
        exposure = (worth + odds.discards + QUEEN_POINTS * odds.queen) / 6
        costly = in_trick & bits.PENALTY != 0
        may_shoot = self.takers == self.penalised
        threat = ((self.takers == 1) & ~self.penalised[0])[hands]
        feeds = threat & may_shoot.take(taker)
        ends = playing & (self.running.take(taker) + worth >= rules.target)
        leads = self.lead[hands] > ahead * worth
        suit = bits.SUIT[cards] * len(batch) + hands
        no_exit = self.suits.no_other_exit.take(suit)
        interest = self.interest[0].take(taker)
        return [
            takes,
            ahead * odds.unbeatable,
            behind * odds.stands,
            takes * odds.discards,
            takes * odds.queen * 2,
            takes * exposure,
            takes * no_exit,
            no_exit,
            behind * own_worth,
            self.suits.summary.reshape(len(self.suits.summary), -1).take(suit, axis=1),
            feeds & costly,
            (threat & ~feeds & costly) * odds.stands,
            may_shoot[0][hands] * takes / (1 + self.suits.losers[hands]),
            may_shoot[0][hands] & behind & costly,
            interest * odds.stands * exposure,
            interest * behind * own_worth,
            (ends & leads) * odds.stands,
            (ends & ~leads) * odds.stands,
            rules.zero_tricks_bonus and (self.taken[0][hands] == 0) * takes,
            rules.zero_tricks_bonus and behind & (self.taken.take(taker) == 0),
        ]


def _within(values: Array, limit: int) -> Array:
    return np.maximum(np.minimum(values, limit), -limit)


def _rows(width: int, *parts: Any) -> Array:
    """Stack inputs, each a number or an array whose last axis is the hands or the options."""
    blocks = [p.reshape(-1, p.shape[-1]) if getattr(p, "ndim", 0) > 1 else p for p in parts]
    heights = [len(block) if getattr(block, "ndim", 0) > 1 else 1 for block in blocks]
    rows, top = np.empty((sum(heights), width), np.float32), 0
    for block, height in zip(blocks, heights, strict=True):
        rows[top : top + height] = block
        top += height
    return rows
