"""A group while its members are connected: who is there, the round, and what is stored."""

import time
from dataclasses import dataclass
from functools import partial

import trio
from msgspec.structs import replace

from lobby.groups import rounds
from lobby.groups.chat import EveningChat
from lobby.groups.files import GroupFiles, StoredEvening, StoredGroup
from lobby.groups.services import GroupServices, RefuseMember
from lobby.limits import TokenBucket
from netcards.groups import messages
from netcards.groups.draw import MAX_PRESENT
from netcards.groups.group import MAX_MEMBERS, Group
from netcards.groups.messages import Attend, GroupRefusal, Present
from netcards.io.link import Link
from netcards.io.tasks import Notifier
from netcards.protocol.charter import Level
from netcards.protocol.messages import Chat, Refusal, Refused

EVENING_ENDS_AFTER = 2 * 60 * 60
"""Seconds with nobody there, after which the next to arrive begins a new evening."""
_SECONDS_BETWEEN_UPDATES = 0.2
_SECONDS_BETWEEN_SAVES_OF_LAST_MET = 10 * 60


@dataclass(eq=False)
class Guest:
    """A member of the group who is connected now."""

    link: Link
    address: str
    wishes: Attend
    """The member's latest `Attend` message: who they are, and whether they want to play."""

    def send_away(self, why: GroupRefusal | Refusal) -> None:
        self.link.send(Refused(why) if isinstance(why, Refusal) else messages.GroupRefused(why))
        self.link.hang_up()


