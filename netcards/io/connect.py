"""Reaching a lobby: TCP, TLS with a pinned key, the version check and the login."""

import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from ipaddress import IPv6Address
from typing import NamedTuple

import trio

from netcards import text
from netcards.codec import Malformed
from netcards.crypto.pake import PasswordExchange
from netcards.crypto.primitives import Unreadable, sha256
from netcards.io import adapters
from netcards.io.address import Address
from netcards.io.link import Link, LinkLost, open_link
from netcards.io.tasks import Offload
from netcards.player.errors import LobbyFault, LobbyOffence, RefusedByLobby
from netcards.protocol import messages
from netcards.protocol.charter import UnknownRules
from netcards.protocol.greeting import GREETING, WIRE_VERSION, version_in
from netcards.protocol.messages import Refusal, ToClient

SECONDS_TO_CONNECT = 8.0


class ConnectFailure(StrEnum):
    """Why no lobby was reached. If attempts fail in several ways, the first listed is reported."""

    UNKNOWN_HOST = "unknown_host"
    REFUSED = "refused"
    NO_ANSWER = "no_answer"
    NOT_A_LOBBY = "not_a_lobby"
    """Something answered, but not with TLS 1.3 and a lobby's greeting."""


class Unreachable(Exception):
    def __init__(self, failure: ConnectFailure) -> None:
        self.failure = failure


class OtherVersion(Exception):
    """The lobby speaks another version of the wire protocol."""

    def __init__(self, theirs: int) -> None:
        self.theirs = theirs
        self.is_newer = theirs > WIRE_VERSION


class KeyChanged(Exception):
    """The lobby's certificate is not the pinned one. No message has been sent to it."""

    def __init__(self, key: bytes, pinned: bytes) -> None:
        self.key = key
        self.pinned = pinned


class OpenStream(NamedTuple):
    stream: trio.abc.Stream
    lobby_key: bytes
    """The hash of the lobby's certificate."""


Opener = Callable[[], Awaitable[OpenStream]]
"""Opens a stream to the lobby: with `open_tls`, or in memory for a hosted bot or a simulation."""


class Connection(NamedTuple):
    """A link to a lobby, after a successful login."""

    link: Link
    lobby_key: bytes
    welcome: messages.Welcome


@dataclass
class Connector:
    """Opens connections to one lobby.

    With a password, it accepts a lobby only if the lobby proves that it knows the password. The
    lobby's key may then differ from the pinned one.
    """

    open: Opener
    pinned: bytes | None = None
    """The key that the lobby is expected to have. With None, any key is accepted.

    Each successful connection sets it to the key that the lobby had.
    """
    password: str | None = None
    on_new_key: Callable[[bytes], Awaitable[None]] | None = None
    """Called with the new key when a lobby has proved the password, but lacks the pinned key."""
    offload: Offload = trio.to_thread.run_sync
    _ticket: bytes | None = field(default=None, init=False)
    """A token from the last login. It exempts the next login from the limit on wrong passwords."""
    _has_proof_failed: bool = field(default=False, init=False)
    """A lobby failed to prove that it knows the password, so every later `connect` is refused."""

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Connection]:
        # An impostor can test one guess at the password in each exchange. So after a failed one, do
        # not try again automatically.
        if self._has_proof_failed:
            raise RefusedByLobby(Refusal.WRONG_PASSWORD)
        stream, key = await self.open()
        if self.pinned and key != self.pinned and self.password is None:
            await trio.aclose_forcefully(stream)
            raise KeyChanged(key, self.pinned)
        async with open_link(stream) as link:
            with trio.move_on_after(SECONDS_TO_CONNECT) as waiting:
                await _exchange_greetings(link)
                welcome = await self._log_in(link, key)
            if waiting.cancelled_caught:
                raise Unreachable(ConnectFailure.NO_ANSWER)
            is_new_key = self.pinned not in (None, key)
            self.pinned = key
            self._ticket = welcome.ticket
            if is_new_key and self.on_new_key:
                await self.on_new_key(key)
            yield Connection(link, key, welcome)

    async def _log_in(self, link: Link, key: bytes) -> messages.Welcome:
        if self.password is None:
            link.send(messages.Login())
        else:
            await self._prove_password(link, key, text.clean(self.password))
        reply = await _receive_unless_refused(link)
        if not isinstance(reply, messages.Welcome):
            raise LobbyFault(LobbyOffence.NONSENSE)
        return reply

    async def _prove_password(self, link: Link, key: bytes, password: str) -> None:
        """Run the password exchange, in which each side proves that it knows the password.

        The lobby must give its proof first. If it breaks off instead, it has learned nothing.
        """
        exchange = await self.offload(
            partial(PasswordExchange, password, "login", key, is_lobby=False)
        )
        # Send the ticket only to the pinned key. An impostor that had it could guess the password
        # at the real lobby without limit.
        ticket = self._ticket if key == self.pinned else None
        link.send(messages.Login(exchange.message, ticket))
        proof = await _receive_unless_refused(link)
        if not isinstance(proof, messages.LobbyProof):
            raise RefusedByLobby(Refusal.HAS_NO_PASSWORD)
        try:
            agreement = await self.offload(partial(exchange.finish, proof.exchange))
        except Unreadable:
            agreement = None
        if agreement is None or not agreement.is_confirmed_by(proof.confirmation):
            self._has_proof_failed = True
            raise RefusedByLobby(Refusal.WRONG_PASSWORD)
        link.send(messages.ClientProof(agreement.confirmation))


async def _receive_unless_refused(link: Link) -> ToClient:
    reply = await receive_reply(link)
    if isinstance(reply, messages.Refused):
        raise RefusedByLobby(reply.why)
    return reply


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
    with trio.move_on_after(SECONDS_TO_CONNECT):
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
    """Connect to the address. For an IPv6 link-local one, try all adapters and keep the first."""
    streams: list[trio.SocketStream] = []
    failures = {ConnectFailure.NO_ANSWER}

    async def attempt(host: str) -> None:
        try:
            streams.append(await trio.open_tcp_stream(host, address.port))
        except (OSError, UnicodeError) as error:
            failures.add(_failure_of(error))
        else:
            nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        for host in await _with_each_zone(address.host):
            nursery.start_soon(attempt, host)
    for spare in streams[1:]:
        await trio.aclose_forcefully(spare)
    if not streams:
        # Report the failure that comes first in `ConnectFailure`.
        raise Unreachable(next(failure for failure in ConnectFailure if failure in failures))
    return streams[0]


async def _with_each_zone(host: str) -> list[str]:
    """The hosts to try: only `host`, unless it is an IPv6 link-local address with no zone.

    Such an address could be behind any adapter, so it is repeated with each adapter as its zone.
    """
    try:
        ip = IPv6Address(host)
    except ValueError:
        return [host]
    if not ip.is_link_local or ip.scope_id:
        return [host]
    own = await trio.to_thread.run_sync(adapters.connected)
    numbers = {adapter.number for adapter in own if adapter.interface.version == 6}
    return [f"{host}%{number}" for number in numbers]


def _failure_of(error: Exception) -> ConnectFailure:
    if isinstance(error, socket.gaierror | UnicodeError):
        return ConnectFailure.UNKNOWN_HOST
    attempts = error.__cause__
    if isinstance(attempts, ExceptionGroup) and attempts.subgroup(ConnectionRefusedError):
        return ConnectFailure.REFUSED
    return ConnectFailure.NO_ANSWER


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
