"""What one seat can work out from its own cards and the cards played.

A *big* spade is one that carries points, usually just the queen. A *catcher* is a spade above a big
one that another player holds, and a *guard* is a spade below every big one. A card is *out* if
another player holds it.
"""

from collections.abc import Iterable
from functools import cached_property

from netcards.bots.equal_cards import equals
from netcards.cards import SUITS, Card, Cards, Suit, in_order
from netcards.hearts import Trick, View

FEW_GUARDS = 3
"""With fewer low spades than this, spade leads can force out a high one. With more, it is safe.

Exactly this many can be argued either way, so the coach explains whichever move the playouts chose.
"""


class Position:
    """Answers questions about one player's `View`. "I" and "my" mean that player."""

    def __init__(self, view: View) -> None:
        board = view.board
        self.view = view
        self.rules = view.rules
        self.held = view.cards
        self.legal = view.legal_moves() if board else view.cards
        """The cards that I may play. Before the pass, it is all my cards."""
        self.unplayed = board.unplayed if board else frozenset(view.rules.deck)
        self.out = self.unplayed.difference(view.cards)
        self.trick = board.trick if board else Trick(view.seat, (), view.rules.players)
        self.tricks = board.tricks if board else ()
        self.taken = board.taken() if board else ((),) * view.rules.players
        self.side = view.rules.side_of(view.seat)
        """My seat, and my partner's if I have one."""
        self.opponents = [seat for seat in view.rules.seats if seat not in self.side]

    # The suits

    def held_in(self, suit: Suit) -> Cards:
        return in_order(SUITS[suit].intersection(self.held))

    def out_in(self, suit: Suit) -> Cards:
        return in_order(SUITS[suit] & self.out)

    def out_above(self, card: Card) -> Cards:
        return tuple(other for other in self.out_in(card.suit) if other > card)

    def out_below(self, card: Card) -> Cards:
        return tuple(other for other in self.out_in(card.suit) if other < card)

    def is_high(self, card: Card) -> bool:
        """Whether it beats most of the cards that are out in its suit."""
        return len(self.out_below(card)) > len(self.out_above(card))

    def is_low(self, card: Card) -> bool:
        """Whether most of the cards that are out in its suit beat it."""
        return len(self.out_below(card)) < len(self.out_above(card))

    def are_alike(self, card: Card, other: Card) -> bool:
        """Whether two of my cards have the same effect, as a 7 and a 9 do once the 8 has gone."""
        return other in equals(self.view, card)

    # Points

    def points(self, card: Card) -> int:
        return self.rules.points([card])

    def is_penalty(self, card: Card) -> bool:
        return card in self.rules.values.penalty_cards

    @property
    def trick_points(self) -> int:
        return self.rules.points(self.trick.cards)

    # The big spades

    def is_big_spade(self, card: Card) -> bool:
        return card.suit is Suit.SPADES and self.is_penalty(card)

    def costliest_big_spade(self, cards: Iterable[Card]) -> Card | None:
        return max(filter(self.is_big_spade, cards), key=self.points, default=None)

    def big_spade_caught_by(self, card: Card) -> Card | None:
        """The big spade that another player could drop under this card."""
        return self.costliest_big_spade(self.out_below(card))

    def spade_to_guard(self, cards: Cards) -> Card | None:
        """The spade among these that most needs guarding: a big one, or else a catcher."""
        return self.costliest_big_spade(cards) or max(
            filter(self.big_spade_caught_by, cards), default=None
        )

    def guards_in(self, cards: Cards) -> Cards:
        lowest_big = min(filter(self.is_big_spade, self.unplayed), default=None)
        if lowest_big is None:
            return ()
        return tuple(card for card in cards if card.suit is Suit.SPADES and card < lowest_big)

    # The trick

    @cached_property
    def still_to_play(self) -> list[int]:
        """The seats that play after me in this trick."""
        players = self.rules.players
        count = players - len(self.trick.cards) - 1
        return [(self.view.seat + step + 1) % players for step in range(count)]

    @property
    def is_safe_first_trick(self) -> bool:
        """Whether this is the first trick, and the rules bar points from it."""
        return not self.tricks and not self.rules.first_trick_points

    @property
    def is_partner_winning(self) -> bool:
        return bool(self.trick.cards) and self.trick.winner in self.side

    def is_discard(self, card: Card) -> bool:
        return bool(self.trick.cards) and card.suit is not self.trick.suit

    def would_be_winning(self, card: Card) -> bool:
        """Whether this card would be the best of the trick so far. A lead always is."""
        if not self.trick.cards:
            return True
        return card.suit is self.trick.suit and card > self.trick.best

    def has_shown_out(self, seat: int, suit: Suit) -> bool:
        """Whether the seat has failed to follow this suit, and so is known to have none of it."""
        return any(
            player == seat and trick.suit is suit and card.suit is not suit
            for trick in (*self.tricks, self.trick)
            for player, card in trick.plays()
        )

    def void_opponent(self, suit: Suit) -> int | None:
        """An opponent who plays after me, is known to lack this suit, and could discard points."""
        for seat in self.still_to_play:
            is_void = seat in self.opponents and self.has_shown_out(seat, suit)
            if is_void and any(self.may_hold(seat, card) for card in self.penalties_out):
                return seat
        return None

    @property
    def penalties_out(self) -> frozenset[Card]:
        return self.out & self.rules.values.penalty_cards

    def may_hold(self, seat: int, card: Card) -> bool:
        """Whether another seat may hold this card, judging by its known voids and by my pass."""
        if card not in self.out or self.has_shown_out(seat, card.suit):
            return False
        return card not in self.view.passed or seat == self.view.receiver

    def may_fall_in_this_trick(self, card: Card) -> bool:
        """Whether someone who plays after me in this trick may hold this card."""
        return any(self.may_hold(seat, card) for seat in self.still_to_play)

    def may_be_beaten(self, card: Card) -> bool:
        return any(map(self.may_fall_in_this_trick, self.out_above(card)))

    def may_fall_under(self, card: Card) -> Card | None:
        """The big spade that could still be dropped under this card in this trick."""
        return self.costliest_big_spade(filter(self.may_fall_in_this_trick, self.out_below(card)))

    # The moon and the game

    @cached_property
    def seats_with_penalties(self) -> set[int]:
        """The seats that have taken a penalty card."""
        return {seat for seat, pile in enumerate(self.taken) if any(map(self.is_penalty, pile))}

    @property
    def can_shoot(self) -> bool:
        """Whether my side could still shoot the moon."""
        return self.seats_with_penalties.issubset(self.side)

    @property
    def possible_shooters(self) -> tuple[int, ...]:
        """The opponent, or the opposing pair, to whom every point so far has gone."""
        sides = {self.rules.side_of(seat) for seat in self.seats_with_penalties}
        if len(sides) != 1 or self.side in sides:
            return ()
        return sides.pop()

    @cached_property
    def running_totals(self) -> list[int]:
        """The game's totals with the points taken so far in this hand."""
        piles = zip(self.view.totals, self.rules.pooled(self.taken), strict=True)
        return [total + self.rules.points(pile) for total, pile in piles]

    @property
    def rivals(self) -> tuple[int, ...]:
        """The opponent or opposing pair with the lowest total before this hand.

        It is empty if opponents tie for that total, or if there is only one opposing side.
        """
        totals = self.view.totals
        lowest = min(totals[seat] for seat in self.opponents)
        seats = tuple(seat for seat in self.opponents if totals[seat] == lowest)
        is_one_of_several = len(seats) == len(self.side) < len(self.opponents)
        return seats if is_one_of_several else ()
