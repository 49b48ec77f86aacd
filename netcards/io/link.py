"""Lines over a stream, with a heartbeat, and with sending that never blocks."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import trio

from netcards.codec import Malformed
from netcards.io.tasks import background
from netcards.io.timers import Timers
from netcards.io.tls import TlsStream
from netcards.protocol.dialect import CURRENT, Dialect
from netcards.protocol.messages import Message

MAX_FRAME = 32 * 1024
MAX_QUEUED = 256 * 1024
HEARTBEAT = 5.0
SILENCE = 12.0
_FAREWELL = 1.0
BROKEN = (trio.BrokenResourceError, trio.ClosedResourceError)


class LinkLost(Exception):
    """The peer has gone, has fallen silent, or does not read."""


class Link:
    def __init__(self, stream: trio.abc.Stream, dialect: Dialect) -> None:
        self.dialect = dialect
        self._stream = stream
        self._inbox = bytearray()
        self._outbox = bytearray()
        self._has_work = trio.lowlevel.ParkingLot()
        self._sent = trio.lowlevel.ParkingLot()
        self._spoke_at = trio.current_time()
        self._read_by = self._sent_by = math.inf
        self._reading = trio.CancelScope()
        self._writing = trio.CancelScope(shield=True)
        self._closing = self._lost = self._is_behind = False

    def send(self, message: Message) -> None:
        """A message that the peer's version lacks is left out."""
        if frame := self.dialect.write(message):
            self.send_frame(frame)

    def send_frame(self, frame: bytes) -> None:
        """Send a line, or queue it. A peer that has let too much pile up is dropped."""
        if len(self._outbox) + len(frame) > MAX_QUEUED:
            self._drop()
        if self._lost:
            return
        self._spoke_at = trio.current_time()
        if self._is_behind or not isinstance(self._stream, TlsStream):
            self._outbox += frame + b"\n"
        # Waking the writer costs more than the send, and other tasks could run before it.
        elif self._stream.send_nowait(frame + b"\n"):
            return
        self._is_behind = True
        self._has_work.unpark()

    async def drain(self) -> None:
        await trio.lowlevel.checkpoint()
        while self._is_behind and not self._lost:
            await self._sent.park()
        if self._lost:
            raise LinkLost

    async def receive(self) -> bytes:
        """The next line. An empty one is a heartbeat."""
        if b"\n" in self._inbox:
            await trio.lowlevel.checkpoint()
        else:
            await self._fill()
        end = self._inbox.find(b"\n", 0, MAX_FRAME + 1)
        if self._lost:
            raise LinkLost
        if end < 0:
            raise Malformed(f"a line longer than {MAX_FRAME} bytes")
        frame = bytes(self._inbox[:end])
        del self._inbox[: end + 1]
        return frame

    async def receive_message(self) -> bytes:
        while not (frame := await self.receive()):
            pass
        return frame

    def hang_up(self) -> None:
        """From another task: end the reader now, and still send what is queued."""
        self._lost = True
        self._reading.cancel()
        self._sent.unpark_all()

    async def _fill(self) -> None:
        self._read_by = trio.current_time() + SILENCE
        with trio.CancelScope() as self._reading, suppress(*BROKEN):
            while not self._lost and (data := await self._stream.receive_some(MAX_FRAME)):
                self._inbox += data
                if b"\n" in data or len(self._inbox) > MAX_FRAME:
                    self._read_by = math.inf
                    return
        self._lost = True

    async def _write(self) -> None:
        # One writer, shielded: trio forbids two sends at once, and a cancelled one ruins a stream.
        with self._writing, suppress(*BROKEN):
            while self._is_behind or not self._closing:
                if not self._is_behind:
                    await self._has_work.park()
                    continue
                data, self._outbox = self._outbox, bytearray()
                self._sent_by = trio.current_time() + SILENCE
                await self._stream.send_all(data)
                self._sent_by, self._is_behind = math.inf, bool(self._outbox)
                self._sent.unpark_all()
        self.hang_up()

    def _keep_time(self, now: float) -> float:
        """One timer for the link: a deadline on each send and receive would slow a busy lobby."""
        if now >= (deadline := min(self._read_by, self._sent_by)):
            self._drop()
            return math.inf
        if now >= self._spoke_at + HEARTBEAT:
            self._spoke_at = now
            self.send_frame(b"")
        return min(deadline, self._spoke_at + HEARTBEAT)

    def _drop(self) -> None:
        self._outbox.clear()
        self._writing.cancel()
        self.hang_up()

    def _close(self) -> None:
        self._closing = True
        self._has_work.unpark()
        self._writing.deadline = trio.current_time() + _FAREWELL


@asynccontextmanager
async def open_link(
    stream: trio.abc.Stream, dialect: Dialect = CURRENT, timers: Timers | None = None
) -> AsyncIterator[Link]:
    """The link, for the length of the block. What is queued at the end gets a second to leave.

    Many links can share `timers`, which the caller then runs.
    """
    link = Link(stream, dialect)
    try:
        async with background() as nursery:
            nursery.start_soon(link._write)
            if timers is None:
                nursery.start_soon((timers := Timers()).run)
            try:
                with timers.running(link._keep_time):
                    yield link
            finally:
                link._close()
    finally:
        await trio.aclose_forcefully(stream)
