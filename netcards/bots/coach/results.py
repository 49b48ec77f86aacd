"""What the coach finds, as plain values that can be put into words.

The coach's file stores `MoveVerdict` and `Luck`, so a change to either is a change to its format.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from netcards.bots.coach.ideas import Idea
from netcards.cards import Cards


class Topic(StrEnum):
    """An outcome of a hand, by which the coach's simulations compare two moves.

    `HEARTS` and `POINTS` are average counts, and the others are probabilities.
    """

    WIN_GAME = "win_game"
    LOSE_GAME = "lose_game"
    SHOOT_MOON = "shoot_moon"
    MOON_AGAINST = "moon_against"
    """An opponent shoots the moon."""
    QUEEN = "queen"
    HEARTS = "hearts"
    POINTS = "points"
    JACK = "jack"
    NO_TRICK = "no_trick"
    QUEEN_TO_RIVAL = "queen_to_rival"
    """The opponent with the lowest total takes the queen."""


@dataclass(frozen=True, slots=True)
class Explanation:
    """How two moves compare: the topic's average after the better move, and after the worse one."""

    topic: Topic
    better: float
    worse: float
    rival: int | None = None
    """The seat meant by `QUEEN_TO_RIVAL`."""


@dataclass(frozen=True, slots=True)
class Hint:
    """The move that the coach advises, which is one card or a pass, and the reasons for it."""

    cards: Cards
    ideas: tuple[Idea, ...] = ()
    instead_of: Cards = ()
    """The likeliest move that is clearly worse, which `why` compares with. Empty if none is."""
    why: Explanation | None = None
    as_good: Cards = ()
    """The other cards that do as well, except any that `ideas` names. It is empty for a pass."""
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
    """The coach's grade for one pass or card, and the reasons for it."""

    number: int
    """The number of the hand."""
    trick: int
    """From 1, or 0 for the pass."""
    chosen: Cards
    better: Cards
    """The move that a hint would have given. It is `chosen` if the two have the same effect."""
    grade: Grade = Grade.GOOD
    cost: float = 0.0
    """How much worse `chosen` is than `better`, which decides the grade.

    It counts both the points lost and the chance of winning lost, scaled to points of the standard
    game. It is negative if `chosen` did better.
    """
    error: float = 0.0
    """The standard error of `cost`."""
    chance_lost: float = 0.0
    """The fall in the chance of winning the game."""
    why: Explanation | None = None
    """How the coach's move or a good `chosen` beats a worse move. None if no topic stands out."""
    points_lost: float = 0.0
    """The cost in points alone, against the table's average. `Luck` uses the same unit.

    In a review, `analysis.capped_at_points_lost` scales it down to fit what the hand really cost.
    """
    ideas: tuple[Idea, ...] = ()
    """The reasons for `chosen` if it is good, and otherwise the reasons for `better`.

    `advice.judge` leaves it empty for a good move, and `advice.why` fills it in.
    """
    fault: Idea | None = None
    """What is wrong with `chosen`, if it is not good and the fault has a name."""
    instead_of: Cards = ()
    """If `chosen` is good, the worse move that `why` compares it with.

    Otherwise this is empty, and `why` compares `better` with `chosen`.
    """

    @property
    def is_good(self) -> bool:
        return self.grade is Grade.GOOD


class SecondTry(Enum):
    """How a player's second attempt at a move compares with the mistake that they made."""

    NO_BETTER = auto()
    BETTER = auto()
    """Better than the mistake, but not as good as the coach's move."""
    GOOD = auto()


@dataclass(frozen=True, slots=True)
class Luck:
    """How lucky a seat was in one hand. Each figure is in points, and higher is better."""

    number: int
    """The number of the hand."""
    cards: float
    """How far below the table's average score the cards dealt could expect to finish."""
    received: float
    """What the cards received were worth, compared with a usual pass."""
    result: float
    """How far below the table's average score the seat really finished."""


@dataclass(frozen=True, slots=True)
class Report:
    """The findings on one seat's game, or on as much of it as has been analysed."""

    verdicts: tuple[MoveVerdict, ...] = ()
    luck: tuple[Luck, ...] = ()
    """One for each hand analysed."""

    @property
    def mistakes(self) -> list[MoveVerdict]:
        """The choices that were not graded good, the worst first."""
        faulted = (verdict for verdict in self.verdicts if not verdict.is_good)
        return sorted(faulted, key=lambda verdict: -verdict.cost)
