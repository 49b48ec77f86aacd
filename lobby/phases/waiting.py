"""A table before its game: who may sit where, what the opener may change, and when it starts."""

from dataclasses import replace as replace_fields
from math import inf

from msgspec.structs import replace

from lobby.limits import Limits, Refuse
from lobby.phases import effects, names
from lobby.phases.effects import Effect
from lobby.phases.kept_seats import KeptSeats
from lobby.phases.members import Member, Members
from lobby.phases.partners import PartnerWishes
from lobby.phases.phase import Phase
from lobby.phases.seating import Seating
from netcards import text
from netcards.protocol import messages
from netcards.protocol.charter import Level, Player
from netcards.protocol.messages import Refusal, SeatRequest


class Waiting(Phase):
    def __init__(self, seating: Seating, members: Members, limits: Limits, now: float) -> None:
        super().__init__(seating, members, limits)
        self.kept = KeptSeats(seating.kept, limits.seconds_to_rematch, now)
        """The seats that are reserved, if this table is a rematch."""
        self.is_ready = False
        """True once the game should begin, with the seating as it is now."""
        self._stored_seating = seating
        self._wishes = PartnerWishes()
        self._removed: list[Member] = []
        """The people whom the opener has sent away."""
        self._starts_at: float | None = None
        """When the countdown ends. None if there is no countdown."""
        self._seating_at_countdown: Seating | None = None
        """The seating when the countdown last began."""

    @property
    def players(self) -> list[Player]:
        return [player for player in self.seating.players if player]

    def seat_of(self, key: bytes) -> int | None:
        return self.seating.seat_of(key)

    def free_seats(self, now: float) -> list[int]:
        """The empty seats that anyone may take. Seats where nobody is expected come first."""
        kept = self.kept.names_by_seat(now)
        seats = [seat for seat in self.seating.empty_seats if seat not in kept]
        return sorted(seats, key=lambda seat: self._name_expected_in(seat) is not None)

    def has_removed(self, member: Member) -> bool:
        """Whether the opener has sent this person away.

        Friends may share an address, so the name must match too.
        """
        return any(
            removed.address == member.address
            and text.look_alike(removed.player.name, member.player.name)
            for removed in self._removed
        )

    def take_effects(self) -> list[Effect]:
        if self.seating != self._stored_seating:
            self._stored_seating = self.seating
            self._effects[:0] = [effects.StoreSeating(self.seating), effects.ShowRoom()]
        return super().take_effects()

    def admit(self, member: Member, request: SeatRequest, now: float) -> None:
        """Give an arriving client the seat that it already has, or a seat that is kept for it, or a
        free seat. Failing those it watches, unless `_admit_without_seat` refuses it."""
        seat = self.seat_of(member.key)
        if seat is not None:
            member.player = self.seating.players[seat] or member.player
        elif request.watch or not self._take_own_seat(member, request):
            self._admit_without_seat(member, request, now)
        self._add(member)
        self.tick(now)

    def handle(self, member: Member, request: messages.ToLobby, now: float) -> None:
        match request:
            case messages.Line():
                raise Refuse(Refusal.BAD_MESSAGE)
            case messages.Stand():
                self._stand(member, now)
            case messages.Sit():
                self._sit(member, now)
            case messages.Hold(on):
                member.holds_countdown = on
            case messages.Rename(name):
                self._set_name(member, name, now)
            case messages.ChoosePartner(seat):
                self._choose_partner(member, seat)
            case _ if isinstance(request, messages.Arrangement):
                self._arrange(member, request, now)
        self._effects.append(effects.ShowRoom())
        self.tick(now)

    def tick(self, now: float) -> None:
        for person in self.seating.people:
            if self.members.is_gone(person.key, now):
                self._effects.append(effects.Note(f"{person.name} did not come back"))
                self._free_seat_of(person.key)
        knockers = [member for member in self.members if member.knocks]
        for member, seat in zip(knockers, self.free_seats(now), strict=False):
            self._seat(member, seat)
        people = [member.player.name for member in self.members]
        people += self.kept.names_by_seat(now).values()
        self.seating = replace(
            self.seating.with_bots_renamed_to_avoid(people), kept=self.kept.seats
        )
        self._count_down(now)

    def wake_at(self, now: float) -> float:
        times = [self.members.gone_at(person.key) for person in self.seating.people]
        return min(*times, self.kept.next_expiry(now), self._starts_at or inf)

    def room(self, now: float) -> messages.Room:
        kept = self.kept.names_by_seat(now)
        kept_for = (
            None if player else kept.get(seat) or self._name_expected_in(seat)
            for seat, player in enumerate(self.seating.players)
        )
        return replace(
            self._common_room_fields(),
            absent=tuple(person.key for person in self._dropped()),
            countdown=None if self._starts_at is None else max(self._starts_at - now, 0),
            held_by=self._held_by(),
            kept_for=tuple(kept_for),
            partner_wishes=self._wishes.by_seat(self.seating),
        )

    # Taking seats.

    def _take_own_seat(self, member: Member, request: SeatRequest) -> bool:
        """Seat someone whom the table expects. False if it expects no such person."""
        seating = self.seating
        name = member.player.name
        kept = self.kept.find(name, request)
        if kept and seating.players[kept.seat] is None:
            # Someone who was "Alex 2" in the last game is "Alex 2" again, even if they arrive
            # before the other Alex.
            wanted = kept.name if kept.name.startswith(name) else name
            member.player = replace(
                member.player, name=names.for_person(wanted, self._names_taken(member))
            )
            self._seat(member, kept.seat)
            if kept.is_opener:
                self.seating = replace(self.seating, opened_by=member.key)
            return True
        # Someone who carries on from the same scores says which seat they had, and gets its name.
        own_seat = request.setup.seat if request.setup and seating.fits(request.setup) else None
        if own_seat is not None and own_seat < len(seating.names):
            name = seating.names[own_seat]
        name = names.for_person(name, self._names_taken(member))
        for seat, meant_for in enumerate(seating.names):
            if text.look_alike(name, meant_for):
                member.player = replace(member.player, name=name)
                self._vacate(seat)
                self._seat(member, seat)
                return True
        return False

    def _admit_without_seat(self, member: Member, request: SeatRequest, now: float) -> None:
        """Admit someone as a watcher. If they want to play they knock, and `tick` seats them.

        Raises `Refuse` if they would be one watcher too many, or if a script finds no free seat and
        has asked neither to watch nor to knock.
        """
        if request.watch or not self.free_seats(now):
            self._check_watcher_limit(member)
            if not (request.watch or request.knock or member.attended):
                raise Refuse(Refusal.TABLE_FULL)
        self._set_name(member, member.player.name, now)
        member.knocks = not request.watch

    def _vacate(self, seat: int) -> None:
        """Move the seat's occupant to an empty seat, before the caller gives this seat to another.

        If there is no empty seat, an occupant who is connected knocks for one.
        """
        occupant = self.seating.players[seat]
        if occupant is None:
            return
        if self.seating.empty_seats:
            self.seating = self.seating.swapped(seat, self.seating.empty_seats[0])
            return
        displaced = self.members.find(occupant.key)
        if displaced:
            displaced.knocks = True

    def _seat(self, member: Member, seat: int) -> None:
        member.knocks = False
        self.kept.release(seat)
        self.seating = self.seating.with_player(seat, member.player)

    def _free_seat_of(self, key: bytes) -> None:
        seat = self.seat_of(key)
        if seat is not None:
            self.seating = self.seating.with_player(seat, None)

    def _stand(self, member: Member, now: float) -> None:
        super()._stand(member, now)
        self._free_seat_of(member.key)

    def _sit(self, member: Member, now: float) -> None:
        member.has_stood_up = False
        member.knocks = self.seat_of(member.key) is None
        if member.knocks and not self.free_seats(now):
            self._tell(member, Refusal.NO_SEAT_TO_TAKE)

    def _set_name(self, member: Member, wanted: str, now: float) -> None:
        taken = [*self._names_taken(member), *self.kept.names_by_seat(now).values()]
        member.player = replace(member.player, name=names.for_person(wanted, taken))
        seat = self.seat_of(member.key)
        if seat is not None:
            self.seating = self.seating.with_player(seat, member.player)

    def _names_taken(self, member: Member) -> list[str]:
        """The other people's names. A bot's name is not taken, since the bot gives it up."""
        people = [*self.seating.people, *(other.player for other in self.members)]
        return [person.name for person in people if person.key != member.key]

    def _name_expected_in(self, seat: int) -> str | None:
        """The name of the person who had this seat in the game that is carried on, or whom a
        group's draw put in it. None if the seat expects no person."""
        seating = self.seating
        if seat >= len(seating.names):
            return None
        was_a_bot = seating.carried is not None and seating.names[seat] in names.BOT_NAMES
        return None if was_a_bot else seating.names[seat]

    def _choose_partner(self, member: Member, wanted: int | None) -> None:
        seat = self.seat_of(member.key)
        if self.seating.is_fixed:
            self._tell(member, Refusal.TERMS_FIXED)
        elif seat is not None and self.seating.rules.partners:
            new_seat = self._wishes.choose(self.seating, seat, wanted)
            if new_seat is not None:
                self._swap(seat, new_seat)

    def _swap(self, seat: int, other: int) -> None:
        self.seating = self.seating.swapped(seat, other)
        self.kept.swap(seat, other)

    # What the opener may change.

    def _arrange(self, opener: Member, request: messages.Arrangement, now: float) -> None:
        """Carry out a request that only the opener may make.

        A request about a seat that no longer exists, or that a person has just taken, is ignored.
        """
        seats = self.seating.rules.seats
        if opener.key != self.seating.opened_by:
            self._tell(opener, Refusal.NOT_OPENER)
            return
        match request:
            case messages.Swap() | messages.SetRules() | messages.Start(None) if (
                self.seating.is_fixed
            ):
                self._tell(opener, Refusal.TERMS_FIXED)
            case messages.SetBot(seat, level) if seat in seats:
                self._set_bot(seat, level)
            case messages.Swap(seat, other) if seat in seats and other in seats:
                self._swap(seat, other)
            case messages.SwapIn(key, seat) if seat in seats:
                self._swap_in(key, seat)
            case messages.Remove(key) if key != opener.key:
                self._remove(key, now)
            case messages.SetRules():
                self._set_rules(opener, request)
            case messages.Start(level):
                self._start(opener, level, now)

    def _set_bot(self, seat: int, level: Level | None) -> None:
        if self.seating.has_person(seat):
            return
        self.kept.release(seat)
        self.seating = self.seating.with_player(seat, None)
        if level:
            self.seating = self.seating.with_bot(seat, level)

    def _swap_in(self, key: bytes, seat: int) -> None:
        watcher = self.members.find(key)
        if watcher and watcher.knocks:
            self._seat(watcher, seat)

    def _remove(self, key: bytes, now: float) -> None:
        member = self.members.find(key)
        if member:
            self._removed.append(member)
            self.send_away(member, Refusal.REMOVED, now)
        self._free_seat_of(key)

    def _set_rules(self, opener: Member, request: messages.SetRules) -> None:
        before = messages.SetRules(self.seating.rules, self.seating.options)
        if len(self.seating.people) > request.rules.players:
            self._tell(opener, Refusal.TOO_FEW_SEATS)
        elif request != before:
            self.seating = replace(self.seating.resized(request.rules), options=request.options)
            if request.rules.players < before.rules.players:
                self.kept.move_to(self.seating.empty_seats)
            said = messages.RulesChanged(opener.player.name, before, request)
            self._effects.append(effects.Broadcast(said))

    # Starting.

    def _start(self, opener: Member, level: Level | None, now: float) -> None:
        """Start now, without the people who have lost their connection.

        Bots of this level fill the empty seats. With None, the table shrinks to fit its people, so
        it loses both its empty seats and its bots. If the people are too few, the opener is told
        so.
        """
        if level is None:
            people = len(self.seating.people) - len(self._dropped())
            try:
                rules = replace_fields(self.seating.rules, players=people)
            except ValueError:
                self._tell(opener, Refusal.TOO_FEW_PEOPLE)
                return
            self._free_dropped()
            self.seating = self.seating.resized(rules)
        else:
            self._free_dropped()
            self.kept.release_all()
            # People who are waiting for a seat come before bots.
            self.tick(now)
            for seat in self.seating.empty_seats:
                self.seating = self.seating.with_bot(seat, level)
        self.is_ready = True

    def _free_dropped(self) -> None:
        for person in self._dropped():
            self._free_seat_of(person.key)

    def _dropped(self) -> list[Player]:
        """The seated people who have lost their connection."""
        return [person for person in self.seating.people if not self.members.is_here(person.key)]

    def _held_by(self) -> str | None:
        """The name of a seated person who is keeping the game from starting, if anyone is."""
        for member in self.members:
            if member.holds_countdown and self.seat_of(member.key) is not None:
                return member.player.name
        return None

    def _count_down(self, now: float) -> None:
        if not self.seating.is_full or self._dropped() or self._held_by():
            self._starts_at = None
        elif not self._needs_countdown():
            self.is_ready = True
        # Any change starts the count again, so that nobody plays under rules that they never saw.
        elif self._starts_at is None or self._seating_at_countdown != self.seating:
            self._starts_at = now + self._limits.seconds_of_countdown
            self._seating_at_countdown = self.seating
        elif now >= self._starts_at:
            self.is_ready = True

    def _needs_countdown(self) -> bool:
        """Whether to count down before the game begins.

        There is no countdown if only scripts are seated, if one person plays alone, or if the table
        was drawn for a group's round, since its people have already agreed to play.
        """
        seated = [member for member in self.members if self.seat_of(member.key) is not None]
        is_attended = any(member.attended for member in seated)
        return len(seated) > 1 and is_attended and not self.seating.is_drawn
