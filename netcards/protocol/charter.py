"""The terms of a game: its rules, who sits where at the start, and any scores carried over."""

from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import force_setattr

from netcards import codec, text
from netcards.codec import Bytes32, Malformed, Strict
from netcards.hearts import Rules
from netcards.hearts.possible_scores import could_follow
from netcards.hearts.rules import LAST_POSSIBLE_HAND, SIZES

VERSION = 3
MOST_SEATS = SIZES[-1]
CLOCKS = range(1, 3601)
_PATIENCE_WITH_NO_CLOCK = 60
_PATIENCE_BEYOND_THE_CLOCK = 30
# No game can reach this, even with a sun in every hand.
_LARGEST_TOTAL = 100_000
_RULES_ALWAYS_WRITTEN = frozenset(
    "target passing jack_of_diamonds moon players queen_breaks_hearts must_break_hearts"
    " first_trick_points zero_tricks_bonus sun".split()
)

Level = Literal["easy", "normal", "expert"]
Name = Annotated[str, Meta(min_length=1, max_length=text.NAME_LENGTH)]
TableName = Annotated[str, Meta(min_length=1, max_length=text.TABLE_NAME_LENGTH)]
Total = Annotated[int, Meta(ge=-_LARGEST_TOTAL, le=_LARGEST_TOTAL)]


class UnknownRules(Malformed):
    """The table has a rule, or a version, that this program lacks."""


def clean_field(struct: msgspec.Struct, field: str, limit: int) -> None:
    """Make a text field safe as it is decoded, so that no reader has to remember to."""
    cleaned = text.clean(getattr(struct, field))
    # Measured again, because composing accents can lengthen a text.
    if not 0 < len(cleaned) <= limit:
        raise ValueError(f"the {field} must have 1 to {limit} characters")
    force_setattr(struct, field, cleaned)


def _shown_name(logged: str, limit: int) -> str:
    """A name from a log, made safe to show.

    It is never refused: what counts as visible differs between versions of Unicode, and all
    programs must agree on whether a log is valid.
    """
    return text.clean(logged)[:limit].rstrip() or "?"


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
        force_setattr(self, "name", _shown_name(self.name, text.NAME_LENGTH))


def hosted_levels(players: Iterable[Player | None]) -> tuple[Level, ...]:
    """The level of each of the lobby's bots, in the order of their seats."""
    return tuple(player.bot for player in players if player and player.hosted and player.bot)


class TableOptions(Strict, frozen=True, omit_defaults=True):
    """These are not rules of play: only honest clients obey them."""

    hints: bool = True
    clock: Annotated[int, Meta(ge=0, le=CLOCKS[-1])] = 0
    """Seconds for each turn, after which a player's own client plays. 0 for no clock."""
    all_tricks: bool = False
    """Players may look back at every trick of the hand, and not only the last."""

    @property
    def patience(self) -> int:
        """Seconds that a connected player may hold up the table before a vote can unseat them."""
        if self.clock:
            return self.clock + _PATIENCE_BEYOND_THE_CLOCK
        return _PATIENCE_WITH_NO_CLOCK


class CarriedScores(Strict, frozen=True):
    """Where an earlier game stood. It is only a claim, except to someone who holds that game."""

    game: Bytes32
    head: Bytes32
    """The hash of the earlier game's log."""
    hands: Annotated[int, Meta(ge=0, lt=LAST_POSSIBLE_HAND)]
    """How many hands had been scored."""
    totals: Annotated[tuple[Total, ...], Meta(max_length=MOST_SEATS)]

    def check(self, rules: Rules) -> None:
        """Raise `ValueError` unless an unfinished game with these rules could stand so."""
        if len(self.totals) != rules.players:
            raise ValueError("the carried scores do not fit the size of the table")
        if self.hands >= rules.last_hand or rules.winners(self.totals):
            raise ValueError("the carried scores are those of a finished game")
        if not could_follow(rules, rules.no_score, self.totals, self.hands):
            raise ValueError("the carried scores cannot come from that many hands")
        for side in rules.sides:
            if len({self.totals[seat] for seat in side}) > 1:
                raise ValueError("the carried scores of two partners differ")


class Charter(Strict, frozen=True, kw_only=True):
    """What the first line of a log says. `charter_line.py` reads and writes that line."""

    version: int = VERSION
    nonce: bytes
    """The lobby derives its bots' keys from this, so it finds them again in an uploaded log."""
    name: str
    rules: Rules
    options: TableOptions
    players: tuple[Player, ...]
    carried: CarriedScores | None = None
    line: str = ""
    """The line that this was read from, with its names exactly as they were signed."""

    def __post_init__(self) -> None:
        force_setattr(self, "name", _shown_name(self.name, text.TABLE_NAME_LENGTH))
        if len(self.players) != self.rules.players:
            raise ValueError("the players do not fit the size of the table")
        if len({player.key for player in self.players}) != len(self.players):
            raise ValueError("two players have the same key")
        if self.carried:
            self.carried.check(self.rules)


class _StatedRules(msgspec.Struct):
    rules: dict[str, str | int | bool]


_STATED_RULES = msgspec.json.Decoder(_StatedRules)


def written_rules(rules: Rules) -> dict[str, object]:
    """Rules that came after version 2 are left out at their defaults.

    So a new rule changes nothing in the charter of a game that does not use it.
    """
    defaults = msgspec.to_builtins(Rules())
    return {
        name: value
        for name, value in msgspec.to_builtins(rules).items()
        if name in _RULES_ALWAYS_WRITTEN or value != defaults[name]
    }


def check_rules(data: bytes | str) -> None:
    """Refuse a charter or a room that has a rule which this program lacks.

    Decoding `Rules` skips unknown fields, which would turn another game into plain Hearts.
    """
    stated = codec.decode(_STATED_RULES, data).rules
    try:
        known = msgspec.to_builtins(msgspec.convert(stated, Rules))
    except msgspec.ValidationError:
        raise UnknownRules("unknown rules") from None
    if not stated.keys() <= known.keys():
        raise UnknownRules("unknown rules")
