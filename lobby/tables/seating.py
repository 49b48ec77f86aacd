"""Who sits where at the start. This is all that a lobby stores about a table, besides its log."""

from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import count
from typing import Self

from msgspec.structs import replace

from netcards import text
from netcards.codec import Bytes32, Strict
from netcards.crypto.primitives import derive
from netcards.hearts import Rules
from netcards.protocol.charter import VERSION, Charter, Level, Player, TableOptions, hosted_levels
from netcards.protocol.identity import Identity
from netcards.protocol.messages import Setup

_BOT_NAMES = ("Ada", "Basile", "Colette", "Dario", "Inès", "Jules")
_STAND_IN_NAMES = ("Elsa", "Félix", "Gaby", "Hugo", "Kim", "Léon")
_STAND_IN_LEVEL: Level = "normal"


class Seating(Strict, frozen=True):
    name: str
    rules: Rules
    private: bool
    secret: Bytes32
    """The hosted bots' keys come from this."""
    players: tuple[Player | None, ...]
    nonce: Bytes32 = bytes(32)
    options: TableOptions = TableOptions()
    opened_by: Bytes32 | None = None
    old_clients: tuple[Bytes32, ...] = ()
    """The people whose clients know only version 1."""
    game: Bytes32 | None = None
    uploaded: int = 0
    """The length of the log when a player last uploaded it."""
    played_here: bool = True
    """False while all of the log has come from uploads."""

    @classmethod
    def lay(cls, name: str, setup: Setup, secret: bytes, nonce: bytes) -> "Seating":
        size = setup.rules.players
        seating = cls(
            name, setup.rules, setup.private, secret, (None,) * size, nonce, setup.options
        )
        for seat, level in enumerate(setup.bots, start=size - len(setup.bots)):
            seating = seating.with_bot(seat, level)
        return seating

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if player and not player.hosted]

    @property
    def is_full(self) -> bool:
        return None not in self.players

    @property
    def version(self) -> int:
        return VERSION

    @property
    def opener(self) -> int | None:
        """The seat that arranges the table. To a version 1 client, it is the first person's."""
        chosen = self.seat_of(self.opened_by) if self.opened_by and self.version > 1 else None
        first = (self.players.index(person) for person in self.people)
        return next(first, None) if chosen is None else chosen

    def seat_of(self, key: bytes) -> int | None:
        return next((seat for seat, p in enumerate(self.players) if p and p.key == key), None)

    def fits(self, setup: Setup) -> bool:
        bots = hosted_levels(self.players)
        return (self.rules, self.options, bots) == (setup.rules, setup.options, setup.bots)

    def first_stand_ins(self) -> tuple[Player, ...]:
        return tuple(stand_in(self.secret, seat, 1) for seat in self.rules.seats)

    def charter(self) -> Charter:
        return Charter(
            version=self.version,
            nonce=self.nonce,
            name=self.name,
            rules=self.rules,
            options=self.options,
            players=tuple(filter(None, self.players)),
        )

    def with_bot(self, seat: int, level: Level) -> Self:
        identity = Identity(bot_secret(self.secret, seat, 0))
        return self.with_player(seat, identity.player(_BOT_NAMES[seat], level, hosted=True))

    def with_player(self, seat: int, player: Player | None) -> Self:
        players = list(self.players)
        players[seat] = None
        if player:
            players[seat] = numbered(player, filter(None, players))
        seating = replace(self, players=tuple(players))
        opener = None if seating.opener is None else players[seating.opener]
        return replace(seating, opened_by=opener.key if opener else None)

    def rearranged(self, players: Iterable[Player | None]) -> Self:
        """A bot's keys and name belong to its seat, so a bot that moves is made again."""
        places = list(players)
        people = tuple(None if player and player.hosted else player for player in places)
        seating = replace(self, players=people)
        for seat, player in enumerate(places):
            if player and player.hosted and player.bot:
                seating = seating.with_bot(seat, player.bot)
        return seating


def bot_secret(table_secret: bytes, seat: int, generation: int) -> bytes:
    """Generation 0 begins the game in a seat. Each bot that takes the seat later is the next."""
    if generation < 2:
        return derive(table_secret, "stand-in" if generation else "bot", seat)
    return derive(table_secret, "stand-in", seat, generation)


@lru_cache(maxsize=256)
def stand_in(table_secret: bytes, seat: int, generation: int) -> Player:
    identity = Identity(bot_secret(table_secret, seat, generation))
    return identity.player(_STAND_IN_NAMES[seat], _STAND_IN_LEVEL, hosted=True)


def numbered(player: Player, others: Iterable[Player]) -> Player:
    taken = {text.fold(other.name) for other in others if other.key != player.key}
    return replace(player, name=free_name(player.name, taken))


def free_name(name: str, taken: Container[str]) -> str:
    """`name`, numbered if its folded form is taken: Ann, Ann 2, Ann 3."""
    stem = name[: text.NAME_LENGTH - 5].rstrip()
    choices = (f"{stem} {number}" if number > 1 else name for number in count(1))
    return next(choice for choice in choices if text.fold(choice) not in taken)
