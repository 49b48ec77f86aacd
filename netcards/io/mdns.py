"""Publishes and watches mDNS services. No other module uses python-zeroconf.

That library is slow to load and needs asyncio, so `publish` and `watch` block, and are run in
threads. Each call works over IPv4 or over IPv6, since macOS has no multicast socket for both.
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
_POLL_SECONDS = 0.2
# A lobby that crashed cannot withdraw its records, so it stays in lists until they expire.
_SECONDS_TO_LIVE = 15
_MILLISECONDS_TO_ANSWER = 2000
# The seconds between one query and the next, and before another try after an error.
_ASK_AGAIN = 3.0

# zeroconf logs each odd packet and each adapter that cannot multicast. Neither concerns a player.
logging.getLogger("zeroconf").propagate = False


class Service(NamedTuple):
    hosts: tuple[str, ...]
    """The service's IP addresses."""
    port: int
    properties: dict[str, str]


def publish(
    adapters: list[Adapter],
    name: str,
    service: Callable[[], Service],
    should_continue: Callable[[], bool],
) -> None:
    """Publish a service for as long as `should_continue` returns True.

    `service` is polled for changes. Its properties may change, but its addresses and port must not.
    """

    def records(details: Service) -> AsyncServiceInfo:
        return AsyncServiceInfo(
            _TYPE,
            f"{name}.{_TYPE}",
            details.port,
            # If the properties change from A to B and back to A, a zeroconf cache goes on showing
            # B. A random revision makes every version differ.
            properties=details.properties | {"revision": secrets.token_hex(4)},
            server=f"{name}.local.",
            parsed_addresses=list(details.hosts),
            host_ttl=_SECONDS_TO_LIVE,
        )

    async def run() -> None:
        published = service()
        async with _open(adapters) as network:
            # The name is unique, so there is no need to spend a second probing for it.
            await network.async_register_service(records(published), cooperating_responders=True)
            while should_continue():
                latest = service()
                if latest != published:
                    published = latest
                    await network.async_update_service(records(published))
                await asyncio.sleep(_POLL_SECONDS)

    _keep_trying(run, should_continue)


def watch(
    adapters: list[Adapter],
    limit: int,
    report: Callable[[dict[str, Service]], None],
    should_continue: Callable[[], bool],
) -> None:
    """Call `report` several times a second with the services found, by name.

    There are at most `limit` of them, in order of appearance.
    """

    async def run() -> None:
        async with _open(adapters) as network:
            services = _Services(network, limit)
            # A zeroconf browser asks for services only in its first few seconds. A lobby that
            # starts after that announces itself, but Wi-Fi can lose the announcement. So the
            # browser is replaced every few seconds, which makes it ask again.
            while should_continue():
                async with _browser(network, services.note):
                    ask_again_at = time.monotonic() + _ASK_AGAIN
                    while should_continue() and time.monotonic() < ask_again_at:
                        report(dict(services.found))
                        await asyncio.sleep(_POLL_SECONDS)

    _keep_trying(run, should_continue)


class _Services:
    """The details of each service that a browser has heard of."""

    def __init__(self, network: AsyncZeroconf, limit: int) -> None:
        self.found: dict[str, Service] = {}
        self._network = network
        self._limit = limit
        self._followers: dict[str, asyncio.Task[None]] = {}
        """For each service's name, the task that keeps its details up to date."""

    def note(self, name: str, state_change: zeroconf.ServiceStateChange, **_: object) -> None:
        """The browser's callback, for a service that has appeared, changed or gone."""
        if state_change is zeroconf.ServiceStateChange.Removed:
            self.found.pop(name, None)
            if name in self._followers:
                self._followers.pop(name).cancel()
        elif name not in self._followers and len(self._followers) < self._limit:
            self._followers[name] = asyncio.create_task(self._follow(name))

    async def _follow(self, name: str) -> None:
        """Keep one service's details in `found` up to date."""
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
                await asyncio.sleep(_POLL_SECONDS if info else _ASK_AGAIN)


def _browser(network: AsyncZeroconf, on_change: Callable[..., None]) -> AsyncServiceBrowser:
    # A unicast answer would reach only one of the programs that share this port.
    multicast = zeroconf.DNSQuestionType.QM
    return AsyncServiceBrowser(network.zeroconf, _TYPE, [on_change], question_type=multicast)


def _open(adapters: list[Adapter]) -> AsyncZeroconf:
    """Start zeroconf on these adapters, whose addresses must be all IPv4 or all IPv6."""
    if adapters[0].interface.version == 4:
        return AsyncZeroconf([adapter.host for adapter in adapters])
    numbers = sorted({adapter.number for adapter in adapters})
    return AsyncZeroconf(numbers, ip_version=zeroconf.IPVersion.V6Only)


def _keep_trying(
    work: Callable[[], Coroutine[None, None, None]], should_continue: Callable[[], bool]
) -> None:
    # The mDNS port may be forbidden, or an adapter may have gone. Only discovery is affected, so
    # the error is not reported.
    while should_continue():
        try:
            asyncio.run(work())
        except (OSError, RuntimeError, zeroconf.Error):
            time.sleep(_ASK_AGAIN)
