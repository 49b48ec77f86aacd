"""The cards on the table: everything about a hand that all four players can see."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from netcards.cards import DECK, SUITS, TWO_OF_CLUBS, Card, Cards, Suit, in_order
from netcards.hearts.illegal import IllegalMove, Reason
from netcards.hearts.rules import PENALTY_CARDS, SEATS


@dataclass(frozen=True, slots=True)
class Trick:
    leader: int
    cards: Cards = ()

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
        return (self.leader + self.cards.index(self.best)) % 4

    def plays(self) -> Iterator[tuple[int, Card]]:
        """Each seat and its card, in the order played."""
        return (((self.leader + place) % 4, card) for place, card in enumerate(self.cards))


@dataclass(frozen=True, slots=True)
class Board:
    """The trick under way and the finished ones. A move gives a new board."""

    trick: Trick
    tricks: tuple[Trick, ...] = ()
    unplayed: frozenset[Card] = frozenset(DECK)
    claimed: bool = False
    """The seat on lead has claimed, and takes all the unplayed cards."""

    @property
    def turn(self) -> int:
        return (self.trick.leader + len(self.trick.cards)) % 4

    @property
    def over(self) -> bool:
        return self.claimed or not self.unplayed

    @property
    def hearts_broken(self) -> bool:
        return not self.unplayed >= PENALTY_CARDS

    def taken(self) -> tuple[Cards, ...]:
        """The cards that each seat has taken."""
        piles: list[list[Card]] = [[] for _ in SEATS]
        for trick in self.tricks:
            piles[trick.winner] += trick.cards
        if self.claimed:
            piles[self.turn] += sorted(self.unplayed)
        return tuple(map(tuple, piles))

    def blockers(self, card: Card) -> frozenset[Card]:
        """The unplayed cards which, if held, forbid playing `card`.

        Legal moves and the proof sent with each card both come from this one definition.
        """
        return self.unplayed & frozenset().union(*(cards for _, cards in self._duties(card)))

    def legal(self, held: Collection[Card]) -> Cards:
        return in_order(card for card in held if self._objection(card, held) is None)

    def check(self, card: Card, held: Collection[Card]) -> None:
        """Raise `IllegalMove` unless a seat holding `held` may play `card` on its turn."""
        if reason := self._objection(card, held):
            raise IllegalMove(reason, card, self.trick.suit)

    def can_claim(self, held: Collection[Card]) -> bool:
        """Whether the seat on lead takes every remaining trick, however the cards lie."""
        if self.trick.cards or not self.tricks or self.over:
            return False
        others = self.unplayed.difference(held)
        return not any(other > card for card in held for other in others & SUITS[card.suit])

    def after(self, card: Card) -> "Board":
        trick, tricks = Trick(self.trick.leader, (*self.trick.cards, card)), self.tricks
        if len(trick.cards) == len(SEATS):
            trick, tricks = Trick(trick.winner), (*tricks, trick)
        return Board(trick, tricks, self.unplayed - {card})

    def after_claim(self) -> "Board":
        return Board(self.trick, self.tricks, self.unplayed, claimed=True)

    def _objection(self, card: Card, held: Collection[Card]) -> Reason | None:
        if card not in held:
            return Reason.NOT_HELD
        return next((why for why, cards in self._duties(card) if not cards.isdisjoint(held)), None)

    def _duties(self, card: Card) -> Iterator[tuple[Reason, frozenset[Card]]]:
        """Each rule that bears on `card`, with the cards that it wants played instead."""
        led = self.trick.suit
        if led is not None:
            if card.suit is not led:
                yield Reason.FOLLOW_SUIT, SUITS[led]
            if not self.tricks and card in PENALTY_CARDS:
                yield Reason.POINTS_ON_FIRST_TRICK, self.unplayed - PENALTY_CARDS
        elif not self.tricks:
            if card != TWO_OF_CLUBS:
                yield Reason.LEAD_TWO_OF_CLUBS, frozenset({TWO_OF_CLUBS})
        elif card.suit is Suit.HEARTS and not self.hearts_broken:
            yield Reason.HEARTS_NOT_BROKEN, self.unplayed - SUITS[Suit.HEARTS]
