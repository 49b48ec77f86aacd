"""The messages with which a client lists a lobby's tables, chooses a table and joins it."""

from typing import Annotated

import msgspec
from msgspec import Meta

from netcards import text
from netcards.codec import Bytes32, Count, SeatNumber, Strict
from netcards.crypto.primitives import labelled
from netcards.hearts import Rules
from netcards.protocol.charter import (
    MOST_SEATS,
    CarriedScores,
    Level,
    Name,
    Player,
    TableName,
    TableOptions,
    clean_field,
)
from netcards.protocol.messages.base import (
    AT_MOST_ONE_PER_SEAT,
    Message,
    Signature,
    cleaned_seat_names,
)
from netcards.protocol.messages.logs import HeldLog

MAX_LISTED = 40
"""The most tables that one `Tables` message lists."""
TableId = Annotated[int, Meta(ge=0, lt=2**53)]


class Browse(Message, frozen=True, tag="browse"):
    """From a client: asks for `Tables`, now and again whenever the list changes. This goes on until
    the client sends another message, which ends the connection."""


class Listed(Strict, frozen=True):
    """One table in the lobby's public list."""

    name: TableName
    rules: Rules
    names: Annotated[tuple[Name, ...], AT_MOST_ONE_PER_SEAT]
    """The names of the people who are seated."""
    bots: Annotated[int, Meta(ge=0, le=MOST_SEATS)]
    """How many bots are seated."""
    options: TableOptions = TableOptions()

    def __post_init__(self) -> None:
        clean_field(self, "name", text.TABLE_NAME_LENGTH)
        msgspec.structs.force_setattr(self, "names", tuple(map(text.clean, self.names)))


class Tables(Message, frozen=True, tag="tables"):
    """From a lobby: its public tables, in answer to `Browse`."""

    tables: Annotated[tuple[Listed, ...], Meta(max_length=MAX_LISTED)]


class Setup(Strict, frozen=True):
    """What a new table starts with."""

    rules: Rules = Rules()
    bots: Annotated[tuple[Level, ...], AT_MOST_ONE_PER_SEAT] = ()
    """The level of each bot to seat."""
    private: bool = False
    """The table is not listed, and people need its code to join it."""
    options: TableOptions = TableOptions()
    carried: CarriedScores | None = None
    """The scores of the unfinished game that this table carries on, if it does."""
    names: Annotated[tuple[Name, ...], AT_MOST_ONE_PER_SEAT] = ()
    """With `carried`: who had each seat in the earlier game."""
    seat: SeatNumber | None = None
    """With `carried`: the seat that the opener had."""

    def __post_init__(self) -> None:
        if self.carried:
            self.carried.check(self.rules)
        msgspec.structs.force_setattr(self, "names", cleaned_seat_names(self.names, self.rules))
        if (self.seat or 0) >= self.rules.players:
            raise ValueError("the seats do not fit the size of the table")
        if len(self.bots) >= self.rules.players:
            raise ValueError("the bots leave no seat for a person")


class Rematch(Strict, frozen=True):
    """A game that has just ended, and the key with which this person played or watched it."""

    game: Bytes32
    key: Bytes32


class SeatRequest(Strict, frozen=True):
    """Which table a client wants, and whether to play or to watch.

    If it names no table, it gets any open table that fits `setup`, or else a new table.
    """

    table: TableName | None = None
    """A public table's name, or a private table's code."""
    setup: Setup | None = None
    watch: bool = False
    """Join as a watcher. If `table` and `setup` are both given, the table is opened if need be, so
    that a watcher can reach a rematch before its players do."""
    must_be_new: bool = False
    """Open a new table, and never join an existing one."""
    knock: bool = False
    """Ask for a bot's seat, if the game is under way."""
    rematch: Rematch | None = None
    """Go to the table that follows this finished game. If the lobby does not know the game, it goes
    by `table` and `setup` instead."""
    second_table: bool = False
    """Go to a second table, for the people who found no seat at `table`."""

    def __post_init__(self) -> None:
        if self.table is not None:
            clean_field(self, "table", text.TABLE_NAME_LENGTH)


class Join(Message, frozen=True, tag="join"):
    """From a client: asks to sit at a table or to watch it, or to return to one."""

    player: Player
    proof: Signature
    """The player's signature on the bytes that `challenge` gives."""
    request: SeatRequest
    table_id: TableId | None = None
    """The table that a returning watcher was at. A returning player's table is found by their
    key."""
    have: Count = 0
    """How many lines of the log the client already has."""
    log: HeldLog | None = None
    """Identifies the client's copy of the log, without its lines. Every client that has a copy
    sends this, even a watcher. A lobby that lacks some of the lines then asks for them."""
    attended: bool = False
    """A person is at the keyboard. The lobby then counts down before it starts a game with other
    people, except in a group's round. It also lets them watch a table that is full or playing."""
    resume: bool = False
    """The user has chosen to bring this game to this lobby. If they hold or own a seat in it, the
    lobby then reopens the game even if its host had closed it."""


class Joined(Message, frozen=True, tag="joined"):
    """From a lobby: accepts a `Join`. The lines that the client lacks will follow."""

    table_id: TableId
    length: Count
    """How many lines the lobby's copy of the log has. 0 in a waiting room."""
    head: Bytes32 | None
    """The hash of the lobby's first `Join.have` lines, for the client to compare with its own. None
    if that is no lines, or if the lobby does not have that many."""
    last: Bytes32 | None = None
    """The hash of all `length` lines, if there are any."""


def challenge(nonce: bytes, lobby_key: bytes) -> bytes:
    """What a player signs to join a table. `nonce` comes from this connection's `Welcome`.

    It includes the lobby's key, so that the signature is of no use at another lobby.
    """
    return labelled("join", nonce, lobby_key)
