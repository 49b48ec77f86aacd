"""What the coach finds, as plain values that can be put into words.

Clients store these, so a new field needs a default.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from netcards.cards import Cards


class Topic(StrEnum):
    """What happens in the playouts. `HEARTS` is a count, and the others are chances."""

    WIN_GAME = "win_game"
    LOSE_GAME = "lose_game"
    SHOOT_MOON = "shoot_moon"
    MOON_AGAINST = "moon_against"
    QUEEN = "queen"
    HEARTS = "hearts"
    JACK = "jack"
    NO_TRICK = "no_trick"
    QUEEN_TO_RIVAL = "queen_to_rival"
    """The other player with the lowest total takes the queen."""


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
    instead_of: Cards = ()
    """The likeliest move that is clearly worse, for the reason in `why`; empty if none is."""
    why: Explanation | None = None


class Grade(StrEnum):
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


@dataclass(frozen=True, slots=True)
class Verdict:
    number: int
    """The hand."""
    trick: int
    """From 1, or 0 for the pass."""
    chosen: Cards
    better: Cards
    """The hint; or `chosen`, if the two have the same effect."""
    grade: Grade
    cost: float
    """In points against the table's average, each weighed by what it does to the chance of
    winning. It is negative if `chosen` did better than the hint."""
    error: float
    """The standard error of `cost`."""
    chance_lost: float
    """The fall in the chance of winning the game."""
    why: Explanation | None
    """None if the grade is good, or if no one topic stands out."""
    points_lost: float = 0.0
    """The cost in plain points against the table's average, which can be added to `Luck`."""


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

    verdicts: tuple[Verdict, ...] = ()
    luck: tuple[Luck, ...] = ()

    @classmethod
    def of(cls, findings: Iterable[Verdict | Luck]) -> "Report":
        found = list(findings)
        return cls(
            tuple(item for item in found if isinstance(item, Verdict)),
            tuple(item for item in found if isinstance(item, Luck)),
        )

    @property
    def mistakes(self) -> list[Verdict]:
        """The choices that were not graded good, costliest first."""
        faults = (verdict for verdict in self.verdicts if verdict.grade is not Grade.GOOD)
        return sorted(faults, key=lambda verdict: -verdict.cost)
