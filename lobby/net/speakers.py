"""Recognises someone who reconnects, so that they escape neither a rate limit nor a mute.

A client can change its key and its name freely, so neither identifies it. Nor does its address,
which friends may share. So clients that are connected at once with different keys each have their
own `Speaker`, and a new connection inherits a `Speaker` that an earlier connection from the same
address has left behind.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import trio

from lobby.limits import Limits, TokenBucket
from netcards.protocol.charter import Player

_SECONDS_REMEMBERED = 3600


class Speaker:
    """One client's rate limits, and the number by which other players mute it."""

    def __init__(self, number: int, player: Player, limits: Limits) -> None:
        self.number = number
        self.player = player
        self.chat = TokenBucket(limits.chat)
        self.votes = TokenBucket(limits.votes)
        self.table_changes = TokenBucket(limits.table_changes)
        self.connections = 0
        self.left_at = 0.0
        """When its latest connection ended, on trio's clock."""


class Speakers:
    def __init__(self, limits: Limits, entropy: Callable[[int], bytes]) -> None:
        self._limits = limits
        self._entropy = entropy
        self._by_address: dict[str, list[Speaker]] = {}

    @contextmanager
    def speaking(self, player: Player, address: str) -> Iterator[Speaker]:
        """The speaker for a connection, which the connection holds for the length of the block."""
        speaker = self._inherited(player, address)
        if speaker is None:
            # From 1 to 2**31, because in a chat message 0 means that there is no speaker.
            number = int.from_bytes(self._entropy(4)) // 2 + 1
            speaker = Speaker(number, player, self._limits)
            self._by_address.setdefault(address, []).append(speaker)
        speaker.player = player
        speaker.connections += 1
        try:
            yield speaker
        finally:
            speaker.connections -= 1
            speaker.left_at = trio.current_time()

    def forget_old(self) -> None:
        since = trio.current_time() - _SECONDS_REMEMBERED
        for address, speakers in list(self._by_address.items()):
            speakers[:] = [
                speaker for speaker in speakers if speaker.connections or speaker.left_at > since
            ]
            if not speakers:
                del self._by_address[address]

    def _inherited(self, player: Player, address: str) -> Speaker | None:
        """The speaker that a new connection takes over, among the speakers from its address.

        The first choice is a speaker with the same key. Otherwise it is a speaker that has no
        connection: one with the same name if there is any, and of several, the one that left last.
        """
        speakers = self._by_address.get(address, [])
        for speaker in speakers:
            if speaker.player.key == player.key:
                return speaker
        idle = [speaker for speaker in speakers if not speaker.connections]
        return max(
            idle,
            key=lambda speaker: (speaker.player.name == player.name, speaker.left_at),
            default=None,
        )
