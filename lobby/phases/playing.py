"""The phase of a table once its game has begun: which lines it logs, and when a vote carries."""

from collections import deque
from collections.abc import Sequence
from math import inf

from msgspec.structs import replace

from lobby.limits import Limits, Refuse
from lobby.phases import effects, names
from lobby.phases.members import Member, Members
from lobby.phases.phase import Phase
from lobby.phases.referee import Referee
from lobby.phases.seating import Seating
from lobby.phases.votes import Votes
from netcards.game.audit import Findings
from netcards.game.game import Game
from netcards.protocol import entries, log, messages, moves
from netcards.protocol.charter import Player
from netcards.protocol.entries import Body
from netcards.protocol.identity import is_signed
from netcards.protocol.messages import Refusal, SeatRequest

_SECONDS_BETWEEN_TESTS_OF_A_VOTE = 1.0


class Playing(Phase):
    """A table whose game has begun.

    While `game.audit_due` is true, pass in no request. Run the audit, and call `conclude`.
    """

    def __init__(
        self, seating: Seating, members: Members, limits: Limits, game: Game, now: float
    ) -> None:
        super().__init__(seating, members, limits)
        self.game = game
        self.referee = Referee(game, members, seating.secret, now)
        self.votes = Votes()
        self._roster = game.roster
        self._hints = [0 for _ in game.rules.seats]
        """How many hints each seat has asked for."""
        self._arrived = {member.key for member in members}
        """The keys of those who have connected since this game was put in memory, even if they have
        left again."""
        self._gathers_until = inf if len(game.log) == seating.uploaded else -inf
        """Until this time the game is gathering: it logs no move while one of its people has yet to
        arrive. A game with no new line since its upload has no time limit (`inf`), and gathers
        until they have all arrived or a motion carries. `-inf` means that it is not gathering."""
        self._held: dict[bytes, tuple[str, Body]] = {}
        """By the author's key, the checked lines that cannot be logged yet."""
        self._knockers_who_left = deque[Player](maxlen=limits.spectators)
        """Those who were knocking when they left the finished game. Its rematch may keep seats for
        them."""
        self._last_holders = list(game.roster.holders)
        self._last_owners = list(game.roster.owners)

    @property
    def players(self) -> list[Player]:
        return self._roster.holders

    def seat_of(self, key: bytes) -> int | None:
        return self._roster.seat_of(key)

    def is_gathering(self, now: float) -> bool:
        """Whether the game is waiting for a player who may have more of the log than this lobby."""
        if now >= self._gathers_until or self.game.result:
            return False
        return any(person.key not in self._arrived for person in self._roster.people_seated)

    def knockers(self) -> list[Player]:
        """The people who are asking for a seat, or were when they left the finished game."""
        here = [member.player for member in self.members if member.knocks]
        return list(dict.fromkeys([*self._knockers_who_left, *here]))

    def drop(self, member: Member, now: float) -> None:
        if member.knocks and self.game.result:
            self._knockers_who_left.append(member.player)
        super().drop(member, now)

    def gather_after_restart(self, now: float) -> None:
        """Wait a while for the players.

        The lobby may have been restored from an older copy, and only their logs would show it.
        """
        until = now + self._limits.seconds_to_gather
        self._gathers_until = max(self._gathers_until, until)

    def inherit_from(self, earlier: "Playing", now: float) -> None:
        """Keep the votes, lines and hints that clients sent before an upload extended the log."""
        self.votes = earlier.votes
        self._held = earlier._held
        self._hints = earlier._hints
        self._arrived |= earlier._arrived
        self._on_game_changed(now)
        self.tick(now)

    def store(self, lines: Sequence[str], start: int) -> None:
        """Ask the table to store a game that has just begun or been uploaded.

        `lines` is the whole log. The lines before the place `start` are stored already.
        """
        self._effects.append(effects.StoreSeating(self.seating))
        # The room is sent before the lines, because a client checks the charter against the room.
        self._effects.append(effects.ShowRoom())
        self._effects.append(effects.StoreLines(start, lines[start:]))
        self._store_people()
        if self.game.result:
            self._end()
            self._store_confirmation()

    def admit(self, member: Member, request: SeatRequest, now: float) -> None:
        known = self._roster.everyone.get(member.key)
        # This lobby's bots may use only bots' keys from the log, and no other client may use one.
        if member.is_bot != (known is not None and known.hosted):
            raise Refuse(Refusal.BAD_MESSAGE)
        if not member.is_bot and self.seat_of(member.key) is None:
            self._check_watcher_limit(member)
        member.player = known or self._with_distinct_name(member.player)
        self._add(member)
        if known:
            self._arrived.add(member.key)
        if request.knock:
            self._sit(member)
        self.tick(now)

    def handle(self, member: Member, request: messages.ToLobby, now: float) -> None:
        """Act on a request. One that is meant for a waiting room is ignored, and not refused, since
        it may have been sent just before the game began."""
        seat = self.seat_of(member.key)
        match request:
            case messages.Line(line):
                self._receive_line(member, line, now)
            case messages.Vote(motion, signature):
                self._vote(member, motion, signature)
            case messages.Stand():
                self._stand(member, now)
                self._effects.append(effects.ShowRoom())
            case messages.Sit():
                self._sit(member)
            case messages.Hinted() if seat is not None:
                self._hints[seat] += 1
                self._effects.append(effects.ShowRoom())
        self.tick(now)

    def conclude(self, findings: Findings, now: float) -> None:
        """Apply the findings of the audit that was due."""
        self.game.conclude(findings)
        self._on_game_changed(now)
        if self.game.result:
            self._end()
        self.tick(now)

    def add_signature(self, line: str, now: float) -> None:
        """Log a signature on the result that was given at another lobby. Ignore any other line."""
        try:
            body = self.game.check(line)
        except (log.Forged, log.Forked, log.LogFull):
            return
        if isinstance(body.move, moves.Result) and self.game.would_take_effect(body):
            self._log(line, body, now)

    def tick(self, now: float) -> None:
        if self._gathers_until != -inf and not self.is_gathering(now):
            self._gathers_until = -inf
            self.referee.restart_clock(now)
            self._effects.append(effects.ShowRoom())
        while not self.game.audit_due:
            ready = self._motion_to_carry(now) or self._held_line_to_log(now)
            if ready is None:
                break
            self._log(*ready, now)

    def wake_at(self, now: float) -> float:
        if self.game.audit_due:
            return now
        # A motion that has all its signatures may still have to wait for a seat to be overdue.
        if self.votes.agreed():
            return now + _SECONDS_BETWEEN_TESTS_OF_A_VOTE
        return self._gathers_until if self.is_gathering(now) else inf

    def room(self, now: float) -> messages.Room:
        watchers = [member.player.name for member in self.watchers]
        return replace(
            self._common_room_fields(),
            stand_ins=self.referee.bots.stand_ins(watchers),
            absent=self.referee.absent(),
            gathering=self.is_gathering(now),
            hints=tuple(self._hints),
        )

    def _with_distinct_name(self, newcomer: Player) -> Player:
        """Add a number to the newcomer's name if it looks like that of a seated bot or of someone
        who is connected.

        A newcomer may share an absent person's name, since they may be that person on another
        machine.
        """
        present = [holder for holder in self._roster.holders if holder.hosted]
        present += [member.player for member in self.members if member.key != newcomer.key]
        name = names.for_person(newcomer.name, [player.name for player in present])
        return replace(newcomer, name=name)

    def _sit(self, member: Member) -> None:
        """Undo `Stand` for a member who has a seat. Any other member begins to knock."""
        member.has_stood_up = False
        member.knocks = self.seat_of(member.key) is None
        if member.knocks and not self.referee.has_seat_to_give():
            self._tell(member, Refusal.NO_SEAT_TO_TAKE)
        self._effects.append(effects.ShowRoom())

    # Lines.

    def _receive_line(self, member: Member, line: str, now: float) -> None:
        """Check a line that a client has sent, and hold it until `tick` can log it."""
        if member.key not in self._roster.everyone:
            raise Refuse(Refusal.BAD_MESSAGE)
        try:
            body = self.game.check(line)
        except (log.Forged, log.Forked):
            raise Refuse(Refusal.BAD_MESSAGE) from None
        except log.LogFull:
            raise Refuse(Refusal.LOG_FULL) from None
        if not self.game.would_take_effect(body):
            return
        # A client may send only its own moves. A motion is logged only by way of `Vote` messages.
        if body.by[0] != member.key or isinstance(body.move, moves.Motion):
            raise Refuse(Refusal.BAD_MESSAGE)
        move = body.move
        length_at_upload = self.seating.uploaded
        if isinstance(move, moves.Leave) and not self.referee.allows_leave(
            body, move, length_at_upload
        ):
            self._tell(member, Refusal.BOT_NOT_OFFERED)
        else:
            self._held[member.key] = (line, body)

    def _held_line_to_log(self, now: float) -> tuple[str, Body] | None:
        """Remove and return a held line that can be logged now.

        A player's leave is a breach if it lacks a seed that the deal needs in order to go on. Such
        a leave stays held until the deal no longer needs that seed.
        """
        if self.is_gathering(now):
            return None
        for key, (line, body) in list(self._held.items()):
            if not self.game.breach(body):
                del self._held[key]
                if self.game.would_take_effect(body) and self.game.log.has_room_for(line):
                    return line, body
        return None

    def _log(self, line: str, body: Body, now: float) -> None:
        was_over = self.game.result is not None
        self._effects.append(effects.StoreLines(len(self.game.log), [line]))
        self.game.add(line, body)
        self._gathers_until = -inf
        self._on_game_changed(now)
        if was_over:
            self._store_confirmation()
        elif self.game.result:
            self._end()

    def _on_game_changed(self, now: float) -> None:
        self.referee.follow(now)
        open_motions = len(self.votes)
        self.votes.keep_only(self.game.would_take_effect)
        if len(self.votes) != open_motions:
            self._effects.append(effects.Broadcast(self.votes.message()))
        if self._last_holders != self._roster.holders or self._last_owners != self._roster.owners:
            self._on_seats_changed()

    def _on_seats_changed(self) -> None:
        for old, new in zip(self._last_holders, self._roster.holders, strict=True):
            if old != new:
                self._effects.append(effects.Note(f"{new.name} takes the seat of {old.name}"))
        self._last_holders = list(self._roster.holders)
        self._last_owners = list(self._roster.owners)
        for member in self.members:
            if self.seat_of(member.key) is not None:
                member.knocks = False
        self._store_people()
        self._effects.append(effects.ShowRoom())

    def _store_people(self) -> None:
        for player in self._roster.everyone.values():
            if not player.hosted:
                self._effects.append(effects.StorePerson(player.key))

    def _end(self) -> None:
        scores = zip(self._roster.players, self.game.totals, strict=True)
        listed = ", ".join(f"{player.name} {total}" for player, total in scores)
        self._effects.append(effects.StoreEnding())
        self._effects.append(effects.Note(f"game over: {listed}"))
        self._effects.append(effects.ShowRoom())

    def _store_confirmation(self) -> None:
        """If everyone has now signed the result, store that fact."""
        if self.game.is_confirmed:
            self.seating = replace(self.seating, confirmed=True)
            self._effects.append(effects.StoreSeating(self.seating))

    # Votes.

    def _vote(self, member: Member, body: Body, signature: bytes | None) -> None:
        """Count a vote. One with no signature is a vote against.

        A vote that has no effect is ignored, and not refused, because its motion may have become
        out of date while the vote was on its way here.
        """
        motion = body.move
        if not isinstance(motion, moves.Motion) or member.key not in body.by:
            return
        if not self.game.would_take_effect(body) or self.game.breach(body):
            return
        if signature is None:
            self._decline(member, body, motion)
        elif not is_signed(member.key, signature, entries.to_sign(body)):
            return
        elif self.referee.names_only_offered_bots(motion):
            self.votes.add(body, member.key, signature)
        self._effects.append(effects.Broadcast(self.votes.message()))

    def _decline(self, member: Member, body: Body, motion: moves.Motion) -> None:
        """One vote against ends a motion. If it was to admit a watcher, they stop knocking."""
        self.votes.withdraw(body)
        self._effects.append(effects.Broadcast(messages.Declined(member.player.name, body)))
        knocker = self.members.find(motion.admit.player.key) if motion.admit else None
        if knocker:
            knocker.knocks = False
            self._effects.append(effects.ShowRoom())

    def _motion_to_carry(self, now: float) -> tuple[str, Body] | None:
        """The line and body of a motion that has all its signatures, and may be logged now."""
        for line, body in self.votes.agreed():
            assert isinstance(body.move, moves.Motion)
            is_gathering = self.is_gathering(now)
            if not self.referee.allows_motion(body.move, now, is_gathering=is_gathering):
                continue
            if self.game.log.has_room_for(line) and not self.game.breach(body):
                return line, body
        return None
