"""A table's lines on disk. Each is relayed to the members only once it is durable."""

import time
from collections.abc import Sequence
from functools import partial

from lobby.storage.store import Store, Stored
from lobby.tables.members import Member, Members
from netcards.protocol.messages import Line

# Small enough that the longest lines fit a link's queue.
_LINES_A_BATCH = 16


class StoredLog:
    def __init__(self, stored: Stored, store: Store, members: Members) -> None:
        self.durable = stored.length
        self.moved_at = stored.moved_at or time.time()
        self._table_id, self._store, self._members = stored.id, store, members

    def lines(self) -> list[str]:
        """Fewer than `durable`, if some have been lost."""
        return self._store.lines(self._table_id, 0, self.durable)

    def append(self, place: int, line: str, due: Sequence[bytes]) -> None:
        """The members with the `due` keys get the line before the others do."""
        self.moved_at = time.time()
        self._store.append(self._table_id, place, line)
        self._store.then(partial(self._relay, place, line, due))

    async def catch_up(self, member: Member) -> None:
        while member.has < self.durable:
            stop = min(member.has + _LINES_A_BATCH, self.durable)
            for line in self._store.lines(self._table_id, member.has, stop):
                member.link.send(Line(line))
            member.has = stop
            await member.link.drain()

    def _relay(self, place: int, line: str, due: Sequence[bytes]) -> None:
        self.durable = place + 1
        self._members.broadcast(Line(line), has=place, first=due)
