"""Queues the hosted bots' thinking, so that slow bots and crowded addresses delay others little."""

from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

import trio

from netcards.io.tasks import Offload
from netcards.protocol.charter import Level

T = TypeVar("T")


class Thinking:
    """Each level of bot has its own queue, so a quick bot never waits for a slow level's search.

    Within a level, the bots think one at a time, and the addresses of their tables take turns. So
    someone who opens many tables from one machine mostly slows down their own bots.
    """

    def __init__(self, offload: Offload) -> None:
        self._offload = offload
        self._queues = defaultdict[Level, trio.Lock](trio.Lock)
        self._address_locks = WeakValueDictionary[tuple[Level, str], trio.Lock]()

    async def run(self, work: Callable[[], T], level: Level, address: str) -> T:
        address_lock = self._address_locks.setdefault((level, address), trio.Lock())
        async with address_lock, self._queues[level]:
            return await self._offload(work)
