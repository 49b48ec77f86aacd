"""A network in memory that delays and splits what it carries, and can be cut."""

import random
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import trio

from lobby.net.server import Lobby, Settings, open_lobby
from netcards.io.connect import ConnectFailure, Connector, OpenStream, Unreachable
from netcards.io.tasks import Notifier, background

KEY = bytes(32)
_SHARE_OF_DELAYS = 0.5
_SHARE_OF_PAUSES = 0.25


def fix_chance(seed: int) -> None:
    """Seed the reconnection jitter and the order of tasks. Call it before `trio.run`."""
    random.seed(seed)
    # trio's hook for property testing.
    trio._core._run._ALLOW_DETERMINISTIC_SCHEDULING = True
    trio._core._run._r.seed(seed)


class Wire:
    """A connection's state, shared by its two ends."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.is_reset = False
        self.is_silent = False
        self.changed = Notifier()

    def reset(self) -> None:
        self.is_reset = True
        self.changed.notify()


class End(trio.abc.Stream):
    other: "End"

    def __init__(self, network: "Network", wire: Wire) -> None:
        self._network = network
        self._wire = wire
        self._arriving: deque[bytes] = deque()
        self._closed = False

    async def send_all(self, data) -> None:
        await self._network.delay()
        if self._wire.is_reset:
            raise trio.BrokenResourceError
        if not self._wire.is_silent:
            rng = self._network.rng
            cut = rng.randrange(len(data)) if rng.random() < 0.1 else 0
            self.other._arriving.extend(filter(None, (bytes(data[:cut]), bytes(data[cut:]))))
            self._wire.changed.notify()
            self._network.carried(bytes(data))

    async def receive_some(self, max_bytes=None) -> bytes:
        wire = self._wire
        await trio.lowlevel.checkpoint_if_cancelled()
        await wire.changed.until(
            lambda: self._arriving or wire.is_reset or (self.other._closed and not wire.is_silent)
        )
        if wire.is_reset:
            raise trio.BrokenResourceError
        return self._arriving.popleft() if self._arriving else b""

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def aclose(self) -> None:
        self._closed = True
        self._wire.changed.notify()


class Network:
    """It reaches one lobby at a time. A new `key` and `secret` make that another machine."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.key = KEY
        self.secret = bytes(32)
        self.only_for: str | None = None
        """While the lobby's machine is off the network, the one address that still reaches it."""
        self.wires: list[Wire] = []
        self.carried: Callable[[bytes], object] = lambda data: None
        self._serving: tuple[Lobby, trio.Nursery] | None = None

    async def delay(self) -> None:
        luck = self.rng.random()
        if luck < _SHARE_OF_DELAYS:
            await trio.sleep(self.rng.uniform(0, 3 if luck < 0.005 else 0.04))
        else:
            await trio.lowlevel.checkpoint()

    async def offload(self, work):
        """Stands in for a thread. A crash can come before the work, or just after it."""
        await self._pause(0.02)
        result = work()
        await self._pause(0.02)
        return result

    async def _pause(self, longest: float) -> None:
        """Most pauses are left out, since they are most of what a simulated game costs."""
        if self.rng.random() < _SHARE_OF_PAUSES:
            await trio.sleep(self.rng.uniform(0, longest))

    @asynccontextmanager
    async def lobby(self, database: Path, **settings) -> AsyncIterator[Lobby]:
        settings = Settings(
            self.key, self.secret, entropy=self.rng.randbytes, offload=self.offload, **settings
        )
        async with open_lobby(database, settings) as lobby, background() as nursery:
            self._serving = lobby, nursery
            try:
                yield lobby
            finally:
                self._serving = None

    def connect(self, address: str) -> End:
        if self._serving is None or self.only_for not in (None, address):
            raise Unreachable(ConnectFailure.REFUSED)
        wire = Wire(address)
        self.wires.append(wire)
        ours = End(self, wire)
        theirs = End(self, wire)
        ours.other = theirs
        theirs.other = ours
        lobby, nursery = self._serving
        nursery.start_soon(lobby.serve, theirs, address)
        return ours

    def connector(self, address: str, password: str | None = None) -> Connector:
        async def open_stream():
            await self.delay()
            return OpenStream(self.connect(address), self.key)

        return Connector(open_stream, self.key, password, offload=self.offload)

    def cut(self, address: str | None = None, *, silently: bool = False) -> None:
        """Break the connections from one address, or all of them."""
        for wire in self.wires:
            if address in (None, wire.address):
                if silently:
                    wire.is_silent = True
                else:
                    wire.reset()
