"""The messages that arrange a table before its game begins."""

from netcards import text
from netcards.codec import Bytes32, SeatNumber
from netcards.hearts import Rules
from netcards.protocol.charter import Level, Name, TableOptions, clean_field
from netcards.protocol.messages.base import FromSomeone, Message


class Rename(Message, frozen=True, tag="rename"):
    """From a client: changes its player's name."""

    name: Name

    def __post_init__(self) -> None:
        clean_field(self, "name", text.NAME_LENGTH)


class ChoosePartner(Message, frozen=True, tag="partner"):
    """From a client: asks to be the partner of whoever is in this seat. None withdraws the wish."""

    seat: SeatNumber | None


class Hold(Message, frozen=True, tag="hold"):
    """From a seated client: stops the countdown, and keeps the game from starting by itself, until
    the client sends `on=False` or leaves. The opener can still `Start` the game."""

    on: bool


class SetBot(Message, frozen=True, tag="setbot"):
    """From the opener: puts a bot of this level in a seat. With no level, removes the seat's
    bot. It is ignored if a person is in the seat."""

    seat: SeatNumber
    level: Level | None


class SetRules(Message, frozen=True, tag="setrules"):
    """From the opener: changes the table's rules and options."""

    rules: Rules
    options: TableOptions


class Swap(Message, frozen=True, tag="swap"):
    """From the opener: exchanges the players in two seats."""

    seat: SeatNumber
    other: SeatNumber


class Remove(Message, frozen=True, tag="remove"):
    """From the opener: sends the player or watcher with this key away from the table."""

    key: Bytes32


class SwapIn(Message, frozen=True, tag="swapin"):
    """From the opener: seats a watcher who has knocked.

    If a person was in that seat, they become a watcher.
    """

    key: Bytes32
    seat: SeatNumber


class Start(Message, frozen=True, tag="start"):
    """From the opener: begins the game at once, without anyone who has lost their connection."""

    level: Level | None
    """The level of the bots that fill the empty seats. With None, the table shrinks to one seat for
    each seated person who is connected, and has no bots."""


Arrangement = SetBot | SetRules | Swap | Remove | SwapIn | Start
"""The messages that only a waiting room's opener may send."""


class RulesChanged(FromSomeone, frozen=True, tag="ruleschanged"):
    """From a lobby: the opener has changed the rules or options.

    It holds no sentence, so that each client can describe the change in its own language.
    """

    before: SetRules
    after: SetRules
