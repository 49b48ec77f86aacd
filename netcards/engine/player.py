"""A player or spectator as a state machine, with no I/O.

Messages, commands and the time go in. What to save, what to send and one snapshot come out.
"""

import secrets
from collections import deque
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from netcards import codec
from netcards.engine import commands
from netcards.engine.commands import Command, CommandFailure, Unavailable
from netcards.engine.conduct import Conduct
from netcards.engine.errors import LobbyFault, LobbyOffence, RefusedByLobby
from netcards.engine.events import Proposal
from netcards.engine.follower import Entropy, Follower, Happening
from netcards.engine.journal import Journal, Save
from netcards.engine.seat import Seat
from netcards.engine.seating.v2 import proposal_of
from netcards.engine.snapshot import Remark, Snapshot, Status
from netcards.engine.voting import Voting
from netcards.hearts import IllegalMove, Reason
from netcards.protocol import messages, moves, v1
from netcards.protocol.charter import Charter, Level
from netcards.protocol.messages import Refusal, SeatRequest

_REMARKS_KEPT = 100
_UPLOAD_BATCH = 30_000
_VOTE_AGAIN = 15
_IN_EVERY_VERSION = (messages.Say, messages.SetBot, messages.Hinted, messages.Hold)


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


class Output(NamedTuple):
    saves: list[Save]
    messages: list[messages.ToLobby]
    """To be sent only once the saves are durable."""


@dataclass
class _Connection:
    version: int
    joined: messages.Joined | None = None
    is_current: bool = False
    tallies: tuple[messages.Tally, ...] = ()


