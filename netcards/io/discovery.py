"""Announcing a lobby on the LAN, and finding the lobbies that are announced, by DNS-SD.

Anyone can announce anything, so an announcement is not trusted. It gives only text to show and an
address to try.
"""

import os
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, NoReturn

import trio

from netcards import text
from netcards.crypto.primitives import sha256
from netcards.io import adapters
from netcards.io.adapters import Adapter
from netcards.io.address import Address
from netcards.io.tasks import background

if TYPE_CHECKING:
    from netcards.io.mdns import Service

MOST_LOBBIES = 32
MOST_NAMES = 6
"""The most names of waiting people in an announcement."""
MOST_GROUPS = 16
_TAG_SIZE = 16
"""The size in bytes of a `GroupKey.tag`."""
_MOST_ADDRESSES = 16
_REFRESH_SECONDS = 1.0
_SECONDS_BETWEEN_LIST_UPDATES = 0.1
_SECONDS_TO_WITHDRAW = 1.0
"""How long a lobby that is stopping waits for its announcement to be withdrawn."""


class Announcement(NamedTuple):
    """What a lobby says about itself on the LAN."""

    key: bytes
    """The hash of the lobby's certificate."""
    host: str
    """The name of the player who hosts, or else the machine's name."""
    waiting: tuple[str, ...]
    """The names of the people who are waiting for a game."""
    has_password: bool
    groups: tuple[bytes, ...] = ()
    """A `GroupKey.tag` for each group that is meeting there, by which its members recognise it."""


class Nearby(NamedTuple):
    """A lobby that was found on the LAN: its address, and the fields of its `Announcement`."""

    address: Address
    """Always on one of this machine's own networks."""
    key: bytes
    """Only a claim, until the lobby proves it in the TLS handshake."""
    host: str
    """The name of the player who hosts, or else the machine's name."""
    waiting: tuple[str, ...]
    has_password: bool
    groups: tuple[bytes, ...] = ()


def is_enabled() -> bool:
    return text.fold(os.environ.get("NETCARDS_DISCOVERY", "")) not in ("off", "no", "false", "0")


async def announce(
    listening_on: Callable[[], list[Adapter]], port: int, announcement: Callable[[], Announcement]
) -> NoReturn:
    """Announce a lobby until cancelled.

    Both functions are polled, so the announcement keeps up with changes in what they return.
    """
    if not is_enabled():
        await trio.sleep_forever()
    while True:
        own = listening_on()
        async with background() as nursery:
            for family in _by_family(own):
                name = _service_name(announcement().key, own, port)
                nursery.start_soon(_announce_on, family, name, port, announcement)
            await trio.sleep(_REFRESH_SECONDS)
            while listening_on() == own:  # noqa: ASYNC110 (the system gives no notice of a change)
                await trio.sleep(_REFRESH_SECONDS)


async def browse(show: Callable[[tuple[Nearby, ...]], None]) -> NoReturn:
    """Look for lobbies until cancelled, and call `show` with the whole list each time it changes.

    If discovery is off, or nothing is ever found, `show` is never called.
    """
    if not is_enabled():
        await trio.sleep_forever()
    shown: tuple[Nearby, ...] = ()

    def show_changes(nearby: tuple[Nearby, ...]) -> None:
        nonlocal shown
        if nearby != shown:
            shown = nearby
            show(nearby)

    while True:
        own = await trio.to_thread.run_sync(adapters.connected)
        async with background() as nursery:
            nursery.start_soon(_browse_from, own, show_changes)
            # Someone may join the Wi-Fi only after opening the list.
            while await trio.to_thread.run_sync(adapters.connected) == own:  # noqa: ASYNC110
                await trio.sleep(_REFRESH_SECONDS)
        show_changes(())


def write_properties(announcement: Announcement) -> dict[str, str]:
    """The announcement as DNS-SD properties.

    Each name gets its own property, because a property holds at most 255 bytes.
    """
    names = enumerate(announcement.waiting[:MOST_NAMES])
    groups = enumerate(announcement.groups[:MOST_GROUPS])
    return {
        "key": announcement.key.hex(),
        "host": _clean_name(announcement.host),
        "password": str(int(announcement.has_password)),
        **{f"waiting{number}": _clean_name(name) for number, name in names},
        **{f"group{number}": tag.hex() for number, tag in groups},
    }


