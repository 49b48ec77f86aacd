"""What a line of the log means to the players."""

from dataclasses import dataclass

from netcards.cards import Card, Cards
from netcards.game.verdict import Verdict
from netcards.hearts import Board, Trick
from netcards.hearts.rules import Scores
from netcards.protocol.charter import Player
from netcards.protocol.moves import Last, Motion, Seated


@dataclass(frozen=True, slots=True)
class Proposal:
    """What the people at a table can agree to."""

    out: tuple[int, ...] = ()
    """The seats to give to bots, in order."""
    admit: Seated | None = None
    """The person to make the owner of a bot's seat."""
    end: bool = False
    """End the game unfinished."""
    last: Last | None = None
    """End the game with a winner, after this hand or now."""

    @classmethod
    def of(cls, motion: Motion) -> "Proposal":
        return cls(tuple(bot.seat for bot in motion.bots), motion.admit, motion.end, motion.last)


@dataclass(frozen=True, slots=True)
class Started:
    """Every seat is taken, and the game has begun."""


@dataclass(frozen=True, slots=True)
class Dealt:
    number: int
    cards: Cards
    """Empty for a spectator."""


@dataclass(frozen=True, slots=True)
class Received:
    cards: Cards


@dataclass(frozen=True, slots=True)
class Played:
    number: int
    seat: int
    card: Card
    breaks_hearts: bool
    trick: Trick
    """With this card in it."""


@dataclass(frozen=True, slots=True)
class Claimed:
    number: int
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Scored:
    """A hand that has passed its audit, with everything that the seeds revealed."""

    number: int
    dealt: tuple[Cards, ...]
    passed: tuple[Cards, ...]
    board: Board
    points: Scores
    totals: Scores
    commitments: tuple[bytes, ...]
    seeds: tuple[bytes, ...]
    players: tuple[Player, ...]
    """Who played each seat's last card."""
    is_last: bool = False
    """It was played as the game's last hand, whatever the totals."""


@dataclass(frozen=True, slots=True)
class Halted:
    """The hand will not be scored. Sent again if a later seed proves more."""

    verdict: Verdict


@dataclass(frozen=True, slots=True)
class SeatChanged:
    number: int
    seat: int
    holder: Player
    previous: Player
    by_vote: bool


@dataclass(frozen=True, slots=True)
class Carried:
    """Everyone has agreed. A `SeatChanged` follows for each seat given to a bot."""

    proposal: Proposal
    voids_hand: bool
    """The hand is dealt again, or the game ends."""
    holders: tuple[Player, ...]
    """As they were before."""


@dataclass(frozen=True, slots=True)
class LastHandProposed:
    """Someone else has signed a motion to cut the game short. It is not in the log yet."""

    player: Player
    last: Last


@dataclass(frozen=True, slots=True)
class LastHandLapsed:
    """The trick ended before everyone had agreed."""


@dataclass(frozen=True, slots=True)
class GameOver:
    totals: Scores
    winners: tuple[int, ...]
    """Empty if the players voted to end the game unfinished."""


Event = (
    Started
    | Dealt
    | Received
    | Played
    | Claimed
    | Scored
    | Halted
    | SeatChanged
    | Carried
    | LastHandProposed
    | LastHandLapsed
    | GameOver
)
