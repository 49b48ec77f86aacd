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
    Player,
    TableName,
    TableOptions,
    UnknownRules,
    stated_rules,
)

SEATS = range(4)
_Seat = Annotated[int, Meta(ge=0, le=3)]
_Four = Meta(min_length=4, max_length=4)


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
