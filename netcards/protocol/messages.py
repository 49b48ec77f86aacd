"""What a client and a lobby say to each other. Each message is one line of JSON.

None of these is signed, except for the log's lines and the votes that they carry.
"""

from enum import StrEnum
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from netcards import codec, text
from netcards.codec import Bytes32, Count, SeatNumber, Strict
from netcards.crypto.pake import MESSAGE_SIZE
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
    check_rules,
    clean_field,
)
from netcards.protocol.entries import MAX_LINE, Body

MAX_LISTED = 40
MAX_WATCHERS = 20
MAX_TALLIES = 2 * MOST_SEATS
_BY_SEAT = Meta(max_length=MOST_SEATS)

TableId = Annotated[int, Meta(ge=0, lt=2**53)]
Said = Annotated[str, Meta(max_length=text.CHAT_LENGTH)]
Signature = Annotated[bytes, Meta(max_length=64)]
PakeMessage = Annotated[bytes, Meta(min_length=MESSAGE_SIZE, max_length=MESSAGE_SIZE)]
_LogLine = Annotated[str, Meta(max_length=MAX_LINE)]
_Seconds = Annotated[float, Meta(ge=0, le=10**9)]


class Refusal(StrEnum):
    PASSWORD_NEEDED = "password_needed"
    WRONG_PASSWORD = "wrong_password"
    HAS_NO_PASSWORD = "has_no_password"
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
    BAD_UPLOAD = "bad_upload"
    UPLOADS_BUSY = "uploads_busy"
    REMOVED = "removed"
    KICKED = "kicked"
    BANNED = "banned"
    TABLE_CLOSED = "table_closed"
    TOO_MANY_BOTS = "too_many_bots"
    WENT_ON_ELSEWHERE = "went_on_elsewhere"
    LOBBY_STOPPED = "lobby_stopped"
    TOO_FEW_PEOPLE = "too_few_people"
    TERMS_FIXED = "terms_fixed"
    CHAT_TOO_FAST = "chat_too_fast"
    STILL_HERE = "still_here"
    NOT_OPENER = "not_opener"
    TOO_FEW_SEATS = "too_few_seats"
    NO_SEAT_TO_TAKE = "no_seat_to_take"
    NO_MORE_BOTS = "no_more_bots"


NOTICES = frozenset(
    {
        Refusal.LOBBY_STOPPED,
        Refusal.TOO_FEW_PEOPLE,
        Refusal.TERMS_FIXED,
        Refusal.CHAT_TOO_FAST,
        Refusal.STILL_HERE,
        Refusal.NOT_OPENER,
        Refusal.TOO_FEW_SEATS,
        Refusal.NO_SEAT_TO_TAKE,
        Refusal.NO_MORE_BOTS,
    }
)
"""The refusals after which the connection stays open."""


class Setup(Strict, frozen=True):
    """What a new table starts with."""

    rules: Rules = Rules()
    bots: Annotated[tuple[Level, ...], _BY_SEAT] = ()
    private: bool = False
    options: TableOptions = TableOptions()
    carried: CarriedScores | None = None
    names: Annotated[tuple[Name, ...], _BY_SEAT] = ()
    """With `carried`: who had each seat in the earlier game."""
    seat: SeatNumber | None = None
    """With `carried`: the seat that the opener had."""

    def __post_init__(self) -> None:
        _check_carried(self)
        if (self.seat or 0) >= self.rules.players:
            raise ValueError("the seats do not fit the size of the table")
        if len(self.bots) >= self.rules.players:
            raise ValueError("the bots leave no seat for a person")


class Rematch(Strict, frozen=True):
    """A game that has just ended, and the key with which this person played or watched it."""

    game: Bytes32
    key: Bytes32


class SeatRequest(Strict, frozen=True):
    """Where to sit. With no table named: any open one that fits `setup`, or else a new one."""

    table: TableName | None = None
    setup: Setup | None = None
    watch: bool = False
    """With a `setup` too, the table is opened if need be: that is how to wait for a rematch."""
    must_be_new: bool = False
    knock: bool = False
    """Ask for a bot's seat, if the game is under way."""
    rematch: Rematch | None = None
    """Go to the table that follows that game. If the lobby lacks it, `table` and `setup` apply."""
    second_table: bool = False
    """Go to the overflow table of `table`, which is for those who found no seat there."""

    def __post_init__(self) -> None:
        if self.table is not None:
            clean_field(self, "table", text.TABLE_NAME_LENGTH)


