"""The sockets that a lobby listens on, and the addresses at which friends can reach them."""

import errno
import logging
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from enum import StrEnum
from ipaddress import ip_address
from typing import NoReturn

import trio

from netcards.io import adapters
from netcards.io.adapters import Adapter
from netcards.io.address import EVERYWHERE, Address

_SECONDS_BETWEEN_ADAPTER_READS = 1.0
_logger = logging.getLogger("lobby")


class ListenFailure(StrEnum):
    PORT_BUSY = "port_busy"
    PORT_PRIVILEGED = "port_privileged"
    PORT_RESERVED = "port_reserved"
    """The system forbids this port for a reason other than its being below 1024."""
    NOT_THIS_MACHINE = "not_this_machine"


class CannotListen(Exception):
    def __init__(self, failure: ListenFailure, address: Address) -> None:
        self.failure = failure
        self.address = address


class OwnAddresses:
    """The lobby's listening sockets, and this machine's addresses for them.

    A laptop's addresses change when it joins another network. Run `follow` in a task to keep them
    up to date.
    """

    def __init__(self, listeners: list[trio.SocketListener], advertise: Address | None) -> None:
        self.listeners = listeners
        self._bound = [ip_address(listener.socket.getsockname()[0]) for listener in listeners]
        self.port: int = listeners[0].socket.getsockname()[1]
        self._advertised = advertise and Address(advertise.host, advertise.port or self.port)
        self.adapters = self._read_adapters()
        """The network adapters that the lobby listens on. The likeliest to be the LAN is first."""

    @property
    def local(self) -> Address:
        """Where this machine can reach the lobby."""
        bound = self._bound[0]
        if not bound.is_unspecified:
            return Address(str(bound), self.port)
        return Address("127.0.0.1" if bound.version == 4 else "::1", self.port)

    @property
    def for_friends(self) -> list[Address]:
        """The addresses to give to friends. The one most likely to work comes first."""
        own = [
            Address(adapter.host, self.port) for adapter in adapters.to_show_friends(self.adapters)
        ]
        addresses = [self._advertised] if self._advertised else []
        addresses += own or [self.local]
        return list(dict.fromkeys(addresses))

    def admits(self, peer: str) -> bool:
        """Whether to accept a connection from this address.

        A lobby that listens on every network, and advertises no address, refuses a public IPv6
        address that is on none of this machine's networks. IPv6 has no NAT, so without this check a
        lobby for the LAN would be open to the whole Internet.
        """
        # There are two sockets only if the lobby was bound to 0.0.0.0, which is the default.
        is_for_lan = len(self._bound) > 1 and not self._advertised
        ip = ip_address(peer)
        if not is_for_lan or ip.version == 4 or ip.is_private:
            return True
        return any(adapter.is_on_network_of(peer) for adapter in self.adapters)

    async def follow(self) -> NoReturn:
        """Keep `adapters` up to date, and log each change of the address to give to friends."""
        while not self._bound[0].is_loopback:
            await trio.sleep(_SECONDS_BETWEEN_ADAPTER_READS)
            before = self.for_friends[0]
            self.adapters = await trio.to_thread.run_sync(self._read_adapters)
            after = self.for_friends[0]
            if after != before:
                _logger.info("The network has changed. Join with:  hearts-client %s", after)
        await trio.sleep_forever()

    def _read_adapters(self) -> list[Adapter]:
        if self._bound[0].is_loopback:
            return []
        return [adapter for adapter in adapters.read() if self._listens_on(adapter)]

    def _listens_on(self, adapter: Adapter) -> bool:
        ip = adapter.interface.ip
        return any(
            bound == ip or (bound.is_unspecified and bound.version == ip.version)
            for bound in self._bound
        )


@asynccontextmanager
async def open_sockets(bind: Address, advertise: Address | None) -> AsyncIterator[OwnAddresses]:
    """Listen at `bind`. If that is 0.0.0.0, listen on IPv6 as well, where the machine has it."""
    async with AsyncExitStack() as stack:
        listeners = [await stack.enter_async_context(await _open_listener(bind))]
        host, port = listeners[0].socket.getsockname()[:2]
        if host == EVERYWHERE.host:
            with suppress(CannotListen):
                second = await _open_listener(Address("::", port))
                listeners.append(await stack.enter_async_context(second))
        yield OwnAddresses(listeners, advertise)


async def _open_listener(bind: Address) -> trio.SocketListener:
    try:
        listeners = await trio.open_tcp_listeners(bind.port, host=bind.host)
    except (OSError, UnicodeError) as error:
        raise CannotListen(_failure_of(error, bind.port), bind) from None
    # A host name can have several addresses, and with port 0 each would get a different port. So
    # keep only one listener, preferring IPv4.
    chosen, *spare = sorted(
        listeners, key=lambda listener: listener.socket.family != socket.AF_INET
    )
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
