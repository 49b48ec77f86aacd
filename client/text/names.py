"""A player's name, with a mark wherever the name alone could be taken for a friend's.

Friends compare the charter's fingerprint, which covers only the keys that began the game. Whoever
is admitted later can give any name, and the lobby chooses its bots' names.
"""

from collections.abc import Collection

from client.text.language import _
from netcards.protocol.charter import Player


def marked(player: Player, admitted: Collection[bytes]) -> str:
    """The player's name, marked if they are a hosted bot or joined after the game began.

    `admitted` holds the keys of those who joined after the game began.
    """
    if player.hosted:
        return _("{name} (bot)").format(name=player.name)
    if player.key in admitted:
        return _("{name} (joined later)").format(name=player.name)
    return player.name


def accused_name(player: Player, seat: int, *, was_admitted: bool) -> str:
    """How to name a player who is at fault.

    A bot or a latecomer goes by its seat, because it could have taken a friend's name, and the
    friend would seem to be blamed.
    """
    if player.hosted:
        return _("The host's bot in seat {seat}").format(seat=seat + 1)
    if was_admitted:
        return _("Whoever joined later in seat {seat}").format(seat=seat + 1)
    return player.name
