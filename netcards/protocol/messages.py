"""What a client and a lobby say to each other. Each message is one line of JSON."""

import re
from enum import StrEnum
from typing import Annotated

import msgspec
from msgspec import Meta

from netcards import codec, text
from netcards.codec import Bytes32, Count, SeatNumber, Strict
from netcards.crypto.primitives import labelled
from netcards.hearts import Rules
from netcards.protocol.charter import Charter, Level, Name, Player, TableName, clean_field
from netcards.protocol.log import MAX_LINE

VERSION = 1
GREETING = f"netcards {VERSION}".encode()
"""The first line each way. It is not JSON, so that every version can read every other's."""
MAX_LISTED = 40

TableId = Annotated[int, Meta(ge=0, lt=2**53)]
_Said = Annotated[str, Meta(max_length=text.CHAT_LENGTH)]
_Seats = tuple[Player | None, Player | None, Player | None, Player | None]


class Refusal(StrEnum):
    PASSWORD_NEEDED = "password_needed"
    WRONG_PASSWORD = "wrong_password"
    TOO_MANY_GUESSES = "too_many_guesses"
    LOBBY_FULL = "lobby_full"
    ADDRESS_BUSY = "address_busy"
    TOO_MANY_TABLES = "too_many_tables"
    TABLE_FULL = "table_full"
    TOO_MANY_WATCHING = "too_many_watching"
    NO_SUCH_TABLE = "no_such_table"
    NAME_TAKEN = "name_taken"
    GAME_GONE = "game_gone"
    SEAT_TAKEN_OVER = "seat_taken_over"
    BAD_MESSAGE = "bad_message"
    TOO_FAST = "too_fast"
    TOO_SLOW = "too_slow"
    LOG_FULL = "log_full"
    # The connection stays open after these two.
    CHAT_TOO_FAST = "chat_too_fast"
    STILL_HERE = "still_here"


class Setup(Strict, frozen=True):
    """How to lay a new table."""

    rules: Rules = Rules()
    bots: Annotated[tuple[Level, ...], Meta(max_length=3)] = ()
    private: bool = False


class SeatRequest(Strict, frozen=True):
    """Where to sit. With no table named: any open one that fits `setup`, or else a new one."""

    table: TableName | None = None
    setup: Setup | None = None
    watch: bool = False
    must_be_new: bool = False

    def __post_init__(self) -> None:
        if self.table is not None:
            clean_field(self, "table", text.TABLE_NAME_LENGTH)


class Listed(Strict, frozen=True):
    name: TableName
    rules: Rules
    names: Annotated[tuple[Name, ...], Meta(max_length=4)]
    bots: SeatNumber

    def __post_init__(self) -> None:
        clean_field(self, "name", text.TABLE_NAME_LENGTH)
        msgspec.structs.force_setattr(self, "names", tuple(map(text.clean, self.names)))


class _Message(Strict, frozen=True, tag_field="type"):
    pass


class Line(_Message, frozen=True, tag="line"):
    """A line of the log: offered by a client, or relayed once it is durable."""

    text: Annotated[str, Meta(max_length=MAX_LINE)]


# From a client.


class Login(_Message, frozen=True, tag="login"):
    password: Annotated[str, Meta(max_length=text.PASSWORD_LENGTH)] | None


class Browse(_Message, frozen=True, tag="browse"):
    pass


class Join(_Message, frozen=True, tag="join"):
    player: Player
    proof: Annotated[bytes, Meta(max_length=64)]
    """The player's signature on `challenge`."""
    wish: SeatRequest
    table_id: TableId | None = None
    """The table that a spectator was watching. A player is found by key."""
    have: Count = 0


class SetBot(_Message, frozen=True, tag="setbot"):
    seat: SeatNumber
    level: Level | None


class Stand(_Message, frozen=True, tag="stand"):
    """Frees a seat in the waiting room. In a game, tells its stand-in not to hand it back."""


class Say(_Message, frozen=True, tag="say"):
    text: _Said

    def __post_init__(self) -> None:
        clean_field(self, "text", text.CHAT_LENGTH)


class Finished(_Message, frozen=True, tag="finished"):
    """The lobby does not follow the play, so the players tell it the result."""

    totals: Annotated[tuple[Annotated[int, Meta(gt=-(10**6), lt=10**6)], ...], Meta(max_length=4)]


# From a lobby.


class Welcome(_Message, frozen=True, tag="welcome"):
    nonce: Bytes32
    address: Annotated[str, Meta(pattern=r"\A[0-9A-Za-z.:\[\]-]{0,100}\Z")]
    """Where friends can reach this lobby."""


class Refused(_Message, frozen=True, tag="refused"):
    why: Refusal


class Tables(_Message, frozen=True, tag="tables"):
    tables: Annotated[tuple[Listed, ...], Meta(max_length=MAX_LISTED)]


class Joined(_Message, frozen=True, tag="joined"):
    table_id: TableId
    length: Count
    head: Bytes32 | None
    """The hash of the lines that the client said it has, if the lobby has that many."""


class Room(_Message, frozen=True, tag="room"):
    name: TableName
    rules: Rules
    private: bool
    players: _Seats
    stand_ins: tuple[Player, Player, Player, Player]
    connected: tuple[bool, bool, bool, bool]
    watching: Count

    def __post_init__(self) -> None:
        clean_field(self, "name", text.TABLE_NAME_LENGTH)

    @property
    def opener(self) -> int | None:
        """The seat that may add and remove bots."""
        return next((seat for seat, p in enumerate(self.players) if p and not p.hosted), None)

    def charter(self) -> Charter | None:
        a, b, c, d = self.players
        if a is None or b is None or c is None or d is None:
            return None
        return Charter(self.name, self.rules, (a, b, c, d), self.stand_ins)


class Chat(_Message, frozen=True, tag="chat"):
    name: Name
    text: _Said
    seat: SeatNumber | None

    def __post_init__(self) -> None:
        clean_field(self, "name", text.NAME_LENGTH)
        clean_field(self, "text", text.CHAT_LENGTH)


ToLobby = Login | Browse | Join | SetBot | Stand | Say | Finished | Line
ToClient = Welcome | Refused | Tables | Joined | Room | Chat | Line
_TO_LOBBY: "msgspec.json.Decoder[ToLobby]" = msgspec.json.Decoder(ToLobby)
_TO_CLIENT: "msgspec.json.Decoder[ToClient]" = msgspec.json.Decoder(ToClient)


def read_request(frame: bytes) -> ToLobby:
    return codec.decode(_TO_LOBBY, frame)


def read_reply(frame: bytes) -> ToClient:
    return codec.decode(_TO_CLIENT, frame)


def challenge(nonce: bytes, lobby_key: bytes) -> bytes:
    """What a player signs to join. With the lobby's key in it, it is no use at another lobby."""
    return labelled("join", nonce, lobby_key)


def as_code(name: str) -> str | None:
    """A private room's code in its usual form, if `name` is one: six digits, however spaced."""
    digits = re.sub(r"[\s.-]", "", text.fold(name))
    return f"{digits[:3]}-{digits[3:]}" if re.fullmatch(r"[0-9]{6}", digits) else None


def table_key(name: str) -> str:
    """The form in which two ways of typing one table's name or code are equal."""
    return as_code(name) or text.fold(name)
