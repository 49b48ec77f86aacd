"""Many hands of Hearts played in step, for search and for training.

These are the rules of `netcards.hearts` again, as array operations; a test holds them equal.
"""

from dataclasses import dataclass, fields

import numpy as np

from netcards.bots import bits
from netcards.bots.bits import Array
from netcards.hearts import View
from netcards.hearts.rules import JACK_POINTS, MOON_POINTS, PASS_SIZE, QUEEN_POINTS

# A pass is three moves of one card each, so that one policy both passes and plays.
PASS_MOVES = 4 * PASS_SIZE
LAST_MOVE = 52


@dataclass
class Batch:
    """Each array has a row for each hand. The first six have a column for each seat."""

    held: Array
    passed: Array
    played: Array
    taken: Array
    lacks: Array
    """The cards that a seat's plays have shown it does not hold."""
    totals: Array
    target: Array
    direction: Array
    jack: Array
    new_moon: Array
    turn: Array
    trick: Array
    best: Array
    """The number of the card that is winning the trick."""
    winner: Array
    move: int
    """How many cards have been played; negative during the pass."""

    @classmethod
    def dealt(cls, held: Array) -> "Batch":
        """Hands about to pass, at the start of a game with the default rules and no direction."""
        by_seat, by_hand = np.zeros((5, len(held), 4), int), np.zeros((8, len(held)), int)
        passed, played, taken, lacks, totals = by_seat
        target, direction, jack, new_moon, turn, trick, best, winner = by_hand
        return cls(
            held, passed, played, taken, lacks, totals, target + 100,
            direction, jack, new_moon, turn, trick, best, winner, -PASS_MOVES,
        )  # fmt: skip

    @classmethod
    def seen_from(cls, view: View, until: int = LAST_MOVE) -> "Batch":
        """One hand as `view` knows it, up to a move. The viewer is seat 0; others hold nothing."""
        batch = cls.dealt(np.zeros((1, 4), int))
        batch.totals[0] = np.roll(view.totals, -view.seat)
        batch.target[0], batch.direction[0] = view.rules.target, view.direction
        batch.jack[0], batch.new_moon[0] = view.rules.jack_of_diamonds, view.rules.moon == "new"
        if view.board is not None:
            batch.passed[0, view.direction.giver(0)] = bits.mask(view.received)
            batch.passed[0, 0] = bits.mask(view.passed)
            first = (*view.board.tricks, view.board.trick)[0]
            batch.move, batch.turn[0] = 0, (first.leader - view.seat) % 4
            for card in cards_played(view)[:until]:
                batch.apply(np.array([card]))
        batch.held[0, 0] = bits.mask(view.cards)
        return batch

    def __len__(self) -> int:
        return len(self.turn)

    def pick(self, rows: Array) -> "Batch":
        """A copy of these rows. A row may be repeated."""
        arrays = {f.name: getattr(self, f.name)[rows] for f in fields(self) if f.name != "move"}
        return Batch(**arrays, move=self.move)

    @property
    def over(self) -> bool:
        return self.move == LAST_MOVE

    @property
    def place(self) -> int:
        """How many cards are in the trick."""
        return max(self.move, 0) % 4

    def gone(self) -> Array:
        gone: Array = np.bitwise_or.reduce(self.played, axis=1)
        return gone

    def stakes(self) -> Array:
        """The scoring cards that nobody has taken yet."""
        scoring = bits.PENALTY | self.jack * bits.JACK
        stakes: Array = scoring & ~np.bitwise_or.reduce(self.taken, axis=1)
        return stakes

    def legal(self) -> Array:
        """The cards open to the seat whose turn it is; none while a hand skips the pass."""
        held = self.held[np.arange(len(self)), self.turn]
        if self.move < 0:
            return np.where(self.direction > 0, held, 0)
        legal: Array = held
        for duty in reversed(self._duties()):
            legal = np.where(held & duty, held & duty, legal)
        return legal

    def apply(self, cards: Array) -> None:
        """Pass or play one card, given by its number, in every hand."""
        if self.move < 0:
            self._pass(bits.CARD[cards] * (self.direction > 0))
        else:
            self._play(cards)

    def points(self) -> Array:
        """What each seat has taken, before any moon."""
        return worth(self.taken, self.jack[:, None])

    def scores(self) -> Array:
        shot = (self.taken & bits.PENALTY) == bits.PENALTY
        old_moon = shot.any(axis=1) & (self.new_moon == 0)
        scores: Array = self.points() + MOON_POINTS * (old_moon[:, None] - 2 * shot)
        return scores

    def _duties(self) -> list[Array | int]:
        """The sets to play from, most binding first: the first one that a seat can meet."""
        if self.move == 0:
            return [bits.TWO_OF_CLUBS]
        if self.place == 0:
            return [np.where(self.gone() & bits.PENALTY, bits.ALL, bits.ALL & ~bits.HEARTS)]
        if self.move < 4:
            return [bits.SUIT_OF[self.best], bits.ALL & ~bits.PENALTY]
        return [bits.SUIT_OF[self.best]]

    def _pass(self, card: Array) -> None:
        rows = np.arange(len(self))
        self.held[rows, self.turn] &= ~card
        self.passed[rows, self.turn] |= card
        self.move += 1
        self.turn[:] = (self.move + PASS_MOVES) // PASS_SIZE
        if self.move == 0:
            givers = (np.arange(4) - self.direction[:, None]) % 4
            self.held |= self.passed[rows[:, None], givers]
            self.turn = (self.held & bits.TWO_OF_CLUBS).argmax(axis=1)

    def _play(self, cards: Array) -> None:
        rows, card = np.arange(len(self)), bits.CARD[cards]
        for duty in self._duties():
            self.lacks[rows, self.turn] |= np.where(card & duty, 0, duty)
        self.held[rows, self.turn] &= ~card
        self.played[rows, self.turn] |= card
        ahead = (self.place == 0) | (card & bits.ABOVE[self.best] != 0)
        self.best = np.where(ahead, cards, self.best)
        self.winner = np.where(ahead, self.turn, self.winner)
        self.trick = self.trick | card
        self.turn = (self.turn + 1) % 4
        self.move += 1
        if self.place == 0:
            self.taken[rows, self.winner] |= self.trick
            self.trick = np.zeros_like(self.trick)
            self.turn = self.winner.copy()


def cards_played(view: View) -> list[int]:
    """The number of each card played so far, in order."""
    tricks = (*view.board.tricks, view.board.trick) if view.board else ()
    return [card.number for trick in tricks for card in trick.cards]


def worth(cards: Array, jack: Array) -> Array:
    points: Array = (
        bits.count(cards & bits.HEARTS)
        + QUEEN_POINTS * (cards & bits.QUEEN != 0)
        + JACK_POINTS * jack * (cards & bits.JACK != 0)
    )
    return points
