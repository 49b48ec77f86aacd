"""A table's options, and what they decide: the pass, the score and the end of the game."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, get_args

from netcards.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, SUITS, Card, Suit

SEATS = range(4)
HAND_SIZE = 13
PASS_SIZE = 3
PENALTY_CARDS = SUITS[Suit.HEARTS] | {QUEEN_OF_SPADES}
QUEEN_POINTS = 13
JACK_POINTS = -10
MOON_POINTS = 26

Target = Literal[50, 100, 150]
Passing = Literal["alternate", "none"]
Moon = Literal["old", "new"]
Scores = tuple[int, ...]
NO_SCORE: Scores = (0, 0, 0, 0)


class Direction(IntEnum):
    """Where a pass goes. The value is how many seats clockwise."""

    NONE = 0
    LEFT = 1
    ACROSS = 2
    RIGHT = 3

    def receiver(self, giver: int) -> int:
        return (giver + self) % 4

    def giver(self, receiver: int) -> int:
        return (receiver - self) % 4


_CYCLE = (Direction.LEFT, Direction.RIGHT, Direction.ACROSS, Direction.NONE)


@dataclass(frozen=True, slots=True)
class Rules:
    target: Target = 100
    passing: Passing = "alternate"
    jack_of_diamonds: bool = False
    moon: Moon = "old"

    def __post_init__(self) -> None:
        for option, allowed in OPTIONS.items():
            if (value := getattr(self, option)) not in allowed:
                raise ValueError(f"{option} must be one of {allowed}, not {value!r}")

    def direction(self, number: int) -> Direction:
        """The pass in the hand with this number."""
        return Direction.NONE if self.passing == "none" else _CYCLE[(number - 1) % 4]

    def points(self, cards: Iterable[Card]) -> int:
        """What these cards count for their taker, before any moon."""
        return sum(map(self._worth, cards))

    def scores(self, taken: Sequence[Collection[Card]]) -> Scores:
        """Each seat's score for a hand in which it took these cards."""
        scores = [self.points(cards) for cards in taken]
        if (moon := shooter(taken)) is not None:
            scores[moon] -= 2 * MOON_POINTS
            if self.moon == "old":
                scores = [score + MOON_POINTS for score in scores]
        return tuple(scores)

    def winners(self, totals: Sequence[int]) -> tuple[int, ...]:
        """The seats that have won the game: none until someone reaches the target."""
        if max(totals) < self.target:
            return ()
        return tuple(seat for seat in SEATS if totals[seat] == min(totals))

    def _worth(self, card: Card) -> int:
        if card == QUEEN_OF_SPADES:
            return QUEEN_POINTS
        if card == JACK_OF_DIAMONDS and self.jack_of_diamonds:
            return JACK_POINTS
        return int(card.suit is Suit.HEARTS)


OPTIONS: dict[str, tuple[object, ...]] = {
    "target": get_args(Target),
    "passing": get_args(Passing),
    "jack_of_diamonds": (False, True),
    "moon": get_args(Moon),
}


def shooter(taken: Sequence[Collection[Card]]) -> int | None:
    """The seat that took every heart and the queen of spades, if one did."""
    return next((seat for seat in SEATS if PENALTY_CARDS.issubset(taken[seat])), None)
