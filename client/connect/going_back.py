"""Where an unfinished game was last played, so that going back to it takes one key."""

from contextlib import suppress
from typing import Literal

from client.storage.endings import StoredGame
from client.user import User
from netcards.io.address import Address


def where(user: User, game: StoredGame) -> Address | Literal["solo", "host"] | None:
    """None if that is not known, and the player must be asked."""
    if game.is_solo:
        return "solo"
    if game.seat is None or not game.seat.header.lobbies:
        return None
    if game.seat.header.was_hosting:
        return "host"
    with suppress(ValueError):
        return Address.parse(user.profile.address_of(game.seat.header.lobbies[0]) or "")
    return None
