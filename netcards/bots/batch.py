"""Many hands of Hearts played in step, for search and for training.

These are the rules of `netcards.hearts` again, as array operations. A test checks that the two
agree. A "hand" here is one whole deal, and not one player's cards.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.bits import Array
from netcards.bots.payoff import outlook, payoff, winning_chances
from netcards.hearts import Board, Rules, View
from netcards.hearts.rules import PASS_SIZE


@dataclass
class Batch:
    """Hands under the same rules, at the same move. The last axis of each array is the hands.

    A single card is given by its number. A set of cards is a 64-bit mask, as in `bits`.
    """

    rules: Rules
    receiver: int
    """The seat that seat 0 passes to; itself if there is no pass."""
    move: int
    """How many cards have been played. It is negative during the pass, which is three moves of
    one card for each seat, so that one network both passes and plays."""

    # In the arrays from here to `interest`, the first axis is the seats.
    held: Array
    passed: Array
    played: Array
    led: Array
    """The cards with which a seat has started a trick."""
    taken: Array
    lacks: Array
    """The cards that a seat's plays have shown it does not hold."""
    skipped: Array
    """The unplayed cards that were safer than one that the seat played, whoever held them."""
    style: Array
    """Who plays the seat: 0 is the network. In training, other values are rule-based players."""
    totals: Array
    """The scores in the game before this hand."""
    point_value: Array
    """How much one point changes a seat's payoff. See `payoff.Outlook`."""
    interest: Array
    """How much a seat gains from each other seat's result. See `payoff.Outlook`."""

    hands_left: Array
    """How many more hands the game can have after this one."""
    turn: Array
    trick: Array
    """The cards in the unfinished trick."""
    best: Array
    """The number of the card that is winning the trick."""
    winner: Array
    """The seat that played `best`. Both mean nothing while the trick is empty."""

    @classmethod
    def dealt(
        cls, rules: Rules, number: int, held: Array, totals: Array, hands_left: Array | None = None
    ) -> "Batch":
        """Hands before their first move. `number` says which hand of the game they are.

        By default, `hands_left` is what the rules allow.
        """
        count = held.shape[1]
        if hands_left is None:
            hands_left = np.full(count, rules.hands_after(number))
        receiver = rules.receiver(number, 0)
        stakes = outlook(rules, totals, hands_left)
        batch = cls(
            rules=rules,
            receiver=receiver,
            move=-PASS_SIZE * rules.players if receiver else 0,
            held=held.copy(),
            passed=np.zeros_like(held),
            played=np.zeros_like(held),
            led=np.zeros_like(held),
            taken=np.zeros_like(held),
            lacks=np.zeros_like(held),
            skipped=np.zeros_like(held),
            style=np.zeros_like(held),
            totals=totals,
            point_value=stakes.point_value,
            interest=stakes.interest,
            hands_left=hands_left,
            turn=np.zeros(count, int),
            trick=np.zeros(count, int),
            best=np.zeros(count, int),
            winner=np.zeros(count, int),
        )
        if not receiver:
            batch._start_play()
        return batch

    @classmethod
    def seen_from(cls, view: View) -> "Batch":
        """One hand as `view` knows it. The viewer is seat 0, and the others hold nothing."""
        totals = (*view.totals[view.seat :], *view.totals[: view.seat])
        hands_left = 0 if view.is_last else view.rules.hands_after(view.number)
        batch = _without_cards(view.rules, view.number, totals, hands_left).pick(np.zeros(1, int))
        batch.held[0] = bits.mask(view.cards)
        if view.board is not None:
            # The seat that passes to seat 0 is as far to one side as the receiver is to the other.
            batch.passed[-batch.receiver] = bits.mask(view.received)
            batch.passed[0] = bits.mask(view.passed)
            batch._copy_board(view.board, view.seat)
        return batch

    def __len__(self) -> int:
        return len(self.turn)

    def pick(self, hands: Array) -> "Batch":
        """A new batch with copies of the hands at these indexes. An index may be repeated."""
        arrays = (array.take(hands, axis=-1) for array in self._arrays())
        return Batch(self.rules, self.receiver, self.move, *arrays)

    def joined(self, other: "Batch") -> "Batch":
        """A new batch with this batch's hands, followed by those of `other`."""
        pairs = zip(self._arrays(), other._arrays(), strict=True)
        arrays = (np.concatenate(pair, axis=-1) for pair in pairs)
        return Batch(self.rules, self.receiver, self.move, *arrays)

    @property
    def moves_left(self) -> int:
        return len(self.rules.deck) - self.move

    @property
    def is_passing(self) -> bool:
        return self.move < 0

    @property
    def over(self) -> bool:
        return not self.moves_left

    @property
    def place(self) -> int:
        """How many cards are in the trick, and so the place in it of the seat on turn, from 0."""
        return max(self.move, 0) % self.rules.players

    @property
    def between_tricks(self) -> bool:
        return not self.is_passing and not self.place

    def for_seat_on_turn(self, by_seat: Array) -> Array:
        """From an array by seat and hand, each hand's entry for the seat on turn."""
        values: Array = by_seat[self.turn, np.arange(len(self))]
        return values

    def unplayed(self) -> Array:
        return _deck(self.rules) & ~bits.union(self.played)

    def undecided(self) -> Array:
        """Whether the rest of the play can still change the score."""
        rules = self.rules
        can_change: Array = ~bits.union(self.taken) & scoring.scoring_cards(rules) != 0
        if rules.zero_tricks_bonus or rules.sun:
            can_change |= (scoring.pooled(rules, self.taken) == 0).any(axis=0)
        return can_change

    def may_end_game(self) -> Array:
        """Whether each hand can be the last of its game.

        This supposes that nobody scores more than a moon gives. Only a sun gives more.
        """
        worst_totals = self.totals + self.rules.values.total
        return scoring.is_game_over(self.rules, worst_totals, self.hands_left)

    def legal(self) -> Array:
        """The cards that the seat on turn may pass or play."""
        held = self.for_seat_on_turn(self.held)
        legal = held
        if not self.is_passing:
            for required in reversed(self._required_sets()):
                legal = np.where(held & required, held & required, legal)
        return legal

    def distinct(self, legal: Array) -> Array:
        """Keep the lowest of each run of equal cards, such as a 7 and a 9 once the 8 has gone."""
        unique = _unique_cards(self.rules)
        if self.is_passing:
            unique |= 1 << self.rules.first_lead.number
        gaps = bits.ALL & ~self.unplayed() & ~self.trick & ~bits.TWOS
        # Find the next higher card that is still in play. `gaps` has the cards that are not, and
        # the addition carries each bit across them. A two starts a new suit, so it stops the carry.
        next_up = (((legal & ~unique) << 1) + gaps) & ~gaps & ~bits.TWOS
        lowest_of_runs: Array = legal & ~(next_up & ~unique)
        return lowest_of_runs

    def safer_than(self, cards: Array) -> Array:
        """For each card, given by its number, the set that a cautious player would rather play.

        For a lead, that is the lower cards of its suit. `_safer_plays` has the other cases.
        """
        safer: Array = _SAFER_PLAYS[self.best, cards] if self.place else bits.BELOW[cards]
        return safer

    def apply(self, cards: Array) -> None:
        """Pass or play one card, given by its number, in every hand."""
        if self.is_passing:
            self._pass(cards)
        else:
            self._play(cards)

    def scores(self) -> Array:
        return scoring.scores(self.rules, self.taken, self.totals, self.hands_left)

    def payoff(self) -> Array:
        """What the finished hand is worth to each seat, scaled so that a standard point is 1."""
        worth = payoff(self.rules, self.totals, self.scores(), self.hands_left)
        scaled: Array = worth / self.point_value
        return scaled

    def winning_chances(self) -> Array:
        """Each seat's chance of winning the game, after the finished hand."""
        return winning_chances(self.rules, self.totals + self.scores(), self.hands_left)

    def losers(self) -> Array:
        """For each seat, whether the finished hand ends the game and the seat has lost."""
        return scoring.losers(self.rules, self.totals + self.scores(), self.hands_left)

    def winners(self) -> Array:
        """For each seat, whether the finished hand ends the game and the seat has won."""
        is_over = scoring.is_game_over(self.rules, self.totals + self.scores(), self.hands_left)
        has_won: Array = is_over & ~self.losers()
        return has_won

    def _arrays(self) -> Iterator[Array]:
        return (value for value in vars(self).values() if isinstance(value, np.ndarray))

    def _required_sets(self) -> list[Array | int]:
        return _required_sets(self.rules, self.move, self.best, bits.union(self.played))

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
        seats = np.arange(self.rules.players)[:, None]
        on_turn = seats == self.turn
        card = bits.CARD[cards]
        for required in self._required_sets():
            # A seat that plays from outside a required set shows that it holds none of that set.
            self.lacks |= on_turn * ((card & required == 0) * required)
        self.skipped |= on_turn * (self.safer_than(cards) & self.unplayed())
        self.held &= ~card
        self.played |= on_turn * card
        if self.place == 0:
            self.led |= on_turn * card
        is_ahead = (self.place == 0) | (card & bits.ABOVE[self.best] != 0)
        self.best = np.where(is_ahead, cards, self.best)
        self.winner = np.where(is_ahead, self.turn, self.winner)
        self.trick = self.trick | card
        self.turn = (self.turn + 1) % self.rules.players
        self.move += 1
        if self.place == 0:
            self.taken |= (seats == self.winner) * self.trick
            self.trick = np.zeros_like(self.trick)
            self.turn = self.winner.copy()

    def _copy_board(self, board: Board, viewer: int) -> None:
        """Set a batch of one hand to the position on this board.

        Replaying the cards with `apply` would treble the time that a bot takes to choose.
        """
        rules = self.rules
        played, led, taken, lacks, skipped = ([0] * rules.players for _ in range(5))
        gone = bits.ALL & ~_deck(rules)
        best = 0
        self.move = 0
        for trick in (*board.tricks, board.trick):
            for seat, card in trick.plays():
                number = card.number
                bit = 1 << number
                for required in _required_sets(rules, self.move, best, gone):
                    lacks[seat] |= 0 if bit & required else int(required)
                safer = _SAFER_PLAYS[best, number] if self.place else bits.BELOW[number]
                skipped[seat] |= int(safer) & ~gone
                if not self.place or bit & bits.ABOVE[best]:
                    best = number
                played[seat] |= bit
                gone |= bit
                self.move += 1
            led[trick.leader] |= bits.mask(trick.cards[:1])
            if trick.is_complete:
                taken[trick.winner] |= bits.mask(trick.cards)
        by_seat = np.roll([played, led, taken, lacks, skipped], -viewer, axis=1)
        self.played, self.led, self.taken, self.lacks, self.skipped = by_seat[:, :, None]
        self.turn[0] = (board.turn - viewer) % rules.players
        if board.trick.cards:
            self.trick[0] = bits.mask(board.trick.cards)
            self.best[0] = best
            self.winner[0] = (board.trick.winner - viewer) % rules.players


