"""The seats that a rematch keeps for the people of the game before it."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from math import inf

from netcards import text
from netcards.protocol.messages import SeatRequest


@dataclass
class KeptSeat:
    seat: int
    key: bytes
    """The person's key in the earlier game."""
    name: str
    is_opener: bool = False
    until: float = inf
    """No end is set while the person is still at the earlier table, reading the coach perhaps."""


class KeptSeats:
    def __init__(self, seats: Iterable[KeptSeat] = (), seconds_to_come: float = 0) -> None:
        self._kept = list(seats)
        self._seconds_to_come = seconds_to_come

    def names_by_seat(self, now: float) -> dict[int, str]:
        """The seats that nobody else may take yet."""
        return {kept.seat: kept.name for kept in self._kept if now < kept.until}

    def next_lapse(self, now: float) -> float:
        return min((kept.until for kept in self._kept if now < kept.until), default=inf)

    def follow(self, still_there: Container[bytes], now: float) -> None:
        """Give those who have left the earlier table a little while to come."""
        for kept in self._kept:
            if kept.key in still_there:
                kept.until = inf
            else:
                kept.until = min(kept.until, now + self._seconds_to_come)

    def find(self, name: str, request: SeatRequest) -> KeptSeat | None:
        """The seat kept for this person.

        They are matched by key if they ask for the rematch, and by name if they come by the table's
        name.
        """
        for kept in self._kept:
            if request.rematch:
                if kept.key == request.rematch.key:
                    return kept
            elif kept.until < inf and text.look_alike(kept.name, name):
                return kept
        return None

    def release(self, seat: int) -> None:
        self._kept = [kept for kept in self._kept if kept.seat != seat]

    def swap(self, seat: int, other: int) -> None:
        for kept in self._kept:
            if kept.seat in (seat, other):
                kept.seat = other if kept.seat == seat else seat

    def move_to(self, empty_seats: Iterable[int]) -> None:
        """Keep these seats instead, after the table has changed size.

        If they are too few, the last people lose their kept seat.
        """
        self._kept.sort(key=lambda kept: kept.seat)
        pairs = list(zip(self._kept, empty_seats, strict=False))
        self._kept = [kept for kept, _ in pairs]
        for kept, seat in pairs:
            kept.seat = seat
