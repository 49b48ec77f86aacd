"""The charter, which is the first line of a game's log and states the game's terms.

The terms are its rules and options, who sits where at the start, and any scores that it carries on
from an earlier game.
"""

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
"""The version of the protocol, which each new charter states."""
MOST_SEATS = SIZES[-1]
CLOCKS = range(1, 3601)
"""The lengths, in seconds, that a table may choose for its turn clock."""
_PATIENCE_SECONDS_WITH_NO_CLOCK = 60
_PATIENCE_SECONDS_BEYOND_THE_CLOCK = 30
# No game can reach this, even if one player takes every trick of every hand.
_LARGEST_TOTAL = 100_000
_RULES_ALWAYS_WRITTEN = frozenset(
    "target passing jack_of_diamonds moon players queen_breaks_hearts must_break_hearts"
    " first_trick_points zero_tricks_bonus sun".split()
)

Level = Literal["easy", "normal", "expert"]
"""How well a bot plays."""
Name = Annotated[str, Meta(min_length=1, max_length=text.NAME_LENGTH)]
TableName = Annotated[str, Meta(min_length=1, max_length=text.TABLE_NAME_LENGTH)]
Total = Annotated[int, Meta(ge=-_LARGEST_TOTAL, le=_LARGEST_TOTAL)]


class UnknownRules(Malformed):
    """The table has a rule, or a version, that this program lacks."""


def clean_field(struct: msgspec.Struct, field: str, limit: int) -> None:
    """Clean a text field of a frozen struct in place. Raise `ValueError` if it is empty or too
    long.

    Structs call this as they are decoded, so that the code which uses them need not remember to.
    """
    cleaned = text.clean(getattr(struct, field))
    # Measured again, because composing accents can lengthen a text.
    if not 0 < len(cleaned) <= limit:
        raise ValueError(f"the {field} must have 1 to {limit} characters")
    force_setattr(struct, field, cleaned)


def _shown_name(logged: str, limit: int) -> str:
    """A name from a log, made safe to show.

    Unlike `clean_field`, this refuses no name. What counts as visible differs between versions of
    Unicode, and all programs must agree on whether a log is valid.
    """
    return text.clean(logged)[:limit].rstrip() or "?"


class Player(Strict, frozen=True):
    """A person or a bot, as the log names them."""

    name: Name
    key: Bytes32
    """The public Ed25519 key that checks this player's signatures. It is new for each game."""
    box: Bytes32
    """A public X25519 key. When a bot takes over a seat, the seat's seed is encrypted to this
    key."""
    bot: Level | None = None
    """The level at which a program plays for this player, or None. A client can also play by itself
    at some level, so only `hosted` says whether the player counts as a bot."""
    hosted: bool = False
    """True for a bot that a lobby runs. This has nothing to do with hosting a lobby: the host's own
    player is a person, and so is every other player, scripts included."""

    def __post_init__(self) -> None:
        force_setattr(self, "name", _shown_name(self.name, text.NAME_LENGTH))


def hosted_levels(players: Iterable[Player | None]) -> tuple[Level, ...]:
    """The level of each of the lobby's bots, in the order of their seats."""
    return tuple(player.bot for player in players if player and player.hosted and player.bot)


class TableOptions(Strict, frozen=True, omit_defaults=True):
    """A table's settings other than its rules. The log cannot enforce them, so a modified client
    could ignore them."""

    hints: bool = True
    """Players may ask for hints."""
    clock: Annotated[int, Meta(ge=0, le=CLOCKS[-1])] = 0
    """Seconds for each turn, after which a player's own client moves for them. 0 for no clock."""
    all_tricks: bool = False
    """Players may look back at every trick of the hand, and not only the last."""

    @property
    def patience(self) -> int:
        """Seconds that a connected player may keep the table waiting before a vote can unseat
        them."""
        if self.clock:
            return self.clock + _PATIENCE_SECONDS_BEYOND_THE_CLOCK
        return _PATIENCE_SECONDS_WITH_NO_CLOCK


class CarriedScores(Strict, frozen=True):
    """The scores of an unfinished game, from which a new game carries on.

    Only someone who has the earlier game's log can check that they are true.
    """

    game: Bytes32
    """The earlier game's id."""
    head: Bytes32
    """The hash of the earlier game's log."""
    hands: Annotated[int, Meta(ge=0, lt=LAST_POSSIBLE_HAND)]
    """How many hands had been scored."""
    totals: Annotated[tuple[Total, ...], Meta(max_length=MOST_SEATS)]

    def check(self, rules: Rules) -> None:
        """Raise `ValueError` unless an unfinished game with these rules could have these scores."""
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
    """Random bytes. The lobby derives its bots' keys from them, so it can find those keys again if
    it loses the game and a player uploads the log."""
    name: str
    """The table's name."""
    rules: Rules
    options: TableOptions
    players: tuple[Player, ...]
    carried: CarriedScores | None = None
    line: str = ""
    """The exact text that this charter was read from, with its names not yet cleaned. Empty if the
    charter was not read from a log."""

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
    """The rules as a charter writes them in JSON.

    A rule that was added after version 2 is left out if it has its default value. So adding a rule
    changes nothing in the charter of a game that does not use it.
    """
    defaults = msgspec.to_builtins(Rules())
    return {
        name: value
        for name, value in msgspec.to_builtins(rules).items()
        if name in _RULES_ALWAYS_WRITTEN or value != defaults[name]
    }


def check_rules(data: bytes | str) -> None:
    """Raise `UnknownRules` if this JSON, a charter or a `Room`, has a rule that this program lacks.

    Decoding `Rules` skips unknown fields, so without this check a game with a newer rule would be
    taken for a game without it.
    """
    stated = codec.decode(_STATED_RULES, data).rules
    try:
        known = msgspec.to_builtins(msgspec.convert(stated, Rules))
    except msgspec.ValidationError:
        raise UnknownRules("unknown rules") from None
    if not stated.keys() <= known.keys():
        raise UnknownRules("unknown rules")
