"""Runs a lobby on a TCP port, with its data in a folder, and announces it on the LAN.

Both `hearts-lobby` and a client that hosts start their lobby with `listen`.
"""

import logging
import ssl
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import trio

from lobby.host import Host
from lobby.limits import Limits
from lobby.net import certificate
from lobby.net.listening import CannotListen as CannotListen
from lobby.net.listening import ListenFailure as ListenFailure
from lobby.net.listening import OwnAddresses, open_sockets
from lobby.net.server import Lobby, Settings, open_lobby
from lobby.storage import backup
from netcards.io import discovery, disk
from netcards.io.address import Address
from netcards.io.tasks import background

_SPARE_DESCRIPTORS = 256
logging.getLogger("lobby").addHandler(logging.NullHandler())


class Publicity(NamedTuple):
    """How friends learn of a lobby."""

    host_name: str
    """The machine's name or, if a client hosts the lobby, its player's name."""
    announce: bool
    """Whether to announce the lobby on the LAN."""
    advertise: Address | None = None
    """The address to give out instead of this machine's. Port 0 stands for the lobby's own."""


class Listening(NamedTuple):
    """A lobby that is running, and where to find it."""

    addresses: list[Address]
    """Where friends can reach the lobby. The address most likely to work comes first."""
    local: Address
    """Where this machine can reach the lobby."""
    key: bytes
    """The hash of the lobby's certificate."""
    lobby: Lobby
    host: Host


@asynccontextmanager
async def listen(
    folder: Path,
    bind: Address,
    password: str | None,
    publicity: Publicity,
    limits: Limits = Limits(),
    *,
    is_embedded: bool = False,
) -> AsyncIterator[Listening]:
    """Run a lobby for the length of the block. `is_embedded` means that a client is hosting it."""
    _allow_descriptors(limits.connections + _SPARE_DESCRIPTORS)
    # While a thread replays a long game, the event loop must wait this many seconds to get the GIL
    # back after each system call. At Python's usual 5 ms, relaying a card at any other table can
    # take seconds.
    sys.setswitchinterval(0.0005)
    async with open_sockets(bind, publicity.advertise) as own_addresses:
        disk.make_folder(folder)
        folder_lock = disk.lock(folder / "lobby.lock")
        try:
            context, key, secret = certificate.load(folder / backup.CERTIFICATE)
            settings = Settings(
                key,
                secret,
                lambda: str(own_addresses.for_friends[0]),
                password,
                limits,
                hosts_address=own_addresses.local.host if is_embedded else None,
                host_name=publicity.host_name if is_embedded else "",
            )
            database = folder / backup.DATABASE
            async with open_lobby(database, settings) as lobby, background() as nursery:

                def announcement() -> discovery.Announcement:
                    # With a password, do not announce players' names.
                    waiting = () if password else _waiting_in_public(lobby)
                    return discovery.Announcement(
                        key, publicity.host_name, waiting, bool(password), lobby.groups.tags()
                    )

                serve = partial(_serve, lobby, context, own_addresses)
                nursery.start_soon(trio.serve_listeners, serve, own_addresses.listeners)
                nursery.start_soon(own_addresses.follow)
                if publicity.announce:
                    nursery.start_soon(
                        discovery.announce,
                        lambda: own_addresses.adapters,
                        own_addresses.port,
                        announcement,
                    )
                host_name = publicity.host_name if is_embedded else "Host"
                host = Host(lobby.tables, lobby.groups, lobby.bans, folder, host_name)
                yield Listening(own_addresses.for_friends, own_addresses.local, key, lobby, host)
        finally:
            folder_lock.release()


async def _serve(
    lobby: Lobby, context: ssl.SSLContext, own_addresses: OwnAddresses, stream: trio.SocketStream
) -> None:
    try:
        peer = stream.socket.getpeername()[0]
    except OSError:
        return
    if own_addresses.admits(peer):
        await lobby.serve(trio.SSLStream(stream, context, server_side=True), peer)


def _waiting_in_public(lobby: Lobby) -> tuple[str, ...]:
    """The names of the people in public waiting rooms, and in the groups that anyone may join."""
    rooms = (table for table in lobby.tables if table.waiting and not table.seating.private)
    names = (
        player.name for room in rooms for player in room.players if room.members.is_here(player.key)
    )
    return tuple(islice(chain(names, lobby.groups.people_in_open_groups()), discovery.MOST_NAMES))


def _allow_descriptors(wanted: int) -> None:
    """Raise this process's limit on open files to `wanted`, or as near as the system allows."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
