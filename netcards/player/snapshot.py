"""All that a front may know of its player, as one immutable value.

Times are in seconds, on the clock that drives the player. In a client that is `trio.current_time`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from netcards.game.events import Proposal
from netcards.hearts import View
from netcards.player.table_view import TableView
from netcards.protocol.charter import Player
from netcards.protocol.messages import Chat, Declined, Nudged, Refused, Room, RulesChanged


class Status(Enum):
    """Where this player stands with regard to a seat."""

    SEATED = auto()
    """Holds a seat, in the waiting room or in the game."""
    WATCHING = auto()
    KNOCKING = auto()
    """Watches, and has asked for a seat."""
    RETURNING = auto()
    """A bot holds this player's seat until the next deal."""
    REPLACED = auto()
    """Was voted out, or lost the seat when the others dropped a deal to which it had committed.

    The player signs nothing until the command `Sit`.
    """
    LEAVING = auto()
    """Has asked to leave, and the lobby has not confirmed it yet."""
    LEFT = auto()
    BARRED = auto()
    """Was named as a cheat, and cannot have a seat in this game."""


@dataclass(frozen=True, slots=True)
class Ballot:
    """A proposal, and how the vote on it stands."""

    proposal: Proposal
    agreed: tuple[Player, ...]
    missing: tuple[Player, ...]
    """Who has still to agree.

    If this is empty, either the proposal cannot pass now, or the motion is waiting until the seats
    that it names have been slow for long enough.
    """
    voids_hand: bool
    """Whether passing the motion now would drop the deal, to deal again or to end the game."""
    missing_seeds: tuple[Player, ...] = ()
    """The players whose seeds are missing, if the motion would force a new deal with no offence
    proven.
    """
    cost_a_deal_before: bool = False
    """One of `missing_seeds`, or an earlier holder of their seat, has had a deal dropped before."""


class Shortfall(NamedTuple):
    """The table needs a vote to go on, and too few of its people are here to hold one."""

    here: int
    """How many of the game's people are here to vote."""
    needed: int
    """How many signatures the motion needs."""
    missing: tuple[Player, ...]


Said = Chat | Nudged | Declined | Refused | RulesChanged
"""The lobby's messages that are shown in a table's chat."""


class Remark(NamedTuple):
    """A chat message or a notice from the lobby, and the time at which it was said."""

    message: Said
    at: float


@dataclass(frozen=True, slots=True)
class Snapshot:
    me: Player
    """This player, under the name that the table uses. A taken name gets a number: "Ann 2"."""
    status: Status = Status.WATCHING
    online: bool = False
    """Connected, and up to date with the lobby's log."""
    failed_connections: int = 0
    """How many connections have failed or been lost since the player was last online."""
    has_lobby_key_changed: bool = False
    """The latest connection failed because the lobby's key was not the pinned one."""
    room: Room | None = None
    """The room as the lobby describes it. Nothing in it is signed."""
    seat: int | None = None
    """This player's seat, in the waiting room or in the game. None for a watcher."""
    starts_at: float | None = None
    """When the waiting room's countdown ends."""
    table: TableView | None = None
    """None in the waiting room."""
    question: View | None = None
    """This seat's view, while the table waits for it to choose a pass or a card."""
    deadline: float | None = None
    """When this client will answer `question` by itself."""
    due_since: float = 0
    """When the hand last advanced."""
    away: Mapping[int, float] = field(default_factory=dict)
    """The seats whose holders the lobby says are not connected, and since when."""
    ballots: tuple[Ballot, ...] = ()
    """The open votes."""
    offers: tuple[Ballot, ...] = ()
    """The proposals on offer to this player that it has not agreed to, the open votes first."""
    vote: Ballot | None = None
    """The one of `offers` that a front should prompt for.

    It is an open vote, a knock, or the replacement of someone who has cheated or is absent.
    """
    shortfall: Shortfall | None = None
    remarks: tuple[Remark, ...] = ()
    """The latest hundred remarks, oldest first."""

    @property
    def is_opener(self) -> bool:
        """Whether this player arranges the waiting room. False once the game has begun."""
        if self.room is None or self.table is not None or self.seat is None:
            return False
        return self.room.opener == self.seat

    @property
    def everyone(self) -> tuple[Player, ...]:
        """Those who hold a seat, and then the watchers."""
        room = self.room
        seated = self.table.holders if self.table else room.players if room else ()
        watchers = [watcher.player for watcher in room.watchers] if room else []
        return (*filter(None, seated), *watchers)

    @property
    def knocks(self) -> tuple[Player, ...]:
        """The watchers who have asked for a seat."""
        watchers = self.room.watchers if self.room else ()
        return tuple(watcher.player for watcher in watchers if watcher.wants_seat)

    @property
    def can_claim(self) -> bool:
        """Whether this player is due to play, and could claim all the remaining tricks instead."""
        view = self.question
        if view is None or view.board is None:
            return False
        return len(view.cards) > 1 and view.board.can_claim(view.cards)
