"""What a client and a lobby say on a connection that is for a group, not for a table."""

from enum import StrEnum
from typing import Annotated

import msgspec
from msgspec import Meta

from netcards import codec, text
from netcards.codec import Bytes32, Count, Strict
from netcards.crypto.primitives import labelled
from netcards.groups.draw import MAX_PRESENT
from netcards.groups.facts import Fact, Id, Moment, SeasonNumber
from netcards.groups.keys import GroupKey
from netcards.protocol.charter import MOST_SEATS, Level, Name, TableName, clean_field
from netcards.protocol.messages import Chat, Message, Refused, Say, Signature

IDS_PER_MESSAGE = 2000
FACTS_PER_MESSAGE = 50
MAX_LISTED = 16
"""The most groups in a `GroupList`."""
_MOST_TABLES = 8

_ShortBytes = Annotated[bytes, Meta(max_length=512)]
_Total = Annotated[int, Meta(ge=-(10**6), le=10**6)]
_Tag = Annotated[bytes, Meta(min_length=16, max_length=16)]


class GroupRefusal(StrEnum):
    UNKNOWN_GROUP = "unknown_group"
    SEVERAL_GROUPS = "several_groups"
    """The lobby has several open groups with games under the name that was asked for."""
    TOO_MANY_GROUPS = "too_many_groups"
    """The lobby can store no more groups, or can have no more meeting at once."""
    TOO_MANY_MEMBERS = "too_many_members"
    TOO_MANY_PRESENT = "too_many_present"
    GROUP_FULL = "group_full"
    """The group has reached a `GroupLimit` on its facts."""
    ENTERED_ELSEWHERE = "entered_elsewhere"
    """The same member has come to the evening on another connection."""
    UNREADABLE = "unreadable"
    """The lobby cannot read its stored copy of the group."""
    SUPERSEDED = "superseded"
    """The member is in a group with no games, and another member has just brought the lobby a group
    of the same name that has games.
    """
    ROUND_UNDER_WAY = "round_under_way"
    NOBODY_TO_SEAT = "nobody_to_seat"
    """A round was asked for, but everyone is sitting out."""
    NO_ROOM_FOR_TABLES = "no_room_for_tables"


NOTICES = frozenset(
    {GroupRefusal.ROUND_UNDER_WAY, GroupRefusal.NOBODY_TO_SEAT, GroupRefusal.NO_ROOM_FOR_TABLES}
)
"""The refusals after which the connection stays open."""


# A client's first request. The connection ends with the answer, except that `AskByCode` has one
# more step, and `Prove` may go on to the evening.


class ListGroups(Message, frozen=True, tag="list"):
    pass


class AskByName(Message, frozen=True, tag="by-name"):
    """Asks for the open group that has the name in `key`.

    If the lobby has no such group, it makes one with this key.
    """

    key: GroupKey


class AskByGame(Message, frozen=True, tag="by-game"):
    """Asks for the group that was made from the people of this game."""

    game: Bytes32
    player: Bytes32
    """The public key with which this person played the game."""
    proof: Signature
    """The signature of `player` on `keeping_challenge`."""
    key: GroupKey | None = None
    """The key for a new group, if there is none yet.

    With None, the answer waits until another player makes the group.
    """


class AskByCode(Message, frozen=True, tag="by-code"):
    """Asks for a private group, by starting a PAKE on its code."""

    prefix: Annotated[int, Meta(ge=0, le=999)]
    """The code's first three digits, which say which group is meant."""
    share: _ShortBytes
    """The client's half of the PAKE."""


class Prove(Message, frozen=True, tag="prove"):
    """Proves that the client has a group's secret, and so says which group it has come for."""

    proof: Bytes32
    nonce: Bytes32
    """The challenge for the lobby's own proof, which comes in `Proved`."""
    only_looks: bool = False
    """The client only asks who is there, and does not attend."""


# Later, from a client.


class ConfirmCode(Message, frozen=True, tag="confirm"):
    """The client's last step of the PAKE, which proves that it knows the code."""

    confirmation: Bytes32


class Register(Message, frozen=True, tag="register"):
    """Gives the lobby a group's key, after the lobby has refused `Prove` with `UNKNOWN_GROUP`."""

    key: GroupKey


class Attend(Message, frozen=True, tag="attend"):
    """Says who this member is, and whether they want to play.

    It is sent on arriving, and again whenever a field changes.
    """

    member: Id
    name: Name
    sits_out: bool = False
    left_table: TableName | None = None
    """The table of this round that the member has walked away from."""

    def __post_init__(self) -> None:
        clean_field(self, "name", text.NAME_LENGTH)
        if self.left_table is not None:
            clean_field(self, "left_table", text.TABLE_NAME_LENGTH)


class StartRound(Message, frozen=True, tag="round"):
    level: Level
    """The level of any bots that are needed to fill a table."""


# From either side.


class Have(Message, frozen=True, tag="have"):
    """The ids of the facts that the sender holds."""

    ids: Annotated[tuple[Id, ...], Meta(max_length=IDS_PER_MESSAGE)]
    is_last: bool
    """This message completes the list of ids."""


