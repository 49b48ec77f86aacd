"""The events of a game: what the lines of its log, and open votes, mean to the players.

Most come straight from `Game`. `Started`, `Dealt`, `Received`, `LastHandProposed` and
`LastHandLapsed` come from `netcards.player`. In each event, `number` is the number of the hand.
"""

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
    """The seats to take from their holders and give to bots, in order of seat."""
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
    """This player can now read the cards that they were dealt."""

    number: int
    cards: Cards
    """Empty for a watcher."""


@dataclass(frozen=True, slots=True)
class Received:
    """The cards that were passed to this player. This comes once every seat has sealed its hand."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class Played:
    number: int
    seat: int
    card: Card
    breaks_hearts: bool
    trick: Trick
    """The trick, with this card in it."""


@dataclass(frozen=True, slots=True)
class Claimed:
    """A seat has shown its remaining cards, which are sure to take every remaining trick."""

    number: int
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Scored:
    """The score sheet of a hand that has passed its audit, with all that the seeds revealed.

    Each tuple has one item for each seat.
    """

    number: int
    dealt: tuple[Cards, ...]
    passed: tuple[Cards, ...]
    board: Board
    points: Scores
    """The scores for this hand alone."""
    totals: Scores
    """The game's scores after this hand."""
    commitments: tuple[bytes, ...]
    seeds: tuple[bytes, ...]
    players: tuple[Player, ...]
    """Who played each seat's last card."""
    is_last: bool = False
    """It was played as the game's last hand, whatever the totals."""


@dataclass(frozen=True, slots=True)
class Halted:
    """The hand will not be scored. This event comes again if a later seed changes the proof."""

    verdict: Verdict


@dataclass(frozen=True, slots=True)
class SeatChanged:
    """A seat has a new holder: a bot has taken it over, or its owner has taken it."""

    number: int
    seat: int
    holder: Player
    previous: Player
    by_vote: bool


@dataclass(frozen=True, slots=True)
class MotionPassed:
    """A motion has passed. A `SeatChanged` follows for each seat that it gives to a bot.

    A `Leave` that drops the deal, which only version 2 allowed, gives this event too.
    """

    proposal: Proposal
    voids_hand: bool
    """The deal is dropped unscored: either the hand is dealt again, or the game ends."""
    holders: tuple[Player, ...]
    """Who held each seat before the motion."""


@dataclass(frozen=True, slots=True)
class LastHandProposed:
    """Someone else has signed a motion to cut the game short. It is not in the log yet."""

    player: Player
    last: Last


@dataclass(frozen=True, slots=True)
class LastHandLapsed:
    """A motion to cut the game short has expired before all had signed. A trick has ended or a new
    deal has begun, or, for a motion to end "now", a card has been played."""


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
    | MotionPassed
    | LastHandProposed
    | LastHandLapsed
    | GameOver
)
