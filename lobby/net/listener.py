"""A lobby on a TCP port, with its folder: what `hearts-lobby` runs and a client can embed."""

import errno
import ipaddress
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import NamedTuple

import ifaddr
import trio

from lobby.limits import Limits
from lobby.net import certificate
from lobby.net.server import Lobby, Settings, open_lobby
from netcards.io import disk
from netcards.io.address import Address
from netcards.io.connect import negotiated
from netcards.io.tasks import background
from netcards.protocol.dialect import Dialect

_VIRTUAL_ADAPTERS = ("docker", "br-", "virbr", "vbox", "vmnet", "vethernet", "utun", "tun")
logging.getLogger("lobby").addHandler(logging.NullHandler())


class ListenFailure(StrEnum):
    PORT_BUSY = "port_busy"
    PORT_FORBIDDEN = "port_forbidden"
    NOT_THIS_MACHINE = "not_this_machine"


class CannotListen(Exception):
    def __init__(self, failure: ListenFailure, address: Address) -> None:
        self.failure = failure
        self.address = address


class Listening(NamedTuple):
    addresses: list[Address]
    """Where to reach it, the likeliest first."""
    key: bytes
    lobby: Lobby


@asynccontextmanager
async def listen(
    folder: Path, bind: Address, password: str | None = None, limits: Limits = Limits()
) -> AsyncIterator[Listening]:
    async with await _open_listener(bind) as listener:
        disk.make_folder(folder)
        held = disk.lock(folder / "lobby.lock")
        try:
            context, key, secret = certificate.load(folder / "lobby.pem")
            addresses = _reachable_at(Address(*listener.socket.getsockname()[:2]))
            settings = Settings(key, secret, str(addresses[0]), password, limits)
            async with open_lobby(folder / "lobby.db", settings) as lobby, background() as nursery:

                async def serve(stream: trio.SocketStream) -> None:
                    try:
                        peer = stream.socket.getpeername()[0]
                    except OSError:
                        return
                    secured = trio.SSLStream(
                        stream, context, server_side=True, https_compatible=True
                    )
                    await lobby.serve(secured, peer, partial(_shake_hands, secured))

                nursery.start_soon(trio.serve_listeners, serve, [listener])
                yield Listening(addresses, key, lobby)
        finally:
            held.release()


async def _shake_hands(stream: trio.SSLStream[trio.SocketStream]) -> Dialect:
    await stream.do_handshake()
    return negotiated(stream)


async def _open_listener(bind: Address) -> trio.SocketListener:
    try:
        listeners = await trio.open_tcp_listeners(bind.port, host=bind.host)
    except (OSError, UnicodeError) as error:
        known = {
            errno.EADDRINUSE: ListenFailure.PORT_BUSY,
            errno.EACCES: ListenFailure.PORT_FORBIDDEN,
        }
        failure = known.get(getattr(error, "errno", 0), ListenFailure.NOT_THIS_MACHINE)
        raise CannotListen(failure, bind) from None
    # A name can have several addresses, and with port 0 each would get a different port.
    chosen, *spare = sorted(listeners, key=lambda one: one.socket.family != socket.AF_INET)
    for listener in spare:
        await listener.aclose()
    return chosen


def _reachable_at(bound: Address) -> list[Address]:
    """Read from the network adapters, so that no packet is sent to find out."""
    bound_ip = ipaddress.ip_address(bound.host)
    if not bound_ip.is_unspecified:
        return [bound]
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for entry in adapter.ips:
            ip = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if ip.version == bound_ip.version and not ip.is_loopback and not ip.is_link_local:
                found.append((is_virtual, not ip.is_private, str(ip)))
    hosts = [host for *_, host in sorted(found)] or [
        "127.0.0.1" if bound_ip.version == 4 else "::1"
    ]
    return [Address(host, bound.port) for host in hosts]