class Facts(Message, frozen=True, tag="facts"):
    facts: Annotated[tuple[Fact, ...], Meta(max_length=FACTS_PER_MESSAGE)]
    is_last: bool
    """The sender has no more for now."""


# From a lobby.


class GroupRefused(Message, frozen=True, tag="group-refused"):
    why: GroupRefusal


class GroupList(Message, frozen=True, tag="groups"):
    """The groups that are meeting here now."""

    open_names: Annotated[tuple[TableName, ...], Meta(max_length=MAX_LISTED)]
    """The names of the open groups."""
    tags: Annotated[tuple[_Tag, ...], Meta(max_length=MAX_LISTED)]
    """A `GroupKey.tag` for each group, by which its members recognise it."""
    has_public_tables: bool
    """Whether the lobby also has public tables, outside any group."""

    def __post_init__(self) -> None:
        cleaned = (text.clean(name)[: text.TABLE_NAME_LENGTH].strip() for name in self.open_names)
        msgspec.structs.force_setattr(self, "open_names", tuple(filter(None, cleaned)))


class Introduction(Message, frozen=True, tag="introduction"):
    """The answer to `AskByName` or `AskByGame`: the group's key."""

    key: GroupKey


class CodeShare(Message, frozen=True, tag="share"):
    """The answer to `AskByCode`."""

    share: _ShortBytes
    """The lobby's half of the PAKE."""
    confirmation: Bytes32
    """Proves that the lobby knows the code."""


class SealedIntroduction(Message, frozen=True, tag="sealed"):
    """The answer to `ConfirmCode`."""

    box: _ShortBytes
    """A `GroupKey`, encrypted with the PAKE's key."""


class Proved(Message, frozen=True, tag="proved"):
    """The answer to `Prove` or `Register`: the lobby's proof that it has the group's secret."""

    proof: Bytes32


class Received(Message, frozen=True, tag="received"):
    """The lobby has taken in this many `Facts` messages."""

    count: Count


class Present(Strict, frozen=True):
    """A member who is at the evening."""

    member: Id
    name: Name
    sits_out: bool = False
    is_playing: bool = False
    """They have a table in this round, have not left it, and its game is not over."""

    def __post_init__(self) -> None:
        clean_field(self, "name", text.NAME_LENGTH)


class RoundTable(Strict, frozen=True):
    name: TableName
    """The table's name. A client asks the lobby for it by this name, to sit or to watch."""
    members: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=MOST_SEATS)]
    """In the order of their seats. Bots have the seats after them."""
    game: Bytes32 | None = None
    """None until its game has begun."""
    hands_scored: Count = 0
    totals: Annotated[tuple[_Total, ...], Meta(max_length=MOST_SEATS)] = ()
    is_over: bool = False

    def __post_init__(self) -> None:
        clean_field(self, "name", text.TABLE_NAME_LENGTH)


class Round(Strict, frozen=True):
    number: Count
    started_at: Moment
    season: SeasonNumber
    hands: Count
    """How many hands each table plays, or 0 if the game is played to a target score."""
    tables: Annotated[tuple[RoundTable, ...], Meta(max_length=_MOST_TABLES)]

    def table_of(self, member: bytes) -> RoundTable | None:
        return next((table for table in self.tables if member in table.members), None)


class Evening(Message, frozen=True, tag="evening"):
    """The state of the group's evening: who is there, and the latest round."""

    began_at: Moment
    present: Annotated[tuple[Present, ...], Meta(max_length=MAX_PRESENT)]
    round: Round | None = None
    """None until the evening's first round."""
    host: Annotated[str, Meta(max_length=text.NAME_LENGTH)] = ""
    """The name of the player who runs the lobby. Empty if no player does."""

    def __post_init__(self) -> None:
        msgspec.structs.force_setattr(self, "host", text.clean(self.host))

    @property
    def is_playing(self) -> bool:
        """Whether anyone is at a table whose game has not ended."""
        return any(person.is_playing for person in self.present)


ToLobby = (
    ListGroups
    | AskByName
    | AskByGame
    | AskByCode
    | Prove
    | ConfirmCode
    | Register
    | Attend
    | StartRound
    | Say
    | Have
    | Facts
)
ToClient = (
    Refused
    | GroupRefused
    | GroupList
    | Introduction
    | CodeShare
    | SealedIntroduction
    | Proved
    | Received
    | Evening
    | Chat
    | Have
    | Facts
)
_TO_LOBBY: "msgspec.json.Decoder[ToLobby]" = msgspec.json.Decoder(ToLobby)
_TO_CLIENT: "msgspec.json.Decoder[ToClient]" = msgspec.json.Decoder(ToClient)


def keeping_challenge(lobby_nonce: bytes, certificate: bytes, game: bytes) -> bytes:
    """What a player signs in `AskByGame`, to prove that they played the game."""
    return labelled("keep", lobby_nonce, certificate, game)


def read_request(frame: bytes) -> ToLobby:
    return codec.decode(_TO_LOBBY, frame)


def read_reply(frame: bytes) -> ToClient:
    return codec.decode(_TO_CLIENT, frame)
