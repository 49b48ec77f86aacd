"""Many coarse timers on one trio task. A trio timer for each link would slow a busy lobby."""

import heapq
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import NoReturn

import trio

from netcards.io.tasks import Notifier

# In seconds. Timers that are this close together share a wake-up.
_GRAIN = 0.02

Timer = Callable[[float], float]
"""Is given the time, and returns a later one at which to call it again, or infinity."""


class Timers:
    def __init__(self) -> None:
        self._timers: dict[int, Timer] = {}
        self._due: list[tuple[float, int]] = []
        self._numbers = count()
        self._added = Notifier()

    @contextmanager
    def running(self, timer: Timer) -> Iterator[None]:
        """Call it now, and again whenever it asks, for the length of the block."""
        self._timers[number := next(self._numbers)] = timer
        self._call(number, trio.current_time())
        self._added.notify()
        try:
            yield
        finally:
            del self._timers[number]

    async def run(self) -> NoReturn:
        while True:
            now = trio.current_time()
            while self._due and self._due[0][0] <= now:
                self._call(heapq.heappop(self._due)[1], now)
            with trio.move_on_at(max(self._due[0][0], now + _GRAIN) if self._due else math.inf):
                await self._added.wait()

    def _call(self, number: int, now: float) -> None:
        if (timer := self._timers.get(number)) and (due := timer(now)) < math.inf:
            heapq.heappush(self._due, (due, number))
