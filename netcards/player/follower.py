"""A player's own copy of the log, and the one entry that it may have outstanding."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from netcards.codec import Malformed
from netcards.game import events
from netcards.game.seating.roster import Body
from netcards.player.errors import LobbyFault, LobbyOffence
from netcards.player.journal import DamagedJournal, Journal, Save, vouched_for
from netcards.player.seat import Seat
from netcards.player.snapshot import Remark
from netcards.player.table_view import TableView
from netcards.protocol import log, moves, v1
from netcards.protocol.charter import UnknownRules
from netcards.protocol.identity import Identity

Entropy = Callable[[int], bytes]
_OFFENCE_OF = {log.Forked: LobbyOffence.FORKED, log.LogFull: LobbyOffence.NONSENSE}


class Happening(NamedTuple):
    event: events.Event | Remark
    table: TableView | None
    """As it stood just after the event."""
    is_old: bool


class Pending(NamedTuple):
    line: str
    body: Body


class Follower:
    """Everything signed goes through `submit`, which has the log and the entry saved first."""

    def __init__(self, journal: Journal, hosted: bool, entropy: Entropy) -> None:
        self.identity = Identity(journal.secret)
        self.seat: Seat | None = None
        self.pending: Pending | None = None
        self.happenings = deque[Happening]()
        self.saves: list[Save] = []
        self._hosted, self._entropy = hosted, entropy
        self._seeds, self._saved = dict(journal.seeds), len(journal.lines)
        try:
            self._restore(journal)
        except UnknownRules:
            raise
        except (LobbyFault, Malformed, log.Forged, log.Forked, log.LogFull):
            raise DamagedJournal from None

    @property
    def lines(self) -> list[str]:
        return self.seat.lines if self.seat else []

    def read(self, line: str, is_old: bool, vouched: bool = False) -> None:
        try:
            if self.seat is None:
                self.seat = Seat(line, self.identity, self._seeds)
                happened: list[events.Event] = [events.Started()]
            else:
                happened = self.seat.read(line, vouched)
        except UnknownRules:
            raise
        except (Malformed, log.Forged, log.Forked, log.LogFull) as error:
            raise LobbyFault(_OFFENCE_OF.get(type(error), LobbyOffence.FORGED)) from None
        # Listed as a bot, a person's client would play deals to which it had not committed.
        if (me := self.seat.me) and not self.identity.is_listed_as(me, self._hosted):
            raise LobbyFault(LobbyOffence.FORGED)
        if happened and not self._hosted:
            table = self.seat.table_view()
            self.happenings.extend(Happening(event, table, is_old) for event in happened)
        self._settle(self.seat, line)

    def commit(self) -> moves.Move:
        """A person's seed is new each time, so that a restored backup repeats none."""
        assert self.seat is not None
        deal = self.seat.game.deal
        if deal.has_escrow and not self._hosted and deal.serial not in self._seeds:
            self._seeds[deal.serial] = self._entropy(32)
            self.saves.append(Save(seed=(deal.serial, self._seeds[deal.serial])))
        return self.seat.commit()

    def submit(self, move: moves.Move) -> None:
        assert self.seat is not None and self.pending is None
        line = self.seat.sign(move)
        self.pending = Pending(line, self.seat.game.roster.read(line, verify=False))
        self.save(line)

    def save(self, unsent: str | None = None) -> None:
        self.saves.append(Save(self.lines[self._saved :], unsent=unsent))
        self._saved = len(self.lines)

    def _settle(self, seat: Seat, line: str) -> None:
        if self.pending is None or seat.game.counts(self.pending.body):
            return
        sent, self.pending = self.pending, None
        # A version 1 lobby can void a move that it has seen, by logging a vote that it had refused.
        # A second choice would give cards away, so the first is signed again.
        is_choice = isinstance(sent.body.move, moves.Pass | moves.Play | moves.Claim)
        if is_choice and line != sent.line and seat.question():
            self.submit(sent.body.move)

    def _restore(self, journal: Journal) -> None:
        vouched = vouched_for(journal.lines, self.identity.key) if journal.lines else 0
        for place, line in enumerate(journal.lines):
            self.read(line, is_old=True, vouched=place < vouched)
        if journal.unsent and self.seat:
            body = self.seat.game.check(journal.unsent)
            # A version 1 vote may have been refused, and its cause is long past.
            if self.seat.game.counts(body) and not isinstance(body.move, v1.Vote):
                self.pending = Pending(journal.unsent, body)
