"""How hosted bots share the lobby's time."""

from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

import trio

from netcards.io.tasks import Offload

T = TypeVar("T")


class Thinking:
    """Bots that search think one at a time, and so do the others, who never wait for a search.

    In each queue the addresses take turns, so many tables from one machine slow mostly each other.
    """

    def __init__(self, offload: Offload) -> None:
        self._offload = offload
        self._queues = {True: trio.Lock(), False: trio.Lock()}
        self._of_address = WeakValueDictionary[tuple[bool, str], trio.Lock]()

    async def run(self, work: Callable[[], T], searches: bool, address: str) -> T:
        own_queue = self._of_address.setdefault((searches, address), trio.Lock())
        async with own_queue, self._queues[searches]:
            return await self._offload(work)
