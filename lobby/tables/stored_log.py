"""A table's lines on disk, and the connections that they go to once they are durable."""

import time
from dataclasses import dataclass
from functools import partial

from lobby.phases.members import Member
from lobby.storage.store import Store, Stored
from netcards import codec
from netcards.io.link import Link, LinkLost
from netcards.protocol.messages import Line, Message

LINES_A_BATCH = 16
"""So few that even the longest lines fit a link's queue."""


@dataclass
class Reader:
    link: Link
    has: int
    """How many lines of the log it has, or has been sent."""


class StoredLog:
    def __init__(self, stored: Stored, store: Store) -> None:
        self.durable = stored.length
        """How many lines are on disk. Only these are ever sent."""
        self.moved_at = stored.moved_at or time.time()
        self.readers: dict[Member, Reader] = {}
        self._table_id = stored.id
        self._store = store

    def read_all(self) -> list[str]:
        """For use in a thread. There are fewer than `durable` lines if some have been lost."""
        return self._store.whole_log(self._table_id, self.durable)

    def append(self, place: int, line: str) -> None:
        self.moved_at = time.time()
        self._store.append(self._table_id, place, line)
        self._store.then(partial(self._relay, place, line))

    def broadcast(self, message: Message) -> None:
        frame = codec.encode(message)
        for reader in self.readers.values():
            reader.link.send_frame(frame)

    async def catch_up(self, reader: Reader, length: int | None = None) -> None:
        """Send the lines that a reader lacks: up to `length`, or else all that there are."""
        while True:
            end = self.durable if length is None else length
            if reader.has >= end:
                return
            stop = min(reader.has + LINES_A_BATCH, end)
            lines = self._store.lines(self._table_id, reader.has, stop)
            if len(lines) != stop - reader.has:
                # The table has been deleted meanwhile.
                raise LinkLost
            for line in lines:
                reader.link.send(Line(line))
            reader.has = stop
            await reader.link.drain()

    def _relay(self, place: int, line: str) -> None:
        self.durable = place + 1
        frame = codec.encode(Line(line))
        for reader in self.readers.values():
            if reader.has == place:
                reader.has += 1
                reader.link.send_frame(frame)
