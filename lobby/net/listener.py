"""A lobby on a TCP port, with its folder: what `hearts-lobby` runs and a client can embed."""

import errno
import ipaddress
import logging
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import NamedTuple, NoReturn

import trio

from lobby.host import Host
from lobby.limits import Limits
from lobby.net import certificate
from lobby.net.server import Lobby, Settings, open_lobby
from lobby.storage import backup
from netcards.io import adapters, discovery, disk
from netcards.io.address import Address
from netcards.io.tasks import background

_READ_ADAPTERS_EVERY = 5.0
_SPARE_DESCRIPTORS = 256
_logger = logging.getLogger("lobby")
_logger.addHandler(logging.NullHandler())


class ListenFailure(StrEnum):
    PORT_BUSY = "port_busy"
    PORT_PRIVILEGED = "port_privileged"
    PORT_RESERVED = "port_reserved"
    NOT_THIS_MACHINE = "not_this_machine"


class CannotListen(Exception):
    def __init__(self, failure: ListenFailure, address: Address) -> None:
        self.failure = failure
        self.address = address


class Publicity(NamedTuple):
    """How friends learn of a lobby."""

    host_name: str
    announce: bool
    advertise: Address | None = None
    """The address to give out instead of this machine's. Port 0 stands for the lobby's own."""


class Listening(NamedTuple):
    addresses: list[Address]
    """Where friends can reach it, the likeliest first."""
    local: Address
    """Where this machine can reach it."""
    key: bytes
    lobby: Lobby
    host: Host


@asynccontextmanager
async def listen(
    folder: Path,
    bind: Address,
    password: str | None,
    publicity: Publicity,
    limits: Limits = Limits(),
    is_embedded: bool = False,
) -> AsyncIterator[Listening]:
    _allow_descriptors(limits.connections + _SPARE_DESCRIPTORS)
    async with await _open_listener(bind) as listener:
        disk.make_folder(folder)
        held = disk.lock(folder / "lobby.lock")
        try:
            context, key, secret = certificate.load(folder / backup.CERTIFICATE)
            where = _Whereabouts(Address(*listener.socket.getsockname()[:2]), publicity.advertise)
            settings = Settings(
                key,
                secret,
                lambda: str(where.for_friends[0]),
                password,
                limits,
                hosts_address=where.local.host if is_embedded else None,
            )
            database = folder / backup.DATABASE
            async with open_lobby(database, settings) as lobby, background() as nursery:

                async def serve(stream: trio.SocketStream) -> None:
                    try:
                        peer = stream.socket.getpeername()[0]
                    except OSError:
                        return
                    secured = trio.SSLStream(stream, context, server_side=True)
                    await lobby.serve(secured, peer)

                def announcement() -> discovery.Announcement:
                    # Whom a password keeps from the list of tables, it keeps from the names too.
                    waiting = () if password else _waiting_in_public(lobby)
                    return discovery.Announcement(key, publicity.host_name, waiting, bool(password))

                nursery.start_soon(trio.serve_listeners, serve, [listener])
                nursery.start_soon(where.follow)
                if publicity.announce:
                    nursery.start_soon(discovery.announce, lambda: where.own, announcement)
                host = Host(lobby, folder, publicity.host_name if is_embedded else "Host")
                yield Listening(where.for_friends, where.local, key, lobby, host)
        finally:
            held.release()


class _Whereabouts:
    """The addresses of a listening socket. A laptop's change when it joins another network."""

    def __init__(self, bound: Address, advertise: Address | None) -> None:
        self._bound, self._ip = bound, ipaddress.ip_address(bound.host)
        loopback = Address("127.0.0.1" if self._ip.version == 4 else "::1", bound.port)
        self.local = loopback if self._ip.is_unspecified else bound
        self._advertised = advertise and Address(advertise.host, advertise.port or bound.port)
        self.own = self._read()

    @property
    def for_friends(self) -> list[Address]:
        return list(dict.fromkeys(filter(None, [self._advertised, *self.own])))

    async def follow(self) -> NoReturn:
        while self._ip.is_unspecified:
            await trio.sleep(_READ_ADAPTERS_EVERY)
            if self.own != (own := await trio.to_thread.run_sync(self._read)):
                before, self.own = self.for_friends[0], own
                if (now := self.for_friends[0]) != before:
                    _logger.info("The network has changed. Join with:  hearts-client %s", now)
        await trio.sleep_forever()

    def _read(self) -> list[Address]:
        found = adapters.interfaces(self._ip.version) if self._ip.is_unspecified else []
        return [Address(str(it.ip), self._bound.port) for it in found] or [self.local]


def _waiting_in_public(lobby: Lobby) -> tuple[str, ...]:
    rooms = (table for table in lobby.tables if table.waiting and not table.seating.private)
    names = (it.name for room in rooms for it in room.players if room.members.is_here(it.key))
    return tuple(islice(names, discovery.MOST_NAMES))


async def _open_listener(bind: Address) -> trio.SocketListener:
    try:
        listeners = await trio.open_tcp_listeners(bind.port, host=bind.host)
    except (OSError, UnicodeError) as error:
        raise CannotListen(_failure_of(error, bind.port), bind) from None
    # A name can have several addresses, and with port 0 each would get a different port.
    chosen, *spare = sorted(listeners, key=lambda one: one.socket.family != socket.AF_INET)
    for listener in spare:
        await listener.aclose()
    return chosen


def _failure_of(error: Exception, port: int) -> ListenFailure:
    if isinstance(error, PermissionError):
        # Windows has no privileged ports, and gives this error for those that it has set aside.
        is_privileged = port < 1024 and sys.platform != "win32"
        return ListenFailure.PORT_PRIVILEGED if is_privileged else ListenFailure.PORT_RESERVED
    is_busy = getattr(error, "errno", None) == errno.EADDRINUSE
    return ListenFailure.PORT_BUSY if is_busy else ListenFailure.NOT_THIS_MACHINE


def _allow_descriptors(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
