"""One table: its waiting room, then its log and who is connected to it."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import trio

from lobby.limits import Limits, Refuse
from lobby.storage.store import Store, Stored
from lobby.tables.seating import Seating
from netcards import codec
from netcards.codec import Malformed
from netcards.hearts.rules import SEATS
from netcards.io.link import Link
from netcards.protocol import log, messages, moves
from netcards.protocol.charter import Player
from netcards.protocol.messages import Refusal

_logger = logging.getLogger("lobby")
# Small enough that the longest lines fit a link's queue.
_LINES_A_BATCH = 16


@dataclass(eq=False)
class Member:
    link: Link
    player: Player
    seat: int | None
    """None for a spectator."""
    has: int
    """How many lines of the log it has, or has been sent."""
    leaving: bool = False


class Table:
    def __init__(
        self, stored: Stored, store: Store, limits: Limits, changed: Callable[["Table"], None]
    ) -> None:
        self.opened_from = ""
        self.id, self.seating, self.finished = stored.id, stored.seating, stored.finished
        self.moved_at = stored.moved_at or time.time()
        self.members: list[Member] = []
        self.log: log.Log | None = None
        """Kept in memory only while the game has members."""
        self._durable = stored.length
        self._store, self._limits, self._changed = store, limits, changed
        self._dropped_at = {player.key: trio.current_time() for player in self.seating.people}
        self._results: dict[int, tuple[int, ...]] = {}
        self._will_announce = False

    @property
    def has_begun(self) -> bool:
        return self._durable > 0

    @property
    def spectators(self) -> int:
        return sum(member.seat is None for member in self.members)

    def is_connected(self, player: Player | None) -> bool:
        if player is None or player.hosted:
            return player is not None
        return any(m.player.key == player.key and not m.leaving for m in self.members)

    def is_gone(self, player: Player) -> bool:
        if self.is_connected(player):
            return False
        return trio.current_time() - self._dropped_at[player.key] >= self._limits.seconds_until_gone

    def room(self) -> messages.Room:
        seating = self.seating
        a, b, c, d = map(self.is_connected, seating.players)
        return messages.Room(
            seating.name, seating.rules, seating.private, seating.players, seating.stand_ins,
            (a, b, c, d), self.spectators,
        )  # fmt: skip

    def note(self, what: str, *values: object) -> None:
        # A private room's name is its code, and a log is often on show.
        name = (
            f"private room {self.id % 1000}"
            if self.seating.private
            else f"table {self.seating.name}"
        )
        _logger.info(f"[%s] {what}", name, *values)

    def seat(self, player: Player) -> None:
        if self.seating.is_full:
            raise Refuse(Refusal.TABLE_FULL)
        self._dropped_at[player.key] = trio.current_time()
        self._reseat(self.seating.with_player(self.seating.players.index(None), player))

    def add(self, member: Member) -> None:
        """Attach a connection, and tell it where the log stands. Then call `catch_up`."""
        if self.seating.is_full and self.log is None:
            self.log = self._load_log()
        for other in self.members:
            if other.player.key == member.player.key:
                other.leaving = True
                other.link.send(messages.Refused(Refusal.SEAT_TAKEN_OVER))
                other.link.hang_up()
        self.members.append(member)
        head = self.log.head(member.has) if self.log and 0 < member.has <= self._durable else None
        member.link.send(messages.Joined(self.id, self._durable, head))
        member.link.send(self.room())
        self._announce()

    async def catch_up(self, member: Member) -> None:
        while member.has < self._durable:
            stop = min(member.has + _LINES_A_BATCH, self._durable)
            for line in self._store.lines(self.id, member.has, stop):
                member.link.send(messages.Line(line))
            member.has = stop
            await member.link.drain()

    def remove(self, member: Member) -> None:
        self.members.remove(member)
        if member.player.key in self._dropped_at:
            self._dropped_at[member.player.key] = trio.current_time()
        self._announce()

    def free_dropped_seats(self) -> None:
        for seat, player in enumerate(self.seating.players):
            if player and self.is_gone(player):
                self.note("%s did not come back, and the seat is free", player.name)
                self._reseat(self.seating.with_player(seat, None))

    def set_bot(self, member: Member, request: messages.SetBot) -> None:
        sitting = self.seating.players[request.seat]
        is_opener = member.seat is not None and member.seat == self.room().opener
        if is_opener and not self.seating.is_full and (sitting is None or sitting.hosted):
            if request.level is None:
                self._reseat(self.seating.with_player(request.seat, None))
            else:
                self._reseat(self.seating.with_bot(request.seat, request.level))

    def stand(self, member: Member) -> None:
        if member.leaving:
            return
        member.leaving = True
        if member.seat is not None and not self.seating.is_full:
            seat, member.seat = member.seat, None
            self._reseat(self.seating.with_player(seat, None))
        else:
            self._announce()

    def say(self, member: Member, said: str) -> None:
        self._broadcast(messages.Chat(member.player.name, said, member.seat))

    def offer(self, member: Member, line: str) -> None:
        """Check a signed entry, store it, and only then relay it."""
        if self.log is None or member.seat is None:
            raise Refuse(Refusal.BAD_MESSAGE)
        try:
            body = self.log.check(line)
        except (Malformed, log.Forged, log.Forked):
            raise Refuse(Refusal.BAD_MESSAGE) from None
        except log.LogFull:
            raise Refuse(Refusal.LOG_FULL) from None
        if body.seat != member.seat:
            raise Refuse(Refusal.BAD_MESSAGE)
        if not self.log.is_fresh(body):
            return
        if isinstance(body.move, moves.Vote) and self._is_coup(self.log, body.move):
            member.link.send(messages.Refused(Refusal.STILL_HERE))
            return
        holders = list(self.log.holders)
        self._append(len(self.log), line)
        self.log.add(line, body)
        for old, new in zip(holders, self.log.holders, strict=True):
            if old != new:
                self.note("%s takes the seat of %s", new.name, old.name)
                self._announce()

    def report(self, member: Member, totals: tuple[int, ...]) -> None:
        """Two seats must agree that the game is over, unless only one person is playing."""
        if self.finished or self.log is None or member.seat is None or len(totals) != len(SEATS):
            return
        if member.player != self.log.holders[member.seat]:
            return
        self._results[member.seat] = totals
        people = sum(not holder.hosted for holder in self.log.holders)
        if list(self._results.values()).count(totals) >= min(2, people):
            self.finished = True
            self._store.finish(self.id)
            scores = zip(self.log.charter.players, totals, strict=True)
            self.note("game over: %s", ", ".join(f"{p.name} {total}" for p, total in scores))
            self._changed(self)

    def _is_coup(self, game: log.Log, vote: moves.Vote) -> bool:
        """Whether the voters would not outnumber those whom they name and who are still here.

        Of the last two players either may end the game, or a cheat could hold the other for ever.
        """
        here = sum(not self.is_gone(game.holders[seat]) for seat in vote.out)
        return here >= len(SEATS) - len(vote.out) and not (vote.end and here == 1)

    def _reseat(self, seating: Seating) -> None:
        self.seating = seating
        self._dropped_at = {p.key: self._dropped_at[p.key] for p in seating.people}
        self._store.save_seating(self.id, seating)
        self._announce()
        if charter := self.room().charter():
            self.log = log.Log(charter.line())
            self._append(0, charter.line())
            self._announce()
            names = ", ".join(player.name for player in charter.players)
            self._store.then(partial(self.note, "the game begins: %s", names))

    def _append(self, place: int, line: str) -> None:
        self.moved_at = time.time()
        self._store.append(self.id, place, line)
        self._store.then(partial(self._relay, place, line))
        self._will_announce = False

    def _relay(self, place: int, line: str) -> None:
        self._durable = place + 1
        frame = codec.encode(messages.Line(line))
        for member in self.members:
            if member.has == place:
                member.has += 1
                member.link.send_frame(frame)

    def _announce(self) -> None:
        """Changes with no line between them share one message, so a burst cannot flood a link."""
        if not self._will_announce:
            self._will_announce = True
            self._store.then(self._show_room)

    def _show_room(self) -> None:
        self._will_announce = False
        self._broadcast(self.room())
        if not self.members and self.log and len(self.log) == self._durable:
            self.log = None
        self._changed(self)

    def _broadcast(self, message: messages.ToClient) -> None:
        frame = codec.encode(message)
        for member in self.members:
            member.link.send_frame(frame)

    def _load_log(self) -> log.Log:
        """Signatures were checked on the way in. Citations are cheap, and show any damage since."""
        try:
            charter, *lines = self._store.lines(self.id, 0, self._durable)
            loaded = log.Log(charter)
            for line in lines:
                body = log.parse(line)[2]
                if loaded.head(body.cites) != body.head:
                    raise Malformed("a broken citation")
                loaded.add(line, body)
            if len(loaded) != self._durable:
                raise Malformed("a missing line")
        except (ValueError, TypeError):
            self.note("its stored log is damaged, so it cannot be resumed")
            raise Refuse(Refusal.GAME_GONE) from None
        return loaded
