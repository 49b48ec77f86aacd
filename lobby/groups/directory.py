"""The groups that a lobby knows, and which of them are meeting now.

An open group is one that anyone can join by its name. A private group needs its code.
"""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import trio
from cryptography.hazmat.primitives import constant_time

from lobby.groups.files import GroupFiles, StoredEvening, StoredGroup
from lobby.groups.meeting import Meeting
from lobby.groups.services import GroupServices, RefuseMember
from lobby.limits import BucketsByAddress
from netcards import text
from netcards.groups import messages
from netcards.groups.keys import SALT_SIZE, GroupKey, code_prefix
from netcards.groups.messages import MAX_LISTED, GroupRefusal
from netcards.io.disk import StorageError
from netcards.io.tasks import Notifier
from netcards.protocol.messages import Refusal


class Directory:
    def __init__(self, folder: Path, services: GroupServices, nursery: trio.Nursery) -> None:
        self.services = services
        self._files = GroupFiles(folder)
        self._nursery = nursery
        self._stored = {stored.key.id: stored for stored in self._files.read_all()}
        self._meetings: dict[str, Meeting] = {}
        self._made_from_game: dict[bytes, GroupKey] = {}
        """By a game's id, the group that was made from its people. It is not stored on disk."""
        self._group_was_made = Notifier()
        self._one_change_at_a_time = trio.Lock()
        self._salt = services.entropy(SALT_SIZE)
        self.new_groups = BucketsByAddress(services.limits.new_groups, Refusal.TOO_FAST)
        """The limit on how often each address may add a group."""

    def meetings(self) -> list[Meeting]:
        """The meetings that at least one member is attending."""
        return [meeting for meeting in self._meetings.values() if meeting.guests]

    def tags(self) -> tuple[bytes, ...]:
        """A salted hash for each group that is meeting, up to `MAX_LISTED` of them. Only a group's
        members can recognise its hash."""
        return tuple(key.tag(self._salt) for key in self._keys_of_meetings()[:MAX_LISTED])

    def open_names(self) -> tuple[str, ...]:
        """The names of the open groups that are meeting, up to `MAX_LISTED` of them."""
        return tuple(key.name for key in self._keys_of_meetings() if not key.is_private)[
            :MAX_LISTED
        ]

    def people_in_open_groups(self) -> list[str]:
        meetings = (meeting for meeting in self.meetings() if not meeting.stored.key.is_private)
        return [person.name for meeting in meetings for person in meeting.describe().present]

    def describe(self, key: GroupKey) -> messages.Evening:
        if key.id in self._meetings:
            return self._meetings[key.id].describe()
        return messages.Evening(int(time.time()), ())

    def proved_by(self, proof: bytes, nonce: bytes) -> GroupKey | None:
        """The key of the group whose membership this proof shows, if the lobby knows that group."""
        for key in self._keys():
            if constant_time.bytes_eq(proof, key.member_proof(nonce, self.services.lobby_key)):
                return key
        return None

    def with_code_prefix(self, prefix: int) -> GroupKey | None:
        """A private group whose code's first three digits are `prefix`, preferring one that is
        meeting."""
        keys = [*self._keys_of_meetings(), *self._keys()]
        return next(
            (key for key in keys if key.is_private and code_prefix(key.code) == prefix), None
        )

    async def wait_for_group_made_from(self, game: bytes) -> GroupKey:
        await self._group_was_made.until(lambda: game in self._made_from_game)
        return self._made_from_game[game]

    async def make_from_game(self, game: bytes, key: GroupKey, address: str) -> None:
        """Store a new group with this key, as the one that this game's people keep.

        This does nothing if the game already has a group, or a stored group has this key. So if two
        players ask at once, the first one's key is used.
        """
        async with self._one_change_at_a_time:
            if game not in self._made_from_game and key.id not in self._stored:
                self._made_from_game[game] = await self._add(key, address)
                self._group_was_made.notify()

    async def find_or_make(self, proposed: GroupKey, address: str) -> GroupKey:
        """The key of the open group that has the proposed name, preferring one that is meeting.

        If there is no such group, it is made with the proposed key. Raises `RefuseMember` if
        several groups of that name that have played games are meeting.
        """
        async with self._one_change_at_a_time:
            meetings = self._open_meetings_called(proposed.name)
            with_games = [meeting for meeting in meetings if meeting.group.summaries]
            if len(with_games) > 1:
                raise RefuseMember(GroupRefusal.SEVERAL_GROUPS)
            keys = [meeting.stored.key for meeting in with_games or meetings]
            keys += [key for key in self._keys() if _is_open_and_called(key, proposed.name)]
            return keys[0] if keys else await self._add(proposed, address)

    async def register(self, key: GroupKey, address: str) -> None:
        async with self._one_change_at_a_time:
            if key.id not in self._stored:
                await self._add(key, address)

    @asynccontextmanager
    async def visit(self, key: GroupKey) -> AsyncIterator[Meeting]:
        """The group's meeting, started if need be. It lasts at least as long as the block."""
        async with self._one_change_at_a_time:
            meeting = self._meetings.get(key.id) or await self._open_meeting(key)
            meeting.connections += 1
        try:
            yield meeting
        finally:
            meeting.connections -= 1

    def redirect_early_newcomers(self, name: str) -> None:
        """Disconnect the people of an open group that has no games and no round, if another group
        with the same name has games and is meeting.

        A newcomer who asks for a group by name before this lobby knows that group creates a new one
        with that name. Once disconnected, the newcomer can ask again and find the real group.
        """
        meetings = self._open_meetings_called(name)
        if not any(meeting.group.summaries for meeting in meetings):
            return
        for meeting in meetings:
            if not meeting.group.summaries and meeting.stored.evening.round is None:
                for guest in meeting.guests.values():
                    guest.send_away(GroupRefusal.SUPERSEDED)

    def _keys(self) -> list[GroupKey]:
        """The keys of all the stored groups. The group that met most recently comes first."""
        latest = sorted(self._stored.values(), key=lambda stored: stored.last_met, reverse=True)
        return [stored.key for stored in latest]

    def _keys_of_meetings(self) -> list[GroupKey]:
        return [meeting.stored.key for meeting in self.meetings()]

    def _open_meetings_called(self, name: str) -> list[Meeting]:
        return [
            meeting for meeting in self.meetings() if _is_open_and_called(meeting.stored.key, name)
        ]

    async def _add(self, key: GroupKey, address: str) -> GroupKey:
        self.new_groups.count(address)
        if len(self._stored) >= self.services.limits.groups:
            await self._forget_oldest()
        now = int(time.time())
        stored = StoredGroup(key, now, StoredEvening(now))
        await self.services.offload(partial(self._files.write, stored))
        self._stored[key.id] = stored
        return key

    async def _forget_oldest(self) -> None:
        """Delete the group that met longest ago. Raises `RefuseMember` if it met too recently."""
        key = self._keys()[-1]
        seconds_idle = time.time() - self._stored[key.id].last_met
        if key.id in self._meetings or seconds_idle < self.services.limits.seconds_idle_is_kept:
            raise RefuseMember(GroupRefusal.TOO_MANY_GROUPS)
        del self._stored[key.id]
        self._made_from_game = {
            game: made for game, made in self._made_from_game.items() if made != key
        }
        await self.services.offload(partial(self._files.delete, key))

    async def _open_meeting(self, key: GroupKey) -> Meeting:
        if key.id not in self._stored:
            raise RefuseMember(GroupRefusal.UNKNOWN_GROUP)
        if len(self._meetings) >= self.services.limits.groups_meeting:
            raise RefuseMember(GroupRefusal.TOO_MANY_GROUPS)
        try:
            group = await self.services.offload(partial(self._files.read_facts, key))
        except StorageError:
            raise RefuseMember(GroupRefusal.UNREADABLE) from None
        meeting = Meeting(self._stored[key.id], group, self._files, self.services)
        self._meetings[key.id] = meeting
        self._nursery.start_soon(self._run_meeting, meeting)
        return meeting

    async def _run_meeting(self, meeting: Meeting) -> None:
        await meeting.run()
        self._stored[meeting.stored.key.id] = meeting.stored
        del self._meetings[meeting.stored.key.id]


def _is_open_and_called(key: GroupKey, name: str) -> bool:
    return not key.is_private and text.fold(key.name) == text.fold(name)
