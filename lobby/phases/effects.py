"""The I/O that a waiting room or a game asks its table to do. The table does these in order."""

from collections.abc import Sequence
from dataclasses import dataclass

from lobby.phases.members import Member
from lobby.phases.seating import Seating
from netcards.protocol.messages import Message


@dataclass(frozen=True)
class Send:
    member: Member
    message: Message


@dataclass(frozen=True)
class Broadcast:
    message: Message


@dataclass(frozen=True)
class HangUp:
    member: Member


@dataclass(frozen=True)
class ShowRoom:
    """Send everyone the seats and the watchers, once the earlier effects are on disk."""


@dataclass(frozen=True)
class StoreSeating:
    seating: Seating


@dataclass(frozen=True)
class StoreLines:
    """Store lines in the log from the index `place` on, and relay them once they are on disk."""

    place: int
    lines: Sequence[str]


@dataclass(frozen=True)
class StorePerson:
    """Store that this key is in this game, so that its person can find the table by key alone."""

    key: bytes


@dataclass(frozen=True)
class StoreEnding:
    """Store that the game has ended."""


@dataclass(frozen=True)
class Note:
    """A line for the lobby's output, which the host reads. It is no part of the game's log."""

    text: str


Effect = (
    Send
    | Broadcast
    | HangUp
    | ShowRoom
    | StoreSeating
    | StoreLines
    | StorePerson
    | StoreEnding
    | Note
)
