"""A player's own copy of the log, and the one entry that it may have on its way to the lobby."""

from collections.abc import Callable
from typing import NamedTuple

from netcards.codec import Malformed
from netcards.game import events
from netcards.game.audit import Findings
from netcards.game.game import Breach, Game
from netcards.player.errors import LobbyFault, LobbyOffence
from netcards.player.journal import DamagedJournal, Journal, Save
from netcards.player.seat import Seat
from netcards.protocol import entries, log, moves
from netcards.protocol.charter import UnknownRules
from netcards.protocol.entries import Body
from netcards.protocol.identity import Identity

Entropy = Callable[[int], bytes]
"""Returns that many random bytes."""
_BAD_LINE_ERRORS = (Malformed, log.Forged, log.Forked, log.LogFull)
# What each fault in a line is reported as. Any other bad line counts as `FORGED`.
_OFFENCE_FOR = {
    log.Forked: LobbyOffence.FORKED,
    log.LogFull: LobbyOffence.NONSENSE,
    Breach.MINORITY_MOTION: LobbyOffence.UNFAIR_VOTE,
    Breach.SEEDLESS_LEAVE: LobbyOffence.UNFAIR_DEAL,
}


class Pending(NamedTuple):
    """An entry that this player has signed, and that the lobby has not logged yet."""

    line: str
    body: Body


