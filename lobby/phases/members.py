"""Who is connected to a table, and how long each absent player has been away."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from netcards.protocol.charter import Player


@dataclass(eq=False)
class Member:
    """One connection to a table."""

    player: Player
    address: str
    attended: bool = False
    """Someone is at the keyboard."""
    is_bot: bool = False
    """The client is one of this lobby's own bots."""
    came_to_play: bool = True
    """The client asked for a seat when it joined, and not just to watch."""
    has_stood_up: bool = False
    """The client no longer wants its seat, or is about to be disconnected."""
    knocks: bool = False
    """The client has no seat, and is asking for one."""
    holds_countdown: bool = False
    """The client has asked that the game not start yet."""

    @property
    def key(self) -> bytes:
        return self.player.key


class Members:
    """A table's connections, in order of arrival."""

    def __init__(self, seconds_until_gone: float, now: float) -> None:
        self._by_key: dict[bytes, Member] = {}
        self._seconds_until_gone = seconds_until_gone
        self._counting_since = now
        """Someone who has not connected at all counts as absent since this time."""
        self._absent_since: dict[bytes, float] = {}

    def __iter__(self) -> Iterator[Member]:
        return iter(list(self._by_key.values()))

    def __len__(self) -> int:
        return len(self._by_key)

    def __contains__(self, member: Member) -> bool:
        return self._by_key.get(member.key) is member

    @property
    def people(self) -> list[Member]:
        return [member for member in self if not member.is_bot]

    def find(self, key: bytes) -> Member | None:
        return self._by_key.get(key)

    def add(self, member: Member) -> None:
        self._by_key[member.key] = member

    def remove(self, member: Member) -> None:
        del self._by_key[member.key]

    def note_absence(self, key: bytes, now: float) -> None:
        """Start the clock for `gone_at`, because this player has just dropped or stood up."""
        self._absent_since[key] = now

    def is_here(self, key: bytes) -> bool:
        """Whether this player is connected, and has not stood up."""
        member = self.find(key)
        return member is not None and not member.has_stood_up

    def gone_at(self, key: bytes) -> float:
        """The time at which this person counts as gone, and no longer as briefly disconnected."""
        if self.is_here(key):
            return inf
        return self._absent_since.get(key, self._counting_since) + self._seconds_until_gone

    def is_gone(self, key: bytes, now: float) -> bool:
        return now >= self.gone_at(key)