def read_service(service: "Service", own: list[Adapter]) -> Nearby | None:
    """The lobby that a service describes. `own` has this machine's adapters.

    None if the service is malformed, or has no address on one of this machine's networks. So no
    announcement can send a client to the Internet.
    """
    local_hosts = (
        host for adapter in own for host in service.hosts if adapter.is_on_network_of(host)
    )
    host = next(local_hosts, None)
    properties = service.properties
    try:
        key = bytes.fromhex(properties.get("key", ""))
        tags = [
            bytes.fromhex(properties.get(f"group{number}", "")) for number in range(MOST_GROUPS)
        ]
    except ValueError:
        return None
    if host is None or not service.port or len(key) != 32:
        return None
    waiting = (_clean_name(properties.get(f"waiting{number}", "")) for number in range(MOST_NAMES))
    return Nearby(
        Address(host, service.port),
        key,
        _clean_name(properties.get("host", "")),
        tuple(filter(None, waiting)),
        properties.get("password") == "1",
        tuple(tag for tag in tags if len(tag) == _TAG_SIZE),
    )


def merge_services(heard: list[dict[str, "Service"]], own: list[Adapter]) -> tuple[Nearby, ...]:
    """The lobbies among these services. `heard` has a dict of services by name for each IP version.

    A lobby that is heard over both IPv4 and IPv6 is listed once, at its likeliest address.
    """
    merged: dict[str, Service] = {}
    for services in heard:
        for name, service in services.items():
            hosts = merged[name].hosts if name in merged else ()
            merged[name] = service._replace(hosts=hosts + service.hosts)
    lobbies = filter(None, (read_service(service, own) for service in merged.values()))
    return tuple(dict.fromkeys(lobbies))[:MOST_LOBBIES]


def _clean_name(name: str) -> str:
    return text.clean(name)[: text.NAME_LENGTH].strip()


def _by_family(own: list[Adapter]) -> list[list[Adapter]]:
    """The connected IPv4 adapters, then the IPv6 ones, leaving out an empty list."""
    connected = [adapter for adapter in own if not adapter.is_down]
    families = (
        [adapter for adapter in connected if adapter.interface.version == version]
        for version in (4, 6)
    )
    return [family for family in families if family]


def _service_name(key: bytes, own: list[Adapter], port: int) -> str:
    """A name that stays the same after a restart, so that the new DNS records replace the old."""
    where = repr(([adapter.host for adapter in own], port))
    return "netcards-" + sha256(key + where.encode())[:8].hex()


async def _announce_on(
    family: list[Adapter], name: str, port: int, announcement: Callable[[], Announcement]
) -> None:
    hosts = tuple(adapter.host for adapter in family[:_MOST_ADDRESSES])
    latest = announcement()

    def publish(should_continue: Callable[[], bool]) -> None:
        # Imported in the thread, because it is slow to load.
        from netcards.io import mdns

        def service() -> mdns.Service:
            return mdns.Service(hosts, port, write_properties(latest))

        mdns.publish(family, name, service, should_continue)

    async with _on_thread(publish, _SECONDS_TO_WITHDRAW):
        while True:
            await trio.sleep(_REFRESH_SECONDS)
            latest = announcement()


async def _browse_from(own: list[Adapter], show: Callable[[tuple[Nearby, ...]], None]) -> None:
    # For each IP version, the services that were found, by name.
    heard: dict[int, dict[str, Service]] = {4: {}, 6: {}}

    def watch(family: list[Adapter], should_continue: Callable[[], bool]) -> None:
        # Imported in the thread, because it is slow to load.
        from netcards.io import mdns

        def report(services: dict[str, mdns.Service]) -> None:
            heard[family[0].interface.version] = services

        mdns.watch(family, MOST_LOBBIES, report, should_continue)

    async with AsyncExitStack() as threads:
        for family in _by_family(own):
            await threads.enter_async_context(_on_thread(partial(watch, family), 0))
        while True:
            show(merge_services([heard[4], heard[6]], own))
            await trio.sleep(_SECONDS_BETWEEN_LIST_UPDATES)


@asynccontextmanager
async def _on_thread(
    work: Callable[[Callable[[], bool]], None], seconds_to_stop: float
) -> AsyncIterator[None]:
    """Run `work` in a thread during the block, and then wait a limited time for it to stop.

    `work` is given a function that returns False once it should stop.
    """
    ended = threading.Event()
    thread = threading.Thread(target=work, args=[lambda: not ended.is_set()], daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(thread.join, seconds_to_stop)
