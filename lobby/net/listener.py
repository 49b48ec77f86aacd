"""A lobby on a TCP port, with its folder: what `hearts-lobby` runs and a client can embed."""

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
    *,
    is_embedded: bool = False,
) -> AsyncIterator[Listening]:
    _allow_descriptors(limits.connections + _SPARE_DESCRIPTORS)
    # While a thread replays a long game, the event loop waits this long for the interpreter after
    # each system call. At Python's usual 5 ms, a card at any other table can take seconds.
    sys.setswitchinterval(0.0005)
    async with open_sockets(bind, publicity.advertise) as where:
        disk.make_folder(folder)
        held = disk.lock(folder / "lobby.lock")
        try:
            context, key, secret = certificate.load(folder / backup.CERTIFICATE)
            settings = Settings(
                key,
                secret,
                lambda: str(where.for_friends[0]),
                password,
                limits,
                hosts_address=where.local.host if is_embedded else None,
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

                serve = partial(_serve, lobby, context, where)
                nursery.start_soon(trio.serve_listeners, serve, where.listeners)
                nursery.start_soon(where.follow)
                if publicity.announce:
                    nursery.start_soon(
                        discovery.announce, lambda: where.adapters, where.port, announcement
                    )
                host_name = publicity.host_name if is_embedded else "Host"
                host = Host(lobby.tables, lobby.groups, lobby.bans, folder, host_name)
                yield Listening(where.for_friends, where.local, key, lobby, host)
        finally:
            held.release()


async def _serve(
    lobby: Lobby, context: ssl.SSLContext, where: OwnAddresses, stream: trio.SocketStream
) -> None:
    try:
        peer = stream.socket.getpeername()[0]
    except OSError:
        return
    if where.admits(peer):
        await lobby.serve(trio.SSLStream(stream, context, server_side=True), peer)


def _waiting_in_public(lobby: Lobby) -> tuple[str, ...]:
    rooms = (table for table in lobby.tables if table.waiting and not table.seating.private)
    names = (
        player.name for room in rooms for player in room.players if room.members.is_here(player.key)
    )
    return tuple(islice(chain(names, lobby.groups.people_in_open_groups()), discovery.MOST_NAMES))


def _allow_descriptors(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
