"""The lobby's end of a TLS connection, with OpenSSL reading and writing the socket itself.

`trio.SSLStream` can wrap any stream, and pays for that in copies, locks and task switches. In a
crowd those are much of the lobby's time and memory.
"""

import socket
import ssl
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import trio

from netcards.io.connect import negotiated
from netcards.protocol.dialect import Dialect

T = TypeVar("T")
_RECORD = 16 * 1024


class ServerStream(trio.abc.Stream):
    """One task may send while another receives. A send that is cancelled ruins the stream."""

    def __init__(self, accepted: trio.SocketStream, context: ssl.SSLContext) -> None:
        plain = socket.socket(fileno=accepted.socket.detach())
        plain.setblocking(False)
        with plain:
            self._socket = context.wrap_socket(
                plain, server_side=True, do_handshake_on_connect=False
            )

    async def shake_hands(self) -> Dialect:
        await self._when_ready(self._socket.do_handshake)
        return negotiated(self._socket.selected_alpn_protocol())

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        # Waiting first saves a read that would fail, and gives other connections their turn.
        if self._is_closed or self._socket.pending():
            await trio.lowlevel.checkpoint()
        else:
            await trio.lowlevel.wait_readable(self._socket)
        return await self._when_ready(partial(self._socket.recv, max_bytes or _RECORD))

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await trio.lowlevel.checkpoint_if_cancelled()
        unsent = memoryview(data)
        while unsent:
            unsent = unsent[await self._when_ready(partial(self._socket.send, unsent)) :]

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.wait_writable(self._socket)

    async def aclose(self) -> None:
        if not self._is_closed:
            trio.lowlevel.notify_closing(self._socket)
            self._socket.close()
        await trio.lowlevel.checkpoint()

    @property
    def _is_closed(self) -> bool:
        return self._socket.fileno() < 0

    async def _when_ready(self, operation: Callable[[], T]) -> T:
        while not self._is_closed:
            try:
                return operation()
            except ssl.SSLWantReadError:
                wait = trio.lowlevel.wait_readable
            except ssl.SSLWantWriteError:
                wait = trio.lowlevel.wait_writable
            except OSError as error:
                raise trio.BrokenResourceError from error
            try:
                await wait(self._socket)
            except trio.BusyResourceError as error:
                # Only a peer that asks for new keys while it reads nothing makes both tasks wait.
                raise trio.BrokenResourceError from error
        raise trio.ClosedResourceError
