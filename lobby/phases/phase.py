"""The base class of a table's two phases, the waiting room and the game.

It has what they share: people arrive, give up a seat, knock and leave.
"""

from abc import ABC, abstractmethod

from lobby.limits import Limits, Refuse
from lobby.phases import effects
from lobby.phases.effects import Effect
from lobby.phases.members import Member, Members
from lobby.phases.seating import Seating
from netcards.protocol import messages
from netcards.protocol.charter import Player
from netcards.protocol.messages import Refusal


class Phase(ABC):
    """Decides what happens at a table. After each call that may change it, call `take_effects`.
    Call `tick` when the time reaches `wake_at`.

    A call that raises `Refuse` has changed nothing, and the member who made the request is to be
    disconnected.
    """

    def __init__(self, seating: Seating, members: Members, limits: Limits) -> None:
        self.seating = seating
        self.members = members
        self._limits = limits
        self._people_at_second_table = 0
        self._effects: list[Effect] = []

    @property
    @abstractmethod
    def players(self) -> list[Player]:
        """Those who hold a seat now."""

    @abstractmethod
    def seat_of(self, key: bytes) -> int | None: ...

    @abstractmethod
    def admit(self, member: Member, request: messages.SeatRequest, now: float) -> None: ...

    @abstractmethod
    def handle(self, member: Member, request: messages.ToLobby, now: float) -> None: ...

    @abstractmethod
    def tick(self, now: float) -> None:
        """Do whatever is now called for, because time has passed or something has changed."""

    @abstractmethod
    def wake_at(self, now: float) -> float:
        """The time at which `tick` must next be called. It is infinite if there is no deadline."""

    @abstractmethod
    def room(self, now: float) -> messages.Room:
        """The message that tells clients who is at the table, and how it is set up."""

    @property
    def watchers(self) -> list[Member]:
        return [member for member in self.members.people if self.seat_of(member.key) is None]

    @property
    def left_out(self) -> list[Member]:
        """The watchers who would rather play."""
        watchers = (member for member in self.watchers if not member.has_stood_up)
        return [member for member in watchers if member.came_to_play or member.knocks]

    def take_effects(self) -> list[Effect]:
        taken = self._effects
        self._effects = []
        return taken

    def drop(self, member: Member, now: float) -> None:
        """The connection has ended. A seat is kept, since the player may come back."""
        if member not in self.members:
            return
        if not member.has_stood_up:
            self._note_absence(member, now)
        self.members.remove(member)
        self._effects.append(effects.ShowRoom())
        self.tick(now)

    def send_away(self, member: Member, why: Refusal, now: float) -> None:
        self._stand(member, now)
        self._disconnect(member, why)
        self._effects.append(effects.ShowRoom())

    def note_second_table(self, people: int) -> None:
        """Note how many people wait at the second table, which is for those who found no seat
        here."""
        if people != self._people_at_second_table:
            self._people_at_second_table = people
            self._effects.append(effects.ShowRoom())

    def _add(self, member: Member) -> None:
        """Add a connection. An earlier one with the same key is disconnected."""
        earlier = self.members.find(member.key)
        if earlier:
            self._disconnect(earlier, Refusal.SEAT_TAKEN_OVER)
        self.members.add(member)
        self._effects.append(effects.ShowRoom())

    def _check_watcher_limit(self, member: Member) -> None:
        """Raise `Refuse` if the table already has as many other watchers as it may."""
        others = [watcher for watcher in self.watchers if watcher.key != member.key]
        if len(others) >= self._limits.spectators:
            raise Refuse(Refusal.TOO_MANY_WATCHING)

    def _stand(self, member: Member, now: float) -> None:
        """Note that this member no longer wants a seat."""
        if not member.has_stood_up:
            self._note_absence(member, now)
        member.has_stood_up = True
        member.knocks = False

    def _note_absence(self, member: Member, now: float) -> None:
        if not member.is_bot and self.seat_of(member.key) is not None:
            self.members.note_absence(member.key, now)

    def _disconnect(self, member: Member, why: Refusal) -> None:
        member.has_stood_up = True
        self.members.remove(member)
        self._tell(member, why)
        self._effects.append(effects.HangUp(member))

    def _tell(self, member: Member, why: Refusal) -> None:
        self._effects.append(effects.Send(member, messages.Refused(why)))

    def _common_room_fields(self) -> messages.Room:
        """A `Room` message with the fields that both phases fill in the same way."""
        seating = self.seating
        watchers = [messages.Watcher(member.player, member.knocks) for member in self.watchers]
        return messages.Room(
            name=seating.name,
            rules=seating.rules,
            private=seating.private,
            players=seating.players,
            watching=len(watchers),
            watchers=tuple(watchers[: messages.MAX_WATCHERS]),
            nonce=seating.nonce,
            options=seating.options,
            opener=seating.opener,
            carried=seating.carried,
            names=seating.names if seating.carried else (),
            is_fixed=seating.is_fixed,
            second_table=self._people_for_a_second_table(),
        )

    def _people_for_a_second_table(self) -> int:
        """How many people a second table would have, or 0 if a second table is not offered."""
        here = len(self.left_out)
        in_all = here + self._people_at_second_table
        is_offered = here > 0 and in_all > 1 and not self.seating.is_drawn
        return in_all if is_offered else 0
