"""How a player gets to a group's evening.

They may give its name or code, choose it in the main menu, or finish an ordinary game whose people
become a group.
"""

from contextlib import AsyncExitStack
from functools import partial

import trio

from client.actions import leaving
from client.actions.groups import evening as actions
from client.actions.groups.kinds import GroupExit
from client.actions.keeping import GoToGroup
from client.connect import embedded
from client.connect.lobby import LobbyAccess, Resume, has_seat
from client.connect.roaming import Roaming
from client.evening import Evening, NextSeat
from client.group_evening.front import GroupFront
from client.group_evening.keeping import KeepingFront
from client.group_evening.rounds import GroupEvening
from client.groups import asking, finding
from client.groups.kept import KeptGroup, find_entry, new_key
from client.storage import groups
from client.storage.groups import GroupEntry
from client.text.language import _
from client.text.problems import Problem
from client.user import User
from netcards.groups.keys import GroupKey, as_group_code
from netcards.groups.messages import GroupRefusal
from netcards.io.address import EVERYWHERE
from netcards.io.connect import Connector
from netcards.io.tasks import background
from netcards.protocol.messages import SeatRequest

Wanted = GroupKey | str
"""A group that this player has, or a name or a code to look for."""


class GroupArrival:
    """Takes a player to a group's evening.

    Each public method returns whether the player has chosen to quit altogether.
    """

    def __init__(self, user: User, front: GroupFront) -> None:
        self._user = user
        self._front = front

    async def at_lobby(self, lobby: LobbyAccess, next_seat: NextSeat) -> bool:
        """Join the group that was asked for or is meeting here, or else play ordinary games."""
        wanted = await self._wanted_at(lobby, next_seat)
        if wanted:
            return await self._meet(wanted, lobby)
        async with background() as nursery:
            front = KeepingFront(self._front.tables(), nursery)
            evening = Evening(self._user, lobby, front)
            way_out = await evening.run(next_seat)
        # If the game was moved to a lobby that this player hosted, that lobby has stopped by now.
        has_lobby_stopped = evening.lobby is not lobby and evening.lobby.hosting
        last_lobby = None if has_lobby_stopped else evening.lobby
        if isinstance(way_out, GoToGroup):
            return await self._meet(way_out.name, last_lobby)
        if front.kept and front.goes_to_group:
            return await self._meet(front.kept.key, last_lobby)
        return isinstance(way_out, leaving.Quit | leaving.Leave)

    async def wherever_it_meets(self, wanted: Wanted) -> bool:
        """Joins whoever is hosting the group, or else hosts it."""
        entry = await self._entry_of(wanted)
        if entry is None and isinstance(wanted, str) and as_group_code(wanted):
            raise Problem(_("A group's code needs the address of its lobby too."))
        found = None
        async with self._front.waiting(_("Looking for whoever is hosting…")):
            if entry:
                found = await finding.find(entry.key, entry.lobby)
            elif isinstance(wanted, str) and not self._user.options.private:
                found = await finding.find_open(wanted)
        if found is None:
            return await self._meet(wanted, None)
        lobby = await self._reach(found)
        return await self._meet(wanted, lobby) if lobby else False

    async def _meet(self, wanted: Wanted, lobby: LobbyAccess | None) -> bool:
        """Attend the group's evening at `lobby`, or host it if `lobby` is None.

        The player may then go on to another lobby where the group is meeting, or start to host.
        """
        while True:
            async with AsyncExitStack() as own_lobby:
                evening, way_out = await self._attend(wanted, lobby or await self._host(own_lobby))
            wanted = evening.place.kept.key
            other = evening.place.other_lobby
            if isinstance(way_out, actions.JoinOtherLobby) and other:
                lobby = await self._reach(other)
                if lobby is None:
                    return False
            elif isinstance(way_out, actions.HostHere):
                lobby = None
            else:
                return isinstance(way_out, actions.Quit)

    async def _reach(self, found: finding.FoundLobby) -> LobbyAccess | None:
        """Connect to the lobby where the group was found. None if the player backs out.

        This week's host may have the address of last week's host, and a different key. The player
        is not asked about that if the lobby has just proved the group's secret. The key that is
        pinned for ordinary games at that address is left as it is.
        """
        user = self._user
        key = found.proved_key
        if (
            key is None
            or user.options.password
            or user.profile.key_of(str(found.address)) in (None, key)
        ):
            return await self._front.reach(found.address)
        connector = Connector(Roaming(found.address, key).open, key)
        return LobbyAccess(connector, key, str(found.address.without_zone), user.folder / "seats")

    async def _host(self, stack: AsyncExitStack) -> LobbyAccess:
        """Host on the usual port, or else on any free one. Members find it by its announcement."""
        try:
            return await stack.enter_async_context(embedded.hosting(self._user, EVERYWHERE))
        except Problem:
            any_port = EVERYWHERE._replace(port=0)
            return await stack.enter_async_context(embedded.hosting(self._user, any_port))

    async def _attend(self, wanted: Wanted, lobby: LobbyAccess) -> tuple[GroupEvening, GroupExit]:
        """Run the group's evening at one lobby. Returns the evening, and how the player left it."""
        offload = lobby.connector.offload
        while True:
            key, is_new = await self._key_for(wanted, lobby)
            kept = await KeptGroup.load(self._user.folder, key, offload)
            evening = GroupEvening(self._user, lobby, kept, self._front, is_new=is_new)
            try:
                return evening, await evening.run()
            except asking.RefusedForGroup as refusal:
                is_empty = not (kept.group.summaries or key.is_private)
                if refusal.why is not GroupRefusal.SUPERSEDED or not is_empty:
                    raise
            # This player came before any member did, and so made an empty group of that name. The
            # real group has now arrived, so delete the empty one and ask again by name.
            await offload(partial(groups.delete, self._user.folder, key))
            wanted = key.name

    async def _key_for(self, wanted: Wanted, lobby: LobbyAccess) -> tuple[GroupKey, bool]:
        """The group's key, and whether this player has just made the group."""
        if isinstance(wanted, GroupKey):
            return wanted, False
        entry = await self._entry_of(wanted)
        is_private = self._user.options.private
        code = as_group_code(wanted)
        if entry and is_private and not entry.key.is_private:
            sentence = _(
                "{group} is an open group, and cannot be made private: leave out --private,"
                " or start a private group with another name."
            )
            raise Problem(sentence.format(group=entry.key.name))
        if entry:
            return entry.key, False
        if code:
            return await asking.key_by_code(lobby.connector, code), False
        proposed = new_key(wanted, is_private=is_private)
        key = proposed if is_private else await asking.key_by_name(lobby.connector, proposed)
        if key == proposed:
            sentence = _("You have started a new group, {group}.")
            self._user.tell(sentence.format(group=key.name))
        return key, key == proposed

    async def _entry_of(self, wanted: Wanted) -> GroupEntry | None:
        folder = self._user.folder
        if isinstance(wanted, GroupKey):
            return await trio.to_thread.run_sync(groups.read_entry, folder, wanted)
        return await trio.to_thread.run_sync(find_entry, folder, wanted)

    async def _wanted_at(self, lobby: LobbyAccess, next_seat: NextSeat) -> Wanted | None:
        """The group to join at this lobby, or None to play ordinary games."""
        flags = self._user.options
        if lobby.solo:
            return None
        named = as_group_code(next_seat.request.table or "") or flags.group
        asks_for_any_table = next_seat == NextSeat(SeatRequest(), Resume.HERE)
        # A group is looked for unasked only for a guest at the keyboard who wants any table.
        if named or not asks_for_any_table or flags.json or flags.autoplay or lobby.hosting:
            return named
        return await self._meeting_at(lobby)

    async def _meeting_at(self, lobby: LobbyAccess) -> Wanted | None:
        """The group that is meeting at this lobby and that the player should join, if any.

        A person who asks for no table in particular is assumed to have come for a group that is
        here: one of their own, or else an open one if the lobby has no public tables. But if they
        have a seat here in a game that is not a group's, they go back to that instead.
        """
        user = self._user
        listing = await asking.list_groups(lobby.connector)
        if not listing.tags:
            return None
        await user.look_for_groups()
        await user.look_for_unfinished()
        mine = [entry for entry in user.groups if entry.key.is_among(listing.tags)]
        for entry in mine:
            if any(entry.is_playing(game.summary.game) for game in user.unfinished):
                return entry.key
        if has_seat(user, lobby):
            return None
        if mine:
            return mine[0].key
        return None if listing.has_public_tables else next(iter(listing.open_names), None)
