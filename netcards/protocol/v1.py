"""Version 1 of the protocol, where it differs. It is released, so none of this may change."""

import re
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from netcards import codec
from netcards.codec import Bytes32, Count, Malformed, Strict
from netcards.hearts import Rules
from netcards.protocol import messages, moves
from netcards.protocol.charter import (
    Charter,
    Level,
    Name,
    Player,
    TableName,
    TableOptions,
    UnknownRules,
    stated_rules,
)
from netcards.protocol.dialect import Dialect
from netcards.protocol.messages import Refusal

SEATS = range(4)
_Seat = Annotated[int, Meta(ge=0, le=3)]
_Four = Meta(min_length=4, max_length=4)
_REFUSALS = {
    "password_needed",
    "wrong_password",
    "too_many_guesses",
    "lobby_full",
    "address_busy",
    "too_many_tables",
    "table_full",
    "too_many_watching",
    "no_such_table",
    "name_taken",
    "game_gone",
    "seat_taken_over",
    "bad_message",
    "too_fast",
    "too_slow",
    "log_full",
    "chat_too_fast",
    "still_here",
}


class WireRules(Strict, frozen=True):
    target: Literal[50, 100, 150] = 100
    passing: Literal["alternate", "none"] = "alternate"
    jack_of_diamonds: bool = False
    moon: Literal["old", "new"] = "old"

    @classmethod
    def of(cls, rules: Rules) -> "WireRules":
        return msgspec.convert(rules, cls, from_attributes=True)

    @property
    def rules(self) -> Rules:
        return Rules(**asdict(self))


def can_play(rules: Rules, options: TableOptions) -> bool:
    try:
        return WireRules.of(rules).rules == rules and options == TableOptions()
    except msgspec.ValidationError:
        return False


def can_ask(request: messages.SeatRequest) -> bool:
    setup = request.setup or messages.Setup()
    return can_play(setup.rules, setup.options) and not request.knock


# The log.


class _Charter(Strict, frozen=True):
    name: TableName
    rules: WireRules
    players: Annotated[tuple[Player, ...], _Four]
    stand_ins: Annotated[tuple[Player, ...], _Four]


def read_charter(line: str) -> Charter:
    try:
        msgspec.convert(stated_rules(line), WireRules)
    except msgspec.ValidationError:
        raise UnknownRules("unknown rules") from None
    read = codec.decode(msgspec.json.Decoder(_Charter), line)
    fields: dict[str, Any] = asdict(read) | {"rules": read.rules.rules}
    try:
        return Charter(version=1, nonce=bytes(32), options=TableOptions(), **fields)
    except ValueError as error:
        raise Malformed(str(error)) from None


def write_charter(charter: Charter) -> str:
    # A released client drops joiners from a name, and would then show another fingerprint.
    def plain(name: str) -> str:
        return re.sub("[\u200c\u200d]", "", name)

    players = tuple(replace(player, name=plain(player.name)) for player in charter.players)
    rules = WireRules.of(charter.rules)
    return codec.encode_ascii(_Charter(plain(charter.name), rules, players, charter.stand_ins))


class HandOver(moves.Move, frozen=True, tag="handover"):
    """Gives the seat from its player to its stand-in, or back."""

    seed: moves.BoxedKey | None


class Vote(moves.Move, frozen=True, tag="vote"):
    """To replace the `out` seats with their stand-ins and deal again, or to `end` the game."""

    out: Annotated[tuple[_Seat, ...], Meta(min_length=1, max_length=3)]
    end: bool = False

    def __post_init__(self) -> None:
        if list(self.out) != sorted(set(self.out)):
            raise ValueError("a vote lists each seat once, in order")


class Body(Strict, frozen=True):
    seat: _Seat
    cites: Count
    head: Bytes32
    move: moves.DealMove | HandOver | Vote


BODY = msgspec.json.Decoder(Body)


# The messages.


class _Setup(Strict, frozen=True):
    rules: WireRules = WireRules()
    bots: Annotated[tuple[Level, ...], Meta(max_length=3)] = ()
    private: bool = False


class _Wish(Strict, frozen=True):
    table: TableName | None = None
    setup: _Setup | None = None
    watch: bool = False
    must_be_new: bool = False


class _Join(messages.Message, frozen=True, tag="join"):
    player: Player
    proof: messages.Signature
    wish: _Wish
    table_id: messages.TableId | None = None
    have: Count = 0