class OwnLog:
    """Checks each line from the lobby, signs this player's entries, and queues what to save.

    Every entry that this player signs alone goes through `submit`, which queues a save of the log
    and of the entry. Votes on a motion are signed in `Decisions.votes`.
    """

    def __init__(
        self,
        journal: Journal,
        entropy: Entropy,
        report: Callable[[list[events.Event], Seat], None],
        *,
        hosted: bool,
    ) -> None:
        """`report` is called with the events of each line, whether it is restored or new.

        `hosted` says that this player is a bot that the lobby runs.
        """
        self.identity = Identity(journal.secret)
        self.seat: Seat | None = None
        self.pending: Pending | None = None
        self.length_when_moved = journal.length_when_moved
        self._entropy = entropy
        self._report = report
        self._hosted = hosted
        self._seeds = dict(journal.seeds)
        self._saves: list[Save] = []
        self._lines_saved = len(journal.lines)
        try:
            self._restore(journal)
        except UnknownRules:
            raise
        except (LobbyFault, *_BAD_LINE_ERRORS):
            raise DamagedJournal from None

    @property
    def lines(self) -> list[str]:
        return self.seat.lines if self.seat else []

    @property
    def game(self) -> Game | None:
        return self.seat.game if self.seat else None

    def begin(self, charter_line: str, check_terms: Callable[[Seat], None]) -> None:
        """Start the log with the charter. `check_terms` may refuse the game by raising."""
        try:
            seat = Seat(charter_line, self.identity, self._seeds)
        except UnknownRules:
            raise
        except Malformed:
            raise LobbyFault(LobbyOffence.FORGED) from None
        # A version 1 game can be read as a record, but not played.
        if seat.game.log.charter.version == 1:
            raise LobbyFault(LobbyOffence.NONSENSE)
        self._check_own_listing(seat)
        check_terms(seat)
        self.seat = seat
        self._report([events.Started()], seat)

    def add(self, line: str) -> None:
        """Take the lobby's next line, or raise `LobbyFault` and keep the log as it was."""
        seat = self.seat
        assert seat is not None
        try:
            body = seat.game.check(line)
        except _BAD_LINE_ERRORS as error:
            raise LobbyFault(_OFFENCE_FOR.get(type(error), LobbyOffence.FORGED)) from None
        # Lines with no effect could only serve to fill the log. Version 2 lobbies stored some.
        if seat.game.log.charter.version > 2 and not seat.game.would_take_effect(body):
            raise LobbyFault(LobbyOffence.NONSENSE)
        breach = seat.game.breach(body)
        if breach and not self._accepts_breach(seat, body):
            raise LobbyFault(_OFFENCE_FOR[breach])
        self._check_newcomers(body)
        self._after_line(seat, seat.add(line, body))

    def conclude(self, findings: Findings) -> None:
        """Apply the findings of the deal's audit."""
        assert self.seat is not None
        self._after_line(self.seat, self.seat.conclude(findings))

    def commit(self) -> moves.Move:
        """The move that commits this player to the current deal.

        A person's seed is random and is saved. If it were derived from their secret, restoring a
        backup could make them use a seed again after it had been revealed. A hosted bot's seed is
        derived from its secret.
        """
        assert self.seat is not None
        serial = self.seat.game.deal.serial
        if not self._hosted and serial not in self._seeds:
            self._seeds[serial] = self._entropy(32)
            self._saves.append(Save(seed=(serial, self._seeds[serial])))
        return self.seat.commit()

    def submit(self, move: moves.Move) -> None:
        """Sign a move and queue its save. It is `pending` until logged, or until it cannot be."""
        assert self.seat is not None and self.pending is None
        line = self.seat.sign(move)
        self.pending = Pending(line, entries.parse(line, entries.BODY).body)
        self.save(line)

    def save(self, unsent: str | None = None) -> None:
        """Queue a save of the log's new lines, and of `unsent`, an entry that was just signed."""
        self._saves.append(Save(self.lines[self._lines_saved :], unsent=unsent))
        self._lines_saved = len(self.lines)

    def note_game_moved(self) -> None:
        """Note that the game has been moved to another lobby. See `Journal.length_when_moved`."""
        self.length_when_moved = len(self.lines)
        self._saves.append(Save(length_when_moved=self.length_when_moved))

    def take_saves(self) -> list[Save]:
        saves = self._saves
        self._saves = []
        return saves

    def _accepts_breach(self, seat: Seat, body: Body) -> bool:
        """Whether to accept a line that is a breach.

        An honest lobby may have stored a breach in a version 2 game. Only a player whom the line
        cannot wrong accepts it: a watcher, a hosted bot, or one of the line's signers.
        """
        has_no_stake = self._hosted or seat.me is None or self.identity.key in body.by
        return seat.game.log.charter.version == 2 and has_no_stake

    def _check_own_listing(self, seat: Seat) -> None:
        # If the log listed a person as a bot, their client would play deals to which it had not
        # committed.
        if seat.me and not self.identity.is_listed_as(seat.me, hosted=self._hosted):
            raise LobbyFault(LobbyOffence.FORGED)

    def _check_newcomers(self, body: Body) -> None:
        """Raise `LobbyFault` if a line brings this player into the game with wrong details."""
        match body.move:
            case moves.Leave(bot):
                newcomers = [bot]
            case moves.Motion(bots, admit):
                newcomers = [seated.player for seated in (*bots, admit) if seated]
            case _:
                newcomers = []
        for player in newcomers:
            is_me = player.key == self.identity.key
            if is_me and not self.identity.is_listed_as(player, hosted=self._hosted):
                raise LobbyFault(LobbyOffence.FORGED)

    def _after_line(self, seat: Seat, happened: list[events.Event]) -> None:
        self._report(happened, seat)
        if self.pending and not _can_be_logged(seat.game, self.pending.body):
            self.pending = None

    def _restore(self, journal: Journal) -> None:
        if not journal.lines:
            return
        self.begin(journal.lines[0], check_terms=lambda seat: None)
        seat = self.seat
        assert seat is not None
        for place in range(1, len(journal.lines)):
            self._report(seat.read_stored(journal.lines, place), seat)
        if journal.unsent:
            body = seat.game.check(journal.unsent)
            if _can_be_logged(seat.game, body):
                self.pending = Pending(journal.unsent, body)


def _can_be_logged(game: Game, body: Body) -> bool:
    return game.would_take_effect(body) and not game.breach(body)
