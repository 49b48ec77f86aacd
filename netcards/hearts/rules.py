"""A table's size and house rules, and what they decide: the deck, the pass, the score, the end."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Literal, get_args

from netcards.cards import DECK, JACK_OF_DIAMONDS, QUEEN_OF_SPADES, SUITS, Card, Cards, Suit

SIZES = range(3, 7)
TARGETS = range(25, 501)
PASS_SIZE = 3
PENALTY_CARDS = SUITS[Suit.HEARTS] | {QUEEN_OF_SPADES}
QUEEN_POINTS = 13
JACK_POINTS = -10
ZERO_TRICKS_POINTS = -5
MOON_POINTS = 26

Passing = Literal["alternate", "no-hold", "none"]
Moon = Literal["old", "new", "auto"]
Scores = tuple[int, ...]


class Direction(IntEnum):
    """Where a pass goes. Left is the next seat."""

    NONE = 0
    LEFT = 1
    ACROSS = 2
    RIGHT = 3
    SECOND_LEFT = 4
    SECOND_RIGHT = 5

    def receiver(self, giver: int, players: int = 4) -> int:
        return (giver + self._seats_clockwise(players)) % players

    def giver(self, receiver: int, players: int = 4) -> int:
        return (receiver - self._seats_clockwise(players)) % players

    def _seats_clockwise(self, players: int) -> int:
        return (0, 1, players // 2, -1, 2, -2)[self]


_NEIGHBOURS = (Direction.LEFT, Direction.RIGHT)
_SECOND_NEIGHBOURS = (Direction.SECOND_LEFT, Direction.SECOND_RIGHT)
_PASSES = {
    3: _NEIGHBOURS,
    4: (*_NEIGHBOURS, Direction.ACROSS),
    5: (*_NEIGHBOURS, *_SECOND_NEIGHBOURS),
    6: (*_NEIGHBOURS, *_SECOND_NEIGHBOURS, Direction.ACROSS),
}
_REMOVED = {
    size: tuple(map(Card.parse, names.split()))
    for size, names in {3: "2D", 4: "", 5: "2C 2D", 6: "2C 3C 2D 2S"}.items()
}
_DECKS = {size: tuple(card for card in DECK if card not in _REMOVED[size]) for size in SIZES}


@dataclass(frozen=True, slots=True)
class Rules:
    target: int = 100
    passing: Passing = "alternate"
    """With "no-hold", the cycle has no hand without a pass."""
    jack_of_diamonds: bool = False
    moon: Moon = "old"
    """An old moon adds to the others' scores, and a new one takes from the shooter's.
    "auto" is the old moon, unless that would end the game with someone below the shooter."""
    players: int = 4
    queen_breaks_hearts: bool = True
    must_break_hearts: bool = True
    first_trick_points: bool = False
    zero_tricks_bonus: bool = False
    sun: bool = False
    """Taking every trick doubles the moon."""

    def __post_init__(self) -> None:
        for option, span in (("target", TARGETS), ("players", SIZES)):
            if type(value := getattr(self, option)) is not int or value not in span:
                raise ValueError(
                    f"{option} must be a whole number from {span[0]} to {span[-1]}, not {value!r}"
                )
        for option, words in (("passing", get_args(Passing)), ("moon", get_args(Moon))):
            if (value := getattr(self, option)) not in words:
                raise ValueError(f"{option} must be one of {', '.join(words)}, not {value!r}")
        for field in fields(self):
            if field.type is bool and type(value := getattr(self, field.name)) is not bool:
                raise ValueError(f"{field.name} must be true or false, not {value!r}")

    @property
    def seats(self) -> range:
        return range(self.players)

    @property
    def deck(self) -> Cards:
        """The cards in play, in the order of `DECK`."""
        return _DECKS[self.players]

    @property
    def removed(self) -> Cards:
        """The cards taken out so that the deal comes out even."""
        return _REMOVED[self.players]

    @property
    def hand_size(self) -> int:
        return len(self.deck) // self.players

    @property
    def first_lead(self) -> Card:
        """The lowest club in play."""
        return self.deck[0]

    @property
    def no_score(self) -> Scores:
        return (0,) * self.players

    def direction(self, number: int) -> Direction:
        """The pass in the hand with this number."""
        if self.passing == "none":
            return Direction.NONE
        cycle = _PASSES[self.players] + (() if self.passing == "no-hold" else (Direction.NONE,))
        return cycle[(number - 1) % len(cycle)]

    def receiver(self, number: int, giver: int) -> int:
        """The seat that `giver` passes to in the hand with this number; itself if none."""
        return self.direction(number).receiver(giver, self.players)

    def giver(self, number: int, receiver: int) -> int:
        """The seat that passes to `receiver` in the hand with this number; itself if none."""
        return self.direction(number).giver(receiver, self.players)

    def points(self, cards: Iterable[Card]) -> int:
        """What these cards count for their taker, before any moon."""
        return sum(map(self._worth, cards))

    def scores(
        self, taken: Sequence[Collection[Card]], totals: Sequence[int] | None = None
    ) -> Scores:
        """Each seat's score for a hand in which it took these cards, after these `totals`."""
        bonus = ZERO_TRICKS_POINTS if self.zero_tricks_bonus else 0
        scores = [self.points(cards) if cards else bonus for cards in taken]
        if (seat := shooter(taken)) is None:
            return tuple(scores)
        is_sun = self.sun and len(taken[seat]) == len(self.deck)
        moon = 2 * MOON_POINTS if is_sun else MOON_POINTS
        scores[seat] -= MOON_POINTS + moon
        new, old = tuple(scores), tuple(score + moon for score in scores)
        if self.moon == "auto":
            winners = self.winners([*map(sum, zip(totals or self.no_score, old, strict=True))])
            return new if winners and seat not in winners else old
        return new if self.moon == "new" else old

    def winners(self, totals: Sequence[int]) -> tuple[int, ...]:
        """The seats that have won the game: none until someone reaches the target."""
        if max(totals) < self.target:
            return ()
        return tuple(seat for seat, total in enumerate(totals) if total == min(totals))

    def _worth(self, card: Card) -> int:
        if card == QUEEN_OF_SPADES:
            return QUEEN_POINTS
        if card == JACK_OF_DIAMONDS and self.jack_of_diamonds:
            return JACK_POINTS
        return int(card.suit is Suit.HEARTS)


PRESETS: dict[str, Rules] = {
    "dame-de-pique": Rules(),
    "classic": Rules(queen_breaks_hearts=False),
    "omnibus": Rules(jack_of_diamonds=True, zero_tricks_bonus=True),
}


def shooter(taken: Sequence[Collection[Card]]) -> int | None:
    """The seat that took every heart and the queen of spades, if one did."""
    return next((seat for seat, cards in enumerate(taken) if PENALTY_CARDS.issubset(cards)), None)
