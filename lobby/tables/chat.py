"""A table's chat. The latest lines are kept in memory, for those who join or come back."""

from collections import deque

import trio
from msgspec.structs import replace

from lobby.tables.members import Member, Members
from netcards.player.follower import Entropy
from netcards.protocol.messages import Chat

_KEPT = 50


class ChatHistory:
    def __init__(self, members: Members, entropy: Entropy) -> None:
        self._members, self._entropy = members, entropy
        self._said = deque[tuple[Chat, float]](maxlen=_KEPT)

    def say(self, name: str, text: str, seat: int | None, from_host: bool = False) -> None:
        number = int.from_bytes(self._entropy(4)) // 2 + 1
        chat = Chat(name, text, seat, number, from_host=from_host)
        self._said.append((chat, trio.current_time()))
        self._members.broadcast(chat)

    def repeat_to(self, member: Member) -> None:
        """A version 1 client would take these for new lines."""
        for chat, at in () if member.is_old or member.is_bot else self._said:
            member.link.send(replace(chat, age=trio.current_time() - at))
