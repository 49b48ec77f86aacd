"""What every table needs from the lobby around it."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import trio

from lobby.limits import Limits
from lobby.storage.store import Store
from netcards.io.tasks import Offload

T = TypeVar("T")
_MOST_SECONDS_OF_PAUSE = 0.1


class Services(NamedTuple):
    nursery: trio.Nursery
    store: Store
    limits: Limits
    entropy: Callable[[int], bytes]
    """Returns this many random bytes."""
    offload: Offload
    """Runs slow work in a thread."""
    replays: trio.CapacityLimiter
    """Held while a thread replays a log, so that many replays cannot starve the live tables."""

    async def replay_part(self, work: Callable[[], T]) -> T:
        """Run a short part of a long replay in a thread, and then let the live tables catch up.

        A busy thread slows the event loop, because they share the GIL. Without a pause after each
        part, the cards played at a crowded lobby would be delayed for as long as the whole replay
        lasts.
        """
        async with self.replays:
            result = await self.offload(work)
            with trio.move_on_after(_MOST_SECONDS_OF_PAUSE):
                await _until_idle()
        return result


async def _until_idle() -> None:
    """Wait until no other task has had work to do for a few rounds of the event loop."""
    idle_rounds = 0
    while idle_rounds < 3:
        await trio.sleep(0.001)
        is_idle = trio.lowlevel.current_statistics().tasks_runnable == 0
        idle_rounds = idle_rounds + 1 if is_idle else 0
