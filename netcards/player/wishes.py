"""Whether the user wants to play, watch or leave, and the `Status` that results."""

from math import inf

from msgspec.structs import replace

from netcards.game.game import Game
from netcards.player.role import Role
from netcards.player.snapshot import Status
from netcards.protocol.charter import hosted_levels
from netcards.protocol.messages import Message, Rename, Room, SeatRequest, Setup


class Wishes:
    """What the user has asked for about their seat and name. It outlasts each connection."""

    def __init__(self, role: Role, key: bytes) -> None:
        self.name = role.name
        self.request = role.request
        """What to ask for on the next connection."""
        self.wants_seat = not role.request.watch
        self.is_leaving = False
        self._key = key
        self._back_at: float = 0 if role.attended else inf
        """The log's length when the user last said "I'm back", with the command `Sit`.

        A vote that unseated them before then no longer keeps them from their seat. For a person at
        the keyboard it starts at 0, so every such vote counts. For others, `caught_up` sets it.
        """

    def caught_up(self, log_length: int) -> None:
        """Note that the player has read the lobby's whole log.

        Starting a script counts as saying "I'm back", so a vote from before it joined no longer
        keeps it from its seat.
        """
        self._back_at = min(self._back_at, log_length)

    def sit(self, log_length: int, *, knocks: bool) -> None:
        """Take the command `Sit`. `knocks` says that the user is a watcher who asks for a seat."""
        self.wants_seat = True
        self.is_leaving = False
        self._back_at = log_length
        if knocks:
            self.request = replace(self.request, watch=False, knock=True)

    def note_request(self, request: Message) -> None:
        """Note a request that is being sent to the lobby. Only a change of name matters here."""
        if isinstance(request, Rename):
            self.name = request.name

    def stop_knocking(self) -> None:
        self.request = replace(self.request, knock=False)

    def remember(self, room: Room) -> None:
        """If this player has a seat in a private room, put the room's settings in `request`.

        If the room closes while this player is offline, the next connection then opens it again.
        """
        if room.private and room.seat_of(self._key) is not None:
            setup = Setup(
                rules=room.rules,
                bots=hosted_levels(room.players)[: room.rules.players - 1],
                private=True,
                options=room.options,
                carried=room.carried,
                names=room.names,
                seat=room.seat_of(self._key) if room.carried else None,
            )
            self.request = SeatRequest(room.name, setup)

    def status(self, game: Game | None, room: Room | None, *, is_settled: bool) -> Status:
        """`is_settled` says that the lobby has logged everything that this player has signed."""
        if game is None:
            return self._status_before_the_game(room)
        roster = game.roster
        is_holder = any(holder.key == self._key for holder in roster.holders)
        if self._key in roster.proved_cheats and not is_holder:
            return Status.BARRED
        if self.is_leaving:
            # A commitment that is on its way may yet give this player the seat.
            may_hold_seat = is_holder or room is None or not is_settled
            return Status.LEAVING if may_hold_seat and not game.result else Status.LEFT
        if roster.seat_of(self._key) is not None:
            if self._must_be_asked(game, is_holder=is_holder):
                return Status.REPLACED
            if not is_holder and self.wants_seat:
                return Status.RETURNING
        return Status.SEATED if is_holder else self._status_with_no_seat(room)

    def _must_be_asked(self, game: Game, *, is_holder: bool) -> bool:
        """Whether the user must say "I'm back" before this player signs again.

        They must if one of two things has happened since they last said it. The others voted them
        out. Or the others dropped a deal that this player had committed to, and it has signed
        nothing since.
        """
        # These are places in the log, and -1 means never.
        decided_at = game.roster.voted_out.get(self._key, -1)
        dropped_at = game.deal_dropped_at.get(self._key, -1)
        if not is_holder and dropped_at > game.last_signed.get(self._key, -1):
            decided_at = max(decided_at, dropped_at)
        return decided_at >= self._back_at

    def _status_before_the_game(self, room: Room | None) -> Status:
        is_seated = room is not None and room.seat_of(self._key) is not None
        if self.is_leaving:
            return Status.LEAVING if is_seated or room is None else Status.LEFT
        return Status.SEATED if is_seated else self._status_with_no_seat(room)

    def _status_with_no_seat(self, room: Room | None) -> Status:
        watchers = room.watchers if room else ()
        is_knocking = any(
            watcher.player.key == self._key and watcher.wants_seat for watcher in watchers
        )
        return Status.KNOCKING if is_knocking else Status.WATCHING
