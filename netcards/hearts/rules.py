"""A table's size and house rules, and what they decide: the deck, the pass, the score, the end."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Literal, get_args

from netcards.cards import DECK, JACK_OF_DIAMONDS, Card, Cards
from netcards.hearts.card_values import SCORINGS, CardValues

SIZES = range(3, 7)
"""How many players a table may have."""
TARGETS = range(25, 501)
"""The values that `Rules.target` may have."""
FIXED_LENGTHS = range(101)
"""The values that `Rules.hands` may have."""
LAST_POSSIBLE_HAND = 300
"""Every game ends with this hand at the latest. With bonuses, the totals might otherwise stay below
the target for ever."""
PARTNER_SIZES = (4, 6)
PASS_SIZE = 3
JACK_POINTS = -10
ZERO_TRICKS_POINTS = -5

Passing = Literal["alternate", "no-hold", "none", "right"]
Moon = Literal["old", "new", "auto"]
Scores = tuple[int, ...]
"""One score for each seat."""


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
        # One item for each direction, in the order of their values.
        return (0, 1, players // 2, -1, 2, -2)[self]


_NEIGHBOURS = (Direction.LEFT, Direction.RIGHT)
_SECOND_NEIGHBOURS = (Direction.SECOND_LEFT, Direction.SECOND_RIGHT)
_PASS_CYCLES = {
    3: _NEIGHBOURS,
    4: (*_NEIGHBOURS, Direction.ACROSS),
    5: (*_NEIGHBOURS, *_SECOND_NEIGHBOURS),
    6: (*_NEIGHBOURS, *_SECOND_NEIGHBOURS, Direction.ACROSS),
}
_REMOVED = {
    size: tuple(map(Card.parse, names.split()))
    for size, names in {3: "2D", 4: "", 5: "2C 2D", 6: "2C 3C 2D 2S"}.items()
}
_SINGLES = {size: tuple((seat,) for seat in range(size)) for size in SIZES}
_PAIRS = {
    size: tuple((seat, seat + size // 2) for seat in range(size // 2)) for size in PARTNER_SIZES
}
_DECKS = {size: tuple(card for card in DECK if card not in _REMOVED[size]) for size in SIZES}


@dataclass(frozen=True, slots=True)
class Rules:
    target: int = 100
    """The game ends once someone's total reaches this, unless `hands` is set. The lowest total
    wins."""
    passing: Passing = "alternate"
    """"alternate" passes in each direction in turn, and then has a hand with no pass. "no-hold" is
    that cycle without the hand with no pass. "right" always passes to the right, and "none" never
    passes."""
    jack_of_diamonds: bool = False
    """Taking the jack of diamonds scores `JACK_POINTS`."""
    moon: Moon = "old"
    """How taking every penalty card, or shooting the moon, is scored. "old" adds the points to
    everyone else's score, and "new" subtracts them from the shooter's. "auto" is "old", unless that
    would end the game with the shooter losing; then it is "new"."""
    players: int = 4
    queen_breaks_hearts: bool = True
    """Playing the queen of spades breaks hearts, as playing a heart does."""
    must_break_hearts: bool = True
    """Until hearts are broken, only a player who has nothing else may lead a heart."""
    first_trick_points: bool = False
    """Penalty cards may be played freely to the first trick."""
    zero_tricks_bonus: bool = False
    """Taking no trick in a hand scores `ZERO_TRICKS_POINTS`."""
    sun: bool = False
    """Taking every trick, or shooting the sun, is worth twice as much as a moon."""
    hands: int = 0
    """How many hands the game lasts, whatever the totals. With 0 it is played to the target."""
    scoring: str = "standard"
    """What each penalty card is worth, as a key of `SCORINGS`."""
    partners: bool = False
    """Each player scores as one with the player opposite."""

    def __post_init__(self) -> None:
        _check_number("target", self.target, TARGETS)
        _check_number("players", self.players, SIZES)
        _check_number("hands", self.hands, FIXED_LENGTHS)
        _check_word("passing", self.passing, get_args(Passing))
        _check_word("moon", self.moon, get_args(Moon))
        _check_word("scoring", self.scoring, tuple(SCORINGS))
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type is bool and type(value) is not bool:
                raise ValueError(f"{field.name} must be true or false, not {value!r}")
        if self.partners and self.players not in PARTNER_SIZES:
            raise ValueError(f"partners need four or six players, not {self.players}")

    @property
    def values(self) -> CardValues:
        return SCORINGS[self.scoring]

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that score as one: the pairs, or else each seat by itself."""
        return _PAIRS[self.players] if self.partners else _SINGLES[self.players]

    def side_of(self, seat: int) -> tuple[int, ...]:
        """This seat, and its partner if it has one."""
        return self.sides[seat % len(self.sides)]

    @property
    def last_hand(self) -> int:
        """The number of the hand that ends the game, if nothing has ended it before."""
        return self.hands or LAST_POSSIBLE_HAND

    def hands_after(self, number: int) -> int:
        """The most hands that can follow the hand with this number.

        A program that deals single hands may number them past `last_hand`. Such a hand is not
        treated as the end of a game, so the answer for it is `LAST_POSSIBLE_HAND`.
        """
        return self.last_hand - number if number <= self.last_hand else LAST_POSSIBLE_HAND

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
        if self.passing == "right":
            return Direction.RIGHT
        cycle: tuple[Direction, ...] = _PASS_CYCLES[self.players]
        if self.passing == "alternate":
            cycle += (Direction.NONE,)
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

    def pooled(self, taken: Sequence[Collection[Card]]) -> tuple[Cards, ...]:
        """For each seat, the cards that its side has taken."""
        return tuple(
            tuple(card for member in self.side_of(seat) for card in taken[member])
            for seat in self.seats
        )

    def shooters(self, taken: Sequence[Collection[Card]]) -> tuple[int, ...]:
        """The seat or the pair that took every penalty card. Empty if there was no moon."""
        piles = enumerate(self.pooled(taken))
        return tuple(seat for seat, pile in piles if self.values.penalty_cards.issubset(pile))

    def can_still_score(self, taken: Sequence[Collection[Card]], left: Iterable[Card]) -> bool:
        """Whether it matters to anyone's score who takes the cards that are `left` to play."""
        piles = self.pooled(taken)
        sides_with_tricks = sum(1 for side in self.sides if piles[side[0]])
        is_bonus_open = self.zero_tricks_bonus and not all(piles)
        is_sun_open = self.sun and sides_with_tricks <= 1
        return is_bonus_open or is_sun_open or any(self.points([card]) for card in left)

    def scores(
        self,
        taken: Sequence[Collection[Card]],
        totals: Sequence[int] | None = None,
        *,
        is_last: bool = False,
    ) -> Scores:
        """Each seat's score for one hand. `taken` has the cards that each seat took.

        `totals` is the game's score before the hand, and `is_last` says that the game ends with
        this hand whatever the totals. Only the "auto" moon depends on those two.
        """
        piles = self.pooled(taken)
        bonus = ZERO_TRICKS_POINTS if self.zero_tricks_bonus else 0
        scores = [self.points(pile) if pile else bonus for pile in piles]
        shooters = self.shooters(taken)
        if not shooters:
            return tuple(scores)
        is_sun = self.sun and len(piles[shooters[0]]) == len(self.deck)
        moon = self.values.total * (2 if is_sun else 1)
        # The shooters lose the penalty points that they took, and the moon's value too. That is the
        # "new" moon. Adding the moon's value to every seat then gives the "old" one.
        for seat in shooters:
            scores[seat] -= self.values.total + moon
        with_new_moon = tuple(scores)
        with_old_moon = tuple(score + moon for score in scores)
        if self.moon == "auto":
            old_totals = add_scores(totals or self.no_score, with_old_moon)
            winners = self.winners(old_totals, is_last=is_last)
            would_lose = bool(winners) and shooters[0] not in winners
            return with_new_moon if would_lose else with_old_moon
        return with_new_moon if self.moon == "new" else with_old_moon

    def winners(self, totals: Sequence[int], *, is_last: bool = False) -> tuple[int, ...]:
        """The seats with the lowest total, if the game is over. Otherwise empty.

        It is over if `is_last` says that its last hand has been played. A game with no fixed number
        of `hands` is also over once someone has reached the target.
        """
        has_reached_target = not self.hands and max(totals) >= self.target
        if not (is_last or has_reached_target):
            return ()
        return tuple(seat for seat, total in enumerate(totals) if total == min(totals))

    def _worth(self, card: Card) -> int:
        if card == JACK_OF_DIAMONDS and self.jack_of_diamonds:
            return JACK_POINTS
        return self.values.points.get(card, 0)


def add_scores(totals: Sequence[int], points: Sequence[int]) -> Scores:
    return tuple(total + score for total, score in zip(totals, points, strict=True))


def _check_number(option: str, value: int, span: range) -> None:
    if type(value) is not int or value not in span:
        raise ValueError(
            f"{option} must be a whole number from {span[0]} to {span[-1]}, not {value!r}"
        )


def _check_word(option: str, value: str, words: Sequence[str]) -> None:
    if value not in words:
        raise ValueError(f"{option} must be one of {', '.join(words)}, not {value!r}")


PRESETS: dict[str, Rules] = {
    "dame-de-pique": Rules(),
    "classic": Rules(queen_breaks_hearts=False),
    "omnibus": Rules(jack_of_diamonds=True, zero_tricks_bonus=True),
    "black-maria": Rules(
        scoring="black-maria", passing="right", must_break_hearts=False, first_trick_points=True
    ),
    "spot": Rules(scoring="spot", target=500),
}
