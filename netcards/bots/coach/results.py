"""What the coach finds, as plain values that can be put into words.

The coach's file stores `MoveVerdict` and `Luck`, so a change to either is a change to its format.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from netcards.bots.coach.ideas import Idea
from netcards.cards import Cards


class Topic(StrEnum):
    """What the playouts measure. `HEARTS` and `POINTS` are counts, and the others are chances."""

    WIN_GAME = "win_game"
    LOSE_GAME = "lose_game"
    SHOOT_MOON = "shoot_moon"
    MOON_AGAINST = "moon_against"
    QUEEN = "queen"
    HEARTS = "hearts"
    POINTS = "points"
    JACK = "jack"
    NO_TRICK = "no_trick"
    QUEEN_TO_RIVAL = "queen_to_rival"
    """The opponent with the lowest total takes the queen."""


@dataclass(frozen=True, slots=True)
class Explanation:
    """The topic's figure after the better move, and after the worse one."""

    topic: Topic
    better: float
    worse: float
    rival: int | None = None
    """The seat meant by `QUEEN_TO_RIVAL`."""


@dataclass(frozen=True, slots=True)
class Hint:
    cards: Cards
    ideas: tuple[Idea, ...] = ()
    instead_of: Cards = ()
    """The likeliest move that is clearly worse, by the figure in `why`. Empty if none is."""
    why: Explanation | None = None
    as_good: Cards = ()
    """The other cards that do as well. It is empty for a pass."""
    is_toss_up: bool = False
    """Every card that may be played does as well."""
    makes_no_difference: bool = False
    """Every card gave the very same result in every playout, so no idea would be the reason."""


class Grade(StrEnum):
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


@dataclass(frozen=True, slots=True)
class MoveVerdict:
    number: int
    """The hand."""
    trick: int
    """From 1, or 0 for the pass."""
    chosen: Cards
    better: Cards
    """The hint; or `chosen`, if the two have the same effect."""
    grade: Grade = Grade.GOOD
    cost: float = 0.0
    """In points against the table's average, each weighed by what it does to the chance of
    winning. It is negative if `chosen` did better than the hint."""
    error: float = 0.0
    """The standard error of `cost`."""
    chance_lost: float = 0.0
    """The fall in the chance of winning the game."""
    why: Explanation | None = None
    """How `better` beats `instead_of`. None if no one topic stands out."""
    points_lost: float = 0.0
    """The cost in plain points against the table's average, which can be added to `Luck`."""
    ideas: tuple[Idea, ...] = ()
    """Behind `chosen` if it is good, and otherwise behind `better`."""
    fault: Idea | None = None
    """What is wrong with `chosen`, if it is not good and the fault has a name."""
    instead_of: Cards = ()
    """The worse move in `why`, if `chosen` is good. Otherwise that move is `chosen`."""

    @property
    def is_good(self) -> bool:
        return self.grade is Grade.GOOD


class SecondTry(Enum):
    """Another move in place of a mistake."""

    NO_BETTER = auto()
    BETTER = auto()
    """But not as good as the coach's."""
    GOOD = auto()


@dataclass(frozen=True, slots=True)
class Luck:
    """One hand, in points better than the table's average."""

    number: int
    cards: float
    """What the cards dealt were worth."""
    received: float
    """What the cards received were worth, compared with a usual pass."""
    result: float
    """What the seat really scored."""


@dataclass(frozen=True, slots=True)
class Report:
    """The findings on one seat's game, or on as much of it as has been analysed."""

    verdicts: tuple[MoveVerdict, ...] = ()
    luck: tuple[Luck, ...] = ()

    @property
    def mistakes(self) -> list[MoveVerdict]:
        """The choices that were not graded good, the worst first."""
        faulted = (verdict for verdict in self.verdicts if not verdict.is_good)
        return sorted(faulted, key=lambda verdict: -verdict.cost)
