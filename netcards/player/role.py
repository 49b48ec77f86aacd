"""Who a player is, and what it knows before it connects."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from netcards.hearts import Rules
from netcards.hearts.rules import Scores
from netcards.protocol.charter import Level
from netcards.protocol.messages import SeatRequest


class SeenGame(NamedTuple):
    """The furthest state of an earlier game that this player has seen.

    If a later game carried on from its scores, the state may be that of the later game.
    """

    rules: Rules
    hands: int
    """How many hands had been scored."""
    totals: Scores
    is_over: bool
    """It ended with a winner, so nobody may carry it on."""
    seat: int | None
    """The seat that this player had, or None for a watcher."""


@dataclass(frozen=True)
class Role:
    """The settings that a `PlayerMachine` is made with. They never change."""

    name: str
    request: SeatRequest
    """The table and the seat to ask the lobby for."""
    bot: Level | None = None
    """The level of the bot that chooses this player's cards, if a bot does."""
    attended: bool = False
    """A person answers the votes. Otherwise this player agrees by itself to any fair vote.

    `Proposals.fair_to_a_script` says which are fair.
    """
    hosted: bool = False
    """Whether this player is a bot that the lobby runs.

    The player knows this for itself. `Player.hosted` is the same fact as the log states it, and a
    log that disagrees is refused.
    """
    asked_to_resume: bool = False
    """The user has chosen to resume the game at this lobby, wherever it was played before."""
    seen: Mapping[bytes, SeenGame] = field(default_factory=dict)
    """The earlier games that this player knows, by id, to check carried-on scores against."""