class Listed(Strict, frozen=True):
    name: TableName
    rules: Rules
    names: Annotated[tuple[Name, ...], _BY_SEAT]
    bots: Annotated[int, Meta(ge=0, le=MOST_SEATS)]
    options: TableOptions = TableOptions()

    def __post_init__(self) -> None:
        clean_field(self, "name", text.TABLE_NAME_LENGTH)
        msgspec.structs.force_setattr(self, "names", tuple(map(text.clean, self.names)))


class Message(Strict, frozen=True, tag_field="type"):
    pass


class Line(Message, frozen=True, tag="line"):
    """A line of the log: offered by a client, or relayed once it is durable."""

    text: _LogLine


# From a client.


class Login(Message, frozen=True, tag="login"):
    exchange: PakeMessage | None = None
    """From a client that has a password."""
    ticket: Bytes32 | None = None
    """From this lobby's last `Welcome`."""


class ClientProof(Message, frozen=True, tag="clientproof"):
    """The answer to a `LobbyProof` that fits the client's password."""

    confirmation: Bytes32


class Browse(Message, frozen=True, tag="browse"):
    pass


class ForGroup(Message, frozen=True, tag="group"):
    """From here on, the connection carries the messages of `netcards.groups`."""


class HeldLog(Strict, frozen=True):
    game: Bytes32
    head: Bytes32
    """The hash of all the lines that the client has."""


class Join(Message, frozen=True, tag="join"):
    player: Player
    proof: Signature
    """The player's signature on `challenge`."""
    request: SeatRequest
    table_id: TableId | None = None
    """The table that a spectator was watching. A player is found by key."""
    have: Count = 0
    log: HeldLog | None = None
    """From someone whom the log names. Without it, the lobby asks for no upload."""
    attended: bool = False
    """Someone is at the keyboard, to be given a countdown or shown a game under way."""
    resume: bool = False
    """The user has chosen to bring this game here, so it reopens even if the host closed it."""


class Enquire(Message, frozen=True, tag="enquire"):
    """Asks what became of a game, without joining it. The answer is `Whereabouts`."""

    game: Bytes32


class Fetch(Message, frozen=True, tag="fetch"):
    """Asks for the lobby's copy of a game. The answer is `Whereabouts`, then that many lines."""

    game: Bytes32
    other_ending: bool = False
    """Asks instead for the copy that `Whereabouts.other_ending` announced."""


class OfferLog(Message, frozen=True, tag="deliver"):
    """Offers a log to a lobby that may hold a stale copy of its game.

    The lobby sends `Upload` if it wants the lines, and in the end `Whereabouts`.
    """

    log: HeldLog
    length: Count


class Lines(Message, frozen=True, tag="lines"):
    """The answer to `Upload`."""

    lines: Annotated[tuple[_LogLine, ...], Meta(min_length=1)]


class Vote(Message, frozen=True, tag="vote"):
    motion: Body
    signature: Signature | None
    """None votes against, which withdraws the motion."""


class Stand(Message, frozen=True, tag="stand"):
    """Frees a seat in the waiting room. In a game, tells the seat's bot to keep it."""


class Sit(Message, frozen=True, tag="sit"):
    """From a seat's owner, undoes `Stand`. From anyone else, asks for a seat."""


class Say(Message, frozen=True, tag="say"):
    text: Said

    def __post_init__(self) -> None:
        clean_field(self, "text", text.CHAT_LENGTH)


class Nudge(Message, frozen=True, tag="nudge"):
    seat: SeatNumber


class Hinted(Message, frozen=True, tag="hinted"):
    """This player has asked for a hint."""


class Rename(Message, frozen=True, tag="rename"):
    name: Name

    def __post_init__(self) -> None:
        clean_field(self, "name", text.NAME_LENGTH)


