"""Finding where a group is meeting: at a lobby that announces its tag, or at last time's."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, NoReturn

import trio

from client.groups import asking
from client.text import group_evening, problems
from client.user import User
from netcards import text
from netcards.groups.keys import GroupKey
from netcards.io import connect, discovery
from netcards.io.address import Address
from netcards.io.discovery import Nearby
from netcards.io.link import LinkLost
from netcards.io.tasks import Notifier, background
from netcards.player.errors import RefusedByLobby
from netcards.protocol.messages import Refusal

_MOST_FOLLOWED = 5
_LOOK_EVERY = 2
_TIME_TO_LOOK = 1.5
_TIME_TO_DISCOVER = 2.5


class Hosted(NamedTuple):
    address: Address
    host: str
    names: tuple[str, ...]
    proved_key: bytes | None
    """The key of the lobby that proved the group. None if it could not be asked to."""

    def __str__(self) -> str:
        return group_evening.hosting(self.host, self.address, self.names)


async def watch(
    key: GroupKey,
    last_lobby: str | None,
    show: Callable[[list[Hosted]], None],
    besides: bytes | None = None,
) -> NoReturn:
    """Calls `show` again and again, with the lobby that has the most people first.

    `besides` is the key of a lobby to leave out.
    """
    announced: list[Nearby] = []
    changed = Notifier()

    def consider(nearby: tuple[Nearby, ...]) -> None:
        announced[:] = [
            lobby for lobby in nearby if lobby.key != besides and key.is_among(lobby.groups)
        ]
        changed.notify()

    async with background() as nursery:
        nursery.start_soon(discovery.browse, consider)
        while True:
            show(await _look_around(key, last_lobby, list(announced)))
            with trio.move_on_after(_LOOK_EVERY):
                await changed.wait()
    raise AssertionError("the loop above never ends")


async def follow_my_groups(user: User, on_change: Callable[[], None]) -> None:
    """Keeps `user.hosted` up to date, for the main menu."""

    def show(key: GroupKey, found: list[Hosted]) -> None:
        user.hosted[key] = str(found[0]) if found else ""
        on_change()

    user.hosted.clear()
    async with trio.open_nursery() as nursery:
        for entry in user.groups[:_MOST_FOLLOWED]:
            nursery.start_soon(watch, entry.key, entry.lobby, partial(show, entry.key))


async def find(key: GroupKey, last_lobby: str | None) -> Hosted | None:
    """Waits a moment for announcements, unless people are found sooner."""
    if not discovery.is_enabled():
        return next(iter(await _look_around(key, last_lobby, [])), None)
    best: Hosted | None = None

    def consider(found: list[Hosted]) -> None:
        nonlocal best
        best = next(iter(found), None)
        if best and best.names:
            searching.cancel()

    with trio.move_on_after(_TIME_TO_DISCOVER) as searching:
        await watch(key, last_lobby, consider)
    return best


async def find_open(name: str) -> Hosted | None:
    """The announced lobby at which an open group of this name is meeting, for a newcomer."""
    if not discovery.is_enabled():
        return None
    asked: set[Address] = set()
    found: list[Hosted] = []

    async def ask(lobby: Nearby) -> None:
        if text.fold(name) in map(text.fold, await _open_groups_at(lobby.address)):
            found.append(Hosted(lobby.address, lobby.host, (), None))
            nursery.cancel_scope.cancel()

    def consider(nearby: tuple[Nearby, ...]) -> None:
        for lobby in nearby:
            if lobby.groups and lobby.address not in asked:
                asked.add(lobby.address)
                nursery.start_soon(ask, lobby)

    with trio.move_on_after(_TIME_TO_DISCOVER):
        async with trio.open_nursery() as nursery:
            await discovery.browse(consider)
    return next(iter(found), None)


async def _open_groups_at(address: Address) -> Sequence[str]:
    # Any certificate will do here. The lobby's key is checked when the player joins it.
    connector = connect.Connector(partial(connect.open_tls, address))
    try:
        return (await asking.list_groups(connector)).open_names
    except (RefusedByLobby, LinkLost, *problems.EXPECTED):
        return ()


async def _look_around(
    key: GroupKey, last_lobby: str | None, announced: list[Nearby]
) -> list[Hosted]:
    hosts = {lobby.address: lobby.host for lobby in announced}
    with suppress(ValueError):
        hosts.setdefault(Address.parse(last_lobby or ""), "")
    found: dict[object, Hosted] = {}

    async def look(address: Address) -> None:
        hosted = await _look_at(key, address, hosts[address])
        if hosted:
            # One lobby may have been found at two addresses.
            found[hosted.proved_key or address] = hosted

    with trio.move_on_after(_TIME_TO_LOOK):
        async with trio.open_nursery() as nursery:
            for address in hosts:
                nursery.start_soon(look, address)
    return sorted(found.values(), key=lambda lobby: (-len(lobby.names), lobby.host, lobby.address))


async def _look_at(key: GroupKey, address: Address, host: str) -> Hosted | None:
    # Any certificate will do, since the lobby has to prove the group's secret.
    connector = connect.Connector(partial(connect.open_tls, address))
    try:
        evening = await asking.look(connector, key)
    except RefusedByLobby as refusal:
        needs_password = refusal.why is Refusal.PASSWORD_NEEDED
        return Hosted(address, host, (), None) if needs_password else None
    except (LinkLost, *problems.EXPECTED):
        return None
    names = tuple(person.name for person in evening.present)
    return Hosted(address, evening.host, names, connector.pinned)
