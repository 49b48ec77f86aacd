"""Who a player is, and what it knows before it connects."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from netcards.hearts import Rules
from netcards.hearts.rules import Scores
from netcards.protocol.charter import Level
from netcards.protocol.messages import SeatRequest


class SeenGame(NamedTuple):
    """How far this player has seen an earlier game go, in it or in any game that carried it on."""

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
    """A person answers the votes. Otherwise this player follows those that have a fair cause."""
    hosted: bool = False
    moved: bool = False
    """The user has carried the game to this lobby."""
    seen: Mapping[bytes, SeenGame] = field(default_factory=dict)
    """By each game's id."""
