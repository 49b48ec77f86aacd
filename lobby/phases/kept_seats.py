"""The seats that a rematch keeps for the people of the game before it."""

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


class KeptSeats:
    def __init__(self, seats: Iterable[KeptSeat], seconds_to_come: float, now: float) -> None:
        self.seats = tuple(seats)
        self._seconds_to_come = seconds_to_come
        self._until = {kept.key: now + seconds_to_come for kept in self.seats}
        """No end is set while the person is at the earlier table, reading the coach perhaps."""

    def names_by_seat(self, now: float) -> dict[int, str]:
        """The seats that nobody else may take yet."""
        return {kept.seat: kept.name for kept in self.seats if now < self._until[kept.key]}

    def next_lapse(self, now: float) -> float:
        times = (self._until[kept.key] for kept in self.seats)
        return min((time for time in times if now < time), default=inf)

    def follow(self, still_there: Container[bytes], now: float) -> None:
        """Give those who have left the earlier table a little while to come."""
        for key, until in self._until.items():
            self._until[key] = (
                inf if key in still_there else min(until, now + self._seconds_to_come)
            )

    def find(self, name: str, request: SeatRequest) -> KeptSeat | None:
        """The seat kept for this person.

        They are matched by key if they ask for the rematch, and by name if they come by the table's
        name.
        """
        for kept in self.seats:
            if request.rematch:
                if kept.key == request.rematch.key:
                    return kept
            elif self._until[kept.key] < inf and text.look_alike(kept.name, name):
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
        """Keep these seats instead, after the table has changed size.

        If they are too few, the last people lose their kept seat.
        """
        in_order = sorted(self.seats, key=lambda kept: kept.seat)
        pairs = zip(in_order, empty_seats, strict=False)
        self.seats = tuple(replace(kept, seat=seat) for kept, seat in pairs)
