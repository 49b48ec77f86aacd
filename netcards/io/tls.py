"""Either end of a TLS connection, with OpenSSL reading and writing the socket itself.

`trio.SSLStream` can wrap any stream, and pays for that in copies, locks and task switches. Those
are much of a crowded lobby's time and memory, and of the wait at each step of a deal.
"""

import socket
import ssl
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import trio

from netcards.protocol import v1
from netcards.protocol.dialect import ALPN, CURRENT, Dialect

T = TypeVar("T")
_RECORD = 16 * 1024


class TlsStream(trio.abc.Stream):
    """One task may send while another receives. A send that is cancelled ruins the stream."""

    def __init__(self, connected: trio.SocketStream, context: ssl.SSLContext) -> None:
        plain = socket.socket(fileno=connected.socket.detach())
        plain.setblocking(False)
        with plain:
            self._socket = context.wrap_socket(
                plain,
                server_side=context.protocol == ssl.PROTOCOL_TLS_SERVER,
                do_handshake_on_connect=False,
            )

    @property
    def certificate(self) -> bytes:
        """The other end's, once hands are shaken."""
        return self._socket.getpeercert(binary_form=True) or b""

    async def shake_hands(self) -> Dialect:
        await self._when_ready(self._socket.do_handshake)
        return CURRENT if self._socket.selected_alpn_protocol() == ALPN else v1.DIALECT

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
