"""Reaching a lobby: TCP, TLS with a pinned key, the version check and the login."""

import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import trio

from netcards.codec import Malformed
from netcards.crypto.primitives import sha256
from netcards.io.address import Address
from netcards.io.link import Link, LinkLost, open_link
from netcards.player.errors import LobbyFault, LobbyOffence, RefusedByLobby
from netcards.protocol import messages
from netcards.protocol.charter import UnknownRules
from netcards.protocol.greeting import GREETING, WIRE_VERSION, version_in
from netcards.protocol.messages import ToClient

TIME_TO_CONNECT = 8.0


class ConnectFailure(StrEnum):
    UNKNOWN_HOST = "unknown_host"
    REFUSED = "refused"
    NO_ANSWER = "no_answer"
    NOT_A_LOBBY = "not_a_lobby"


class Unreachable(Exception):
    def __init__(self, failure: ConnectFailure) -> None:
        self.failure = failure


class OtherVersion(Exception):
    def __init__(self, theirs: int) -> None:
        self.theirs = theirs
        self.is_newer = theirs > WIRE_VERSION


class KeyChanged(Exception):
    """The lobby's certificate is not the pinned one. Nothing has been sent to it."""

    def __init__(self, key: bytes) -> None:
        self.key = key


class OpenStream(NamedTuple):
    stream: trio.abc.Stream
    lobby_key: bytes
    """The hash of the lobby's certificate."""


Opener = Callable[[], Awaitable[OpenStream]]


class Connection(NamedTuple):
    link: Link
    lobby_key: bytes
    welcome: messages.Welcome


@dataclass(frozen=True)
class Connector:
    """Opens connections to one lobby."""

    open: Opener
    pinned: bytes | None = None
    password: str | None = None

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Connection]:
        stream, key = await self.open()
        if self.pinned not in (None, key):
            await trio.aclose_forcefully(stream)
            raise KeyChanged(key)
        async with open_link(stream) as link:
            with trio.move_on_after(TIME_TO_CONNECT) as waiting:
                await _exchange_greetings(link)
                link.send(messages.Login(self.password))
                reply = await receive_reply(link)
            if waiting.cancelled_caught:
                raise Unreachable(ConnectFailure.NO_ANSWER)
            if isinstance(reply, messages.Refused):
                raise RefusedByLobby(reply.why)
            if not isinstance(reply, messages.Welcome):
                raise LobbyFault(LobbyOffence.NONSENSE)
            yield Connection(link, key, reply)


async def receive_reply(link: Link) -> ToClient:
    try:
        return messages.read_reply(await link.receive_message())
    except UnknownRules:
        raise
    except Malformed:
        raise LobbyFault(LobbyOffence.NONSENSE) from None


async def open_tls(address: Address) -> OpenStream:
    # No authority vouches for a lobby, so the caller compares its certificate with a pin instead.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    with trio.move_on_after(TIME_TO_CONNECT):
        stream = trio.SSLStream(await _open_tcp(address), context)
        try:
            await stream.do_handshake()
        except BaseException as error:
            await trio.aclose_forcefully(stream)
            if isinstance(error, trio.BrokenResourceError):
                raise Unreachable(ConnectFailure.NOT_A_LOBBY) from None
            raise
        return OpenStream(stream, sha256(stream.getpeercert(binary_form=True) or b""))
    raise Unreachable(ConnectFailure.NO_ANSWER)


async def _open_tcp(address: Address) -> trio.SocketStream:
    try:
        return await trio.open_tcp_stream(address.host, address.port)
    except (socket.gaierror, UnicodeError):
        raise Unreachable(ConnectFailure.UNKNOWN_HOST) from None
    except OSError as error:
        attempts = error.__cause__
        if isinstance(attempts, ExceptionGroup) and attempts.subgroup(ConnectionRefusedError):
            raise Unreachable(ConnectFailure.REFUSED) from None
        raise Unreachable(ConnectFailure.NO_ANSWER) from None


async def _exchange_greetings(link: Link) -> None:
    link.send_frame(GREETING)
    try:
        version = version_in(await link.receive_message())
    except (Malformed, LinkLost):
        version = None
    if version is None:
        raise Unreachable(ConnectFailure.NOT_A_LOBBY)
    if version != WIRE_VERSION:
        raise OtherVersion(version)
