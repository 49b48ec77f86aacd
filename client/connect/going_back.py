"""Finds where an unfinished game was last played, so that the player need not type an address."""

from contextlib import suppress
from typing import Literal

from client.storage.endings import StoredGame
from client.user import User
from netcards.io.address import Address


def where(user: User, game: StoredGame) -> Address | Literal["solo", "host"] | None:
    """The lobby's address, "solo" for a game against bots, or "host" if this client ran the lobby.

    None if the lobby is not known, and the player must be asked.
    """
    if game.is_solo:
        return "solo"
    if game.seat is None or not game.seat.header.lobbies:
        return None
    if game.seat.header.was_hosting:
        return "host"
    with suppress(ValueError):
        return Address.parse(user.profile.address_of(game.seat.header.lobbies[0]) or "")
    return None
