"""One chat for a group's evening, shared by the members between rounds and by all its tables."""

from collections import deque
from collections.abc import Callable, Iterable

import trio
from msgspec.structs import replace

from lobby.tables.table import Table
from netcards.protocol.messages import Chat

_LINES_KEPT = 50


class EveningChat:
    def __init__(self, tell_members: Callable[[Chat], None]) -> None:
        self._tell_members = tell_members
        self._said = deque[tuple[Chat, float]](maxlen=_LINES_KEPT)
        self._listeners: dict[Table, Callable[[Chat], None]] = {}
        """For each table that shares the chat, the callback through which its lines arrive here."""

    def recent(self) -> list[Chat]:
        """The latest lines, each with its age in seconds."""
        now = trio.current_time()
        return [replace(chat, age=now - said_at) for chat, said_at in self._said]

    def say(self, chat: Chat, at_table: Table | None = None) -> None:
        """Pass a line to the members, and to every table except `at_table`, where it was said."""
        # The host's announcements are already sent to every table, so they are not passed on.
        if chat.from_host:
            return
        elsewhere = replace(chat, seat=None, from_elsewhere=True)
        self._said.append((elsewhere, trio.current_time()))
        self._tell_members(elsewhere)
        for table in self._listeners:
            if table is not at_table:
                table.chat.add(elsewhere)

    def share_among(self, tables: Iterable[Table]) -> None:
        """From now on, these tables and no others share the chat."""
        for table, listener in self._listeners.items():
            table.chat.listeners.remove(listener)
        self._listeners = {table: self._listener_at(table) for table in tables}
        for table, listener in self._listeners.items():
            table.chat.listeners.append(listener)

    def _listener_at(self, table: Table) -> Callable[[Chat], None]:
        return lambda chat: self.say(chat, table)
