"""All that touches python-zeroconf. It is slow to load and needs asyncio, so it gets a thread."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import NamedTuple

import zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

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


def publish(name: str, service: Callable[[], Service], goes_on: Callable[[], bool]) -> None:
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
        async with AsyncZeroconf(list(published.hosts)) as network:
            # The name is unique, so there is no need to spend a second probing for it.
            await network.async_register_service(records(published), cooperating_responders=True)
            while goes_on():
                if published != (published := service()):
                    await network.async_update_service(records(published))
                await asyncio.sleep(_TICK)

    _attempt(run())


def watch(
    hosts: list[str],
    most: int,
    report: Callable[[list[Service]], None],
    goes_on: Callable[[], bool],
) -> None:
    """Reports several times a second, in order of appearance."""
    followers: dict[str, asyncio.Task[None]] = {}
    found: dict[str, Service] = {}

    async def follow(network: AsyncZeroconf, name: str) -> None:
        # A request is answered from the cache, and sends a packet only once that has expired.
        with suppress(zeroconf.Error):
            while True:
                if info := await network.async_get_service_info(
                    _TYPE, name, _MILLISECONDS_TO_ANSWER
                ):
                    properties = {key: it or "" for key, it in info.decoded_properties.items()}
                    addresses = tuple(info.parsed_addresses(zeroconf.IPVersion.V4Only))
                    found[name] = Service(addresses, info.port or 0, properties)
                else:
                    found.pop(name, None)
                await asyncio.sleep(_TICK if info else _ASK_AGAIN)

    async def run() -> None:
        def on_change(name: str, state_change: zeroconf.ServiceStateChange, **_: object) -> None:
            if state_change is zeroconf.ServiceStateChange.Removed:
                found.pop(name, None)
                if follower := followers.pop(name, None):
                    follower.cancel()
            elif name not in followers and len(followers) < most:
                followers[name] = asyncio.create_task(follow(network, name))

        async with (
            AsyncZeroconf(hosts) as network,
            AsyncServiceBrowser(
                network.zeroconf,
                _TYPE,
                [on_change],
                # A unicast answer would reach only one of the programs that share this port.
                question_type=zeroconf.DNSQuestionType.QM,
            ),
        ):
            while goes_on():
                report(list(found.values()))
                await asyncio.sleep(_TICK)

    _attempt(run())


def _attempt(work: Coroutine[None, None, None]) -> None:
    # The port may be forbidden or an adapter gone. Everything but discovery works without.
    with suppress(OSError, RuntimeError, zeroconf.Error):
        asyncio.run(work)
