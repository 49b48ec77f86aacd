"""How hosted bots share the lobby's time."""

from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

import trio

from netcards.io.tasks import Offload
from netcards.protocol.charter import Level

T = TypeVar("T")


class Thinking:
    """The bots of each level think one at a time, so a quick bot never waits for a search.

    In each queue the addresses take turns, so many tables from one machine slow mostly each other.
    """

    def __init__(self, offload: Offload) -> None:
        self._offload = offload
        self._queues = defaultdict[Level, trio.Lock](trio.Lock)
        self._of_address = WeakValueDictionary[tuple[Level, str], trio.Lock]()

    async def run(self, work: Callable[[], T], level: Level, address: str) -> T:
        own_queue = self._of_address.setdefault((level, address), trio.Lock())
        async with own_queue, self._queues[level]:
            return await self._offload(work)
