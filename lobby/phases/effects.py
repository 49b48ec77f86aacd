"""What a phase asks its table to do. The table does these in order."""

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
    """Tell everyone how the room stands, once everything before this is on disk."""


@dataclass(frozen=True)
class StoreSeating:
    seating: Seating


@dataclass(frozen=True)
class StoreLine:
    """Add a line to the stored log, and relay it once it is on disk."""

    place: int
    line: str


@dataclass(frozen=True)
class StorePerson:
    """Let this person find the table by their key alone."""

    key: bytes


@dataclass(frozen=True)
class StoreEnding:
    pass


@dataclass(frozen=True)
class Note:
    """A line for the host's log."""

    text: str


Effect = (
    Send
    | Broadcast
    | HangUp
    | ShowRoom
    | StoreSeating
    | StoreLine
    | StorePerson
    | StoreEnding
    | Note
)
