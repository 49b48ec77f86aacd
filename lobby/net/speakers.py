"""Who is speaking, across connections: so that reconnecting lifts neither a limit nor a mute.

A key and a name cost nothing to change, and friends may share an address. So each connection has
a speaker of its own, and a new connection inherits one that an earlier one from its address left.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import trio

from lobby.limits import Limits, TokenBucket
from netcards.protocol.charter import Player

_SECONDS_REMEMBERED = 3600


class Speaker:
    def __init__(self, number: int, player: Player, limits: Limits) -> None:
        self.number = number
        self.player = player
        self.chat = TokenBucket(limits.chat)
        self.votes = TokenBucket(limits.votes)
        self.table_changes = TokenBucket(limits.table_changes)
        self.connections = 0
        self.left_at = 0.0


class Speakers:
    def __init__(self, limits: Limits, entropy: Callable[[int], bytes]) -> None:
        self._limits = limits
        self._entropy = entropy
        self._by_address: dict[str, list[Speaker]] = {}

    @contextmanager
    def speaking(self, player: Player, address: str) -> Iterator[Speaker]:
        speaker = self._inherited(player, address)
        if speaker is None:
            speaker = Speaker(int.from_bytes(self._entropy(4)) // 2 + 1, player, self._limits)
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
            speakers[:] = [each for each in speakers if each.connections or each.left_at > since]
            if not speakers:
                del self._by_address[address]

    def _inherited(self, player: Player, address: str) -> Speaker | None:
        """The speaker that a new connection takes over, among those from its address.

        That is the one with the same key. Failing that, it is one with no connection: preferably
        with the same name, and then the one that left last.
        """
        speakers = self._by_address.get(address, [])
        for speaker in speakers:
            if speaker.player.key == player.key:
                return speaker
        idle = [speaker for speaker in speakers if not speaker.connections]
        return max(
            idle, key=lambda each: (each.player.name == player.name, each.left_at), default=None
        )
