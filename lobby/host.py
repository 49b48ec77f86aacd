"""What the person who runs a lobby can do: list people and tables, kick, ban, close and back up."""

from pathlib import Path
from typing import NamedTuple

import trio

from lobby.groups.directory import Directory
from lobby.groups.meeting import Meeting
from lobby.storage import backup
from lobby.storage.bans import Ban, Bans
from lobby.tables.registry import Registry
from lobby.tables.table import Table
from netcards import text
from netcards.protocol.messages import Chat, Refusal


class TableSummary(NamedTuple):
    """What the host is shown of a table."""

    id: int
    name: str | None
    """None for a private room, whose name is its code."""
    opener: str
    """The opener's name or, for a group, that of the first member present. A private room is shown
    by this name, so that its code stays secret."""
    people: tuple[str, ...]
    """The names of the people who have seats."""
    bots: int
    """How many bots have seats. `seats`, `watching` and `connected` are counts too."""
    seats: int
    watching: int
    connected: int
    has_begun: bool


class Person(NamedTuple):
    """Someone who is connected to the lobby, as the host is shown them."""

    name: str
    address: str
    table: TableSummary
    is_seated: bool
    key: bytes
    """Their player's key at a table or, if they are listed with their group, their member's id."""
    is_host: bool
    """Whether they connect from the address of the client that runs this lobby."""


class Host:
    """The host's actions, for the console and for a client that runs a lobby.

    Kicking someone who has just left, or closing a table that has gone, does nothing. The members
    of a group who are meeting here are listed as one more table, besides the tables of their round.
    """

    def __init__(
        self, tables: Registry, groups: Directory, bans: Bans, folder: Path, name: str
    ) -> None:
        self._tables = tables
        self._groups = groups
        self._bans = bans
        self._folder = folder
        self._name = name
        """The name under which `say` writes in the chat."""

    def people(self) -> list[Person]:
        people = []
        for table in self._tables:
            summary = _summary(table)
            for member in table.members.people:
                is_seated = table.seat_of(member.key) is not None
                is_host = member.address == self._bans.exempt
                name = member.player.name
                people.append(Person(name, member.address, summary, is_seated, member.key, is_host))
        at_tables = {(person.name, person.address) for person in people}
        return people + [
            guest
            for guest in self._people_in_groups()
            if (guest.name, guest.address) not in at_tables
        ]

    def others_at_same_address(self, person: Person) -> list[Person]:
        """The others who are connected from this person's address. A ban stops them too."""
        at_address = (other for other in self.people() if other.address == person.address)
        return [other for other in at_address if other.key != person.key]

    def tables(self) -> list[TableSummary]:
        tables = [_summary(table) for table in self._tables if not table.has_ended]
        return tables + [_summary_of_meeting(meeting) for meeting in self._groups.meetings()]

    def say(self, said: str) -> int:
        """Write in the chat of every table and group. Returns how many of them got the line."""
        line = text.clean(said)[: text.CHAT_LENGTH]
        tables = [table for table in self._tables if table.members] if line else []
        for table in tables:
            table.chat.say(Chat(self._name, line, None, from_host=True))
        meetings = self._groups.meetings() if line else []
        for meeting in meetings:
            meeting.announce(Chat(self._name, line, None, from_host=True))
        return len(tables) + len(meetings)

    def kick(self, person: Person) -> None:
        """Disconnect someone. In a game this is like any dropped connection, so it does not by
        itself void the deal."""
        self._send_away(person, Refusal.KICKED)

    def ban(self, person: Person) -> None:
        """Ban this person's address, and disconnect them. If `person.is_host`, do nothing.

        Others who are connected from that address may be friends, so they stay until they leave.
        """
        if not person.is_host:
            self._bans.add(Ban(person.address, person.name))
            self._send_away(person, Refusal.BANNED)

    def ban_address(self, address: str) -> None:
        """Ban an address, and disconnect everyone at it. The hosting client's address is exempt."""
        self._bans.add(Ban(address, ""))
        for person in self.people():
            if person.address == address:
                self.ban(person)

    def unban(self, address: str) -> None:
        self._bans.remove(address)

    def bans(self) -> list[Ban]:
        return list(self._bans)

    def close(self, summary: TableSummary) -> None:
        """Close a table. If `summary` stands for a group, disconnect the group's members."""
        for guest in self._people_in_groups():
            if guest.table.id == summary.id:
                self._send_away(guest, Refusal.TABLE_CLOSED)
        table = self._tables.get(summary.id)
        if table:
            table.note("closed by the host")
            self._tables.close(table)

    async def backup(self, destination: Path | None = None) -> Path:
        """Copy the lobby's data, and return the folder that holds the copy."""
        await self._tables.wait_until_durable()
        return await trio.to_thread.run_sync(backup.make, self._folder, destination)

    def _people_in_groups(self) -> list[Person]:
        guests = []
        for meeting in self._groups.meetings():
            summary = _summary_of_meeting(meeting)
            for member, guest in meeting.guests.items():
                name = meeting.group.members[member].name
                is_host = guest.address == self._bans.exempt
                guests.append(
                    Person(
                        name, guest.address, summary, is_seated=True, key=member, is_host=is_host
                    )
                )
        return guests

    def _send_away(self, person: Person, why: Refusal) -> None:
        for meeting in self._groups.meetings():
            meeting.send_away(person.name, person.address, why)
        table = self._tables.get(person.table.id)
        member = table.members.find(person.key) if table else None
        if table and member:
            table.note(f"{member.player.name} is {why} by the host")
            table.send_away([member], why)


def _summary(table: Table) -> TableSummary:
    seating = table.seating
    people = tuple(player.name for player in table.players if not player.hosted)
    return TableSummary(
        table.id,
        name=None if seating.private else seating.name,
        opener=table.opener_name,
        people=people,
        bots=len(table.players) - len(people),
        seats=seating.rules.players,
        watching=len(table.phase.watchers) if table.phase else 0,
        connected=len(table.members.people),
        has_begun=table.waiting is None,
    )


def _summary_of_meeting(meeting: Meeting) -> TableSummary:
    key = meeting.stored.key
    people = tuple(person.name for person in meeting.describe().present)
    return TableSummary(
        # The id is negative, so that it cannot be the id of a real table.
        -1 - int(key.id[:12], 16),
        name=None if key.is_private else key.name,
        opener=people[0],
        people=people,
        bots=0,
        seats=len(people),
        watching=0,
        connected=len(people),
        has_begun=False,
    )
