"""One running table: its connections, its storage and its timer.

The table's decisions are made by its phase, `Waiting` or `Playing`, which does no I/O. The table
gives the phase each request and the time, and carries out the effects that the phase asks for.
"""

import logging
import time
from collections.abc import Callable, Sequence
from functools import partial
from math import inf

import trio
from msgspec.structs import replace

from lobby.phases import effects
from lobby.phases.members import Member, Members
from lobby.phases.playing import Playing
from lobby.phases.seating import Seating
from lobby.phases.waiting import Waiting
from lobby.storage.store import StoredTable
from lobby.tables.audits import SharedAudits
from lobby.tables.chat import TableChat
from lobby.tables.services import Services
from lobby.tables.stored_log import Reader, StoredLog
from netcards.game.game import Game
from netcards.game.stored import read_part
from netcards.io.tasks import Notifier
from netcards.protocol import log, messages
from netcards.protocol.charter import Player
from netcards.protocol.charter_line import write_charter
from netcards.protocol.messages import Refusal

_LINES_IN_A_PART = 50
_logger = logging.getLogger("lobby")
_SECONDS_UNTIL_A_GAME_IS_OLD = 3600


class Table:
    """A waiting room, or the game that it has become.

    Await `wait_until_ready` before `join` or `handle`, and await nothing else in between.
    """

    def __init__(self, stored: StoredTable, services: Services) -> None:
        self.id = stored.id
        self.seating = stored.seating
        self.has_ended = stored.has_ended
        """The game is over, or the host has closed it."""
        self.opened_from = ""
        """The address of the client that opened the table. Empty if it was read from disk."""
        self.members = Members(services.limits.seconds_until_gone, trio.current_time())
        self.log = StoredLog(stored, services.store)
        self.chat = TableChat(self.log.broadcast, services.entropy)
        self.audits = SharedAudits(services.offload)
        self.phase: Waiting | Playing | None = None
        """None while the game is only on disk, or if its log there is damaged."""
        self.is_damaged = False
        """The stored log could not be replayed."""
        self.other_ending: Sequence[str] = ()
        """A finished copy of this game that could not replace the table's own. It is kept only in
        memory, for the players to fetch."""
        self.used_at = trio.current_time()
        """When the table was last asked for or left, on trio's clock."""
        self.listeners: list[Callable[[Table], None]] = []
        """Each is called once a change to the seats or the members is durable."""
        self._services = services
        self._store = services.store
        self._timer: trio.CancelScope | None = None
        self._loading = trio.Lock()
        self._audited = Notifier()
        self._last_opener = next(iter(stored.seating.names), "nobody")
        self._has_been_loaded = False
        """Whether this table has had its game in memory. Only a first load waits for the players to
        bring any lines that the lobby lacks."""
        self._is_room_message_queued = False
        if stored.seating.game is None and not stored.length:
            self.phase = Waiting(stored.seating, self.members, services.limits, trio.current_time())
            self.apply()

    @property
    def waiting(self) -> Waiting | None:
        return self.phase if isinstance(self.phase, Waiting) else None

    @property
    def playing(self) -> Playing | None:
        return self.phase if isinstance(self.phase, Playing) else None

    @property
    def game(self) -> Game | None:
        return self.playing.game if self.playing else None

    @property
    def is_over(self) -> bool:
        """Whether the game has finished. Unlike `has_ended`, this is false for a closed table."""
        return self.has_ended and not self.seating.closed

    @property
    def players(self) -> list[Player]:
        """Those who hold a seat now or, if the game is only on disk, those who began it."""
        return self.phase.players if self.phase else list(filter(None, self.seating.players))

    @property
    def is_deserted(self) -> bool:
        """Whether this is a game at which no seat's owner is present, and either they have all been
        away for a while or its last move was over an hour ago."""
        owners = self.game.roster.owners if self.game else self.seating.people
        keys = [owner.key for owner in owners if owner]
        if self.waiting or any(map(self.members.is_here, keys)):
            return False
        # Absence is timed only from the lobby's start, so also look at the age of the last move.
        is_stale = time.time() - self.log.last_move_at > _SECONDS_UNTIL_A_GAME_IS_OLD
        return is_stale or all(self.members.is_gone(key, trio.current_time()) for key in keys)

    @property
    def opener_name(self) -> str:
        """The opener's name.

        A room with nobody seated gives the name of its last opener, or else of the first person
        whom it expects.
        """
        seat = self.seating.opener
        opener = None if seat is None else self.seating.players[seat]
        return opener.name if opener else self._last_opener

    def seat_of(self, key: bytes) -> int | None:
        return self.phase.seat_of(key) if self.phase else self.seating.seat_of(key)

    def note(self, text: str) -> None:
        """Write a line in the lobby's output.

        Others can often see the host's screen, so a private room's code is never written.
        """
        is_private = self.seating.private
        label = f"{self.opener_name}'s private room" if is_private else f"table {self.seating.name}"
        _logger.info("[%s] %s", label, text)

    async def wait_until_ready(self) -> None:
        """Wait until the game is in memory, unless it is damaged, and no audit is due."""
        if self.phase is None:
            async with self._loading:
                if self.phase is None and not self.is_damaged:
                    await self._load()
        await self._audited.until(lambda: not (self.game and self.game.audit_due))
        self.used_at = trio.current_time()

    def unload(self) -> None:
        """Free the memory of the game. `wait_until_ready` reads it from disk again."""
        self.phase = None
        if self._timer:
            self._timer.cancel()

    def join(self, member: Member, reader: Reader, request: messages.SeatRequest) -> None:
        """Attach a connection, and tell it how long the log is. Call `log.catch_up` for it next."""
        assert self.phase is not None
        self.phase.admit(member, request, trio.current_time())
        self.log.readers[member] = reader
        reader.link.send(self._joined(reader.next_place))
        reader.link.send(self._room(self.phase))
        if self.playing and self.playing.votes:
            reader.link.send(self.playing.votes.message())
        if not member.is_bot:
            for chat in self.chat.recent():
                reader.link.send(chat)
        self.apply()

    def handle(self, member: Member, request: messages.ToLobby) -> None:
        if self.phase and member in self.members:
            self.phase.handle(member, request, trio.current_time())
            self.apply()

    def drop(self, member: Member) -> None:
        self.log.readers.pop(member, None)
        self.used_at = trio.current_time()
        if self.phase:
            self.phase.drop(member, trio.current_time())
            self.apply()

    def send_away(self, members: Sequence[Member], why: Refusal) -> None:
        if self.phase:
            for member in members:
                self.phase.send_away(member, why, trio.current_time())
            self.phase.tick(trio.current_time())
            self.apply()

    def continue_with(self, seating: Seating, game: Game, lines: Sequence[str]) -> None:
        """Go on with a checked log that is new to this table, or that extends its own."""
        earlier = self.playing
        seating = replace(seating, game=game.log.game_id)
        now = trio.current_time()
        self.phase = Playing(seating, self.members, self._services.limits, game, now)
        self._has_been_loaded = True
        self.phase.store(lines, len(earlier.game.log) if earlier else 0)
        if earlier:
            self.phase.inherit_from(earlier, now)
        self.apply()

    def show_other_ending(self, lines: Sequence[str]) -> None:
        """Tell the players of a copy of this game that was finished elsewhere.

        With no lines, the table forgets any such copy.
        """
        self.other_ending = lines
        self._queue_room_message()

    def set_closed(self, *, closed: bool) -> None:
        self.has_ended = closed
        self._store_seating(replace(self.seating, closed=closed))
        if self.phase:
            self.phase.seating = self.seating
        if closed:
            self._store.note_ending(self.id)
        else:
            self._store.undo_ending(self.id)
        self._queue_room_message()

    def apply(self) -> None:
        """Carry out what the phase has asked for, and set the timer for its next deadline."""
        phase = self.phase
        if phase is None:
            return
        for effect in phase.take_effects():
            self._carry_out(effect)
        if isinstance(phase, Waiting) and phase.is_ready:
            self._begin()
            return
        deadline = phase.wake_at(trio.current_time())
        if self._timer:
            self._timer.deadline = deadline
        elif deadline < inf:
            self._timer = trio.CancelScope(deadline=deadline)
            self._services.nursery.start_soon(self._wake, self._timer)

    async def _wake(self, timer: trio.CancelScope) -> None:
        """Wait for the timer. Then run the audit if one is due, or else give the phase the time."""
        with timer:
            await trio.sleep_forever()
        playing = self.playing
        if playing and playing.game.audit_due:
            findings = await self.audits.audit(playing.game)
            playing.conclude(findings, trio.current_time())
            self._audited.notify()
        elif self.phase:
            self.phase.tick(trio.current_time())
        self._timer = None
        self.apply()

    def _carry_out(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Send(member, message):
                self.log.readers[member].link.send(message)
            case effects.Broadcast(message):
                self.log.broadcast(message)
            case effects.HangUp(member):
                self.log.readers.pop(member).link.hang_up()
            case effects.ShowRoom():
                self._queue_room_message()
            case effects.StoreSeating(seating):
                self._store_seating(seating)
            case effects.StoreLines(place, lines):
                self.log.append(place, lines)
                # A later change to the room must be sent after this line, so it cannot share a
                # message with an earlier change.
                self._is_room_message_queued = False
            case effects.StorePerson(key):
                self._store.add_person(self.id, key)
            case effects.StoreEnding():
                self.has_ended = True
                self._store.note_ending(self.id)
            case effects.Note(text):
                self._store.when_durable(partial(self.note, text))

    def _store_seating(self, seating: Seating) -> None:
        self._last_opener = self.opener_name
        self.seating = seating
        self._store.save_seating(self.id, seating)

    def _begin(self) -> None:
        line = write_charter(self.seating.charter())
        self.continue_with(self.seating, Game(line), [line])
        names = ", ".join(player.name for player in self.players)
        self._carry_out(effects.Note(f"the game begins: {names}"))

    async def _load(self) -> None:
        game = await self._replay()
        if game is None:
            self.is_damaged = True
            self.note(f"its log in {self._store.path} is damaged. Its players can bring it back")
            return
        now = trio.current_time()
        self.phase = Playing(self.seating, self.members, self._services.limits, game, now)
        if not self._has_been_loaded:
            self.phase.gather_after_restart(now)
        self._has_been_loaded = True
        if self.is_over != (game.result is not None) and not self.seating.closed:
            self._correct_ending(game)
        self.apply()

    async def _replay(self) -> Game | None:
        lines = await self._services.offload(self.log.read_all)
        if not lines or len(lines) != self.log.durable_length:
            return None
        try:
            game = Game(lines[0])
            for start in range(1, len(lines), _LINES_IN_A_PART):
                places = range(start, min(start + _LINES_IN_A_PART, len(lines)))
                await self._services.replay_part(partial(read_part, game, lines, places))
        except (ValueError, log.Forged, log.Forked, log.LogFull):
            return None
        return game if game.log.game_id == self.seating.game else None

    def _correct_ending(self, game: Game) -> None:
        """Make the stored ending agree with the game's log.

        Version 2 stored an ending only once everyone had signed it.
        """
        if game.result:
            self._carry_out(effects.StoreEnding())
        else:
            self.set_closed(closed=False)

    def _joined(self, lines_held: int) -> messages.Joined:
        """The reply to a client that joins, and that already holds this many lines of the log."""
        length = self.log.durable_length
        if self.game is None:
            return messages.Joined(self.id, length, None, None)
        head = self.game.log.head(lines_held) if lines_held <= length else None
        return messages.Joined(self.id, length, head or None, self.game.log.head(length) or None)

    def _room(self, phase: Waiting | Playing) -> messages.Room:
        return replace(phase.room(trio.current_time()), other_ending=len(self.other_ending))

    def _queue_room_message(self) -> None:
        """Send everyone the state of the room, and call the listeners, once the writes queued so
        far are on disk.

        Changes with no line of the log between them share one message, so that a burst of changes
        cannot flood a link.
        """
        if not self._is_room_message_queued:
            self._is_room_message_queued = True
            self._store.when_durable(self._send_room_message)

    def _send_room_message(self) -> None:
        self._is_room_message_queued = False
        if self.phase and self.members:
            self.log.broadcast(self._room(self.phase))
        for listener in list(self.listeners):
            listener(self)
