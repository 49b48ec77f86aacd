"""The keys of a table's bots, which are all derived from the table's secret.

A stand-in is a bot that takes over a seat during a game.
"""

from itertools import count

from msgspec.structs import replace

from lobby.phases import names
from netcards.crypto.primitives import derive
from netcards.game.game import Game
from netcards.protocol.charter import Level, Player
from netcards.protocol.identity import Identity

_STAND_IN_LEVEL: Level = "normal"


def bot_secret(table_secret: bytes, seat: int, generation: int) -> bytes:
    """The secret of one bot.

    Generation 0 is the bot that begins the game in this seat. Generation 1 is the seat's first
    stand-in, generation 2 its second, and so on.
    """
    if generation == 0:
        return derive(table_secret, "bot", seat)
    if generation == 1:
        return derive(table_secret, "stand-in", seat)
    return derive(table_secret, "stand-in", seat, generation)


class BotKeys:
    """Which of a game's bots this lobby can run, and the bot that it offers next for each seat."""

    def __init__(self, table_secret: bytes, game: Game) -> None:
        self.secrets: dict[bytes, bytes] = {}
        """By key, the secret of each of this lobby's bots that the log names."""
        self._roster = game.roster
        self._next_stand_ins: list[Player] = []
        """For each seat, its first stand-in that the log does not name yet."""
        for seat in game.rules.seats:
            for generation in count():
                secret = bot_secret(table_secret, seat, generation)
                identity = Identity(secret)
                if identity.key in game.roster.everyone:
                    self.secrets[identity.key] = secret
                elif generation > 0:
                    name = names.STAND_INS[seat]
                    self._next_stand_ins.append(identity.player(name, _STAND_IN_LEVEL, hosted=True))
                    break

    def stand_ins(self, others_present: list[str]) -> tuple[Player, ...]:
        """By seat, the bot that would take it next, under a name that nobody at the table has.

        `others_present` are the names of the watchers.
        """
        taken = [*others_present, *self._peoples_names()]
        taken += (holder.name for holder in self._roster.holders)
        offered = []
        for bot in self._next_stand_ins:
            name = names.for_bot(bot.name, taken)
            taken.append(name)
            offered.append(replace(bot, name=name))
        return tuple(offered)

    def is_offered(self, seat: int, bot: Player) -> bool:
        """Whether this is the bot that the lobby offers for the seat, under any name fit for a bot.

        The name on offer changes as watchers come and go, so it is not compared.
        """
        expected = self._next_stand_ins[seat]
        if replace(bot, name=expected.name) != expected:
            return False
        is_bots_name = bot.name in names.BOT_NAMES or bot.name.startswith(names.LAST_RESORT)
        return is_bots_name and not names.looks_like_any(bot.name, self._peoples_names())

    def _peoples_names(self) -> list[str]:
        return [player.name for player in self._roster.everyone.values() if not player.hosted]
