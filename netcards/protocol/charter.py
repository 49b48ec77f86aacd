"""The first line of a log: the version, the rules, and who sits where at the start."""

from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import force_setattr

from netcards import codec, text
from netcards.codec import Bytes32, Malformed, Strict
from netcards.hearts import Rules
from netcards.hearts.rules import SIZES

VERSION = 2
MOST_SEATS = SIZES[-1]
CLOCKS = range(1, 3601)
_PATIENCE, _GRACE = 60, 30
_RULES_ALWAYS_WRITTEN = frozenset(
    "target passing jack_of_diamonds moon players queen_breaks_hearts must_break_hearts"
    " first_trick_points zero_tricks_bonus sun".split()
)

Level = Literal["easy", "normal", "expert"]
Name = Annotated[str, Meta(min_length=1, max_length=text.NAME_LENGTH)]
TableName = Annotated[str, Meta(min_length=1, max_length=text.TABLE_NAME_LENGTH)]


class UnknownRules(Malformed):
    """The table has a rule, or a version, that this program lacks."""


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
    """Ed25519, and new for each game."""
    box: Bytes32
    """X25519, with which a bot receives the seed of a seat that it takes."""
    bot: Level | None = None
    hosted: bool = False
    """Run by the lobby. Every other player counts as a person, scripts included."""

    def __post_init__(self) -> None:
        clean_field(self, "name", text.NAME_LENGTH)


def hosted_levels(players: Iterable[Player | None]) -> tuple[Level, ...]:
    """The level of each of the lobby's bots, in the order of their seats."""
    return tuple(player.bot for player in players if player and player.hosted and player.bot)


class TableOptions(Strict, frozen=True):
    """These are not rules of play: only honest clients obey them."""

    hints: bool = True
    clock: Annotated[int, Meta(ge=0, le=CLOCKS[-1])] = 0
    """Seconds for each turn, after which a player's own client plays. 0 for no clock."""

    @property
    def patience(self) -> int:
        """Seconds that a connected player may hold up the table before a vote can unseat them."""
        return self.clock + _GRACE if self.clock else _PATIENCE


class Charter(Strict, frozen=True, kw_only=True, omit_defaults=True):
    version: int
    nonce: Bytes32
    """The lobby derives its bots' keys from this, so it finds them again in an uploaded log."""
    name: TableName
    rules: Rules
    options: TableOptions
    players: Annotated[tuple[Player, ...], Meta(max_length=MOST_SEATS)]
    stand_ins: Annotated[tuple[Player, ...], Meta(max_length=0)] = ()
    """Only version 1 has these."""

    def __post_init__(self) -> None:
        clean_field(self, "name", text.TABLE_NAME_LENGTH)
        everyone = self.players + self.stand_ins
        if len(self.players) != self.rules.players:
            raise ValueError("the players do not fit the size of the table")
        if not all(stand_in.hosted for stand_in in self.stand_ins):
            raise ValueError("a stand-in is not a bot")
        if len({player.key for player in everyone}) != len(everyone):
            raise ValueError("two players have the same key")
        if len({text.fold(player.name) for player in self.players}) != len(self.players):
            raise ValueError("two players have the same name")


class _StatedRules(msgspec.Struct):
    rules: dict[str, str | int | bool]


_STATED_RULES = msgspec.json.Decoder(_StatedRules)


def stated_rules(data: bytes | str) -> dict[str, str | int | bool]:
    """The rules of a charter or a room as they are written, known or not."""
    return codec.decode(_STATED_RULES, data).rules


def written_rules(rules: Rules) -> dict[str, object]:
    """Rules that came after version 2 are left out at their defaults.

    So a new rule changes neither the bytes nor the fingerprint of a game that does not use it.
    """
    defaults = msgspec.to_builtins(Rules())
    return {
        name: value
        for name, value in msgspec.to_builtins(rules).items()
        if name in _RULES_ALWAYS_WRITTEN or value != defaults[name]
    }


def check_rules(data: bytes | str) -> None:
    """Decoding `Rules` skips what it lacks, which would turn another game into plain Hearts."""
    stated = stated_rules(data)
    try:
        known = msgspec.to_builtins(msgspec.convert(stated, Rules))
    except msgspec.ValidationError:
        raise UnknownRules("unknown rules") from None
    if not _RULES_ALWAYS_WRITTEN <= stated.keys() <= known.keys():
        raise UnknownRules("unknown rules")
