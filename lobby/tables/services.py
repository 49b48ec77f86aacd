"""What every table needs from the lobby around it."""

from collections.abc import Callable
from typing import NamedTuple

import trio

from lobby.limits import Limits
from lobby.storage.store import Store
from netcards.io.tasks import Offload


class Services(NamedTuple):
    nursery: trio.Nursery
    store: Store
    limits: Limits
    entropy: Callable[[int], bytes]
    offload: Offload
    replays: trio.CapacityLimiter
    """Held while a thread replays a log, so that many replays cannot starve the live tables."""
