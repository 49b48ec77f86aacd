"""Who a player is, and what it knows before it connects."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from netcards.hearts import Rules
from netcards.hearts.rules import Scores
from netcards.protocol.charter import Level
from netcards.protocol.messages import SeatRequest


class SeenGame(NamedTuple):
    """The furthest state that this player has seen of an earlier game.

    That may have been in a later game, which carried on from its scores.
    """

    rules: Rules
    hands: int
    totals: Scores
    is_over: bool
    """It ended with a winner, so nobody may carry it on."""
    seat: int | None


@dataclass(frozen=True)
class Role:
    name: str
    request: SeatRequest
    bot: Level | None = None
    attended: bool = False
    """A person answers the votes. Otherwise this player agrees by itself to any fair vote.

    `Proposals.fair_to_a_script` says which are fair.
    """
    hosted: bool = False
    """This player is a bot that the lobby runs."""
    moved: bool = False
    """The user has chosen to resume the game at this lobby, wherever it was played before."""
    seen: Mapping[bytes, SeenGame] = field(default_factory=dict)
    """The earlier games that this player knows, by id, to check carried-on scores against."""
