"""One chat for an evening: those between rounds and those at every table hear the same."""

from collections import deque
from collections.abc import Callable, Iterable

import trio
from msgspec.structs import replace

from lobby.tables.table import Table
from netcards.protocol.messages import Chat

_KEPT = 50


class EveningChat:
    def __init__(self, tell_members: Callable[[Chat], None]) -> None:
        self._tell_members = tell_members
        self._said = deque[tuple[Chat, float]](maxlen=_KEPT)
        self._listeners: dict[Table, Callable[[Chat], None]] = {}

    def recent(self) -> list[Chat]:
        now = trio.current_time()
        return [replace(chat, age=now - at) for chat, at in self._said]

    def say(self, chat: Chat, at_table: Table | None = None) -> None:
        # The host's announcements are already sent to every table, so they are not passed on.
        if chat.from_host:
            return
        elsewhere = replace(chat, seat=None, from_elsewhere=True)
        self._said.append((elsewhere, trio.current_time()))
        self._tell_members(elsewhere)
        for table in self._listeners:
            if table is not at_table:
                table.chat.add(elsewhere)

    def span(self, tables: Iterable[Table]) -> None:
        """From now on, these tables and no others share the chat."""
        for table, listener in self._listeners.items():
            table.chat.listeners.remove(listener)
        self._listeners = {table: self._listener_at(table) for table in tables}
        for table, listener in self._listeners.items():
            table.chat.listeners.append(listener)

    def _listener_at(self, table: Table) -> Callable[[Chat], None]:
        return lambda chat: self.say(chat, table)