class PlayerMachine:
    def __init__(
        self, journal: Journal, role: Role, entropy: Entropy = secrets.token_bytes
    ) -> None:
        self.role = role
        self.request = role.request
        self.room: messages.Room | None = None
        self._follower = Follower(journal, role.hosted, entropy)
        self._identity = self._follower.identity
        self.happenings = self._follower.happenings
        self._voting: Voting | None = None
        self._conduct: Conduct | None = None
        self._connection: _Connection | None = None
        self._outbox: list[messages.ToLobby] = []
        self._sent_once: set[messages.ToLobby] = set()
        self._remarks = deque[Remark](maxlen=_REMARKS_KEPT)
        self._snapshot: Snapshot | None = None
        self._table_id: int | None = None
        self._starts_at: float | None = None
        self._now, self._retries = 0.0, 0
        self._wants_seat, self._is_leaving = not role.request.watch, False
        # A script's user says "I'm back" by running it, about whatever happened before then.
        self._back_at: float = 0 if role.attended else inf
        if self._wants_seat:
            self._follower.save()

    @property
    def seat(self) -> Seat | None:
        return self._follower.seat

    @property
    def is_settled(self) -> bool:
        """Whether the lobby has logged everything that this player has signed."""
        return self._follower.pending is None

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
            return self._status() is Status.LEFT
        game, key = self.seat.game, self._identity.key
        must_sign = self.seat.in_control and game.log.charter.version > 1
        is_over = game.result is not None and (key in game.confirmed or not must_sign)
        return is_over or self._status() is Status.BARRED

    @property
    def wake_at(self) -> float:
        """When to call `tick`."""
        if self._voting is None or self._conduct is None or not self._is_online:
            return inf
        times = self._conduct.holds_back_until, self._conduct.votes_again_at
        return min([self._voting.next_change(), *(time for time in times if time > self._now)])

    @property
    def snapshot(self) -> Snapshot:
        """The same object until the next input."""
        self._snapshot = self._snapshot or self._describe()
        return self._snapshot

    @property
    def has_output(self) -> bool:
        return bool(self._outbox or self._follower.saves)

    def take_output(self) -> Output:
        output = Output(self._follower.saves, self._outbox)
        self._follower.saves, self._outbox = [], []
        return output

    def connected(self, challenge: bytes, version: int, now: float) -> None:
        self._connection, self._outbox, self._sent_once = _Connection(version), [], set()
        seat, have = self.seat, len(self._follower.lines)
        # Only someone whom the log names may upload it.
        log = seat.game.log if seat and seat.me else None
        held = messages.HeldLog(log.game, log.head(have)) if log else None
        player = self._identity.player(self.role.name, self.role.bot)
        proof, attended = self._identity.sign(challenge), self.role.attended
        self._outbox.append(
            messages.Join(player, proof, self.request, self._table_id, have, held, attended)
        )
        self.tick(now)

    def disconnected(self, now: float) -> None:
        self._connection, self._outbox, self._starts_at = None, [], None
        self._retries += 1
        # If the game now moves to another lobby, it takes every line that this player has seen.
        if self.seat and self.seat.me and self._retries == 1:
            self._follower.save()
        self.tick(now)

    def receive(self, message: messages.ToClient, now: float) -> None:
        """May raise `LobbyFault`, `RefusedByLobby` or `UnknownRules`."""
        connection, self._now = self._connection, now
        assert connection is not None
        match message:
            case messages.Upload(start) if not connection.joined:
                self._upload(start)
            case messages.Joined() if not connection.joined:
                self._check_lobbys_log(message)
                connection.joined, self._table_id = message, message.table_id
            case messages.Line(line) if connection.joined:
                self._read(line)
            case messages.Room():
                self._enter(message)
            case messages.Votes(tallies):
                connection.tallies = tallies
            case messages.Refused(why) if why not in messages.NOTICES:
                raise RefusedByLobby(why)
            case messages.Chat() | messages.Nudged() | messages.Declined() | messages.Refused():
                self._note(message)
            case _:
                raise LobbyFault(LobbyOffence.NONSENSE)
        self.tick(now)

    def command(self, command: Command, now: float) -> None:
        """May raise `IllegalMove` or `Unavailable`, and then nothing has changed."""
        self._now = now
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
                self._is_leaving = True
            case commands.Sit():
                self._sit()
            case commands.Agree(proposal):
                self._voter(proposal).agree(proposal)
                self._forget_votes()
            case commands.Decline(proposal):
                self._decline(proposal)
            case _:
                self._ask_lobby(command)
        self.tick(now)

    def tick(self, now: float) -> None:
        """Do whatever needs no choice."""
        self._now, self._snapshot = now, None
        connection, seat = self._connection, self.seat
        if connection and connection.joined and not connection.is_current:
            self._catch_up(connection, connection.joined)
        if seat and self._voting is None:
            self._voting = Voting(seat.game, self._identity.key, self.role.moved)
            self._conduct = Conduct(self._follower, seat, self._voting, not self.role.attended)
        room = self.room if self._is_online else None
        if self._voting:
            self._voting.observe(room, connection.tallies if connection else (), now)
        if not self._is_online:
            return
        status = self._status()
        if status in (Status.LEAVING, Status.LEFT, Status.REPLACED, Status.BARRED):
            self._send_once(messages.Stand())
        if self._conduct:
            self._act(self._conduct, status)
        if pending := self._follower.pending:
            self._send_once(messages.Line(pending.line))

    @property
    def _is_online(self) -> bool:
        return self._connection is not None and self._connection.is_current

    def _catch_up(self, connection: _Connection, joined: messages.Joined) -> None:
        have = len(self._follower.lines)
        if have >= joined.length:
            connection.is_current, self._retries = True, 0
            self._back_at = min(self._back_at, have)
            if self.seat:
                self.seat.game.audit_last_hand()

    def _act(self, conduct: Conduct, status: Status) -> None:
        assert self.seat is not None
        charter = self.seat.game.log.charter
        room = self.room or messages.Room(charter.name, charter.rules, False, charter.players)
        for deed in conduct.next_moves(status, room, self._now):
            if isinstance(deed, moves.Move):
                self._follower.submit(deed)
            elif deed not in self._sent_once:
                self._follower.save()
                self._send_once(deed)

    def _send_once(self, message: messages.ToLobby) -> None:
        """Once on each connection. So whatever still matters is sent again on the next."""
        if message not in self._sent_once:
            self._sent_once.add(message)
            self._outbox.append(message)

    def _forget_votes(self) -> None:
        self._sent_once = {it for it in self._sent_once if not isinstance(it, messages.Vote)}

    def _check_lobbys_log(self, joined: messages.Joined) -> None:
        # A lobby that could roll the log back could collect a seed and then let play go on.
        have = len(self._follower.lines)
        if joined.length < have:
            raise LobbyFault(LobbyOffence.SHRUNK)
        if self.seat and joined.head != self.seat.game.log.head(have):
            raise LobbyFault(LobbyOffence.FORKED)

    def _upload(self, start: int) -> None:
        batch, size = [], 0
        for line in self._follower.lines[start:]:
            if (size := size + len(codec.encode(line)) + 1) > _UPLOAD_BATCH:
                break
            batch.append(line)
        if not batch:
            raise LobbyFault(LobbyOffence.NONSENSE)
        self._outbox.append(messages.Lines(tuple(batch)))

    def _read(self, line: str) -> None:
        is_charter = self.seat is None
        # A hosted bot trusts what its own lobby logged before it arrived.
        is_old = not self._is_online
        self._follower.read(line, is_old, vouched=is_old and self.role.hosted)
        self._sent_once.discard(messages.Line(line))
        if is_charter and self.seat and not self._is_as_shown(self.seat):
            self._follower.seat = None
            self.happenings.clear()
            raise LobbyFault(LobbyOffence.FORGED)

    def _is_as_shown(self, seat: Seat) -> bool:
        """Whether a charter has the terms of the waiting room, and this player as it asked."""
        charter, room = seat.game.log.charter, self.room
        if room and _terms(room) != _terms(charter):
            return False
        if seat.me:
            return self._wants_seat
        watchers = [watcher.player.key for watcher in room.watchers] if room else []
        is_watching = not self._wants_seat or self._identity.key in watchers
        # In version 2 a later line may give this player a seat.
        return is_watching or charter.version > 1

    def _enter(self, room: messages.Room) -> None:
        self.room = room
        self._starts_at = None if room.countdown is None else self._now + room.countdown
        if room.private and room.seat_of(self._identity.key) is not None:
            # So that a room which closed while this player slept opens again with its code.
            bots = tuple(p.bot for p in room.players if p and p.bot and p.hosted)
            setup = messages.Setup(room.rules, bots[: room.rules.players - 1], True, room.options)
            self.request = SeatRequest(room.name, setup)

    def _note(
        self, said: messages.Chat | messages.Nudged | messages.Declined | messages.Refused
    ) -> None:
        age, pending = 0.0, self._follower.pending
        match said:
            case messages.Chat(number=number, age=age) if number:
                chats = (
                    it.message for it in self._remarks if isinstance(it.message, messages.Chat)
                )
                if any(chat.number == number for chat in chats):
                    return
            case messages.Declined(motion=body) if isinstance(body.move, moves.Motion):
                if self._voting:
                    self._voting.decline(proposal_of(body.move))
                if body.move.admit and body.move.admit.player.key == self._identity.key:
                    self.request = replace(self.request, knock=False)
                self._forget_votes()
            case messages.Refused(Refusal.STILL_HERE) if pending and self._conduct and self._voting:
                if isinstance(vote := pending.body.move, v1.Vote):
                    self._follower.pending = None
                    self._sent_once.discard(messages.Line(pending.line))
                    if self.role.attended:
                        self._voting.decline(Proposal(vote.out, end=vote.end))
                    else:
                        self._conduct.votes_again_at = self._now + _VOTE_AGAIN
        self._remarks.append(remark := Remark(said, self._now - age))
        if not self.role.hosted and len(self.happenings) < _REMARKS_KEPT**2:
            self.happenings.append(Happening(remark, None, is_old=age > 0))

    def _asked(self) -> Seat:
        if self.seat is None or self.snapshot.question is None:
            raise IllegalMove(Reason.NOT_NOW)
        return self.seat

    def _voter(self, proposal: Proposal) -> Voting:
        if self._voting is None or not self._voting.can_vote(proposal):
            raise Unavailable(CommandFailure.CANNOT_VOTE)
        return self._voting

    def _decline(self, proposal: Proposal) -> None:
        voting, seat = self._voter(proposal), self.seat
        assert seat is not None
        if self.room and self._is_online and (proposal in voting.open or proposal.admit):
            vote = seat.game.roster.vote(
                self._identity, proposal, seat.game.deal, self.room.stand_ins
            )
            if isinstance(vote, messages.Vote):
                self._outbox.append(replace(vote, signature=None))
        voting.decline(proposal)

    def _sit(self) -> None:
        status = self._status()
        if status is Status.BARRED:
            raise Unavailable(CommandFailure.BARRED)
        if status in (Status.WATCHING, Status.KNOCKING):
            is_old_lobby = self._connection is not None and self._connection.version == 1
            if is_old_lobby or (self.seat and self.seat.game.log.charter.version == 1):
                raise Unavailable(CommandFailure.OLD_VERSION)
            self.request = replace(self.request, watch=False, knock=True)
        self._wants_seat, self._is_leaving = True, False
        self._back_at = len(self._follower.lines)
        self._sent_once.discard(messages.Stand())
        # The key is about to be given a seat, so it must outlive this process.
        self._follower.save()
        if self._connection and self._connection.joined:
            self._outbox.append(messages.Sit())

    def _ask_lobby(self, request: commands.Request) -> None:
        connection = self._connection
        if connection is None or connection.joined is None:
            raise Unavailable(CommandFailure.OFFLINE)
        if connection.version > 1 or isinstance(request, _IN_EVERY_VERSION):
            self._outbox.append(request)
        elif isinstance(request, messages.Start) and self.room:
            empty = (seat for seat, player in enumerate(self.room.players) if player is None)
            self._outbox += [messages.SetBot(seat, request.level) for seat in empty]
        else:
            raise Unavailable(CommandFailure.OLD_VERSION)

    def _status(self) -> Status:
        seat, room, key = self.seat, self.room, self._identity.key
        is_seated = seat.in_control if seat else bool(room and room.seat_of(key) is not None)
        if seat and not is_seated and key in seat.game.roster.barred:
            return Status.BARRED
        if self._is_leaving:
            is_over = seat is not None and seat.game.result is not None
            # An outstanding commitment may yet give this player the seat.
            is_bound = is_seated or not room or not self.is_settled
            return Status.LEAVING if is_bound and not is_over else Status.LEFT
        if seat and seat.number is not None:
            if seat.game.roster.voted_out.get(key, -1) >= self._back_at:
                return Status.REPLACED
            if not is_seated and self._wants_seat:
                return Status.RETURNING
        if is_seated:
            return Status.SEATED
        is_knocking = room and any(it.player.key == key and it.wants_seat for it in room.watchers)
        return Status.KNOCKING if is_knocking else Status.WATCHING

    def _describe(self) -> Snapshot:
        seat, room, voting, key = self.seat, self.room, self._voting, self._identity.key
        status, listed = (
            self._status(),
            [*room.players, *(w.player for w in room.watchers)] if room else [],
        )
        me = (seat and seat.me) or next((p for p in listed if p and p.key == key), None)
        number = seat.number if seat else room.seat_of(key) if room else None
        may_act = self._is_online and status in (Status.SEATED, Status.RETURNING)
        offers = voting.offers() if voting and may_act else []
        urgent = voting and voting.urgent(offers)
        return Snapshot(
            me=me or self._identity.player(self.role.name, self.role.bot),
            status=status,
            online=self._is_online,
            retries=self._retries,
            room=room,
            seat=number,
            starts_at=None if seat else self._starts_at,
            table=seat.table_view() if seat else None,
            question=seat.question() if seat and may_act and self.is_settled else None,
            due_since=voting.due_since if voting else self._now,
            away=voting.away if voting else {},
            ballots=tuple(map(voting.ballot, voting.open)) if voting else (),
            offers=tuple(map(voting.ballot, offers)) if voting else (),
            vote=voting.ballot(urgent) if voting and urgent else None,
            remarks=tuple(self._remarks),
        )


def _terms(table: messages.Room | Charter) -> tuple[object, ...]:
    return table.version, table.rules, table.options, [p and p.key for p in table.players]
