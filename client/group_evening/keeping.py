"""Makes a group from the people of an ordinary game that has ended, which is called *keeping* it.

One player names the group, and the lobby then gives its key to the others.
"""

from contextlib import suppress

import trio

from client.actions import leaving
from client.actions.keeping import KeepGroup, can_keep
from client.actions.kinds import Exit
from client.controller import Controller
from client.evening import Evening, Front
from client.group_evening.front import FrontWrapper
from client.group_evening.tables import as_seen_at_a_table
from client.groups import asking
from client.groups.kept import KeptGroup, new_key
from client.groups.place import GroupPlace
from client.storage import summary
from client.text import problems
from netcards.groups.keys import GroupKey
from netcards.io.link import LinkLost
from netcards.io.tasks import Notifier, background
from netcards.player.errors import LobbyFault, LobbyOffence
from netcards.player.table_view import TableView

_SECONDS_TO_ANSWER = 5


class KeepingFront(FrontWrapper):
    """Wraps the front of ordinary tables, so that a finished game's people can become a group.

    Once they have, a player who asks for a rematch goes to the group's evening instead.
    """

    def __init__(self, front: Front, nursery: trio.Nursery) -> None:
        super().__init__(front)
        self.kept: KeptGroup | None = None
        """The group, once this player or another has made it."""
        self.goes_to_group = False
        """Whether the player should go on to the group's evening after this table."""
        self._nursery = nursery
        self._has_kept = Notifier()
        self._listening = trio.CancelScope()
        """Cancels the task that waits for another player to make the group."""

    async def play(self, evening: Evening, controller: Controller) -> Exit:
        # This value remains if `_leave_rematch_once_kept` cancels the table.
        way_out: Exit = leaving.Rematch()
        async with background() as nursery:
            nursery.start_soon(self._follow_game, evening, controller)
            nursery.start_soon(self._leave_rematch_once_kept, controller, nursery.cancel_scope)
            way_out = await super().play(evening, controller)
        if isinstance(way_out, KeepGroup):
            await self._make_group(evening, controller, way_out.name)
        elif self.kept and isinstance(way_out, leaving.Rematch):
            self.goes_to_group = True
        else:
            return way_out
        return leaving.MainMenu()

    async def _follow_game(self, evening: Evening, controller: Controller) -> None:
        """Once the game has ended, start to wait for another player to make a group from it."""
        if not self.can_ask:
            return
        await controller.changed.until(lambda: controller.snapshot.table)
        # A new game has begun, so stop waiting for a group to be made from the previous one.
        self._listening.cancel()
        await controller.changed.until(lambda: can_keep(controller))
        # The task outlives this table, because this player may go on to a rematch while another is
        # still typing the group's name.
        self._listening = trio.CancelScope()
        self._nursery.start_soon(self._wait_for_group, evening, controller, self._listening)

    async def _leave_rematch_once_kept(
        self, controller: Controller, playing: trio.CancelScope
    ) -> None:
        """If the group is made while this player is in a rematch's waiting room, leave the room."""
        if self.kept:
            return
        await self._has_kept.until(lambda: self.kept)
        if controller.snapshot.table is None:
            await controller.leave()
            playing.cancel()

    async def _wait_for_group(
        self, evening: Evening, controller: Controller, scope: trio.CancelScope
    ) -> None:
        with scope, suppress(LinkLost, *problems.EXPECTED):
            key = await _ask_lobby(evening, controller, None)
            # The group exists now, so finish storing it even if the player is leaving.
            scope.shield = True
            await self._store(evening, controller, key)

    async def _make_group(self, evening: Evening, controller: Controller, name: str) -> None:
        """Make the group, with the name that this player chose.

        If the lobby has gone, only this player stores the group. The others get it when they next
        meet.
        """
        self._listening.cancel()
        key = new_key(name, is_private=_is_private(controller))
        with trio.move_on_after(_SECONDS_TO_ANSWER), suppress(LinkLost, *problems.EXPECTED):
            key = await _ask_lobby(evening, controller, key)
            self.goes_to_group = True
        await controller.finish()
        await self._store(evening, controller, key)

    async def _store(self, evening: Evening, controller: Controller, key: GroupKey) -> None:
        lobby = evening.lobby
        await controller.keep_record()
        kept = await KeptGroup.load(evening.user.folder, key, lobby.connector.offload)
        await kept.start_from_table(_finished_table(controller))
        await kept.update_entry(lobby=None if lobby.hosting else lobby.for_friends)
        self.kept = kept
        controller.group = as_seen_at_a_table(GroupPlace(evening.user, kept))
        controller.changed.notify()
        self._has_kept.notify()


async def _ask_lobby(
    evening: Evening, controller: Controller, proposed: GroupKey | None
) -> GroupKey:
    """The key of the group that is made from this finished game. See `asking.key_by_game`."""
    assert controller.identity is not None
    game = summary.of_table(_finished_table(controller)).game
    key = await asking.key_by_game(evening.lobby.connector, game, controller.identity, proposed)
    # A private game must give a private group. Otherwise one player could show its people to
    # anyone.
    if _is_private(controller) and not key.is_private:
        raise LobbyFault(LobbyOffence.NONSENSE)
    return key


def _is_private(controller: Controller) -> bool:
    room = controller.snapshot.room
    return room is not None and room.private


def _finished_table(controller: Controller) -> TableView:
    table = controller.snapshot.table
    assert table is not None
    return table
