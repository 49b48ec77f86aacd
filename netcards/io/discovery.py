"""Announcing a lobby on the LAN, and finding those that are announced, by DNS-SD.

Anyone can announce anything. What is found is text to show and an address to try, and no more.
"""

import os
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from ipaddress import ip_address
from typing import TYPE_CHECKING, NamedTuple, NoReturn

import trio

from netcards import text
from netcards.crypto.primitives import sha256
from netcards.io import adapters
from netcards.io.address import Address
from netcards.io.tasks import background

if TYPE_CHECKING:
    from netcards.io.mdns import Service

MOST_LOBBIES = 32
MOST_NAMES = 6
_REFRESH = 1.0
_SHOW_EVERY = 0.1
_TIME_FOR_GOODBYE = 1.0


class Announcement(NamedTuple):
    key: bytes
    host: str
    waiting: tuple[str, ...]
    has_password: bool


class Nearby(NamedTuple):
    address: Address
    """Always on one of this machine's own networks."""
    key: bytes
    """Only a claim, until the lobby proves it in the TLS handshake."""
    host: str
    waiting: tuple[str, ...]
    has_password: bool


def is_enabled() -> bool:
    return text.fold(os.environ.get("NETCARDS_DISCOVERY", "")) not in ("off", "no", "false", "0")


async def announce(
    addresses: Callable[[], list[Address]], announcement: Callable[[], Announcement]
) -> NoReturn:
    """Follows both as they change. For loopback and IPv6 addresses it sends nothing."""
    while True:
        where = addresses()
        usable = [it for it in where if not it.is_local and ip_address(it.host).version == 4]
        async with background() as nursery:
            if usable and is_enabled():
                nursery.start_soon(_announce_at, usable, announcement)
            await trio.sleep(_REFRESH)
            while addresses() == where:  # noqa: ASYNC110 (the system gives no notice of a change)
                await trio.sleep(_REFRESH)


async def browse(show: Callable[[tuple[Nearby, ...]], None]) -> NoReturn:
    """Calls `show` at each change. Where nothing can be found, it is never called."""
    if not is_enabled():
        await trio.sleep_forever()
    shown: tuple[Nearby, ...] = ()

    def show_changes(nearby: tuple[Nearby, ...]) -> None:
        nonlocal shown
        if nearby != shown:
            show(shown := nearby)

    while True:
        own = await trio.to_thread.run_sync(adapters.interfaces)
        async with background() as nursery:
            if own:
                nursery.start_soon(_browse_from, own, show_changes)
            # Someone may join the Wi-Fi only after opening the list.
            while await trio.to_thread.run_sync(adapters.interfaces) == own:  # noqa: ASYNC110
                await trio.sleep(_REFRESH)
        show_changes(())


def write_properties(announcement: Announcement) -> dict[str, str]:
    """One name a property, since none may be longer than 255 bytes."""
    names = enumerate(announcement.waiting[:MOST_NAMES])
    return {
        "key": announcement.key.hex(),
        "host": _name(announcement.host),
        "password": str(int(announcement.has_password)),
        **{f"waiting{number}": _name(name) for number, name in names},
    }


def read_service(service: "Service", own: list[adapters.Interface]) -> Nearby | None:
    """None unless it is nearby, so that no announcement can send a client to the Internet."""
    hosts = (h for mine in own for h in service.hosts if ip_address(h) in mine.network)
    host, said = next(hosts, None), service.properties
    try:
        key = bytes.fromhex(said.get("key", ""))
    except ValueError:
        return None
    if host is None or not service.port or len(key) != 32:
        return None
    waiting = (_name(said.get(f"waiting{number}", "")) for number in range(MOST_NAMES))
    return Nearby(
        Address(host, service.port),
        key,
        _name(said.get("host", "")),
        tuple(filter(None, waiting)),
        said.get("password") == "1",
    )


def _name(said: str) -> str:
    return text.clean(said)[: text.NAME_LENGTH].strip()


async def _announce_at(where: list[Address], announcement: Callable[[], Announcement]) -> None:
    hosts, port, latest = tuple(address.host for address in where), where[0].port, announcement()
    # The same after a restart, so that the new records replace the old.
    name = "netcards-" + sha256(latest.key + repr(where).encode())[:8].hex()

    def publish(goes_on: Callable[[], bool]) -> None:
        from netcards.io import mdns

        mdns.publish(name, lambda: mdns.Service(hosts, port, write_properties(latest)), goes_on)

    async with _on_thread(publish, _TIME_FOR_GOODBYE):
        while True:
            await trio.sleep(_REFRESH)
            latest = announcement()


async def _browse_from(
    own: list[adapters.Interface], show: Callable[[tuple[Nearby, ...]], None]
) -> None:
    latest: tuple[Nearby, ...] = ()

    def report(services: list["Service"]) -> None:
        nonlocal latest
        latest = tuple(dict.fromkeys(filter(None, map(partial(read_service, own=own), services))))

    def watch(goes_on: Callable[[], bool]) -> None:
        from netcards.io import mdns

        mdns.watch([str(mine.ip) for mine in own], MOST_LOBBIES, report, goes_on)

    async with _on_thread(watch, 0):
        while True:
            show(latest)
            await trio.sleep(_SHOW_EVERY)


@asynccontextmanager
async def _on_thread(
    work: Callable[[Callable[[], bool]], None], time_to_end: float
) -> AsyncIterator[None]:
    """`work` is given a function that says whether to go on."""
    ended = threading.Event()
    thread = threading.Thread(target=work, args=[lambda: not ended.is_set()], daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(thread.join, time_to_end)