class ChoosePartner(Message, frozen=True, tag="partner"):
    """Asks to sit opposite whoever is in this seat. None withdraws the wish."""

    seat: SeatNumber | None


class Hold(Message, frozen=True, tag="hold"):
    """Keeps the game from starting, until this player lets go or leaves."""

    on: bool


# From the opener of a waiting room.


class SetBot(Message, frozen=True, tag="setbot"):
    seat: SeatNumber
    level: Level | None


class SetRules(Message, frozen=True, tag="setrules"):
    rules: Rules
    options: TableOptions


class Swap(Message, frozen=True, tag="swap"):
    seat: SeatNumber
    other: SeatNumber


class Remove(Message, frozen=True, tag="remove"):
    """Sends a player or a watcher away from this table."""

    key: Bytes32


class SwapIn(Message, frozen=True, tag="swapin"):
    """Seats a watcher who has asked for a seat. A person who was in it watches instead."""

    key: Bytes32
    seat: SeatNumber


class Start(Message, frozen=True, tag="start"):
    """Begins at once, without anyone who has dropped."""

    level: Level | None
    """That of the bots who fill the empty seats. With None, the table shrinks to its people."""


# From a lobby.


class LobbyProof(Message, frozen=True, tag="lobbyproof"):
    """The answer to a `Login` with an exchange."""

    exchange: PakeMessage
    confirmation: Bytes32


class Welcome(Message, frozen=True, tag="welcome"):
    nonce: Bytes32
    address: Annotated[str, Meta(pattern=r"\A[0-9A-Za-z.:\[\]-]{0,100}\Z")]
    """Where friends can reach this lobby."""
    ticket: Bytes32 | None = None
    """Exempts the client's later logins from the limit on guesses."""


class Refused(Message, frozen=True, tag="refused"):
    why: Refusal


class Tables(Message, frozen=True, tag="tables"):
    tables: Annotated[tuple[Listed, ...], Meta(max_length=MAX_LISTED)]


class Upload(Message, frozen=True, tag="upload"):
    """The lobby lacks the client's log, and wants its next lines from this place."""

    start: Count


class Whereabouts(Message, frozen=True, tag="whereabouts"):
    """What a lobby knows of a game. Only the signed lines prove any of it."""

    state: Literal["playing", "over", "closed", "unknown"]
    length: Count = 0
    head: Bytes32 | None = None
    """The hash of all its lines."""
    people_here: Count = 0
    """How many of its players are connected."""
    other_ending: Count = 0
    """The length of a finished copy that someone has brought, and that could not replace the
    lobby's own. 0 if there is none."""


class Joined(Message, frozen=True, tag="joined"):
    table_id: TableId
    length: Count
    head: Bytes32 | None
    """The hash of the lines that the client said it has, if the lobby has that many."""
    last: Bytes32 | None = None
    """The hash of all `length` lines, if there are any."""


class Watcher(Strict, frozen=True):
    player: Player
    wants_seat: bool = False


class Room(Message, frozen=True, tag="room"):
    name: TableName
    rules: Rules
    private: bool
    players: Annotated[tuple[Player | None, ...], _BY_SEAT]
    """Once the game has begun, those who began it."""
    stand_ins: Annotated[tuple[Player, ...], _BY_SEAT] = ()
    """For each seat, the bot that would take it next."""
    absent: Annotated[tuple[Bytes32, ...], Meta(max_length=2 * MOST_SEATS)] = ()
    """The keys of the holders and owners who are not connected, or who have stood up."""
    watching: Count = 0
    watchers: Annotated[tuple[Watcher, ...], Meta(max_length=MAX_WATCHERS)] = ()
    nonce: Bytes32 = bytes(32)
    options: TableOptions = TableOptions()
    opener: SeatNumber | None = None
    countdown: _Seconds | None = None
    """Seconds until the game begins."""
    held_by: Name | None = None
    gathering: bool = False
    """The game was uploaded, and waits until each of its people is here or voted out."""
    hints: Annotated[tuple[Count, ...], _BY_SEAT] = ()
    """How many each seat has asked for in this game."""
    kept_for: Annotated[tuple[Name | None, ...], _BY_SEAT] = ()
    """In a waiting room, for each seat, the person who is expected in it and has not yet come."""
    is_fixed: bool = False
    """The rules and the order of the seats cannot be changed."""
    partner_wishes: Annotated[tuple[SeatNumber | None, ...], _BY_SEAT] = ()
    """For each seat, the seat that it has asked for as a partner, until that one agrees."""
    second_table: Count = 0
    """How many people have no seat here or wait at the second table. 0 if none is offered."""
    carried: CarriedScores | None = None
    names: Annotated[tuple[Name, ...], _BY_SEAT] = ()
    """With `carried`: who had each seat in the earlier game."""
    other_ending: Count = 0
    """As in `Whereabouts`."""

    def __post_init__(self) -> None:
        _check_carried(self)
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
        return next((seat for seat, p in enumerate(self.players) if p and p.key == key), None)