@lru_cache(maxsize=256)
def _without_cards(rules: Rules, number: int, totals: tuple[int, ...], hands_left: int) -> Batch:
    """A batch of one hand, with its totals and no cards yet.

    Cached, because a seat's outlook is the same all through a hand.
    """
    held = np.zeros((rules.players, 1), int)
    return Batch.dealt(rules, number, held, np.array(totals)[:, None], np.array([hands_left]))


@cache
def _deck(rules: Rules) -> int:
    return bits.mask(rules.deck)


@cache
def _unique_cards(rules: Rules) -> int:
    """The cards that never count as equal to another card, because of their points.

    They are the cards whose points differ from those of the two of their suit.
    """
    worth = scoring.points(rules, bits.CARD)
    return int(bits.CARD[worth != worth[bits.SUIT * bits.RANKS]].sum())


def hearts_barred(rules: Rules, gone: Array | int) -> Array | bool:
    """Whether a leader who has a choice must not lead a heart, once `gone` has been played."""
    breakers = bits.HEARTS | rules.queen_breaks_hearts * bits.QUEEN
    return rules.must_break_hearts & (gone & breakers == 0)


def _required_sets(
    rules: Rules, move: int, best: Array | int, gone: Array | int
) -> list[Array | int]:
    """The sets of cards that the rules require at this move, such as the suit that was led.

    A seat must play from the first set in which it holds a card. If there is none, any card is
    legal. `best` is the card that is winning the trick, and `gone` is the cards already played.
    """
    if move == 0:
        return [1 << rules.first_lead.number]
    if move % rules.players == 0:
        return [bits.ALL - bits.HEARTS * hearts_barred(rules, gone)]
    if move < rules.players and not rules.first_trick_points:
        return [bits.SUIT_OF[best], bits.ALL & ~scoring.penalty_cards(rules)]
    return [bits.SUIT_OF[best]]


def _safer_plays() -> Array:
    """A table of the cards that a cautious player would have preferred to the one played.

    Its axes are the card that is winning and the card played. To duck is to follow suit below the
    winning card. If the card played ducks, the entry has the higher cards that also duck. If it
    wins, the entry has every card that ducks. If it is a discard, the entry has the cards that are
    more dangerous to keep: the higher ones of its suit, and the queen of spades.
    """
    ducks = bits.BELOW[:, None]
    is_duck = bits.CARD & ducks != 0
    follows_suit = bits.SUIT[:, None] == bits.SUIT
    worse_to_keep = (bits.ABOVE | bits.QUEEN) * (bits.CARD != bits.QUEEN)
    safer: Array = np.select([is_duck, follows_suit], [ducks & bits.ABOVE, ducks], worse_to_keep)
    return safer


_SAFER_PLAYS = _safer_plays()
