"""Who is connected to a table, and for how long the others have not been."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

import trio

from netcards.io.link import Link
from netcards.protocol.charter import Player
from netcards.protocol.messages import Message, Refusal, Refused


@dataclass(eq=False)
class Member:
    link: Link
    player: Player
    address: str
    has: int
    """How many lines of the log it has, or has been sent."""
    attended: bool = False
    is_bot: bool = False
    has_stood: bool = False
    """It no longer wants its seat, or is about to be disconnected."""
    knocks: bool = False
    holds_countdown: bool = False

    @property
    def key(self) -> bytes:
        return self.player.key

    @property
    def is_old(self) -> bool:
        return False

    def tell(self, why: Refusal) -> None:
        self.link.send(Refused(why))


class Members:
    def __init__(self, seconds_until_gone: float) -> None:
        self._members: list[Member] = []
        self._seconds_until_gone = seconds_until_gone
        self._opened_at = trio.current_time()
        self._dropped_at: dict[bytes, float] = {}

    def __iter__(self) -> Iterator[Member]:
        return iter(list(self._members))

    def __len__(self) -> int:
        return len(self._members)

    def __contains__(self, member: Member) -> bool:
        return member in self._members

    def find(self, key: bytes) -> Member | None:
        return next((member for member in self._members if member.key == key), None)

    def add(self, member: Member) -> None:
        if other := self.find(member.key):
            self.send_away(other, Refusal.SEAT_TAKEN_OVER)
        self._members.append(member)

    def remove(self, member: Member, had_seat: bool) -> None:
        if member in self._members:
            self._members.remove(member)
        if had_seat and not member.is_bot:
            self.note_absence(member.key)

    def note_absence(self, key: bytes) -> None:
        self._dropped_at[key] = trio.current_time()

    def send_away(self, member: Member, why: Refusal) -> None:
        member.has_stood = True
        member.tell(why)
        member.link.hang_up()
        self._members.remove(member)

    def is_here(self, key: bytes) -> bool:
        return (member := self.find(key)) is not None and not member.has_stood

    def is_gone(self, key: bytes) -> bool:
        waited = trio.current_time() - self._dropped_at.get(key, self._opened_at)
        return not self.is_here(key) and waited >= self._seconds_until_gone

    def broadcast(
        self, message: Message, has: int | None = None, first: Container[bytes] = ()
    ) -> None:
        """With `has`, the message is that line of the log, and goes to those who are up to it."""
        for member in sorted(self._members, key=lambda member: member.key not in first):
            if has is not None:
                if member.has != has:
                    continue
                member.has += 1
            member.link.send(message)
