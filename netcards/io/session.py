"""A player or spectator at a table, across as many connections as it takes."""

import random
from collections import deque
from collections.abc import Sequence
from typing import NoReturn

import trio
from msgspec.structs import replace

from netcards.codec import Malformed
from netcards.engine import events
from netcards.engine.events import Event
from netcards.engine.seat import Seat
from netcards.engine.table_view import TableView
from netcards.hearts import IllegalMove, Reason, View
from netcards.io.connect import (
    Connection,
    Connector,
    LobbyFault,
    LobbyOffence,
    RefusedByLobby,
    Unreachable,
    receive_reply,
)
from netcards.io.link import Link, LinkLost
from netcards.io.tasks import Notifier
from netcards.protocol import log, messages, moves
from netcards.protocol.charter import Level
from netcards.protocol.identity import Identity
from netcards.protocol.messages import Refusal, SeatRequest
from netcards.protocol.moves import Move

_FIRST_RETRY, _LONGEST_RETRY = 0.25, 4.0
_TIME_TO_LEAVE = 6
_WORTH_RETRYING = {Refusal.LOBBY_FULL, Refusal.ADDRESS_BUSY, Refusal.TOO_FAST, Refusal.TOO_SLOW}
_NOTICES = {Refusal.CHAT_TOO_FAST, Refusal.STILL_HERE}
_OFFENCE_OF = {log.Forked: LobbyOffence.FORKED, log.LogFull: LobbyOffence.NONSENSE}


class Journal:
    """What a player remembers. This one keeps nothing, which suits spectators and hosted bots."""

    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self.lines: list[str] = []
        self.unsent: str | None = None

    def save(self, lines: Sequence[str], unsent: str) -> None:
        """Make the log so far, and the entry about to be sent, durable."""

    def damaged(self) -> Exception:
        """The error to raise if what was saved turns out not to be a log."""
        return Malformed("a damaged journal")


