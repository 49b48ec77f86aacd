"""A table's chat. The latest lines are kept in memory, for people who join or come back."""

from collections import deque
from collections.abc import Callable, Iterator

import trio
from msgspec.structs import replace

from netcards.protocol.messages import Chat

_LINES_KEPT = 50


class TableChat:
    def __init__(self, broadcast: Callable[[Chat], None], entropy: Callable[[int], bytes]) -> None:
        self.listeners: list[Callable[[Chat], None]] = []
        """Each is called with whatever is said at this table."""
        self._broadcast = broadcast
        self._entropy = entropy
        self._said = deque[tuple[Chat, float]](maxlen=_LINES_KEPT)

    def say(self, chat: Chat) -> None:
        # The random number lets a client recognise a line that is sent again when it reconnects.
        numbered = replace(chat, number=int.from_bytes(self._entropy(4)) // 2 + 1)
        self.add(numbered)
        for listener in self.listeners:
            listener(numbered)

    def add(self, chat: Chat) -> None:
        """Keep and send a line without calling the listeners, as for one said at another table."""
        self._said.append((chat, trio.current_time()))
        self._broadcast(chat)

    def recent(self) -> Iterator[Chat]:
        """The kept lines, each with its age in seconds."""
        for chat, said_at in self._said:
            yield replace(chat, age=trio.current_time() - said_at)
