"""Who sits where. A plan is all that a lobby stores about a table, besides its log."""

from collections.abc import Container
from itertools import count
from typing import Self

from msgspec.structs import replace

from netcards import text
from netcards.codec import Bytes32, Strict
from netcards.crypto.primitives import derive
from netcards.hearts import Rules
from netcards.hearts.rules import SEATS
from netcards.protocol.charter import Level, Player
from netcards.protocol.identity import Identity
from netcards.protocol.messages import Setup

_BOT_NAMES = ("Ada", "Basile", "Colette", "Dario")
_STAND_IN_NAMES = ("Elsa", "Félix", "Gaby", "Hugo")
_STAND_IN_LEVEL: Level = "normal"


class Seating(Strict, frozen=True):
    name: str
    rules: Rules
    private: bool
    secret: Bytes32
    """The hosted bots' keys come from this."""
    players: tuple[Player | None, Player | None, Player | None, Player | None]
    stand_ins: tuple[Player, Player, Player, Player]

    @classmethod
    def lay(cls, name: str, setup: Setup, secret: bytes) -> "Seating":
        a, b, c, d = (
            Identity(bot_secret(secret, seat, stand_in=True)).player(bot, _STAND_IN_LEVEL, True)
            for seat, bot in zip(SEATS, _STAND_IN_NAMES, strict=True)
        )
        seating = cls(name, setup.rules, setup.private, secret, (None,) * 4, (a, b, c, d))
        for seat, level in enumerate(setup.bots, start=4 - len(setup.bots)):
            seating = seating.with_bot(seat, level)
        return seating

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if player and not player.hosted]

    @property
    def is_full(self) -> bool:
        return None not in self.players

    def seat_of(self, key: bytes) -> int | None:
        """The seat of the player or stand-in with this key."""
        everyone = enumerate(self.players + self.stand_ins)
        return next((at % 4 for at, player in everyone if player and player.key == key), None)

    def fits(self, setup: Setup) -> bool:
        bots = [player.bot for player in self.players if player and player.hosted]
        return self.rules == setup.rules and tuple(bots) == setup.bots

    def with_bot(self, seat: int, level: Level) -> Self:
        identity = Identity(bot_secret(self.secret, seat, stand_in=False))
        return self.with_player(seat, identity.player(_BOT_NAMES[seat], level, hosted=True))

    def with_player(self, seat: int, player: Player | None) -> Self:
        players = list(self.players)
        players[seat] = None
        if player:
            taken = {text.fold(other.name) for other in players if other}
            players[seat] = replace(player, name=free_name(player.name, taken))
        return replace(self, players=tuple(players))


def bot_secret(table_secret: bytes, seat: int, stand_in: bool) -> bytes:
    return derive(table_secret, "stand-in" if stand_in else "bot", seat)


def free_name(name: str, taken: Container[str]) -> str:
    """`name`, numbered if its folded form is taken: Ann, Ann 2, Ann 3."""
    stem = name[: text.NAME_LENGTH - 5].rstrip()
    choices = (f"{stem} {number}" if number > 1 else name for number in count(1))
    return next(choice for choice in choices if text.fold(choice) not in taken)
