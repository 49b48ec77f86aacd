"""Finds where a group is meeting: at a lobby that announces it on the LAN, or where it last met."""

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

_MOST_GROUPS_FOLLOWED = 5
_SECONDS_BETWEEN_CHECKS = 2
_SECONDS_TO_ANSWER = 1.5
_SECONDS_TO_DISCOVER = 2.5


class FoundLobby(NamedTuple):
    """A lobby at which the group is meeting."""

    address: Address
    host: str
    """The name of the player who runs the lobby. It may be empty."""
    names: tuple[str, ...]
    """The names of the members who are there. Also empty if `proved_key` is None."""
    proved_key: bytes | None
    """The lobby's key, if the lobby has proved that it has the group's secret.

    None if it could not be asked to: it needs a password, or this player lacks the secret.
    """

    @property
    def may_have_members(self) -> bool:
        """Whether members are there, or the lobby could not be asked who is."""
        return bool(self.names) or self.proved_key is None

    def __str__(self) -> str:
        return group_evening.hosting(self.host, self.address, self.names)


async def watch(
    key: GroupKey,
    last_lobby: str | None,
    show: Callable[[list[FoundLobby]], None],
    besides: bytes | None = None,
) -> NoReturn:
    """Every few seconds, call `show` with the lobbies where the group meets, the fullest first.

    `last_lobby` is the address at which it last met. `besides` is the key of a lobby to leave out.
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
            show(await _ask_lobbies(key, last_lobby, list(announced)))
            with trio.move_on_after(_SECONDS_BETWEEN_CHECKS):
                await changed.wait()
    raise AssertionError("the loop above never ends")


async def follow_my_groups(user: User, on_change: Callable[[], None]) -> None:
    """Keep `user.group_lobbies` up to date. It tells the main menu where each group is meeting.

    Only the first `_MOST_GROUPS_FOLLOWED` of the user's groups are looked for.
    """

    def show(key: GroupKey, found: list[FoundLobby]) -> None:
        user.group_lobbies[key] = str(found[0]) if found else ""
        on_change()

    user.group_lobbies.clear()
    async with trio.open_nursery() as nursery:
        for entry in user.groups[:_MOST_GROUPS_FOLLOWED]:
            nursery.start_soon(watch, entry.key, entry.lobby, partial(show, entry.key))


async def find(key: GroupKey, last_lobby: str | None) -> FoundLobby | None:
    """The fullest lobby where the group is meeting, if any.

    It waits a moment for announcements, but returns as soon as it finds a lobby with people.
    """
    if not discovery.is_enabled():
        return next(iter(await _ask_lobbies(key, last_lobby, [])), None)
    best: FoundLobby | None = None

    def consider(found: list[FoundLobby]) -> None:
        nonlocal best
        best = next(iter(found), None)
        if best and best.names:
            searching.cancel()

    with trio.move_on_after(_SECONDS_TO_DISCOVER) as searching:
        await watch(key, last_lobby, consider)
    return best


async def find_open(name: str) -> FoundLobby | None:
    """The announced lobby at which an open group of this name is meeting, for a newcomer."""
    if not discovery.is_enabled():
        return None
    asked: set[Address] = set()
    found: list[FoundLobby] = []

    async def ask(lobby: Nearby) -> None:
        if text.fold(name) in map(text.fold, await _open_groups_at(lobby.address)):
            found.append(FoundLobby(lobby.address, lobby.host, (), None))
            nursery.cancel_scope.cancel()

    def consider(nearby: tuple[Nearby, ...]) -> None:
        for lobby in nearby:
            if lobby.groups and lobby.address not in asked:
                asked.add(lobby.address)
                nursery.start_soon(ask, lobby)

    with trio.move_on_after(_SECONDS_TO_DISCOVER):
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


async def _ask_lobbies(
    key: GroupKey, last_lobby: str | None, announced: list[Nearby]
) -> list[FoundLobby]:
    """Ask the announced lobbies and the last one about the group. The fullest comes first."""
    hosts = {lobby.address: lobby.host for lobby in announced}
    with suppress(ValueError):
        hosts.setdefault(Address.parse(last_lobby or ""), "")
    found: dict[object, FoundLobby] = {}

    async def ask(address: Address) -> None:
        found_lobby = await _ask_lobby(key, address, hosts[address])
        if found_lobby:
            # One lobby may have been found at two addresses.
            found[found_lobby.proved_key or address] = found_lobby

    with trio.move_on_after(_SECONDS_TO_ANSWER):
        async with trio.open_nursery() as nursery:
            for address in hosts:
                nursery.start_soon(ask, address)
    return sorted(found.values(), key=lambda lobby: (-len(lobby.names), lobby.host, lobby.address))


async def _ask_lobby(key: GroupKey, address: Address, host: str) -> FoundLobby | None:
    """Ask who is at the group's evening here. None if the lobby is down or lacks the group.

    A lobby that needs a password cannot be asked, and is returned in case the group is there.
    `host` is the name of the person who hosts it, as it was announced.
    """
    # Any certificate will do, since the lobby has to prove the group's secret.
    connector = connect.Connector(partial(connect.open_tls, address))
    try:
        evening = await asking.who_is_there(connector, key)
    except RefusedByLobby as refusal:
        needs_password = refusal.why is Refusal.PASSWORD_NEEDED
        return FoundLobby(address, host, (), None) if needs_password else None
    except (LinkLost, *problems.EXPECTED):
        return None
    names = tuple(person.name for person in evening.present)
    return FoundLobby(address, evening.host, names, connector.pinned)
