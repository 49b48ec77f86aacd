"""Either end of a TLS connection over a socket.

`trio.SSLStream` can wrap any stream, and pays for that in buffers, locks and task switches. Those
are much of a crowded lobby's time and memory, and of the wait at each step of a deal. OpenSSL does
not read the socket itself, because an endless run of tickets or key updates would never let it
return.
"""

import socket
import ssl
from collections.abc import Iterator
from contextlib import suppress

import trio

from netcards.protocol import v1
from netcards.protocol.dialect import ALPN, CURRENT, Dialect

_RECORD = 16 * 1024
# OpenSSL's buffers never shrink, so data goes through them in small pieces.
_PIECE = 512


class TlsStream(trio.abc.Stream):
    """One task may send while another receives. A send that is cancelled ruins the stream."""

    def __init__(self, connected: trio.SocketStream, context: ssl.SSLContext) -> None:
        self._socket = socket.socket(fileno=connected.socket.detach())
        self._socket.setblocking(False)
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        is_server = context.protocol == ssl.PROTOCOL_TLS_SERVER
        self._tls = context.wrap_bio(self._incoming, self._outgoing, is_server)
        self._unread, self._unsent = b"", bytearray()
        self._has_lost_data = False

    @property
    def certificate(self) -> bytes:
        """The other end's, once hands are shaken."""
        return self._tls.getpeercert(binary_form=True) or b""

    async def shake_hands(self) -> Dialect:
        try:
            while not self._has_shaken_hands():
                self._unsent += self._outgoing.read()
                await self._send()
                if not (data := await self._receive(_PIECE)):
                    raise trio.BrokenResourceError
                self._incoming.write(data)
            self._unsent += self._outgoing.read()
            await self._send()
            self._decrypt()
        except OSError as error:
            raise self._failure() from error
        return CURRENT if self._tls.selected_alpn_protocol() == ALPN else v1.DIALECT

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        try:
            if self._unread:
                await trio.lowlevel.checkpoint()
            while not self._unread and (data := await self._receive(_RECORD)):
                for piece in _pieces(data):
                    self._incoming.write(piece)
                    self._decrypt()
        except OSError as error:
            raise self._failure() from error
        data = self._unread[:max_bytes]
        self._unread = self._unread[len(data) :]
        return data

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await trio.lowlevel.checkpoint_if_cancelled()
        if self._has_lost_data:
            raise self._failure()
        try:
            self._encrypt(data)
            await self._send()
        except OSError as error:
            raise self._failure() from error

    def send_nowait(self, data: bytes) -> bool:
        """Whether it has all left. If not, the next `send_all` sends the rest first, or fails."""
        try:
            self._encrypt(data)
            return self._try_to_send()
        except OSError:
            self._has_lost_data = True
            return False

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

    def _failure(self) -> Exception:
        return trio.ClosedResourceError() if self._is_closed else trio.BrokenResourceError()

    def _has_shaken_hands(self) -> bool:
        try:
            self._tls.do_handshake()
        except ssl.SSLWantReadError:
            return False
        return True

    def _encrypt(self, data: bytes | bytearray | memoryview) -> None:
        for piece in _pieces(data):
            self._tls.write(piece)
            self._unsent += self._outgoing.read()

    def _decrypt(self) -> None:
        with suppress(ssl.SSLWantReadError):
            while data := self._tls.read(_RECORD):
                self._unread += data
            # The peer has said goodbye, and what it sends after that must not pile up.
            self._incoming.read()

    async def _receive(self, size: int) -> bytes:
        while not self._is_closed:
            # Waiting first saves a read that would fail, and gives other connections their turn.
            await trio.lowlevel.wait_readable(self._socket)
            with suppress(BlockingIOError):
                return self._socket.recv(size)
        raise trio.ClosedResourceError

    async def _send(self) -> None:
        while not self._try_to_send():
            await trio.lowlevel.wait_writable(self._socket)

    def _try_to_send(self) -> bool:
        try:
            while self._unsent:
                del self._unsent[: self._socket.send(self._unsent)]
        except BlockingIOError:
            return False
        return True


def _pieces(data: bytes | bytearray | memoryview) -> Iterator[memoryview]:
    whole = memoryview(data)
    return (whole[start : start + _PIECE] for start in range(0, len(whole), _PIECE))
