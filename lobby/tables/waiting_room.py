"""A table before its game: who may sit, what the opener may change, and when it starts."""

import trio
from msgspec.structs import replace

from lobby.limits import Refuse
from lobby.tables.members import Member, Members
from lobby.tables.seating import Seating, numbered
from netcards import text
from netcards.protocol import messages
from netcards.protocol.charter import Player
from netcards.protocol.messages import Refusal


class WaitingRoom:
    """Its table stores `seating` after each call, and begins the game once `is_ready`."""

    def __init__(self, seating: Seating, members: Members, countdown: float) -> None:
        self.seating, self._members, self._countdown = seating, members, countdown
        self.starts_at: float | None = None
        self.removed: set[tuple[str, str]] = set()
        """The address and folded name of each person whom the opener has sent away."""
        self._counted_for: Seating | None = None
        self._start_now = False

    @property
    def held_by(self) -> str | None:
        seated = (m for m in self._members if self.seating.seat_of(m.key) is not None)
        return next((member.player.name for member in seated if member.holds_countdown), None)

    def has_removed(self, member: Member) -> bool:
        return (member.address, text.fold(member.player.name)) in self.removed

    def admit(self, member: Member, request: messages.SeatRequest) -> None:
        """Give an arrival its old seat, a free one, or a place among those who wait for one."""
        if self.seating.seat_of(member.key) is None and not request.watch:
            if self.seating.is_full and not (member.attended or request.knock):
                raise Refuse(Refusal.TABLE_FULL)
            member.knocks = True
        others = (key for key in self.seating.old_clients if key != member.key)
        kept = [key for key in others if self.seating.seat_of(key) is not None]
        is_old_player = member.is_old and not request.watch
        self.seating = replace(self.seating, old_clients=(*kept, *[member.key] * is_old_player))

    def review(self) -> bool:
        """Fill free seats from those who wait, and run the countdown. True once it is time."""
        for member in self._members:
            if member.knocks and not member.has_stood and not self.seating.is_full:
                self._seat(member, self.seating.players.index(None))
            if (seat := self.seating.seat_of(member.key)) is not None:
                member.player = self.seating.players[seat] or member.player
        if not self.seating.is_full or (self.held_by and not self._start_now):
            self.starts_at, self._start_now = None, False
            return False
        if self._start_now or not self._needs_countdown():
            return True
        # Any change starts the count again, so that nobody plays under rules that they never saw.
        if self.starts_at is None or self._counted_for != self.seating:
            self.starts_at, self._counted_for = trio.current_time() + self._countdown, self.seating
        return trio.current_time() >= self.starts_at

    def free(self, key: bytes) -> None:
        if (seat := self.seating.seat_of(key)) is not None:
            self.seating = self.seating.with_player(seat, None)

    def rename(self, member: Member, name: str) -> None:
        everyone = [*filter(None, self.seating.players), *(m.player for m in self._members)]
        member.player = numbered(replace(member.player, name=name), everyone)
        if (seat := self.seating.seat_of(member.key)) is not None:
            self.seating = self.seating.with_player(seat, member.player)

    def arrange(self, member: Member, request: messages.Arrangement) -> None:
        players = list(self.seating.players)
        seats = range(len(players))
        if self.seating.opener is None or self.seating.seat_of(member.key) != self.seating.opener:
            member.tell(Refusal.NOT_OPENER)
            return
        # A request for a seat that has just gone, or just been taken, is dropped.
        match request:
            case messages.SetBot(seat, level) if seat in seats and not _is_person(players[seat]):
                cleared = self.seating.with_player(seat, None)
                self.seating = cleared.with_bot(seat, level) if level else cleared
            case messages.Swap(seat, other) if seat in seats and other in seats:
                players[seat], players[other] = players[other], players[seat]
                self.seating = self.seating.rearranged(players)
            case messages.SwapIn(key, seat) if seat in seats:
                self._swap_in(member, self._members.find(key), seat)
            case messages.Remove(key) if key != member.key:
                self._remove(key)
            case messages.SetRules():
                self._set_rules(member, request)
            case messages.Start(level):
                for seat in (seat for seat in seats if players[seat] is None):
                    self.seating = self.seating.with_bot(seat, level or "normal")
                self._start_now = True

    def _needs_countdown(self) -> bool:
        """Scripts and solo games need none, and a version 1 client could not show it."""
        people = [self._members.find(person.key) for person in self.seating.people]
        is_attended = any(member and member.attended for member in people)
        return len(people) > 1 and is_attended and self.seating.version > 1

    def _seat(self, member: Member, seat: int) -> None:
        member.knocks = False
        self.seating = self.seating.with_player(seat, member.player)

    def _swap_in(self, opener: Member, watcher: Member | None, seat: int) -> None:
        sitting = self.seating.players[seat]
        if sitting and sitting.key in self.seating.old_clients:
            opener.tell(Refusal.OLD_CLIENT_SEATED)
        elif watcher and watcher.knocks:
            self._seat(watcher, seat)

    def _remove(self, key: bytes) -> None:
        if member := self._members.find(key):
            self.removed.add((member.address, text.fold(member.player.name)))
            self._members.send_away(member, Refusal.REMOVED)
        self.free(key)

    def _set_rules(self, opener: Member, request: messages.SetRules) -> None:
        size, players = request.rules.players, list(self.seating.players)
        suits_old_clients = True
        if self.seating.version == 1 and not suits_old_clients:
            opener.tell(Refusal.OLD_CLIENT_SEATED)
        elif len(self.seating.people) > size:
            opener.tell(Refusal.TOO_FEW_SEATS)
        else:
            # A smaller table loses its empty seats first, then its bots, from the last.
            while len(players) > size:
                spare = (seat for seat, player in enumerate(players) if not _is_person(player))
                del players[max(spare, key=lambda seat: (players[seat] is None, seat))]
            changed = replace(self.seating, rules=request.rules, options=request.options)
            self.seating = changed.rearranged(players + [None] * (size - len(players)))


def _is_person(player: Player | None) -> bool:
    return player is not None and not player.hosted
