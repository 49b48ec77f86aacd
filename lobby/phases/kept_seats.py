"""The seats that a rematch's waiting room reserves for the people from the game before it."""

from collections.abc import Container, Iterable
from math import inf

from msgspec.structs import replace

from netcards import text
from netcards.codec import Bytes32, Strict
from netcards.protocol.messages import SeatRequest


class KeptSeat(Strict, frozen=True):
    seat: int
    key: Bytes32
    """The person's key in the earlier game."""
    name: str
    is_opener: bool = False
    """The person opened the earlier table, and becomes this one's opener on arriving."""


class KeptSeats:
    """The reserved seats, and when each reservation expires."""

    def __init__(self, seats: Iterable[KeptSeat], seconds_to_come: float, now: float) -> None:
        self.seats = tuple(seats)
        self._seconds_to_come = seconds_to_come
        self._expires_at = {kept.key: now + seconds_to_come for kept in self.seats}
        """By key. It is infinite while the person is still at the earlier table, where they may be
        reading the coach's review."""

    def names_by_seat(self, now: float) -> dict[int, str]:
        """By seat, the names of the people whose reservations have not expired."""
        return {kept.seat: kept.name for kept in self.seats if now < self._expires_at[kept.key]}

    def next_expiry(self, now: float) -> float:
        times = (self._expires_at[kept.key] for kept in self.seats)
        return min((time for time in times if now < time), default=inf)

    def follow(self, still_there: Container[bytes], now: float) -> None:
        """Update the expiry times, given the keys of the people still at the earlier table.

        Their reservations do not expire. Anyone who has left that table has a short time to arrive.
        """
        for key, expires_at in self._expires_at.items():
            self._expires_at[key] = (
                inf if key in still_there else min(expires_at, now + self._seconds_to_come)
            )

    def find(self, name: str, request: SeatRequest) -> KeptSeat | None:
        """The seat kept for this person.

        Someone who asks for the rematch is matched by their key in the earlier game. Anyone else is
        matched by their name, unless the person with that name is still at the earlier table. A
        reservation that has expired still matches.
        """
        for kept in self.seats:
            if request.rematch:
                if kept.key == request.rematch.key:
                    return kept
            elif self._expires_at[kept.key] < inf and text.look_alike(kept.name, name):
                return kept
        return None

    def release(self, seat: int) -> None:
        self.seats = tuple(kept for kept in self.seats if kept.seat != seat)

    def release_all(self) -> None:
        self.seats = ()

    def swap(self, seat: int, other: int) -> None:
        moves = {seat: other, other: seat}
        self.seats = tuple(
            replace(kept, seat=moves.get(kept.seat, kept.seat)) for kept in self.seats
        )

    def move_to(self, empty_seats: Iterable[int]) -> None:
        """Move the reservations to these seats, after the table has changed size.

        If there are too few seats, the people who had the last seats lose their reservations.
        """
        in_order = sorted(self.seats, key=lambda kept: kept.seat)
        pairs = zip(in_order, empty_seats, strict=False)
        self.seats = tuple(replace(kept, seat=seat) for kept, seat in pairs)