class Meeting:
    def __init__(
        self, stored: StoredGroup, group: Group, files: GroupFiles, services: GroupServices
    ) -> None:
        self.stored = stored
        self.group = group
        self.guests: dict[bytes, Guest] = {}
        """By member's id, in the order of their arrival."""
        self.connections = 0
        """How many clients are connected, including any that have not yet said who they are."""
        self.changed = Notifier()
        self.chat = EveningChat(self._tell_everyone)
        self._files = files
        self._services = services
        self._chat_allowances: dict[bytes, TokenBucket] = {}
        self._written = stored
        """The value of `stored` that is on disk."""
        self._facts_written = len(group.facts)
        self._one_change_at_a_time = trio.Lock()
        now = int(time.time())
        if now - stored.last_met > EVENING_ENDS_AFTER:
            self.stored = StoredGroup(stored.key, now, StoredEvening(now))

    @property
    def is_stored(self) -> bool:
        """Whether the evening and all the group's facts are on disk as they are now."""
        return self._written == self.stored and self._facts_written == len(self.group.facts)

    def describe(self) -> messages.Evening:
        evening = self.stored.evening
        present = tuple(map(self._presence, self.guests.values()))
        return messages.Evening(evening.began_at, present, evening.round, self._services.host_name)

    def attend(self, link: Link, address: str, wishes: Attend) -> None:
        """Add a member to the evening, or update their wishes. An earlier connection of theirs is
        sent away."""
        guest = self.guests.get(wishes.member)
        if guest is None and len(self.guests) >= MAX_PRESENT:
            raise RefuseMember(GroupRefusal.TOO_MANY_PRESENT)
        is_same_connection = guest is not None and guest.link is link
        if guest is None or not is_same_connection or guest.wishes.name != wishes.name:
            self._enrol(wishes.member, wishes.name)
        if guest and not is_same_connection:
            guest.send_away(GroupRefusal.ENTERED_ELSEWHERE)
        self.guests[wishes.member] = Guest(link, address, wishes)
        self.changed.notify()

    def depart(self, link: Link) -> None:
        self.guests = {
            member: guest for member, guest in self.guests.items() if guest.link is not link
        }
        self.changed.notify()

    def say(self, member: bytes, said: str) -> bool:
        """Say a line in the evening's chat. Returns False if the member is talking too fast.

        The rate limit, and the number by which others mute a speaker, both follow the member's id.
        So reconnecting escapes neither.
        """
        allowance = self._chat_allowances.setdefault(
            member, TokenBucket(self._services.limits.chat)
        )
        if not allowance.spend():
            return False
        number = _as_positive_number(self._services.entropy(4))
        name = self.group.members[member].name
        self.chat.say(Chat(name, said, None, number, speaker=_as_positive_number(member)))
        return True

    def announce(self, chat: Chat) -> None:
        """Give the host's announcement to the group's connections. The tables get it separately."""
        self._tell_everyone(replace(chat, number=_as_positive_number(self._services.entropy(4))))

    def send_away(self, name: str, address: str, why: Refusal) -> None:
        for member, guest in self.guests.items():
            if guest.address == address and self.group.members[member].name == name:
                guest.send_away(why)

    async def start_round(self, level: Level, address: str) -> GroupRefusal | None:
        """Start a round, or return why it cannot start. `level` is for any bots that it needs.

        Members hear of the round only once it is on disk, so a restart cannot lose it.
        """
        async with self._one_change_at_a_time:
            self._update_from_tables()
            description = self.describe()
            people = [person for person in description.present if not person.sits_out]
            if description.is_playing:
                return GroupRefusal.ROUND_UNDER_WAY
            if not people:
                return GroupRefusal.NOBODY_TO_SEAT
            evening = rounds.open_round(
                self._services, self.group, self.stored.evening, people, level, address
            )
            # The member who asked may hang up meanwhile, and the others must still be seated.
            with trio.CancelScope(shield=True):
                await self._services.tables.wait_until_durable()
                await self._write(replace(self.stored, evening=evening))
            self.stored = self._written
            self._update_from_tables()
            self.changed.notify()
        return None

    async def run(self) -> None:
        """Keep the round's scores up to date and save each change, until everyone has left and
        everything is saved."""
        while self.connections or not self.is_stored:
            async with self._one_change_at_a_time:
                self._update_from_tables()
                if time.time() - self.stored.last_met >= _SECONDS_BETWEEN_SAVES_OF_LAST_MET:
                    self.stored = replace(self.stored, last_met=int(time.time()))
                if self.stored != self._written:
                    await self._write(self.stored)
            await self._write_new_facts()
            await trio.sleep(_SECONDS_BETWEEN_UPDATES)
        self.chat.share_among([])

    def _enrol(self, member: bytes, wanted_name: str) -> None:
        """Add a fact to the group if this member is new, had left it, or has changed their name."""
        members = self.group.members
        known = members.get(member)
        is_joining = known is None or known.has_left
        if is_joining and sum(not other.has_left for other in members.values()) >= MAX_MEMBERS:
            raise RefuseMember(GroupRefusal.TOO_MANY_MEMBERS)
        name = self.group.name_for(member, wanted_name)
        if is_joining or name != members[member].name:
            self.group.receive([self.group.new_membership(member, name)])

    def _presence(self, guest: Guest) -> Present:
        wishes = guest.wishes
        this_round = self.stored.evening.round
        table = this_round.table_of(wishes.member) if this_round else None
        is_playing = table is not None and not table.is_over and table.name != wishes.left_table
        name = self.group.members[wishes.member].name
        return Present(wishes.member, name, wishes.sits_out, is_playing)

    def _update_from_tables(self) -> None:
        evening = rounds.with_latest_scores(self._services, self.stored.evening)
        # A table that has ended stays in the chat for as long as someone lingers at it.
        self.chat.share_among(
            table for table in self._services.tables if table.id in evening.table_ids
        )
        if evening != self.stored.evening:
            self.stored = replace(self.stored, evening=evening)
            self.changed.notify()

    def _tell_everyone(self, chat: Chat) -> None:
        for guest in self.guests.values():
            guest.link.send(chat)

    async def _write(self, stored: StoredGroup) -> None:
        await self._services.offload(partial(self._files.write, stored))
        self._written = stored

    async def _write_new_facts(self) -> None:
        if self._facts_written != len(self.group.facts):
            facts = tuple(self.group.facts.values())
            await self._services.offload(partial(self._files.write_facts, self.stored.key, facts))
            self._facts_written = len(facts)


def _as_positive_number(data: bytes) -> int:
    """A number from 1 to 2**31, made from the first four bytes, for use in a chat message."""
    return int.from_bytes(data[:4]) // 2 + 1
