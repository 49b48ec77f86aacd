"""A player or spectator as a state machine, with no I/O.

Messages, commands and the time go in. What to save, what to send and one snapshot come out.
"""

import secrets
from collections import deque
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from netcards.game.deal import Step
from netcards.game.events import Proposal
from netcards.hearts import IllegalMove, Reason
from netcards.player import commands
from netcards.player.commands import Command, CommandFailure, Unavailable
from netcards.player.conduct import Conduct
from netcards.player.connection import Connection
from netcards.player.errors import LobbyFault, LobbyOffence, RefusedByLobby
from netcards.player.follower import Entropy, Follower, Happening
from netcards.player.intent import Intent, Role
from netcards.player.journal import Journal, Save
from netcards.player.seat import Seat
from netcards.player.snapshot import Remark, Snapshot, Status
from netcards.protocol import messages, moves
from netcards.protocol.messages import Refusal

_REMARKS_KEPT = 100
_MOST_UNREAD = 10_000
_DEALING = (Step.REVEAL, Step.COMMIT, Step.SHUFFLE, Step.UNMASK, Step.DELIVER, Step.SEAL)


class Output(NamedTuple):
    saves: list[Save]
    messages: list[messages.ToLobby]
    """To be sent only once the saves are durable."""


class PlayerMachine:
    def __init__(
        self, journal: Journal, role: Role, entropy: Entropy = secrets.token_bytes
    ) -> None:
        self.role = role
        self.room: messages.Room | None = None
        self._follower = Follower(journal, role.hosted, entropy)
        self.happenings = self._follower.happenings
        self.intent = Intent(role, self._follower)
        self._identity = self._follower.identity
        self._conduct: Conduct | None = None
        self._connection: Connection | None = None
        self._remarks = deque[Remark](maxlen=_REMARKS_KEPT)
        self._snapshot: Snapshot | None = None
        self._table_id: int | None = None
        self._starts_at: float | None = None
        self._now, self._retries = 0.0, 0
        if self.intent.wants_seat:
            # The key may be given a seat at once, so it must outlive this process.
            self._follower.save()

    @property
    def seat(self) -> Seat | None:
        return self._follower.seat

    @property
    def is_settled(self) -> bool:
        """Whether the lobby has logged everything that this player has signed."""
        return self._follower.pending is None

    @property
    def is_dealing(self) -> bool:
        """Whether the game is at a step that the programs take by themselves."""
        game = self.seat.game if self.seat else None
        return game is not None and game.result is None and game.deal.step in _DEALING

    @property
    def has_all_signatures(self) -> bool:
        """Whether no signature on the result is still to be expected."""
        game = self.seat.game if self.seat else None
        if game is None or game.log.charter.version == 1:
            return True
        people = (holder.key for holder in game.roster.holders if not holder.hosted)
        return self.is_settled and game.confirmed.issuperset(people)

    @property
    def is_done(self) -> bool:
        """Whether there is nothing left to come back to. The lobby's word cannot make it so."""
        if self.seat is None:
            return self._status is Status.LEFT
        game, key = self.seat.game, self._identity.key
        must_sign = self.seat.in_control and game.log.charter.version > 1
        is_over = game.result is not None and (key in game.confirmed or not must_sign)
        return is_over or self._status is Status.BARRED

    @property
    def wake_at(self) -> float:
        """When to call `tick`."""
        return self._conduct.next_change(self._now) if self._conduct and self._online else inf

    @property
    def snapshot(self) -> Snapshot:
        """The same object until the next input."""
        self._snapshot = self._snapshot or self._describe()
        return self._snapshot

    def take_output(self) -> Output:
        output, self._follower.saves = Output(self._follower.saves, []), []
        if self._connection:
            output.messages.extend(self._connection.outbox)
            self._connection.outbox.clear()
        return output

    def connected(self, challenge: bytes, version: int, now: float) -> None:
        seat, me, have = self.seat, self._identity, len(self._follower.lines)
        # Only someone whom the log names may upload it.
        log = seat.game.log if seat and seat.me else None
        join = messages.Join(
            me.player(self.role.name, self.role.bot),
            me.sign(challenge),
            self.intent.request,
            self._table_id,
            have,
            messages.HeldLog(log.game, log.head(have)) if log else None,
            self.role.attended,
        )
        self._connection = Connection(version, join)
        self.tick(now)

    def disconnected(self, now: float) -> None:
        self._connection, self._starts_at = None, None
        self._retries += 1
        # If the game now moves to another lobby, it takes every line that this player has seen.
        if self.seat and self.seat.me and self._retries == 1:
            self._follower.save()
        self.tick(now)

    def receive(self, message: messages.ToClient, now: float) -> None:
        """May raise `LobbyFault`, `RefusedByLobby` or `UnknownRules`."""
        connection = self._connection
        assert connection is not None
        match message:
            case messages.Upload(start) if not connection.joined:
                connection.upload(self._follower.lines[start:])
            case messages.Joined() if not connection.joined:
                connection.join(message, self.seat.game.log if self.seat else None)
                self._table_id = message.table_id
            case messages.Line(line) if connection.joined:
                self._read(line, connection)
            case messages.Room(countdown=countdown):
                self.room, self._starts_at = message, None if countdown is None else now + countdown
                self.intent.remember(message)
            case messages.Votes(tallies):
                connection.tallies = tallies
            case messages.Refused(why) if why not in messages.NOTICES:
                raise RefusedByLobby(why)
            case messages.Chat() | messages.Nudged() | messages.Declined() | messages.Refused():
                self._heed(message, connection, now)
                self._note(message, now)
            case _:
                raise LobbyFault(LobbyOffence.NONSENSE)
        self.tick(now)

    def command(self, command: Command, now: float) -> None:
        """May raise `IllegalMove` or `Unavailable`, and then nothing has changed."""
        match command:
            case commands.Choose(cards):
                seat = self._asked()
                is_pass = seat.game.deal.board is None
                if not is_pass and len(cards) != 1:
                    raise IllegalMove(Reason.NOT_NOW)
                self._follower.submit(seat.pass_cards(cards) if is_pass else seat.play(cards[0]))
            case commands.Claim():
                self._follower.submit(self._asked().claim())
            case commands.Leave():
                self.intent.is_leaving = True
            case commands.Sit():
                self._sit()
            case commands.Agree(proposal):
                self._voter(proposal).voting.agree(proposal)
                if self._connection:
                    self._connection.forget(messages.Vote)
            case commands.Decline(proposal):
                against = self._voter(proposal).decline(proposal, self.room)
                if against and self._online:
                    self._online.outbox.append(against)
            case _ if self._connection and self._connection.joined:
                self._connection.ask(command, self.room)
            case _:
                raise Unavailable(CommandFailure.OFFLINE)
        self.tick(now)

    def tick(self, now: float) -> None:
        """Do whatever needs no choice."""
        self._now, self._snapshot = now, None
        self._catch_up()
        seat, online = self.seat, self._online
        if seat and self._conduct is None:
            self._conduct = Conduct(self._follower, seat, self.role)
        if self._conduct:
            self._conduct.voting.observe(
                self.room if online else None, online.tallies if online else (), now
            )
        if online is None:
            return
        if self._status in (Status.LEAVING, Status.LEFT, Status.REPLACED, Status.BARRED):
            online.send_once(messages.Stand())
        for deed in self._conduct.next_moves(self._status, self.room, now) if self._conduct else ():
            if isinstance(deed, moves.Move):
                self._follower.submit(deed)
            elif online.send_once(deed):
                self._follower.save()
        if pending := self._follower.pending:
            online.send_once(messages.Line(pending.line))

    @property
    def _online(self) -> Connection | None:
        return self._connection if self._connection and self._connection.is_current else None

    @property
    def _status(self) -> Status:
        return self.intent.status(self.room)

    def _catch_up(self) -> None:
        connection = self._connection
        joined = connection.joined if connection and not connection.is_current else None
        if connection and joined and len(self._follower.lines) >= joined.length:
            connection.is_current, self._retries = True, 0
            self.intent.caught_up()
            if self.seat:
                self.seat.game.audit_last_hand()

    def _read(self, line: str, connection: Connection) -> None:
        is_charter, is_old, pending = self.seat is None, not self._online, self._follower.pending
        # A hosted bot trusts what its own lobby logged before it arrived.
        self._follower.read(line, is_old, vouched=is_old and self.role.hosted)
        if self._follower.pending is not pending:
            connection.forget(messages.Line)
        if is_charter and self.seat and not self.intent.accepts(self.seat, self.room):
            self._follower.seat = None
            self.happenings.clear()
            raise LobbyFault(LobbyOffence.FORGED)

    def _heed(self, said: messages.ToClient, connection: Connection, now: float) -> None:
        """A lobby's word can withdraw a vote or a knock, and never makes one."""
        match said:
            case messages.Declined(motion=body) if isinstance(motion := body.move, moves.Motion):
                connection.forget(messages.Vote)
                if self._conduct:
                    self._conduct.voting.decline(Proposal.of(motion))
                if motion.admit and motion.admit.player.key == self._identity.key:
                    self.intent.stop_knocking()
            case messages.Refused(Refusal.STILL_HERE) if self._conduct:
                if self._conduct.withdraw_refused_vote(now):
                    connection.forget(messages.Line)

    def _note(
        self,
        said: messages.Chat | messages.Nudged | messages.Declined | messages.Refused,
        now: float,
    ) -> None:
        age = 0.0
        if isinstance(said, messages.Chat) and said.number:
            if any(replace(said, age=0) == remark.message for remark in self._remarks):
                return
            said, age = replace(said, age=0), said.age
        self._remarks.append(remark := Remark(said, now - age))
        if not self.role.hosted and len(self.happenings) < _MOST_UNREAD:
            self.happenings.append(Happening(remark, None, is_old=age > 0))

    def _asked(self) -> Seat:
        if self.seat is None or self.snapshot.question is None:
            raise IllegalMove(Reason.NOT_NOW)
        return self.seat

    def _voter(self, proposal: Proposal) -> Conduct:
        if self._conduct is None or not self._conduct.voting.can_vote(proposal):
            raise Unavailable(CommandFailure.CANNOT_VOTE)
        return self._conduct

    def _sit(self) -> None:
        connection, knocks = self._connection, self._status in (Status.WATCHING, Status.KNOCKING)
        if self._status is Status.BARRED:
            raise Unavailable(CommandFailure.BARRED)
        is_old_game = self.seat is not None and self.seat.game.log.charter.version == 1
        if knocks and (is_old_game or (connection and connection.version == 1)):
            raise Unavailable(CommandFailure.OLD_VERSION)
        self.intent.sit(knocks)
        self._follower.save()
        if connection:
            connection.forget(messages.Stand)
            # Before the lobby has answered, it may be waiting for an upload instead.
            if connection.joined:
                connection.outbox.append(messages.Sit())

    def _describe(self) -> Snapshot:
        seat, room, key, status = self.seat, self.room, self._identity.key, self._status
        listed = [*room.players, *(it.player for it in room.watchers)] if room else []
        me = (seat.me if seat else None) or next((p for p in listed if p and p.key == key), None)
        snapshot = Snapshot(
            me=me or self._identity.player(self.role.name, self.role.bot),
            status=status,
            online=self._online is not None,
            retries=self._retries,
            room=room,
            seat=room.seat_of(key) if room else None,
            starts_at=self._starts_at,
            due_since=self._now,
            remarks=tuple(self._remarks),
        )
        return self._conduct.describe(snapshot) if self._conduct else snapshot
