"""What the person who runs a lobby may do, from its console or from "Host for friends"."""

from pathlib import Path
from typing import NamedTuple

import trio

from lobby.net.server import Lobby
from lobby.storage import backup
from lobby.storage.bans import Ban
from lobby.tables.table import Table
from netcards import text
from netcards.protocol.messages import Refusal


class TableSummary(NamedTuple):
    id: int
    name: str | None
    """None for a private room, whose name is its code."""
    number: int
    """What the log calls a private room."""
    people: tuple[str, ...]
    bots: int
    seats: int
    watching: int
    connected: int
    has_begun: bool


class Person(NamedTuple):
    name: str
    address: str
    table: TableSummary
    is_seated: bool
    key: bytes
    is_host: bool


class Host:
    """Acting on someone who has just left, or on a table that has gone, does nothing."""

    def __init__(self, lobby: Lobby, folder: Path, name: str) -> None:
        self._lobby, self._folder, self._name = lobby, folder, name

    def people(self) -> list[Person]:
        return [
            Person(
                member.player.name,
                member.address,
                summary,
                table.seat_of(member.key) is not None,
                member.key,
                is_host=member.address == self._lobby.bans.exempt,
            )
            for table in self._lobby.tables
            for summary in [_summary(table)]
            for member in table.members
            if not member.is_bot
        ]

    def tables(self) -> list[TableSummary]:
        return [_summary(table) for table in self._lobby.tables if not table.finished]

    def say(self, said: str) -> int:
        """Returns how many tables heard it."""
        tables = [table for table in self._lobby.tables if table.members]
        for table in tables:
            table.chat.say(self._name, text.clean(said)[: text.CHAT_LENGTH], None, from_host=True)
        return len(tables)

    def kick(self, person: Person) -> None:
        """In a game this is a dropped connection like any other, so it costs no deal."""
        self._send_away(person, Refusal.KICKED)

    def ban(self, person: Person) -> None:
        """Others who are connected from that address may be friends, and stay until they leave."""
        if not person.is_host:
            self._lobby.bans.add(Ban(person.address, person.name))
            self._send_away(person, Refusal.BANNED)

    def ban_address(self, address: str) -> None:
        self._lobby.bans.add(Ban(address, ""))
        for person in self.people():
            if person.address == address:
                self.ban(person)

    def unban(self, address: str) -> None:
        self._lobby.bans.remove(address)

    def bans(self) -> list[Ban]:
        return list(self._lobby.bans)

    def close(self, summary: TableSummary) -> None:
        if (table := self._table(summary)) is None:
            return
        table.note("closed by the host")
        for member in table.members:
            if not member.is_bot:
                table.members.send_away(member, Refusal.TABLE_CLOSED)
        # With its seats freed, a countdown that is running cannot begin the game.
        for person in table.seating.people:
            if table.waiting:
                table.waiting.free(person.key)
        table.review()
        self._lobby.tables.delete(table)
        self._lobby.closed_tables.add(table.id)

    async def backup(self, destination: Path | None = None) -> Path:
        """Returns the folder of the copy."""
        await self._lobby.tables.settle()
        return await trio.to_thread.run_sync(backup.make, self._folder, destination)

    def _table(self, summary: TableSummary) -> Table | None:
        return next((table for table in self._lobby.tables if table.id == summary.id), None)

    def _send_away(self, person: Person, why: Refusal) -> None:
        if (table := self._table(person.table)) and (member := table.members.find(person.key)):
            table.note("%s is %s by the host", member.player.name, why)
            table.members.send_away(member, why)
            if table.waiting:
                table.waiting.free(person.key)
            table.review()


def _summary(table: Table) -> TableSummary:
    seating, people = table.seating, tuple(it.name for it in table.players if not it.hosted)
    return TableSummary(
        table.id,
        name=None if seating.private else seating.name,
        number=table.number,
        people=people,
        bots=len(table.players) - len(people),
        seats=seating.rules.players,
        watching=len(table.watchers),
        connected=sum(not member.is_bot for member in table.members),
        has_begun=table.waiting is None,
    )