def _check_carried(table: Setup | Room) -> None:
    if table.carried:
        table.carried.check(table.rules)
    names = tuple(text.clean(name)[: text.NAME_LENGTH] for name in table.names)
    if names and (len(names) != table.rules.players or not all(names)):
        raise ValueError("the names do not fit the size of the table")
    msgspec.structs.force_setattr(table, "names", names)


class _FromSomeone(Message, frozen=True):
    name: Name

    def __post_init__(self) -> None:
        clean_field(self, "name", text.NAME_LENGTH)


class Chat(_FromSomeone, frozen=True, tag="chat"):
    text: Said
    seat: SeatNumber | None
    number: Count = 0
    """Tells a repeat from a new line, since recent chat is sent again at each join."""
    age: _Seconds = 0
    from_host: bool = False
    speaker: Count = 0
    """Stays the same when someone reconnects under another name, so that a mute can last."""
    from_elsewhere: bool = False
    """It was said at another of a group's tables, or between rounds."""

    def __post_init__(self) -> None:
        super().__post_init__()
        clean_field(self, "text", text.CHAT_LENGTH)


class Nudged(_FromSomeone, frozen=True, tag="nudged"):
    speaker: Count = 0


class RulesChanged(_FromSomeone, frozen=True, tag="ruleschanged"):
    """The opener has changed the table. Each client says how, in its own language."""

    before: SetRules
    after: SetRules


class Declined(_FromSomeone, frozen=True, tag="declined"):
    motion: Body


class Tally(Strict, frozen=True):
    motion: Body
    signatures: Annotated[tuple[Signature | None, ...], _BY_SEAT]
    """In the order of the motion's voters."""


class Votes(Message, frozen=True, tag="votes"):
    """Every motion that is open."""

    tallies: Annotated[tuple[Tally, ...], Meta(max_length=MAX_TALLIES)]


Arrangement = SetBot | SetRules | Swap | Remove | SwapIn | Start
ToLobby = (
    Login
    | ClientProof
    | Browse
    | ForGroup
    | Join
    | Enquire
    | Fetch
    | OfferLog
    | Lines
    | Line
    | Vote
    | Stand
    | Sit
    | Say
    | Nudge
    | Hinted
    | Rename
    | Hold
    | ChoosePartner
    | Arrangement
)
ToClient = (
    LobbyProof
    | Welcome
    | Refused
    | Tables
    | Whereabouts
    | RulesChanged
    | Upload
    | Joined
    | Room
    | Chat
    | Nudged
    | Declined
    | Votes
    | Line
)
_TO_LOBBY: "msgspec.json.Decoder[ToLobby]" = msgspec.json.Decoder(ToLobby)
_TO_CLIENT: "msgspec.json.Decoder[ToClient]" = msgspec.json.Decoder(ToClient)


def read_request(frame: bytes) -> ToLobby:
    return codec.decode(_TO_LOBBY, frame)


def read_reply(frame: bytes) -> ToClient:
    reply = codec.decode(_TO_CLIENT, frame)
    if isinstance(reply, Room):
        check_rules(frame)
    return reply


def challenge(nonce: bytes, lobby_key: bytes) -> bytes:
    """What a player signs to join. With the lobby's key in it, it is no use at another lobby."""
    return labelled("join", nonce, lobby_key)
