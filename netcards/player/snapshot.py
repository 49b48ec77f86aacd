"""All that a screen or a mode may know of its player, as one immutable value.

Times are those of the clock that drives the player, which in a client is `trio.current_time`.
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
    SEATED = auto()
    """Holds a seat, in the waiting room or in the game."""
    WATCHING = auto()
    KNOCKING = auto()
    """Watches, and has asked for a seat."""
    RETURNING = auto()
    """A bot holds this player's seat until the next deal."""
    REPLACED = auto()
    """Was unseated by a vote, and signs nothing until the command `Sit`."""
    LEAVING = auto()
    """Has asked to leave, and the lobby does not have that yet."""
    LEFT = auto()
    BARRED = auto()


@dataclass(frozen=True, slots=True)
class Ballot:
    """A proposal, and where it stands."""

    proposal: Proposal
    agreed: tuple[Player, ...]
    missing: tuple[Player, ...]
    """Who has still to agree. With nobody, it waits until its seats have been slow long enough."""
    voids_hand: bool
    """If it carried now, the hand would be dealt again or the game would end."""
    missing_seeds: tuple[Player, ...] = ()
    """The players whose seeds are missing, if the hand would be dealt again with no offence
    proven."""
    cost_a_deal_before: bool = False
    """One of `missing_seeds` has already caused a deal to be dropped in this game."""


class Shortfall(NamedTuple):
    """The table needs a vote to go on, and too few of its people are here to hold one."""

    here: int
    needed: int
    missing: tuple[Player, ...]


Said = Chat | Nudged | Declined | Refused | RulesChanged


class Remark(NamedTuple):
    message: Said
    at: float


@dataclass(frozen=True, slots=True)
class Snapshot:
    me: Player
    """With the name that the table uses, which may be numbered."""
    status: Status = Status.WATCHING
    online: bool = False
    """Connected, and up to date with the lobby's log."""
    retries: int = 0
    """Failed connections since the last good one."""
    has_key_changed: bool = False
    """The latest of those failed because the lobby's key was not the pinned one."""
    room: Room | None = None
    """The room as the lobby describes it. Nothing in it is signed."""
    seat: int | None = None
    """In the waiting room or in the game."""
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
    """Everything that this player could agree to now, each once, with the open votes first."""
    vote: Ballot | None = None
    """The offer to put to this player unasked: an open vote, a knock, a cheat or an absence."""
    shortfall: Shortfall | None = None
    remarks: tuple[Remark, ...] = ()
    """The latest hundred, oldest first."""

    @property
    def is_opener(self) -> bool:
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
        view = self.question
        if view is None or view.board is None:
            return False
        return len(view.cards) > 1 and view.board.can_claim(view.cards)
