"""The first line of a log: the rules, and the keys that may sign for each seat."""

import json
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import force_setattr

from netcards import codec, text
from netcards.codec import Bytes32, Strict
from netcards.hearts import Rules

Level = Literal["easy", "normal", "expert"]
Name = Annotated[str, Meta(min_length=1, max_length=text.NAME_LENGTH)]
TableName = Annotated[str, Meta(min_length=1, max_length=text.TABLE_NAME_LENGTH)]


def clean_field(struct: msgspec.Struct, field: str, limit: int) -> None:
    """Make a text field safe as it is decoded, so that no reader has to remember to."""
    cleaned = text.clean(getattr(struct, field))
    # Measured again, because composing accents can lengthen a text.
    if not 0 < len(cleaned) <= limit:
        raise ValueError(f"the {field} must have 1 to {limit} characters")
    force_setattr(struct, field, cleaned)


class Player(Strict, frozen=True):
    name: Name
    key: Bytes32
    """Ed25519. It is new for each game, so it is also the seat's nonce in the charter."""
    box: Bytes32
    """X25519, for receiving a seed in a hand-over."""
    bot: Level | None = None
    hosted: bool = False
    """Run by the lobby, whose host can therefore see its cards."""

    def __post_init__(self) -> None:
        clean_field(self, "name", text.NAME_LENGTH)


class SignedRules(Strict, frozen=True):
    """The rules as a charter states them. Unlike `Rules`, this refuses any that it lacks."""

    target: Literal[50, 100, 150]
    passing: Literal["alternate", "none"]
    jack_of_diamonds: bool
    moon: Literal["old", "new"]

    @classmethod
    def of(cls, rules: Rules) -> "SignedRules":
        return msgspec.convert(rules, cls, from_attributes=True)


class _RulesOnly(msgspec.Struct):
    rules: SignedRules


class Charter(Strict, frozen=True):
    name: TableName
    rules: Rules
    players: tuple[Player, Player, Player, Player]
    stand_ins: tuple[Player, Player, Player, Player]
    """The bot that takes over each seat if its player leaves or is voted out."""

    def __post_init__(self) -> None:
        clean_field(self, "name", text.TABLE_NAME_LENGTH)
        if len({player.key for player in self.players + self.stand_ins}) != 8:
            raise ValueError("two players have the same key")
        if len({text.fold(player.name) for player in self.players}) != 4:
            raise ValueError("two players have the same name")

    @staticmethod
    def parse(line: str) -> "Charter":
        codec.decode(msgspec.json.Decoder(_RulesOnly), line)
        return codec.decode(_DECODER, line)

    def line(self) -> str:
        # ASCII, so that no editor or mail program can change a name's bytes in a record.
        fields = msgspec.structs.asdict(self) | {"rules": SignedRules.of(self.rules)}
        return json.dumps(msgspec.to_builtins(fields), separators=(",", ":"))

    def seat_of(self, key: bytes) -> int | None:
        everyone = enumerate(self.players + self.stand_ins)
        return next((place % 4 for place, player in everyone if player.key == key), None)


_DECODER = msgspec.json.Decoder(Charter)
