"""A table's lines on disk, and the connections that they go to once they are durable."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from lobby.phases.members import Member
from lobby.storage.store import Store, Stored
from netcards import codec
from netcards.io.link import Link, LinkLost
from netcards.protocol.messages import Line, Message

_LINES_A_BATCH = 16
"""Small enough that a batch of even the longest lines fits a link's queue."""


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

    def append(self, place: int, lines: Sequence[str]) -> None:
        self.moved_at = time.time()
        self._store.append(self._table_id, place, lines)
        self._store.then(partial(self._relay, place, lines))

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
            stop = min(reader.has + _LINES_A_BATCH, end)
            lines = self._store.lines(self._table_id, reader.has, stop)
            if len(lines) != stop - reader.has:
                # The table has been deleted meanwhile.
                raise LinkLost
            for line in lines:
                reader.link.send(Line(line))
            reader.has = stop
            await reader.link.drain()

    def _relay(self, place: int, lines: Sequence[str]) -> None:
        """A reader that is further behind is still catching up, and will come to these."""
        self.durable = place + len(lines)
        for reader in self.readers.values():
            if len(lines) > _LINES_A_BATCH and reader.has < self.durable:
                # So many at once would overflow its link. It reconnects, and catches up.
                reader.link.hang_up()
            elif place <= reader.has < self.durable:
                for line in lines[reader.has - place :]:
                    reader.link.send(Line(line))
                reader.has = self.durable
