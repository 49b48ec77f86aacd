"""Sends and receives lines over a stream.

Sending never blocks, and an idle link sends heartbeats.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import trio

from netcards import codec
from netcards.codec import Malformed
from netcards.io.tasks import Notifier, background
from netcards.protocol.messages import Message

MAX_FRAME = 32 * 1024
"""The longest line that is accepted, in bytes. Each line, or *frame*, is one message."""
MAX_QUEUED = 256 * 1024
"""The most bytes that may wait to be sent. Past that, the peer is dropped."""
HEARTBEAT = 5.0
"""After this many seconds with nothing to send, an empty line is sent."""
SILENCE = 12.0
"""The link is lost if receiving a line, or sending, takes this many seconds."""
BROKEN = (trio.BrokenResourceError, trio.ClosedResourceError)
"""The errors that trio raises for a stream that can no longer be used."""
_SECONDS_TO_FLUSH = 1.0


class LinkLost(Exception):
    """The peer has gone, has fallen silent, or does not read."""


class Link:
    """Made by `open_link`. Any task may send, and one task receives."""

    def __init__(self, stream: trio.abc.Stream) -> None:
        self._stream = stream
        self._inbox = bytearray()
        self._outbox = bytearray()
        self._queued = Notifier()
        self._sent = Notifier()
        self._reading = trio.CancelScope()
        # Shielded, so that what is queued is still sent when the link's owner is cancelled.
        self._writing = trio.CancelScope(shield=True)
        self._is_sending = False
        self._is_closing = False
        self._is_lost = False

    def send(self, message: Message) -> None:
        self.send_frame(codec.encode(message))

    def send_frame(self, frame: bytes) -> None:
        """Queue a line. If the peer has left too much unread, hang up instead."""
        if len(self._outbox) + len(frame) > MAX_QUEUED:
            self._outbox.clear()
            self._writing.cancel()
            self.hang_up()
        if not self._is_lost:
            self._outbox += frame + b"\n"
            self._queued.notify()

    async def drain(self) -> None:
        """Wait until everything that is queued has been sent. Raises `LinkLost`."""
        await trio.lowlevel.checkpoint()
        await self._sent.until(lambda: self._is_lost or not (self._outbox or self._is_sending))
        if self._is_lost:
            raise LinkLost

    async def receive(self) -> bytes:
        """The next line, which is empty for a heartbeat.

        Raises `LinkLost`, or `Malformed` for a line that is too long.
        """
        if b"\n" in self._inbox:
            await trio.lowlevel.checkpoint()
        else:
            await self._read_a_line()
        if self._is_lost:
            raise LinkLost
        end = self._inbox.find(b"\n", 0, MAX_FRAME + 1)
        if end < 0:
            raise Malformed(f"a line longer than {MAX_FRAME} bytes")
        frame = bytes(self._inbox[:end])
        del self._inbox[: end + 1]
        return frame

    async def receive_message(self) -> bytes:
        """The next line that is not a heartbeat."""
        while True:
            frame = await self.receive()
            if frame:
                return frame

    def hang_up(self) -> None:
        """Make `receive` raise `LinkLost` now. What is already queued is still sent."""
        self._is_lost = True
        self._reading.cancel()
        self._sent.notify()

    async def _read_a_line(self) -> None:
        self._reading = trio.move_on_after(SILENCE)
        with self._reading, suppress(*BROKEN):
            while not self._is_lost:
                data = await self._stream.receive_some(MAX_FRAME)
                if not data:
                    break
                self._inbox += data
                if b"\n" in data or len(self._inbox) > MAX_FRAME:
                    return
        self.hang_up()

    async def _write_until_closed(self) -> None:
        with self._writing, suppress(trio.TooSlowError, *BROKEN):
            while True:
                with trio.move_on_after(HEARTBEAT):
                    await self._queued.until(lambda: self._outbox or self._is_closing)
                if self._is_closing and not self._outbox:
                    break
                await self._write_outbox_or_heartbeat()
        self.hang_up()

    async def _write_outbox_or_heartbeat(self) -> None:
        data = bytes(self._outbox) or b"\n"
        self._outbox.clear()
        self._is_sending = True
        with trio.fail_after(SILENCE):
            await self._stream.send_all(data)
        self._is_sending = False
        self._sent.notify()

    def _close(self) -> None:
        self._is_closing = True
        self._queued.notify()
        self._writing.deadline = trio.current_time() + _SECONDS_TO_FLUSH


@asynccontextmanager
async def open_link(stream: trio.abc.Stream) -> AsyncIterator[Link]:
    """A link that lasts as long as the block.

    At the end, it gets a second to send what is still queued.
    """
    link = Link(stream)
    try:
        async with background() as nursery:
            nursery.start_soon(link._write_until_closed)
            try:
                yield link
            finally:
                link._close()
    finally:
        await trio.aclose_forcefully(stream)
