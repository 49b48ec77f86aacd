"""One table: its members, its waiting room and then its game, and what is stored and relayed."""

import logging
from collections.abc import Sequence
from functools import partial

import trio
from msgspec.structs import replace

from lobby.limits import Refuse
from lobby.storage.store import Stored
from lobby.tables.chat import ChatHistory
from lobby.tables.members import Member, Members
from lobby.tables.referee import Referee, follow
from lobby.tables.seating import Seating, numbered
from lobby.tables.services import Services
from lobby.tables.stored_log import StoredLog
from lobby.tables.waiting_room import WaitingRoom
from netcards.game.game import Game
from netcards.protocol import log, messages, moves
from netcards.protocol.charter import Player
from netcards.protocol.entries import Body
from netcards.protocol.messages import Refusal

_logger = logging.getLogger("lobby")
_RETEST_VOTES = 1.0


class Table:
    def __init__(self, stored: Stored, services: Services) -> None:
        self.opened_from = ""
        self.id, self.seating, self.finished = stored.id, stored.seating, stored.finished
        self.members = Members(services.limits.seconds_until_gone)
        self.stored = StoredLog(stored, services.store, self.members)
        self.chat = ChatHistory(self.members, services.entropy)
        countdown = services.limits.seconds_of_countdown
        self.waiting = None if stored.length else WaitingRoom(self.seating, self.members, countdown)
        self.referee: Referee | None = None
        """Kept in memory only while the game has members."""
        self.is_over = stored.finished
        """It is `finished` only once its people have also signed the result."""
        self.is_damaged = False
        self.hints = [0 for _ in self.seating.rules.seats]
        self.has_room_for_bots = services.has_room_for_bots
        self._services, self._store = services, services.store
        self._has_served = False
        self._held: dict[bytes, tuple[Member, str]] = {}
        """What was offered while the table gathered its players."""
        self._will_announce = self._will_retest = False

    @property
    def number(self) -> int:
        """What the log and the console call a private room."""
        return self.id % 1000

    @property
    def players(self) -> list[Player]:
        """Those who hold a seat now, if the game is in memory; otherwise those who began it."""
        return (
            self.referee.roster.holders if self.referee else [*filter(None, self.seating.players)]
        )

    @property
    def watchers(self) -> list[Member]:
        return [m for m in self.members if self.seat_of(m.key) is None and not m.is_bot]

    @property
    def is_deserted(self) -> bool:
        is_empty = self.waiting is None and not self.members
        return is_empty and all(self.members.is_gone(p.key) for p in self.seating.people)

    @property
    def suits_old_clients(self) -> bool:
        if self.waiting:
            return True
        return self.seating.version == 1

    def seat_of(self, key: bytes) -> int | None:
        return self.referee.roster.seat_of(key) if self.referee else self.seating.seat_of(key)

    def note(self, what: str, *values: object) -> None:
        # A private room's name is its code, and a log is often on show.
        private, name = self.seating.private, self.seating.name
        place = f"private room {self.number}" if private else f"table {name}"
        _logger.info(f"[%s] {what}", place, *values)

    def load(self) -> Referee | None:
        """The game, read back if need be. None in a waiting room, or if its log is damaged."""
        if self.referee is None and self.waiting is None and not self.is_damaged:
            try:
                lines = self.stored.lines()
                if len(lines) != self.stored.durable:
                    raise log.Forked
                self._follow(follow(lines))
            except (ValueError, log.Forged, log.Forked, log.LogFull):
                self.is_damaged = True
                self.note("its stored log is damaged, so only its players can restore it")
            self.announce()
        return self.referee

    def add(self, member: Member, request: messages.SeatRequest) -> None:
        """Attach a connection, and tell it where the log stands. Then let it catch up."""
        referee = self.load()
        if self.is_damaged:
            raise Refuse(Refusal.GAME_GONE)
        if member.is_old and not self.suits_old_clients:
            raise Refuse(Refusal.NEEDS_UPDATE)
        self._name(member)
        if member.player.hosted != member.is_bot:
            raise Refuse(Refusal.BAD_MESSAGE)
        is_outsider = self.seat_of(member.key) is None and not member.is_bot
        would_watch = request.watch or not self.waiting or self.seating.is_full
        if is_outsider and would_watch and len(self.watchers) >= self._services.limits.spectators:
            raise Refuse(Refusal.TOO_MANY_WATCHING)
        if self.waiting:
            self.waiting.admit(member, request)
        self.members.add(member)
        if referee:
            referee.arrived.add(member.key)
        head = (
            referee.game.log.head(member.has)
            if referee and member.has <= self.stored.durable
            else None
        )
        member.link.send(
            messages.Joined(
                self.id,
                self.stored.durable,
                head or None,
                (referee and referee.game.log.head(self.stored.durable)) or None,
            )
        )
        if request.knock and is_outsider:
            self.sit(member)
        self.review()
        member.link.send(self.room())
        if referee and referee.tallies().tallies:
            member.link.send(referee.tallies())
        self.chat.repeat_to(member)

    def remove(self, member: Member) -> None:
        self.members.remove(member, had_seat=self.seat_of(member.key) is not None)
        self.review()

    def stand(self, member: Member) -> None:
        if not member.has_stood and self.seat_of(member.key) is not None:
            self.members.note_absence(member.key)
        member.has_stood, member.knocks = True, False
        if self.waiting:
            self.waiting.free(member.key)

    def sit(self, member: Member) -> None:
        member.has_stood = False
        if self.seat_of(member.key) is None:
            member.knocks = self.waiting is not None or self.seating.version > 1
            if not member.knocks:
                member.tell(Refusal.NO_SEAT_TO_TAKE)

    def free_dropped_seats(self) -> None:
        for person in self.seating.people:
            if self.waiting and self.members.is_gone(person.key):
                self.note("%s did not come back, and the seat is free", person.name)
                self.waiting.free(person.key)
                self.review()

    def review(self) -> None:
        """After any change to the members or the waiting room: act on it, and announce it."""
        if waiting := self.waiting:
            starts_at, is_time = waiting.starts_at, waiting.review()
            self._save(waiting.seating)
            if is_time:
                self._begin()
            elif waiting.starts_at not in (None, starts_at):
                self._services.call_later(self._services.limits.seconds_of_countdown, self.review)
        for member in self.members:
            if member.is_old and not self.suits_old_clients:
                self.members.send_away(member, Refusal.NEEDS_UPDATE)
        self._offer_held()
        self.announce()

    def offer(self, member: Member, line: str) -> None:
        """Check a signed entry, store it, and only then relay it."""
        if (referee := self.referee) is None or member.key not in referee.roster.everyone:
            raise Refuse(Refusal.BAD_MESSAGE)
        if referee.is_gathering:
            self._held[member.key] = member, line
            return
        try:
            body = referee.game.check(line)
        except (log.Forged, log.Forked):
            raise Refuse(Refusal.BAD_MESSAGE) from None
        except log.LogFull:
            raise Refuse(Refusal.LOG_FULL) from None
        if not referee.game.counts(body):
            return
        if body.by[0] != member.key:
            raise Refuse(Refusal.BAD_MESSAGE)
        if referee.allows(body):
            self._accept(referee, line, body)
        else:
            member.tell(Refusal.STILL_HERE)

    def vote(self, member: Member, vote: messages.Vote) -> None:
        if (referee := self.referee) is None or not referee.take_vote(member.key, vote):
            return
        if vote.signature is None:
            self.members.broadcast(messages.Declined(member.player.name, vote.motion))
            admit = vote.motion.move.admit if isinstance(vote.motion.move, moves.Motion) else None
            if admit and (knocker := self.members.find(admit.player.key)):
                knocker.knocks = False
                self.announce()
        self.members.broadcast(referee.tallies())
        self._carry_votes()

    def report(self, member: Member, totals: tuple[int, ...]) -> None:
        if self.referee:
            self.referee.report(member.key, totals)
            self._close_if_finished(self.referee)

    def start_from(self, game: Game, lines: Sequence[str]) -> None:
        """Take up a game that a player has uploaded, and that has been checked."""
        referee, self.waiting = self._follow(game), None
        self._save(
            replace(self.seating, game=game.log.game, uploaded=len(lines), played_here=False)
        )
        for place, line in enumerate(lines):
            self._append(place, line)
        self._index_people(referee)
        self._close_if_finished(referee)

    def extend(self, lines: Sequence[str]) -> bool:
        """Add uploaded lines. Once play has gone on here, each must pass the live tests.

        True if all were added.
        """
        referee = self.load()
        assert referee is not None
        for line in lines[len(referee.game.log) :]:
            body = referee.game.check(line, verify=False)
            if self.seating.played_here and not (
                referee.game.counts(body) and referee.allows(body)
            ):
                return False
            self._accept(referee, line, body, is_live=False)
        # A lobby that has been serving this game has lost none of it, so nobody can bring more.
        if not self._has_served:
            self._save(replace(self.seating, uploaded=len(lines)))
        return True

    def room(self) -> messages.Room:
        seating, referee, waiting = self.seating, self.referee, self.waiting
        absent = (person.key for person in seating.people if not self.members.is_here(person.key))
        watchers = [messages.Watcher(member.player, member.knocks) for member in self.watchers]
        starts_at = waiting.starts_at if waiting else None
        return messages.Room(
            seating.name,
            seating.rules,
            seating.private,
            seating.players,
            stand_ins=referee.offered if referee else seating.first_stand_ins(),
            absent=referee.absent() if referee else tuple(absent),
            watching=len(watchers),
            watchers=tuple(watchers[: messages.MAX_WATCHERS]),
            nonce=seating.nonce,
            options=seating.options,
            opener=seating.opener,
            countdown=None if starts_at is None else max(starts_at - trio.current_time(), 0),
            held_by=waiting.held_by if waiting else None,
            gathering=referee is not None and referee.is_gathering,
            hints=tuple(self.hints) if referee else (),
        )

    def announce(self) -> None:
        """Changes with no line between them share one message, so a burst cannot flood a link."""
        if not self._will_announce:
            self._will_announce = True
            self._store.then(self._show_room)

    def _name(self, member: Member) -> None:
        """A newcomer may have an absent person's name, since that may be who it is."""
        known = [*filter(None, self.seating.players)]
        if self.referee:
            known = list(self.referee.roster.everyone.values())
        present = [p for p in self.players if p.hosted or self.waiting]
        present += [other.player for other in self.members]
        unknown = numbered(member.player, present)
        member.player = next((player for player in known if player.key == member.key), unknown)

    def _save(self, seating: Seating) -> None:
        if seating != self.seating:
            self.seating = seating
            self._store.save_seating(self.id, seating)

    def _follow(self, game: Game) -> Referee:
        self.referee = Referee(game, self.members, lambda: self.seating)
        self.is_over = game.result is not None
        return self.referee

    def _begin(self) -> None:
        line, self.waiting = log.write_charter(self.seating.charter()), None
        referee = self._follow(Game(line))
        self.hints = [0 for _ in self.seating.rules.seats]
        self._save(replace(self.seating, game=referee.game.log.game))
        # The room comes first, since a client compares the charter with it.
        self.announce()
        self._append(0, line)
        self._index_people(referee)
        names = ", ".join(player.name for player in self.players)
        self._store.then(partial(self.note, "the game begins: %s", names))

    def _index_people(self, referee: Referee) -> None:
        for player in referee.roster.everyone.values():
            if not player.hosted:
                self._store.add_person(self.id, player.key)

    def _accept(self, referee: Referee, line: str, body: Body, is_live: bool = True) -> None:
        if is_live and not self._has_served:
            self._has_served = True
            self._save(replace(self.seating, played_here=True))
        holders, had_votes = list(referee.roster.holders), referee.tallies().tallies
        is_routine = (
            not isinstance(body.move, moves.Leave | moves.Motion)
            and referee.roster.everyone[body.by[0]] in holders
        )
        referee.add(line, body)
        due = [referee.roster.holders[seat].key for seat in referee.game.deal.due]
        self._append(len(referee.game.log) - 1, line, due)
        if len(referee.tallies().tallies) != len(had_votes):
            self.members.broadcast(referee.tallies())
        self._close_if_finished(referee)
        if not is_routine:
            for old, new in zip(holders, referee.roster.holders, strict=True):
                if old != new:
                    self.note("%s takes the seat of %s", new.name, old.name)
            for member in self.members:
                member.knocks = member.knocks and self.seat_of(member.key) is None
            self._index_people(referee)
            self.announce()

    def _offer_held(self) -> None:
        while self._held and self.referee and not self.referee.is_gathering:
            member, line = self._held.pop(next(iter(self._held)))
            try:
                self.offer(member, line)
            except (Refuse, ValueError):
                # It will be offered again, and refused on its own connection.
                member.link.hang_up()

    def _carry_votes(self, is_retest: bool = False) -> None:
        self._will_retest = self._will_retest and not is_retest
        while (referee := self.referee) and (agreed := referee.agreed()):
            carried = next((motion for motion in agreed if referee.allows(motion[1])), None)
            if carried is None or not referee.game.log.has_room_for(carried[0]):
                break
            self._accept(referee, *carried)
            self._offer_held()
        if referee and agreed and not self._will_retest:
            self._will_retest = True
            self._services.call_later(_RETEST_VOTES, partial(self._carry_votes, is_retest=True))

    def _close_if_finished(self, referee: Referee) -> None:
        self.is_over = referee.game.result is not None
        if self.is_over and not self.finished and referee.is_finished:
            self.finished = True
            self._store.finish(self.id)
            scores = zip(referee.roster.players, referee.game.totals, strict=True)
            self.note("game over: %s", ", ".join(f"{p.name} {total}" for p, total in scores))
            self.announce()

    def _append(self, place: int, line: str, due: Sequence[bytes] = ()) -> None:
        self.stored.append(place, line, due)
        # A change after this line gets an announcement of its own, which follows the line.
        self._will_announce = False

    def _show_room(self) -> None:
        self._will_announce = False
        if self.members:
            self.members.broadcast(self.room())
        elif self.referee and len(self.referee.game.log) == self.stored.durable:
            self.referee = None
        self._services.changed(self)