class Session:
    """Run `run` in a task, wait on `changed`, and read the attributes."""

    def __init__(
        self, connector: Connector, journal: Journal, name: str, wish: SeatRequest,
        bot: Level | None = None, hosted: bool = False,
    ) -> None:  # fmt: skip
        self._hosted = hosted
        self.changed = Notifier()
        self.room: messages.Room | None = None
        self.seat: Seat | None = None
        """None in the waiting room."""
        self.events: deque[tuple[Event, TableView]] = deque()
        self.remarks: deque[messages.Chat | Refusal] = deque(maxlen=100)
        self.online = False
        """Connected, and up to date with the lobby's log."""
        self.retries = 0
        self.chose_to_leave = False
        self.moved_at = trio.current_time()
        """When the hand last advanced. Votes do not count, so a staller cannot reset it."""
        self.away_since: dict[int, float] = {}
        self._progress = (0, 0)
        self._connector, self._journal, self._wish = connector, journal, wish
        self._identity = Identity(journal.secret)
        self._player = self._identity.player(name, bot)
        self._link: Link | None = None
        self._table_id: int | None = None
        self._catch_up_to = 0
        self._pending: tuple[str, log.Body] | None = None
        self._leaving = False

    @property
    def seat_number(self) -> int | None:
        if self.seat:
            return None if self.seat.is_stand_in else self.seat.number
        players = self.room.players if self.room else ()
        return next((s for s, p in enumerate(players) if p and p.key == self._player.key), None)

    @property
    def is_settled(self) -> bool:
        """Whether the lobby has logged everything that this player has signed."""
        return self._pending is None

    @property
    def is_done(self) -> bool:
        """Whether there is nothing left to come back to."""
        if self.seat is None:
            return self._leaving and self._has_left()
        return self.seat.game.result is not None or self.seat.number in self.seat.game.barred

    @property
    def wants_seat(self) -> bool:
        """Whether this player will take the seat back from its stand-in."""
        return not self._leaving and not self.is_done

    @property
    def player_is_back(self) -> bool:
        """Whether this is a stand-in whose player is waiting for the seat."""
        seat, room = self.seat, self.room
        if seat is None or seat.number is None or room is None or not seat.is_stand_in:
            return False
        return room.connected[seat.number] and seat.number not in seat.game.barred

    def question(self) -> View | None:
        return self.seat.question() if self.seat and self.online and self.is_settled else None

    def away(self) -> frozenset[int]:
        """The seats held by players who are not connected."""
        if self.seat is None or self.room is None:
            return frozenset()
        holders = zip(self.seat.game.log.holders, self.room.connected, strict=True)
        absent = (seat for seat, (who, here) in enumerate(holders) if not here and not who.hosted)
        return frozenset(absent) - {self.seat.number}

    def submit(self, move: Move) -> None:
        """Sign a move, save it, and only then send it. It is resent until it is in the log."""
        if self.seat is None or not self.is_settled:
            raise IllegalMove(Reason.NOT_NOW)
        line = self.seat.sign(move)
        self._journal.save(self.seat.lines, line)
        self._pending = line, log.parse(line)[2]
        if self.online:
            self.tell(messages.Line(line))
        self.changed.notify()

    def tell(self, message: messages.ToLobby) -> None:
        if self._link:
            self._link.send(message)

    async def leave(self) -> None:
        """Free the seat, or hand it to its stand-in. Waits a while for the lobby to have that."""
        self._leaving = self.chose_to_leave = True
        self.tell(messages.Stand())
        self._work()
        with trio.move_on_after(_TIME_TO_LEAVE):
            await self.changed.until(self._has_left)

    async def run(self) -> NoReturn:
        self._restore()
        while True:
            try:
                async with self._connector.connect() as visit:
                    await self._attend(visit)
            except (LinkLost, Unreachable):
                pass
            except RefusedByLobby as refusal:
                # A seated player's password is right: someone else at this address is guessing.
                is_locked_out = refusal.why is Refusal.TOO_MANY_GUESSES and self._have
                if refusal.why not in _WORTH_RETRYING and not is_locked_out:
                    raise
            self._link, self.online = None, False
            self.retries += 1
            self.changed.notify()
            # Jitter, so that a restarted lobby is not met by every client at once.
            delay = min(_FIRST_RETRY * 2 ** min(self.retries - 1, 10), _LONGEST_RETRY)
            await trio.sleep(delay * random.uniform(0.5, 1))

    def _has_left(self) -> bool:
        if self.seat is not None:
            return not self.seat.in_control or self.seat.game.result is not None
        return self.room is not None and self.seat_number is None

    def _restore(self) -> None:
        lines = self._journal.lines
        try:
            vouched = log.vouched_for(lines, self._identity.key) if lines else 0
            for place, line in enumerate(lines):
                self._read(line, vouched=place < vouched)
            if (unsent := self._journal.unsent) and self.seat:
                body = self.seat.game.log.check(unsent)
                # A vote may have been refused, and its cause is long past.
                if self.seat.game.log.is_fresh(body) and not isinstance(body.move, moves.Vote):
                    self._pending = unsent, body
        except (LobbyFault, Malformed, log.Forged, log.Forked):
            raise self._journal.damaged() from None

    async def _attend(self, visit: Connection) -> NoReturn:
        proof = self._identity.sign(messages.challenge(visit.welcome.nonce, visit.lobby_key))
        visit.link.send(messages.Join(self._player, proof, self._wish, self._table_id, self._have))
        try:
            while True:
                self._take(await receive_reply(visit.link), visit.link)
                now = trio.current_time()
                self.away_since = {seat: self.away_since.get(seat, now) for seat in self.away()}
                self._work()
                self.changed.notify()
        except trio.Cancelled:
            # So that no game starts with someone who has just quit.
            if self.seat is None:
                self.tell(messages.Stand())
            raise

    def _take(self, message: messages.ToClient, link: Link) -> None:
        match message:
            case messages.Joined() if self._link is None:
                self._link = link
                self._resume(message)
            case messages.Line(line) if self._link:
                self._read(line)
            case messages.Room():
                self.room = message
            case messages.Chat():
                self.remarks.append(message)
            case messages.Refused(why):
                self._refused(why)
            case _:
                raise LobbyFault(LobbyOffence.NONSENSE)

    @property
    def _have(self) -> int:
        return len(self.seat.game.log) if self.seat else 0

    def _resume(self, joined: messages.Joined) -> None:
        # A lobby that could roll the log back could collect a seed and then let play go on.
        if joined.length < self._have:
            raise LobbyFault(LobbyOffence.SHRUNK)
        if self.seat and joined.head != self.seat.game.log.head(self._have):
            raise LobbyFault(LobbyOffence.FORKED)
        self._table_id, self._catch_up_to = joined.table_id, joined.length
        if self._leaving:
            self.tell(messages.Stand())

    def _refused(self, why: Refusal) -> None:
        if why not in _NOTICES:
            raise RefusedByLobby(why)
        self.remarks.append(why)
        is_vote = self._pending and isinstance(self._pending[1].move, moves.Vote)
        if why is Refusal.STILL_HERE and is_vote:
            self._pending = None

    def _read(self, line: str, vouched: bool = False) -> None:
        try:
            happened = self.seat.read(line, vouched) if self.seat else self._sit(line)
        except (Malformed, log.Forged, log.Forked, log.LogFull) as error:
            raise LobbyFault(_OFFENCE_OF.get(type(error), LobbyOffence.FORGED)) from None
        assert self.seat is not None
        deal = self.seat.game.deal
        if self._progress != (deal.serial, len(deal.entries)):
            self._progress, self.moved_at = (deal.serial, len(deal.entries)), trio.current_time()
        self._settle(self.seat)
        if happened:
            table = self.seat.table_view()
            self.events.extend((event, table) for event in happened)
            if table.result and self.online:
                self.tell(messages.Finished(table.totals))
            elif self.online and any(map(self._votes_me_out, happened)):
                # Otherwise an idle player would get the seat back, and stall the table again.
                self._leaving = True
                self.tell(messages.Stand())

    def _settle(self, seat: Seat) -> None:
        if self._pending is None or seat.game.log.is_fresh(self._pending[1]):
            return
        move, self._pending = self._pending[1].move, None
        # A lobby can void a move that it has seen by logging a vote that it had refused. A second
        # choice would give cards away, so the first is signed again.
        is_choice = isinstance(move, moves.Pass | moves.Play | moves.Claim)
        if is_choice and seat.number in seat.game.log.votes and seat.question():
            self.submit(move)

    def _votes_me_out(self, event: Event) -> bool:
        if not isinstance(event, events.Voted) or not event.carried or self._player.bot:
            return False
        return self.seat_number in event.vote.out

    def _sit(self, charter_line: str) -> list[Event]:
        seat = Seat(charter_line, None if self._wish.watch else self._identity)
        other_rules = self.room is not None and self.room.rules != seat.game.rules
        if other_rules or not (self._wish.watch or self._hosted or self._is_listed(seat)):
            raise log.Forged
        self.seat = seat
        return [events.Started()]

    def _is_listed(self, seat: Seat) -> bool:
        """Whether the charter lists this player's keys as a person's."""
        me = self._player
        listed = (replace(p, name=me.name, bot=me.bot) for p in seat.game.log.charter.players)
        return me in listed

    def _work(self) -> None:
        """Do whatever needs no choice, once up to date."""
        if self._link is None or self._have < self._catch_up_to:
            return
        if not self.online:
            self.online, self.retries = True, 0
            if self.seat and self.seat.game.result:
                self.tell(messages.Finished(self.seat.game.totals))
            elif self._pending:
                self.tell(messages.Line(self._pending[0]))
        if self.seat and self.is_settled and self.seat.in_control and not self.seat.game.result:
            move = self.seat.hand_over() if self._leaving else self._duty(self.seat)
            if move:
                self.submit(move)

    def _duty(self, seat: Seat) -> Move | None:
        move = seat.duty()
        if isinstance(move, moves.Commit) and self.player_is_back and not seat.game.is_redeal:
            return seat.hand_over()
        return move