class _Room(messages.Message, frozen=True, tag="room"):
    name: TableName
    rules: WireRules
    private: bool
    players: Annotated[tuple[Player | None, ...], _Four]
    stand_ins: Annotated[tuple[Player, ...], _Four]
    connected: Annotated[tuple[bool, ...], _Four]
    watching: Count


class _Listed(Strict, frozen=True):
    name: TableName
    rules: WireRules
    names: Annotated[tuple[Name, ...], Meta(max_length=4)]
    bots: _Seat


class _Tables(messages.Message, frozen=True, tag="tables"):
    tables: Annotated[tuple[_Listed, ...], Meta(max_length=messages.MAX_LISTED)]


class _Chat(messages.Message, frozen=True, tag="chat"):
    name: Name
    text: messages.Said
    seat: _Seat | None


_SameRequest = (
    messages.Login
    | messages.Browse
    | messages.SetBot
    | messages.Stand
    | messages.Say
    | messages.Finished
    | messages.Line
)
_SameReply = messages.Welcome | messages.Refused | messages.Joined | messages.Line
_TO_LOBBY: "msgspec.json.Decoder[_SameRequest | _Join]" = msgspec.json.Decoder(_SameRequest | _Join)
_TO_CLIENT: "msgspec.json.Decoder[_SameReply | _Room | _Tables | _Chat]" = msgspec.json.Decoder(
    _SameReply | _Room | _Tables | _Chat
)


def _read_request(frame: bytes) -> messages.ToLobby:
    read = codec.decode(_TO_LOBBY, frame)
    if not isinstance(read, _Join):
        return read
    wish, setup = read.wish, None
    # In version 1 a watcher opens no table.
    if wish.setup and not wish.watch:
        setup = messages.Setup(wish.setup.rules.rules, wish.setup.bots, wish.setup.private)
    try:
        request = messages.SeatRequest(wish.table, setup, wish.watch, wish.must_be_new)
    except ValueError as error:
        raise Malformed(str(error)) from None
    return messages.Join(read.player, read.proof, request, read.table_id, read.have)


def _read_reply(frame: bytes) -> messages.ToClient:
    read = codec.decode(_TO_CLIENT, frame)
    try:
        match read:
            case _Room(name, rules, private, players, stand_ins, connected, watching):
                absent = (
                    p.key for p, here in zip(players, connected, strict=True) if p and not here
                )
                people = (seat for seat, p in enumerate(players) if p and not p.hosted)
                return messages.Room(
                    name,
                    rules.rules,
                    private,
                    players,
                    stand_ins,
                    tuple(absent),
                    watching,
                    version=1,
                    opener=next(people, None),
                )
            case _Tables(tables):
                listed = (messages.Listed(t.name, t.rules.rules, t.names, t.bots) for t in tables)
                return messages.Tables(tuple(listed))
            case _Chat(name, said, seat):
                return messages.Chat(name, said, seat)
            case _:
                return read
    except ValueError as error:
        raise Malformed(str(error)) from None


def _write(message: messages.Message) -> bytes | None:
    match message:
        case messages.Join(player, proof, request, table_id, have):
            asked = request.setup
            setup = _Setup(WireRules.of(asked.rules), asked.bots, asked.private) if asked else None
            wish = _Wish(request.table, setup, request.watch, request.must_be_new)
            message = _Join(player, proof, wish, table_id, have)
        case messages.Room(name, rules, private, players, stand_ins, absent, watching):
            connected = tuple(p is not None and p.key not in absent for p in players)
            rules_1 = WireRules.of(rules)
            message = _Room(name, rules_1, private, players, stand_ins, connected, watching)
        case messages.Tables(tables):
            listed = (_Listed(t.name, WireRules.of(t.rules), t.names, t.bots) for t in tables)
            message = _Tables(tuple(listed))
        case messages.Chat(name, said, seat):
            message = _Chat(name, said, seat)
        case messages.Refused(why) if why not in _REFUSALS:
            if why in messages.NOTICES:
                return None
            # A released client keeps its seat after this one, and says to compare versions.
            message = messages.Refused(Refusal.BAD_MESSAGE)
        case _ if not isinstance(message, _SameRequest | _SameReply):
            return None
    return codec.encode(message)


DIALECT = Dialect(1, _read_request, _read_reply, _write)
