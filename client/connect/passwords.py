"""Which password to bring to a lobby, or to give one that this client hosts."""

import trio

from client.storage import seats
from client.user import User


async def to_use(user: User, *, moving: bool = False) -> str | None:
    """The password given on the command line, if there is one.

    Otherwise, with `moving` or --resume, it is the password that the player's latest unfinished
    game was last played with. `moving` means that the player is taking a game to another lobby.
    None means no password.
    """
    flags = user.options
    if flags.password or not (moving or flags.resume):
        return flags.password
    folder = user.folder / "seats"
    return await trio.to_thread.run_sync(
        seats.password_of_game_to_move, folder, user.name, flags.name
    )
