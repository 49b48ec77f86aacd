"""When the lobby's process collects its garbage. Each collection stalls every table."""

import gc
from typing import NoReturn

import trio

from lobby.net.server import Lobby

_EVERY = 5.0


def postpone_collections() -> None:
    """Relaying leaves no garbage, so there is little to find while nobody leaves."""
    gc.freeze()
    gc.set_threshold(200_000)


async def sweep(lobby: Lobby) -> NoReturn:
    """A closed TLS stream refers to itself, so only a collection frees its buffers.

    One is due once more have left than remain, when it has more to free than to walk through.
    """
    swept = lobby.departures
    while True:
        await trio.sleep(_EVERY)
        if lobby.departures - swept > lobby.connections:
            swept = lobby.departures
            gc.collect()
