"""Reads the first line of a log, in any version's format, as a `Charter`, and writes that line."""

import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from netcards import codec
from netcards.codec import Bytes32, Malformed, Strict
from netcards.hearts import Rules
from netcards.protocol.charter import (
    MOST_SEATS,
    VERSION,
    CarriedScores,
    Charter,
    Player,
    TableName,
    TableOptions,
    UnknownRules,
    check_rules,
    written_rules,
)
from netcards.protocol.entries import MAX_LINE

_VISIBLE_ASCII_OBJECT = re.compile(r"\{[ -~]*\}")
_FourPlayers = Annotated[tuple[Player, ...], Meta(min_length=4, max_length=4)]


class _StatedVersion(msgspec.Struct):
    version: int | None = None
    """Version 1 states none."""


class _WrittenCharter(Strict, frozen=True, omit_defaults=True):
    """A charter's JSON in versions 2 and 3.

    A field that is added later must have a default. It is left out when it has that value, so that
    earlier charters stay as they are.
    """

    version: int
    nonce: Bytes32
    name: TableName
    rules: Rules
    options: TableOptions
    players: Annotated[tuple[Player, ...], Meta(max_length=MOST_SEATS)]
    carried: CarriedScores | None = None


class _Version1Rules(Strict, frozen=True):
    target: Literal[50, 100, 150] = 100
    passing: Literal["alternate", "none"] = "alternate"
    jack_of_diamonds: bool = False
    moon: Literal["old", "new"] = "old"


class Version1Charter(Strict, frozen=True):
    """A charter's JSON in version 1."""

    name: TableName
    rules: _Version1Rules
    players: _FourPlayers
    fixed_bots: _FourPlayers = msgspec.field(name="stand_ins")
    """For each seat, the only bot that could ever take it. Later versions fix no bots in the
    charter: the lobby offers a new bot whenever a seat needs one."""


def read_charter(line: str) -> Charter:
    if len(line) > MAX_LINE or not _VISIBLE_ASCII_OBJECT.fullmatch(line):
        raise Malformed("not a charter")
    version = codec.decode(msgspec.json.Decoder(_StatedVersion), line).version
    if version not in (None, 2, VERSION):
        raise UnknownRules("an unknown version")
    check_rules(line)
    try:
        if version is None:
            return _from_version_1(line)
        written = codec.decode(msgspec.json.Decoder(_WrittenCharter), line)
        return Charter(**asdict(written), line=line)
    except ValueError as error:
        raise Malformed(str(error)) from None


def write_charter(charter: Charter) -> str:
    written = msgspec.convert(charter, _WrittenCharter, from_attributes=True)
    fields = msgspec.to_builtins(written)
    fields["rules"] = written_rules(charter.rules)
    return codec.encode_ascii(fields)


def read_version_1(line: str) -> Version1Charter:
    return codec.decode(msgspec.json.Decoder(Version1Charter), line)


def _from_version_1(line: str) -> Charter:
    written = read_version_1(line)
    return Charter(
        version=1,
        nonce=bytes(32),
        name=written.name,
        rules=Rules(**asdict(written.rules)),
        options=TableOptions(),
        players=written.players,
        line=line,
    )
