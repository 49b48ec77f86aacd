"""Writes a game's log to disk, and relays each line to the table's clients once it is there."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from lobby.phases.members import Member
from lobby.storage.store import Store, StoredTable
from netcards import codec
from netcards.io.link import Link, LinkLost
from netcards.protocol.messages import Line, Message

_LINES_PER_BATCH = 16
"""Small enough that a batch of even the longest lines fits a link's queue."""


@dataclass
class Reader:
    """A client to which the log is sent."""

    link: Link
    next_place: int
    """The place of the next line to send. The client has, or has been sent, all the earlier ones.
    """


class StoredLog:
    def __init__(self, stored: StoredTable, store: Store) -> None:
        self.durable_length = stored.length
        """How many lines are on disk. Only these are ever sent."""
        self.last_move_at = stored.last_move_at or time.time()
        """When the latest line was added, in seconds since the epoch. With no lines, it is when the
        table was put in memory."""
        self.readers: dict[Member, Reader] = {}
        self._table_id = stored.id
        self._store = store

    def read_all(self) -> list[str]:
        """Read the whole log. This blocks, so call it in a thread.

        If the database is damaged, there may be fewer than `durable_length` lines.
        """
        return self._store.whole_log(self._table_id, self.durable_length)

    def append(self, place: int, lines: Sequence[str]) -> None:
        self.last_move_at = time.time()
        self._store.append(self._table_id, place, lines)
        self._store.when_durable(partial(self._relay, place, lines))

    def broadcast(self, message: Message) -> None:
        frame = codec.encode(message)
        for reader in self.readers.values():
            reader.link.send_frame(frame)

    async def catch_up(self, reader: Reader, length: int | None = None) -> None:
        """Send the lines that a reader lacks: up to `length`, or else all that there are."""
        while True:
            end = self.durable_length if length is None else length
            if reader.next_place >= end:
                return
            stop = min(reader.next_place + _LINES_PER_BATCH, end)
            lines = self._store.lines(self._table_id, reader.next_place, stop)
            if len(lines) != stop - reader.next_place:
                # The table has been deleted meanwhile, or the database has lost some lines.
                raise LinkLost
            for line in lines:
                reader.link.send(Line(line))
            reader.next_place = stop
            await reader.link.drain()

    def _relay(self, place: int, lines: Sequence[str]) -> None:
        """Send lines that have just reached the disk to each reader that is up to date.

        A reader that is further behind is still in `catch_up`, which will send it these lines too.
        """
        self.durable_length = place + len(lines)
        for reader in self.readers.values():
            if len(lines) > _LINES_PER_BATCH and reader.next_place < self.durable_length:
                # So many lines at once would overflow the link's queue. The client will reconnect,
                # and then catch up in batches.
                reader.link.hang_up()
            elif place <= reader.next_place < self.durable_length:
                for line in lines[reader.next_place - place :]:
                    reader.link.send(Line(line))
                reader.next_place = self.durable_length
