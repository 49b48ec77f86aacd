"""The cards on the table: everything about a hand that every player can see."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from netcards.cards import DECK, QUEEN_OF_SPADES, SUITS, Card, Cards, Suit, in_order
from netcards.hearts.illegal import IllegalMove, Reason
from netcards.hearts.rules import Rules


@dataclass(frozen=True, slots=True)
class Trick:
    leader: int
    """The seat that plays the first card."""
    cards: Cards = ()
    players: int = 4
    """How many seats the table has."""

    @property
    def is_complete(self) -> bool:
        return len(self.cards) == self.players

    @property
    def suit(self) -> Suit | None:
        return self.cards[0].suit if self.cards else None

    @property
    def best(self) -> Card:
        """The highest card of the suit led."""
        led = self.cards[0].suit
        return max(card for card in self.cards if card.suit is led)

    @property
    def winner(self) -> int:
        """The seat that takes the trick as it stands."""
        return (self.leader + self.cards.index(self.best)) % self.players

    def after(self, card: Card) -> "Trick":
        return Trick(self.leader, (*self.cards, card), self.players)

    def plays(self) -> Iterator[tuple[int, Card]]:
        """Each seat and its card, in the order played."""
        for place, card in enumerate(self.cards):
            yield (self.leader + place) % self.players, card


@dataclass(frozen=True, slots=True)
class Board:
    """The trick under way and the finished ones. A move gives a new board."""

    trick: Trick
    """The trick under way, which may have no cards yet."""
    tricks: tuple[Trick, ...] = ()
    """The finished tricks."""
    unplayed: frozenset[Card] = frozenset(DECK)
    claimed: bool = False
    """The seat on lead has claimed, and takes all the unplayed cards."""
    rules: Rules = field(default_factory=Rules)

    @classmethod
    def start(cls, rules: Rules, leader: int) -> "Board":
        """The board before the first card, which `leader` holds."""
        return cls(Trick(leader, (), rules.players), unplayed=frozenset(rules.deck), rules=rules)

    @property
    def turn(self) -> int:
        return (self.trick.leader + len(self.trick.cards)) % self.rules.players

    @property
    def over(self) -> bool:
        return self.claimed or not self.unplayed

    @property
    def hearts_broken(self) -> bool:
        breakers = SUITS[Suit.HEARTS]
        if self.rules.queen_breaks_hearts:
            breakers |= {QUEEN_OF_SPADES}
        return not self.unplayed >= breakers

    def plays(self) -> Iterator[tuple[int, Card]]:
        """Each seat and its card, from the first of the hand."""
        for trick in (*self.tricks, self.trick):
            yield from trick.plays()

    def before(self, move: int) -> "Board":
        """The board as it was when `move` cards had been played in this hand."""
        board = Board.start(self.rules, (*self.tricks, self.trick)[0].leader)
        for _, card in islice(self.plays(), move):
            board = board.after(card)
        return board

    def taken(self) -> tuple[Cards, ...]:
        """The cards that each seat has taken."""
        piles: list[list[Card]] = [[] for _ in self.rules.seats]
        for trick in self.tricks:
            piles[trick.winner] += trick.cards
        if self.claimed:
            piles[self.turn] += sorted(self.unplayed)
        return tuple(map(tuple, piles))

    def blockers(self, card: Card) -> frozenset[Card]:
        """The unplayed cards which, if held, forbid playing `card`.

        In a networked game, a player proves with each card that they hold none of its blockers.
        That proof and `legal` both come from `_restrictions`, so they cannot disagree.
        """
        return self.unplayed & frozenset().union(*(cards for _, cards in self._restrictions(card)))

    def legal(self, held: Collection[Card]) -> Cards:
        return in_order(card for card in held if self._why_illegal(card, held) is None)

    def check(self, card: Card, held: Collection[Card]) -> None:
        """Raise `IllegalMove` unless a seat holding `held` may play `card` on its turn."""
        reason = self._why_illegal(card, held)
        if reason is not None:
            wanted = self.rules.first_lead if reason is Reason.LEAD_TWO_OF_CLUBS else None
            raise IllegalMove(reason, card, self.trick.suit, wanted)

    def can_claim(self, held: Collection[Card]) -> bool:
        """Whether the seat on lead, holding `held`, takes every remaining trick whoever has the
        rest.

        Always false until the first trick is over, and in the middle of a trick.
        """
        if self.trick.cards or not self.tricks or self.over:
            return False
        others = self.unplayed.difference(held)
        return not any(other > card for card in held for other in others & SUITS[card.suit])

    def after(self, card: Card) -> "Board":
        tricks = self.tricks
        trick = self.trick.after(card)
        if trick.is_complete:
            tricks += (trick,)
            trick = Trick(trick.winner, (), trick.players)
        return Board(trick, tricks, self.unplayed - {card}, rules=self.rules)

    def after_claim(self) -> "Board":
        return replace(self, claimed=True)

    def _why_illegal(self, card: Card, held: Collection[Card]) -> Reason | None:
        if card not in held:
            return Reason.NOT_HELD
        return next(
            (why for why, cards in self._restrictions(card) if not cards.isdisjoint(held)), None
        )

    def _restrictions(self, card: Card) -> Iterator[tuple[Reason, frozenset[Card]]]:
        """Each rule that could forbid `card` now, with the cards that it requires instead.

        The rule forbids `card` only to a seat that holds one of those cards.
        """
        rules = self.rules
        led = self.trick.suit
        penalty_cards = rules.values.penalty_cards
        if led is not None:
            if card.suit is not led:
                yield Reason.FOLLOW_SUIT, SUITS[led]
            if not self.tricks and card in penalty_cards and not rules.first_trick_points:
                yield Reason.POINTS_ON_FIRST_TRICK, self.unplayed - penalty_cards
        elif not self.tricks:
            if card != rules.first_lead:
                yield Reason.LEAD_TWO_OF_CLUBS, frozenset({rules.first_lead})
        elif card.suit is Suit.HEARTS and rules.must_break_hearts and not self.hearts_broken:
            yield Reason.HEARTS_NOT_BROKEN, self.unplayed - SUITS[Suit.HEARTS]
