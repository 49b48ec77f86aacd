"""Many hands of Hearts played in step, for search and for training.

These are the rules of `netcards.hearts` again, as array operations; a test holds them equal.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.bits import Array
from netcards.bots.payoff import outlook, payoff
from netcards.hearts import Rules, View
from netcards.hearts.rules import PASS_SIZE


@dataclass
class Batch:
    """Hands under the same rules, at the same move. The last axis of each array is the hands."""

    rules: Rules
    receiver: int
    """The seat that seat 0 passes to; itself if there is no pass."""
    move: int
    """How many cards have been played. It is negative during the pass, which is three moves of
    one card for each seat, so that one network both passes and plays."""

    # By seat.
    held: Array
    passed: Array
    played: Array
    led: Array
    taken: Array
    lacks: Array
    """The cards that a seat's plays have shown it does not hold."""
    totals: Array
    point_value: Array
    interest: Array
    """This and `point_value` are the `outlook` from the totals."""

    turn: Array
    trick: Array
    best: Array
    """The number of the card that is winning the trick."""
    winner: Array

    @classmethod
    def dealt(cls, rules: Rules, number: int, held: Array, totals: Array) -> "Batch":
        passed, played, led, taken, lacks = np.zeros((5, *held.shape), int)
        turn, trick, best, winner = np.zeros((4, held.shape[1]), int)
        receiver = rules.receiver(number, 0)
        batch = cls(
            rules,
            receiver,
            -PASS_SIZE * rules.players if receiver else 0,
            held.copy(),
            passed,
            played,
            led,
            taken,
            lacks,
            totals,
            *outlook(rules, totals),
            turn,
            trick,
            best,
            winner,
        )
        if not receiver:
            batch._start_play()
        return batch

    @classmethod
    def seen_from(cls, view: View) -> "Batch":
        """One hand as `view` knows it. The viewer is seat 0, and the others hold nothing."""
        rules, board = view.rules, view.board
        totals = (*view.totals[view.seat :], *view.totals[: view.seat])
        batch = _without_cards(rules, view.number, totals).pick(np.zeros(1, int))
        batch.held[0] = bits.mask(view.cards)
        if board is None:
            return batch
        batch.passed[-batch.receiver], batch.passed[0] = map(
            bits.mask, (view.received, view.passed)
        )
        # Replaying with `apply` would cost more than the rest of a choice.
        played, led, taken, lacks = ([0] * rules.players for _ in range(4))
        batch.move, gone, best = 0, 0, 0
        for trick in (*board.tricks, board.trick):
            for seat, card in trick.plays():
                bit, best = 1 << card.number, trick.cards[0].number
                for duty in _duties(rules, batch.move, best, gone):
                    lacks[seat] |= 0 if bit & duty else int(duty)
                played[seat] |= bit
                batch.move, gone = batch.move + 1, gone | bit
            led[trick.leader] |= bits.mask(trick.cards[:1])
            if trick.is_complete:
                taken[trick.winner] |= bits.mask(trick.cards)
        by_seat = np.roll([played, led, taken, lacks], -view.seat, axis=1)
        batch.played, batch.led, batch.taken, batch.lacks = by_seat[:, :, None]
        batch.turn[0] = (board.turn - view.seat) % rules.players
        if board.trick.cards:
            batch.trick[0], batch.best[0] = bits.mask(board.trick.cards), board.trick.best.number
            batch.winner[0] = (board.trick.winner - view.seat) % rules.players
        return batch

    def __len__(self) -> int:
        return len(self.turn)

    def pick(self, hands: Array) -> "Batch":
        """A copy of these hands. A hand may be repeated."""
        arrays = (array.take(hands, axis=-1) for array in self._arrays())
        return Batch(self.rules, self.receiver, self.move, *arrays)

    def joined(self, other: "Batch") -> "Batch":
        pairs = zip(self._arrays(), other._arrays(), strict=True)
        arrays = (np.concatenate(pair, axis=-1) for pair in pairs)
        return Batch(self.rules, self.receiver, self.move, *arrays)

    @property
    def moves_left(self) -> int:
        return len(self.rules.deck) - self.move

    @property
    def over(self) -> bool:
        return not self.moves_left

    @property
    def place(self) -> int:
        """How many cards are in the trick."""
        return max(self.move, 0) % self.rules.players

    @property
    def between_tricks(self) -> bool:
        return self.move >= 0 and not self.place

    def of_turn(self, by_seat: Array) -> Array:
        """Each hand's value for the seat on turn."""
        values: Array = by_seat[self.turn, np.arange(len(self))]
        return values

    def unplayed(self) -> Array:
        return _deck(self.rules) & ~bits.union(self.played)

    def undecided(self) -> Array:
        """Whether the rest of the play can still change the score."""
        rules, untaken = self.rules, ~bits.union(self.taken)
        is_open: Array = untaken & scoring.scoring_cards(rules) != 0
        if rules.zero_tricks_bonus or rules.sun:
            is_open |= (self.taken == 0).any(axis=0)
        return is_open

    def legal(self) -> Array:
        """The cards open to the seat on turn."""
        legal = held = self.of_turn(self.held)
        if self.move >= 0:
            for duty in reversed(self._duties()):
                legal = np.where(held & duty, held & duty, legal)
        return legal

    def distinct(self, legal: Array) -> Array:
        """Keep the lowest of each run of equal cards, such as a 7 and a 9 once the 8 has gone."""
        unlike = bits.QUEEN | self.rules.jack_of_diamonds * bits.JACK
        gaps = bits.ALL & ~self.unplayed() & ~self.trick & ~bits.TWOS
        # The addition carries each card's bit across the gap above it, and stops at a new suit.
        next_up = (((legal & ~unlike) << 1) + gaps) & ~gaps & ~bits.TWOS
        kept: Array = legal & ~(next_up & ~unlike)
        return kept

    def apply(self, cards: Array) -> None:
        """Pass or play one card, given by its number, in every hand."""
        if self.move < 0:
            self._pass(cards)
        else:
            self._play(cards)

    def scores(self) -> Array:
        return scoring.scores(self.rules, self.taken, self.totals)

    def payoff(self) -> Array:
        """What the finished hand is worth to each seat, scaled so that a point is about 1."""
        worth: Array = payoff(self.rules, self.totals, self.scores()) / self.point_value
        return worth

    def _arrays(self) -> Iterator[Array]:
        return (value for value in vars(self).values() if isinstance(value, np.ndarray))

    def _duties(self) -> list[Array | int]:
        return _duties(self.rules, self.move, self.best, bits.union(self.played))

    def _start_play(self) -> None:
        self.turn = (self.held & bits.CARD[self.rules.first_lead.number]).argmax(axis=0)

    def _pass(self, cards: Array) -> None:
        seat = self.move // PASS_SIZE
        self.held[seat] &= ~bits.CARD[cards]
        self.passed[seat] |= bits.CARD[cards]
        self.move += 1
        self.turn[:] = self.move // PASS_SIZE % self.rules.players
        if self.move == 0:
            self.held |= np.roll(self.passed, self.receiver, axis=0)
            self._start_play()

    def _play(self, cards: Array) -> None:
        seats, card = np.arange(self.rules.players)[:, None], bits.CARD[cards]
        on_turn = seats == self.turn
        for duty in self._duties():
            self.lacks |= on_turn * ((card & duty == 0) * duty)
        self.held &= ~card
        self.played |= on_turn * card
        if self.place == 0:
            self.led |= on_turn * card
        ahead = (self.place == 0) | (card & bits.ABOVE[self.best] != 0)
        self.best = np.where(ahead, cards, self.best)
        self.winner = np.where(ahead, self.turn, self.winner)
        self.trick = self.trick | card
        self.turn = (self.turn + 1) % self.rules.players
        self.move += 1
        if self.place == 0:
            self.taken |= (seats == self.winner) * self.trick
            self.trick = np.zeros_like(self.trick)
            self.turn = self.winner.copy()


# A seat's outlook is the same all through a hand, and is a sixth of the work of a choice.
@lru_cache(maxsize=256)
def _without_cards(rules: Rules, number: int, totals: tuple[int, ...]) -> Batch:
    held = np.zeros((rules.players, 1), int)
    return Batch.dealt(rules, number, held, np.array(totals)[:, None])


@cache
def _deck(rules: Rules) -> int:
    return bits.mask(rules.deck)


def hearts_barred(rules: Rules, gone: Array | int) -> Array | bool:
    """Whether a leader who has a choice must not lead a heart."""
    breakers = bits.PENALTY if rules.queen_breaks_hearts else bits.HEARTS
    return rules.must_break_hearts & (gone & breakers == 0)


def _duties(rules: Rules, move: int, best: Array | int, gone: Array | int) -> list[Array | int]:
    """The sets to play from, most binding first: a seat plays from the first that it can."""
    if move == 0:
        return [1 << rules.first_lead.number]
    if move % rules.players == 0:
        return [bits.ALL - bits.HEARTS * hearts_barred(rules, gone)]
    if move < rules.players and not rules.first_trick_points:
        return [bits.SUIT_OF[best], bits.ALL & ~bits.PENALTY]
    return [bits.SUIT_OF[best]]
