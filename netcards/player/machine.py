"""A player or spectator as a state machine, with no I/O.

Messages, commands and the time go in. What to save, what to send and one snapshot come out.
"""

import secrets
from math import inf
from typing import NamedTuple

from netcards.game import events
from netcards.game.audit import Findings
from netcards.game.deal import Step
from netcards.game.events import Proposal
from netcards.game.game import Game
from netcards.hearts import IllegalMove, Reason
from netcards.player import commands, terms
from netcards.player.commands import Command, CommandFailure, Unavailable
from netcards.player.conversation import Conversation
from netcards.player.decisions import Decisions
from netcards.player.errors import LobbyFault, LobbyOffence, RefusedByLobby
from netcards.player.happenings import Happenings
from netcards.player.journal import Journal, Save
from netcards.player.own_log import Entropy, OwnLog
from netcards.player.proposals import with_valid_signatures
from netcards.player.role import Role
from netcards.player.seat import Seat
from netcards.player.snapshot import Said, Snapshot, Status
from netcards.player.wishes import Wishes
from netcards.protocol import messages, moves
from netcards.protocol.charter import Player

_CHOSEN_BY_PLAYERS = (Step.PASS, Step.PLAY)
# With these statuses the player sends `Stand`, so that the lobby does not keep its seat for it.
_WITHOUT_A_SEAT = (Status.LEAVING, Status.LEFT, Status.REPLACED, Status.BARRED)


class Output(NamedTuple):
    saves: list[Save]
    messages: list[messages.ToLobby]
    """To be sent only once the saves are durable."""


