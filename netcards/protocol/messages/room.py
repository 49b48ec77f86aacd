"""A lobby's report of who is at a table, and the messages that change that report at any time."""

from typing import Annotated

import msgspec
from msgspec import Meta

from netcards import text
from netcards.codec import Bytes32, Count, SeatNumber, Strict
from netcards.hearts import Rules
from netcards.protocol.charter import (
    MOST_SEATS,
    CarriedScores,
    Name,
    Player,
    TableName,
    TableOptions,
    clean_field,
)
from netcards.protocol.messages.base import (
    AT_MOST_ONE_PER_SEAT,
    Message,
    Seconds,
    cleaned_seat_names,
)

MAX_WATCHERS = 20


class Watcher(Strict, frozen=True):
    player: Player
    wants_seat: bool = False
    """The watcher has knocked."""


class Room(Message, frozen=True, tag="room"):
    """From a lobby: who is at a table, and all else about the table that is not in the log.

    It is sent again at each change, in the waiting room and during the game.
    """

    name: TableName
    rules: Rules
    private: bool
    players: Annotated[tuple[Player | None, ...], AT_MOST_ONE_PER_SEAT]
    """Who is in each seat, or None if it is empty. During a game, these are the players who began
    the game, even if a seat has changed holder since."""
    stand_ins: Annotated[tuple[Player, ...], AT_MOST_ONE_PER_SEAT] = ()
    """For each seat, the bot that the lobby offers to take the seat if its holder leaves or is
    voted out. Once that bot has the seat, the lobby offers a new one. Empty in a waiting room."""
    absent: Annotated[tuple[Bytes32, ...], Meta(max_length=2 * MOST_SEATS)] = ()
    """The keys of the holders and owners who are not connected, or who have stood up."""
    watching: Count = 0
    """How many people are watching. `watchers` lists only the first `MAX_WATCHERS` of them."""
    watchers: Annotated[tuple[Watcher, ...], Meta(max_length=MAX_WATCHERS)] = ()
    nonce: Bytes32 = bytes(32)
    """The nonce that the game's charter has, or will have."""
    options: TableOptions = TableOptions()
    opener: SeatNumber | None = None
    """The opener's seat. None if no opener is seated."""
    countdown: Seconds | None = None
    """Seconds until the game begins. None if no countdown is running."""
    held_by: Name | None = None
    """The name of a person who is keeping the game from starting, with `Hold`."""
    gathering: bool = False
    """The game is paused until each person who holds a seat has arrived, since they may have more
    of the log. This happens when the game moves to this lobby, and for a limited time after the
    lobby restarts. A motion that passes also ends the pause."""
    hints: Annotated[tuple[Count, ...], AT_MOST_ONE_PER_SEAT] = ()
    """How many hints each seat has taken in this game."""
    kept_for: Annotated[tuple[Name | None, ...], AT_MOST_ONE_PER_SEAT] = ()
    """In a waiting room, for each seat, the person who is expected in it and has not yet come."""
    is_fixed: bool = False
    """The rules and the order of the seats cannot be changed."""
    partner_wishes: Annotated[tuple[SeatNumber | None, ...], AT_MOST_ONE_PER_SEAT] = ()
    """For each seat, the seat that it wants as a partner, until that seat agrees."""
    second_table: Count = 0
    """How many people a second table would have: the people who have no seat here, and any who
    already wait at the second table. 0 if no second table is offered."""
    carried: CarriedScores | None = None
    """The scores of the unfinished game that this table carries on, if it does."""
    names: Annotated[tuple[Name, ...], AT_MOST_ONE_PER_SEAT] = ()
    """With `carried`: who had each seat in the earlier game."""
    other_ending: Count = 0
    """The number of lines in another, finished copy of this game, which a client can `Fetch`. 0 if
    there is no such copy."""

    def __post_init__(self) -> None:
        if self.carried:
            self.carried.check(self.rules)
        msgspec.structs.force_setattr(self, "names", cleaned_seat_names(self.names, self.rules))
        clean_field(self, "name", text.TABLE_NAME_LENGTH)
        if self.held_by is not None:
            clean_field(self, "held_by", text.NAME_LENGTH)
        kept_for = tuple(name and text.clean(name) for name in self.kept_for)
        msgspec.structs.force_setattr(self, "kept_for", kept_for)
        by_seat = (self.stand_ins, self.hints, self.kept_for, self.partner_wishes)
        sizes = {len(self.players), *(len(field) for field in by_seat if field)}
        highest_seat = max(seat or 0 for seat in (self.opener, *self.partner_wishes))
        if sizes != {self.rules.players} or highest_seat >= self.rules.players:
            raise ValueError("the seats do not fit the size of the table")

    def seat_of(self, key: bytes) -> int | None:
        for seat, player in enumerate(self.players):
            if player and player.key == key:
                return seat
        return None


class Stand(Message, frozen=True, tag="stand"):
    """From a client: the person stands up from their seat.

    In a waiting room, this frees the seat. In a game, it tells the bot that holds their seat not to
    wait for them to take it back.
    """


class Sit(Message, frozen=True, tag="sit"):
    """From a client: asks for a seat.

    In a game, from a seat's owner, this undoes `Stand`. From anyone with no seat, it is a knock. In
    a waiting room, a knock takes a free seat at once.
    """


class Hinted(Message, frozen=True, tag="hinted"):
    """From a client: its player has taken a hint. The lobby counts hints in `Room.hints`."""
