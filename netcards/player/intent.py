"""What a player's user has asked for about its seat, and where that leaves the player."""

from dataclasses import dataclass
from math import inf

from msgspec.structs import replace

from netcards.player.follower import Follower
from netcards.player.seat import Seat
from netcards.player.snapshot import Status
from netcards.protocol.charter import Charter, Level, hosted_levels
from netcards.protocol.messages import Room, SeatRequest, Setup


@dataclass(frozen=True)
class Role:
    name: str
    request: SeatRequest
    bot: Level | None = None
    attended: bool = False
    """A person answers the votes. Otherwise this player follows those that have a fair cause."""
    hosted: bool = False
    moved: bool = False
    """The user has carried the game to this lobby."""


class Intent:
    def __init__(self, role: Role, follower: Follower) -> None:
        self.request = role.request
        """What to ask for on the next connection."""
        self.wants_seat, self.is_leaving = not role.request.watch, False
        self._follower, self._key = follower, follower.identity.key
        self._back_at: float = 0 if role.attended else inf
        """The log's length when the user last said "I'm back"."""

    def caught_up(self) -> None:
        """A script's user says "I'm back" by running it, about whatever happened before then."""
        self._back_at = min(self._back_at, len(self._follower.lines))

    def sit(self, knocks: bool) -> None:
        self.wants_seat, self.is_leaving, self._back_at = True, False, len(self._follower.lines)
        if knocks:
            self.request = replace(self.request, watch=False, knock=True)

    def stop_knocking(self) -> None:
        self.request = replace(self.request, knock=False)

    def remember(self, room: Room) -> None:
        """So that a private room which closed while this player slept opens again with its code."""
        if room.private and room.seat_of(self._key) is not None:
            bots = hosted_levels(room.players)
            setup = Setup(room.rules, bots[: room.rules.players - 1], True, room.options)
            self.request = SeatRequest(room.name, setup)

    def accepts(self, seat: Seat, room: Room | None) -> bool:
        """Whether a charter has the terms of the waiting room, and this player as it asked."""
        charter = seat.game.log.charter
        if room and _terms(room) != _terms(charter):
            return False
        if seat.me:
            return self.wants_seat
        watchers = [watcher.player.key for watcher in room.watchers] if room else []
        # In version 2 a later line may give this player a seat.
        return not self.wants_seat or self._key in watchers or charter.version > 1

    def status(self, room: Room | None) -> Status:
        seat, key = self._follower.seat, self._key
        is_seated = seat.in_control if seat else bool(room and room.seat_of(key) is not None)
        if seat and not is_seated and key in seat.game.roster.barred:
            return Status.BARRED
        if self.is_leaving:
            # An outstanding commitment may yet give this player the seat.
            is_bound = is_seated or not room or self._follower.pending
            return Status.LEAVING if is_bound and not (seat and seat.game.result) else Status.LEFT
        if seat and seat.number is not None:
            if seat.game.roster.voted_out.get(key, -1) >= self._back_at:
                return Status.REPLACED
            if not is_seated and self.wants_seat:
                return Status.RETURNING
        if is_seated:
            return Status.SEATED
        is_knocking = room and any(it.player.key == key and it.wants_seat for it in room.watchers)
        return Status.KNOCKING if is_knocking else Status.WATCHING


def _terms(table: Room | Charter) -> tuple[object, ...]:
    return table.version, table.rules, table.options, [p and p.key for p in table.players]
