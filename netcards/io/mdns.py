"""All that touches python-zeroconf. It is slow to load and needs asyncio, so it gets a thread.

Each call works over IPv4 or over IPv6, since macOS has no multicast socket that does both.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import NamedTuple

import zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from netcards.io.adapters import Adapter

_TYPE = "_netcards._tcp.local."
_TICK = 0.2
# A lobby that crashed says no goodbye, and stays in lists until its records expire.
_SECONDS_TO_LIVE = 15
_MILLISECONDS_TO_ANSWER = 2000
_ASK_AGAIN = 3.0

# It reports each odd packet and each adapter that cannot multicast. Neither concerns a player.
logging.getLogger("zeroconf").propagate = False


class Service(NamedTuple):
    hosts: tuple[str, ...]
    port: int
    properties: dict[str, str]


def publish(
    adapters: list[Adapter],
    name: str,
    service: Callable[[], Service],
    goes_on: Callable[[], bool],
) -> None:
    """Only the service's properties may change meanwhile."""

    def records(of: Service) -> AsyncServiceInfo:
        return AsyncServiceInfo(
            _TYPE,
            f"{name}.{_TYPE}",
            of.port,
            # A zeroconf cache that hears A, B and then A again goes on showing B.
            properties=of.properties | {"revision": secrets.token_hex(4)},
            server=f"{name}.local.",
            parsed_addresses=list(of.hosts),
            host_ttl=_SECONDS_TO_LIVE,
        )

    async def run() -> None:
        published = service()
        async with _open(adapters) as network:
            # The name is unique, so there is no need to spend a second probing for it.
            await network.async_register_service(records(published), cooperating_responders=True)
            while goes_on():
                latest = service()
                if latest != published:
                    published = latest
                    await network.async_update_service(records(published))
                await asyncio.sleep(_TICK)

    _keep_trying(run, goes_on)


def watch(
    adapters: list[Adapter],
    most: int,
    report: Callable[[dict[str, Service]], None],
    goes_on: Callable[[], bool],
) -> None:
    """Reports the services by name, in order of appearance, several times a second."""

    async def run() -> None:
        async with _open(adapters) as network:
            services = _Services(network, most)
            # A browser stops asking after some seconds, and a late lobby's own announcement can
            # be lost on Wi-Fi. So each browser soon gives way to a new one.
            while goes_on():
                async with _browser(network, services.note):
                    ask_again_at = time.monotonic() + _ASK_AGAIN
                    while goes_on() and time.monotonic() < ask_again_at:
                        report(dict(services.found))
                        await asyncio.sleep(_TICK)

    _keep_trying(run, goes_on)


class _Services:
    """The details of each service that a browser has heard of."""

    def __init__(self, network: AsyncZeroconf, most: int) -> None:
        self.found: dict[str, Service] = {}
        self._network = network
        self._most = most
        self._followers: dict[str, asyncio.Task[None]] = {}

    def note(self, name: str, state_change: zeroconf.ServiceStateChange, **_: object) -> None:
        if state_change is zeroconf.ServiceStateChange.Removed:
            self.found.pop(name, None)
            if name in self._followers:
                self._followers.pop(name).cancel()
        elif name not in self._followers and len(self._followers) < self._most:
            self._followers[name] = asyncio.create_task(self._follow(name))

    async def _follow(self, name: str) -> None:
        # A request is answered from the cache, and sends a packet only once that has expired.
        with suppress(zeroconf.Error):
            while True:
                info = await self._network.async_get_service_info(
                    _TYPE, name, _MILLISECONDS_TO_ANSWER
                )
                if info:
                    properties = {
                        key: value or "" for key, value in info.decoded_properties.items()
                    }
                    hosts = tuple(info.parsed_addresses())
                    self.found[name] = Service(hosts, info.port or 0, properties)
                else:
                    self.found.pop(name, None)
                await asyncio.sleep(_TICK if info else _ASK_AGAIN)


def _browser(network: AsyncZeroconf, on_change: Callable[..., None]) -> AsyncServiceBrowser:
    # A unicast answer would reach only one of the programs that share this port.
    multicast = zeroconf.DNSQuestionType.QM
    return AsyncServiceBrowser(network.zeroconf, _TYPE, [on_change], question_type=multicast)


def _open(adapters: list[Adapter]) -> AsyncZeroconf:
    """The adapters' addresses are all IPv4, or all IPv6."""
    if adapters[0].interface.version == 4:
        return AsyncZeroconf([adapter.host for adapter in adapters])
    numbers = sorted({adapter.number for adapter in adapters})
    return AsyncZeroconf(numbers, ip_version=zeroconf.IPVersion.V6Only)


def _keep_trying(
    work: Callable[[], Coroutine[None, None, None]], goes_on: Callable[[], bool]
) -> None:
    # The port may be forbidden or an adapter gone. Everything but discovery works without.
    while goes_on():
        try:
            asyncio.run(work())
        except (OSError, RuntimeError, zeroconf.Error):
            time.sleep(_ASK_AGAIN)