class PlayerMachine:
    def __init__(
        self, journal: Journal, role: Role, entropy: Entropy = secrets.token_bytes
    ) -> None:
        """This replays the journal, so a long game belongs in a thread."""
        self.role = role
        self.room: messages.Room | None = None
        self._happenings = Happenings(is_shown=not role.hosted)
        self.happenings = self._happenings.unread
        """The queue of events and remarks that a front has still to show."""
        self._conversation: Conversation | None = None
        self._own_log = OwnLog(journal, entropy, self._queue_events, hosted=role.hosted)
        self._key = self._own_log.identity.key
        self._wishes = Wishes(role, self._key)
        self._decisions: Decisions | None = None
        self._snapshot: Snapshot | None = None
        self._table_id: int | None = None
        self._starts_at: float | None = None
        self._is_moving_game_here = role.asked_to_resume
        """The user asked to resume the game here, and the player has not caught up yet."""
        self._now = 0.0
        self._failed_connections = 0
        self._has_key_changed = False
        if self._wishes.wants_seat:
            # The key may be given a seat at once, so it must outlive this process.
            self._own_log.save()

    @property
    def seat(self) -> Seat | None:
        return self._own_log.seat

    @property
    def game(self) -> Game | None:
        return self._own_log.game

    @property
    def is_settled(self) -> bool:
        """Whether the lobby has logged everything that this player has signed."""
        return self._own_log.pending is None

    @property
    def is_dealing(self) -> bool:
        """Whether the deal is at a step that needs no choice, such as the shuffle."""
        game = self.game
        if game is None or game.result or game.verdict:
            return False
        return game.deal.step not in _CHOSEN_BY_PLAYERS

    @property
    def has_all_signatures(self) -> bool:
        """Whether every person who holds a seat has signed the result. True if there is no game."""
        return self.game is None or self.game.is_closed

    @property
    def is_over(self) -> bool:
        """Whether the log has a result, which this player may or may not have signed."""
        return self.game is not None and self.game.result is not None

    @property
    def is_done(self) -> bool:
        """Whether this player has finished with the game, so that its secret may be deleted.

        Before the game begins, that is once it has left. After that, the game must have a result,
        and this player, if it has played, must have signed it or chosen to leave.
        """
        game = self.game
        if game is None:
            return self._status is Status.LEFT
        if game.result is None:
            return False
        has_chosen_to_go = self._wishes.is_leaving and self._key in game.roster.left
        never_played = self._key not in game.roster.have_played
        return self._key in game.confirmed or has_chosen_to_go or never_played

    @property
    def wake_at(self) -> float:
        """When to call `tick`. It is `inf` if no timer is running."""
        return self._decisions.next_change() if self._decisions and self._online else inf

    @property
    def snapshot(self) -> Snapshot:
        """The player's current state. It is cached until the next input."""
        self._snapshot = self._snapshot or self._describe()
        return self._snapshot

    def take_output(self) -> Output:
        output = Output(self._own_log.take_saves(), [])
        if self._conversation:
            output.messages.extend(self._conversation.outbox)
            self._conversation.outbox.clear()
        return output

    def connected(self, challenge: bytes, now: float) -> None:
        """Start a connection by sending `Join`, which signs `challenge` to prove the key."""
        me = self._own_log.identity
        line_count = len(self._own_log.lines)
        log = self.game.log if self.game else None
        join = messages.Join(
            player=me.player(self.role.name, self.role.bot),
            proof=me.sign(challenge),
            request=self._wishes.request,
            table_id=self._table_id,
            have=line_count,
            log=messages.HeldLog(log.game_id, log.head(line_count)) if log else None,
            attended=self.role.attended,
            resume=self._is_moving_game_here,
        )
        self._conversation = Conversation(join)
        self._has_key_changed = False
        self.tick(now)

    def disconnected(self, now: float, *, has_lobby_key_changed: bool = False) -> None:
        self._has_key_changed = has_lobby_key_changed
        self._conversation = None
        self._starts_at = None
        self._failed_connections += 1
        if self._failed_connections == 1:
            self.save_log()
        self.tick(now)

    def save_log(self) -> None:
        """Queue a save of the log, in case the game is moved. A watcher saves nothing."""
        if self.seat and self.seat.me:
            self._own_log.save()

    def receive(self, message: messages.ToClient, now: float) -> None:
        """May raise `LobbyFault`, `RefusedByLobby`, `CannotCarryOn` or `UnknownRules`.

        If `game.audit_due` is true afterwards, call `conclude` before the next message.
        """
        conversation = self._conversation
        assert conversation is not None
        match message:
            case messages.Upload(start) if not conversation.joined:
                conversation.upload(self._own_log.lines[start:])
            case messages.Joined() if not conversation.joined:
                conversation.join(message, self.game.log if self.game else None)
                self._table_id = message.table_id
            case messages.Line(line) if conversation.joined:
                self._add_line(line, conversation)
            case messages.Room():
                self._update_room(message, now)
            case messages.Votes(tallies):
                conversation.tallies = tuple(map(with_valid_signatures, tallies))
            case messages.Refused(why) if why not in messages.NOTICES:
                raise RefusedByLobby(why)
            case _ if isinstance(message, Said):
                self._hear(message, conversation, now)
            case _:
                raise LobbyFault(LobbyOffence.NONSENSE)
        self.tick(now)

    def conclude(self, findings: Findings, now: float) -> None:
        """Take the findings of `game.audit()`."""
        self._own_log.conclude(findings)
        self.tick(now)

    def command(self, command: Command, now: float) -> None:
        """May raise `IllegalMove` or `Unavailable`, and then nothing has changed."""
        self._observe(now)
        match command:
            case commands.Choose(cards):
                self._own_log.submit(self._seat_to_move().choose(cards))
            case commands.Claim():
                self._own_log.submit(self._seat_to_move().claim())
            case commands.Leave():
                self._wishes.is_leaving = True
            case commands.Sit():
                self._sit()
            case commands.Agree() | commands.Decline():
                self._vote(command)
            case _ if self._conversation and self._conversation.joined:
                self._conversation.outbox.append(command)
                self._wishes.note_request(command)
            case _:
                raise Unavailable(CommandFailure.OFFLINE)
        self._observe(now)
        self._sign_and_send()

    def tick(self, now: float) -> None:
        """Do whatever needs no choice. May raise `LobbyFault`."""
        self._catch_up()
        self._observe(now)
        if self._decisions and self._online and not self._is_auditing:
            self._decisions.check_lobby_bots_are_honest(self._status)
        self._sign_and_send()

    @property
    def _online(self) -> Conversation | None:
        """The conversation, once it has caught up with the lobby's log. Otherwise None."""
        conversation = self._conversation
        return conversation if conversation and conversation.is_caught_up else None

    @property
    def _is_auditing(self) -> bool:
        return self.game is not None and self.game.audit_due

    @property
    def _status(self) -> Status:
        return self._wishes.status(self.game, self.room, is_settled=self.is_settled)

    def _queue_events(self, happened: list[events.Event], seat: Seat) -> None:
        """Queue these events in `happenings`, for a front to show."""
        self._happenings.add_events(happened, seat, is_old=not self._online)

    def _catch_up(self) -> None:
        log = self.game.log if self.game else None
        if self._is_auditing or not (self._conversation and self._conversation.catch_up(log)):
            return
        self._failed_connections = 0
        self._wishes.caught_up(len(self._own_log.lines))
        if self._is_moving_game_here:
            self._is_moving_game_here = False
            self._own_log.note_game_moved()

    def _observe(self, now: float) -> None:
        self._now = now
        self._snapshot = None
        seat = self.seat
        if seat is None:
            return
        self._decisions = self._decisions or Decisions(self._own_log, seat, self.role)
        if self._online:
            news = self._decisions.observe(self.room, self._online.tallies, now)
        else:
            news = self._decisions.observe(None, (), now)
        self._queue_events(news, seat)

    def _sign_and_send(self) -> None:
        """Sign and send whatever this player owes without being asked: moves, votes and `Stand`."""
        online = self._online
        if online is None or self._is_auditing:
            return
        decisions = self._decisions
        if self._status in _WITHOUT_A_SEAT or (decisions and decisions.is_due_without_seed):
            online.send_once(messages.Stand())
        if decisions is None:
            return
        move = decisions.next_move(self._status)
        if move:
            self._own_log.submit(move)
        for vote in decisions.votes(self._status):
            if online.send_once(vote):
                self._own_log.save()
        pending = self._own_log.pending
        if pending and not decisions.card_awaits_last_hand_vote:
            online.send_once(messages.Line(pending.line))

    def _add_line(self, line: str, conversation: Conversation) -> None:
        if self.seat is None:
            self._own_log.begin(line, self._check_terms)
            return
        pending = self._own_log.pending
        self._own_log.add(line)
        if self._own_log.pending is not pending:
            conversation.forget(messages.Line)

    def _check_terms(self, seat: Seat) -> None:
        charter = seat.game.log.charter
        terms.check_charter(charter, self.room)
        if seat.me:
            # The lobby has seated someone who asked only to watch.
            if not self._wishes.wants_seat:
                raise LobbyFault(LobbyOffence.FORGED)
            terms.check_names(charter, seat.me, self._wishes.name)
            terms.check_carried_scores(charter, seat.number, self.role.seen)

    def _update_room(self, room: messages.Room, now: float) -> None:
        if self.seat is None and room.seat_of(self._key) is not None:
            # Seats may still change, so which seat this player has is checked later, in the
            # charter.
            terms.check_carried_scores(room, None, self.role.seen)
        self.room = room
        self._starts_at = None if room.countdown is None else now + room.countdown
        self._wishes.remember(room)

    def _hear(self, said: Said, conversation: Conversation, now: float) -> None:
        """Take in a remark from the lobby.

        A remark is unsigned, so it may cancel this player's vote or knock, but never causes one.
        """
        motion = said.motion.move if isinstance(said, messages.Declined) else None
        if isinstance(motion, moves.Motion):
            conversation.forget(messages.Vote)
            if self._decisions:
                self._decisions.hear_declined(Proposal.of(motion))
            if motion.admit and motion.admit.player.key == self._key:
                self._wishes.stop_knocking()
        self._happenings.add_remark(said, now)

    def _seat_to_move(self) -> Seat:
        if self.seat is None or self.snapshot.question is None:
            raise IllegalMove(Reason.NOT_NOW)
        return self.seat

    def _vote(self, command: commands.Agree | commands.Decline) -> None:
        """Record the answer. Votes against are queued here, and votes for by `_sign_and_send`."""
        if self._decisions is None:
            raise Unavailable(CommandFailure.CANNOT_VOTE)
        if isinstance(command, commands.Agree):
            self._decisions.agree(command.proposal)
            if self._online:
                self._online.forget(messages.Vote)
            return
        votes_against = self._decisions.decline(command.proposal)
        if self._online:
            self._online.outbox += votes_against

    def _sit(self) -> None:
        if self._status is Status.BARRED:
            raise Unavailable(CommandFailure.BARRED)
        knocks = self._status in (Status.WATCHING, Status.KNOCKING)
        self._wishes.sit(len(self._own_log.lines), knocks=knocks)
        self._own_log.save()
        if self._conversation:
            self._conversation.forget(messages.Stand)
            # Before the lobby has answered, it may be waiting for an upload instead.
            if self._conversation.joined:
                self._conversation.outbox.append(messages.Sit())

    def _describe(self) -> Snapshot:
        room = self.room
        snapshot = Snapshot(
            me=self._me(),
            status=self._status,
            online=self._online is not None,
            failed_connections=self._failed_connections,
            has_lobby_key_changed=self._has_key_changed,
            room=room,
            seat=room.seat_of(self._key) if room else None,
            starts_at=self._starts_at,
            due_since=self._now,
            remarks=tuple(self._happenings.remarks),
        )
        return self._decisions.describe(snapshot) if self._decisions else snapshot

    def _me(self) -> Player:
        """This player as the log or the lobby lists it. A taken name gets a number: "Ann 2"."""
        if self.seat and self.seat.me:
            return self.seat.me
        room = self.room
        listed = [*room.players, *(watcher.player for watcher in room.watchers)] if room else []
        for player in listed:
            if player and player.key == self._key:
                return player
        return self._own_log.identity.player(self.role.name, self.role.bot)
